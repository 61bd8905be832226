"""perfolio analyze: the contract of Holoscan's analyze.py."""
import struct
import subprocess
from xml.etree import ElementTree

import pytest


def write_log(work, name, latencies_us, path=("reader", "viewer"), padding=10):
    values = [1] * padding + latencies_us + [1] * padding
    work.write(name, "".join(
        f"({path[0]},{time},{time}) -> ({path[1]},{time},{time + latency}) \n"
        for time, latency in zip(range(0, 10**9, 50000), values)))


@pytest.fixture
def logs(work):
    write_log(work, "a.log", [2145, 2145, 7400, 12000])
    write_log(work, "b.log", [2145], path=("plax_pre", "plax_post"))
    write_log(work, "short.log", [])
    return work


def analyze(work, words, status=0):
    result = work.perfolio("analyze", *words.split())
    assert result.returncode == status, result.stderr
    return result


def banner(title):
    return f"\n{'=' * 60}\n{title:^60}\n{'=' * 60}\n"


def test_text_has_the_fixed_order_and_no_colour_in_a_pipe(logs):
    logs.write("gpu.csv", "40,44\n")
    group = "\nGroup: v3.1 (a.log)\n" + "-" * 20 + "\nPath: reader→ viewer: "
    assert analyze(logs, "-u gpu.csv -p 50 --flat -g a.log v3.1 -m").stdout == (
        banner("Maximum (Worst-case) Latencies") + group + "12.0 ms\n"
        + banner("Latency Distribution Flatness (10-90 percentile)") + group + "9.86 ms\n"
        + banner("Latency Percentile (50.0)") + group + "7.40 ms\n"
        + banner("Average GPU Utilization") + "\nGroup: UGroup1 (gpu.csv)\n" + "-" * 20
        + "\nAverage GPU Utilization: 42.0%\n")


def test_csv_files_keep_a_field_for_every_group_and_each_rounding(logs):
    result = analyze(logs, "-ma --min -p 99.9 --save-csv -g short.log -g b.log B -g a.log")
    assert "Not enough samples" in result.stdout and "Group: Group2 (a.log)" in result.stdout
    assert {path.name: path.read_text() for path in logs.folder.glob("*.csv")} == {
        "max_values.csv": ",2.14,12.0,", "avg_values.csv": ",2.14,5.92,",
        "min_values.csv": ",2.15,2.15,", "percentile_99.9_values.csv": ",2.15,12.00,"}


def test_summary_csv_and_trimming_flags(logs):
    words = "-g b.log B -g short.log --skip-begin 10 --discard-last=10 --output-csv all.csv"
    assert analyze(logs, words).stdout == ""
    assert (logs.folder / "all.csv").read_bytes().decode().split("\r\n")[1:] == [
        "B,plax_pre→ plax_post,1,2.145,2.145,2.145,2.145,0.0,2.145,2.145",
        "Group1,reader→ viewer,0,,,,,,,", ""]
    assert "0.0 ms" in analyze(logs, "--min -g a.log --skip-begin 0").stdout


def test_ctest_lines_are_xml(logs):
    lines = analyze(logs, "--cdash --tail --draw-cdf -g a.log R&D<\"").stdout.splitlines()
    elements = [ElementTree.fromstring(line) for line in lines if line.startswith("<")]
    assert lines[0] == "CTEST_FULL_OUTPUT"
    assert [(element.get("name"), element.text) for element in elements] == [
        ('distribution_tail_R&D<"', "0.00"), ("cdf_plot", "cdf_curve.png")]


def test_pictures_take_their_type_from_the_name(logs):
    analyze(logs, "-g a.log A -g b.log B -g short.log --draw-cdf --draw-cdf-paths paths.svg")
    png = (logs.folder / "cdf_curve.png").read_bytes()
    width, height, _, colour_type = struct.unpack(">IIBB", png[16:26])
    assert png.startswith(b"\x89PNG") and colour_type == 2 and 1.2 < width / height < 1.5

    svg = ElementTree.parse(logs.folder / "paths.svg")
    texts = {"".join(text.itertext()) for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert {"A-rea→ vie", "B-plax_pre→ plax_post", "End-to-End Latency (ms)"} <= texts

    analyze(logs, "-g a.log --draw-cdf curve.pdf")
    assert "End-to-End Latency" in subprocess.check_output(
        ["pdftotext", logs.folder / "curve.pdf", "-"], text=True)


@pytest.mark.parametrize("words, status, message", [
    ("-m", 2, "-g"),
    ("-g a.log -p 101", 2, "percentile"),
    ("-g a.log -p -5", 2, "percentile"),
    ("-g a.log --m", 2, "--m"),
    ("-g -m", 2, "-m"),
    ("-g a.log -m stray", 2, "stray"),
    ("-g a.log --draw-cdf a.gif", 2, "a.gif"),
    ("-g a.log --skip-begin x", 2, "number"),
    ("-m -g Name", 1, "Name"),
    ("-m -g a.log N -g b.log N", 1, "two groups"),
    ("-m -g missing.log", 1, "missing.log"),
    ("-m --save-csv -g a.log --output-csv a.log", 1, "input"),
])
def test_mistakes_print_and_write_nothing(logs, words, status, message):
    result = analyze(logs, words, status)
    assert message in result.stderr and result.stdout == ""
    assert sorted(path.name for path in logs.folder.iterdir()) == ["a.log", "b.log", "short.log"]
