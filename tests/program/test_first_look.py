"""`report`, `compare` and `init`: what works before there is a job file."""
import fcntl
import os
import pty
import random
import re
import struct
import subprocess
import termios

import pytest
from every_kind import call_tree, every_kind, near, write_runs


def write_sides(work, kind, factor):
    dice = random.Random(kind)
    write_runs(work, kind, "old", near(dice, 1))
    write_runs(work, kind, "new", near(dice, factor))


def on_terminal(work, columns, *arguments):
    reader, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    subprocess.run([work.program, *arguments], cwd=work.folder, stdout=terminal, check=False,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
    os.close(terminal)
    with open(reader, "rb", buffering=0) as screen:
        return screen.read(65536).decode()


@every_kind
def test_compare_gives_a_verdict_and_writes_nothing(work, kind):
    write_sides(work, kind, 1.25)
    slower, faster = work.perfolio("compare", "old", "new"), work.perfolio("compare", "new", "old")
    assert (slower.returncode, faster.returncode) == (1, 0)
    assert re.search(r"\+2[45]\.\d%.* to .*regression", slower.stdout.splitlines()[1])
    assert "improvement" in faster.stdout and "\033" not in slower.stdout
    assert work.perfolio("compare", "--threshold", "30%", "old", "new").returncode == 0
    assert sorted(os.listdir(work.folder)) == ["new", "old"]


def test_compare_fits_and_colours_a_terminal(work):
    name = "a_region_whose_name_goes_on_" * 4
    for side, seconds in (("old", 10), ("new", 30)):
        work.write(f"{side}.json", call_tree(1, 0, **{name: seconds}))
    screen = on_terminal(work, 100, "compare", "old.json", "new.json")
    assert "\033[1;31mregression" in screen and "…" in screen
    assert max(map(len, re.sub(r"\033\[[\d;]*m", "", screen).splitlines())) <= 100


def test_compare_prints_markdown_and_writes_a_report_on_request(work):
    write_sides(work, "calltree", 1.5)
    lines = work.perfolio("compare", "--markdown", "-o", "report", "old", "new").stdout.splitlines()
    assert lines[0].startswith("> **Regression.**") and lines[4].startswith("| `solve` |")
    assert work.summary()["title"] == "new against old"


def test_compare_pairs_what_is_alike_and_misses_what_is_not_there(work):
    for side, factor in (("old", 1), ("new", 1.5)):
        write_runs(work, "latency", f"{side}/logs", [1] * 3)
        write_runs(work, "calltree", f"{side}/trees", [factor] * 3)
    table = work.perfolio("compare", "old", "new").stdout
    assert re.search(r"new/caliper +solve .*regression", table)
    result = work.perfolio("compare", "old", "new/trees")
    assert result.returncode == 2 and "has holoscan data" in result.stderr


@pytest.mark.parametrize("arguments, message", [
    (["compare", "old"], "expected two"),
    (["compare", "old", "absent"], "absent"),
    (["compare", "--threshold", "much", "old", "new"], "perfolio: threshold: expected a number"),
    (["report", "--set", "skip-frist=0", "old"], 'did you mean "skip-first"'),
    (["old/run-0.log"], "try `perfolio report old/run-0.log`"),
    (["old"], "try `perfolio report old`"),
    (["report", "notes.txt"], ", coz, "),
    (["report", "empty.txt"], "empty.txt is empty"),
    (["report", "wide.txt"], "wide.txt is in UTF-16"),
])
def test_a_mistake_is_named(work, arguments, message):
    write_sides(work, "latency", 1)
    work.write("notes.txt", "nothing to see\n")
    work.write("empty.txt", "")
    work.write("wide.txt", "BenchmarkA 1 2 ns/op\n".encode("utf-16"))
    result = work.perfolio(*arguments)
    assert result.returncode == 2 and message in result.stderr


def test_report_reads_what_it_recognises_but_not_its_own_output(work):
    write_runs(work, "causal", "profiles", [1])
    write_runs(work, "benchmark", "results", [1, 1.1])
    for _ in range(2):
        assert "report.pdf" in work.perfolio("report", ".").stdout
        assert sorted(each["name"] for each in work.summary()["sources"]) == ["results", "run-0"]


@pytest.mark.parametrize("files, names", [
    (["small/1/a.json", "small/1/b.json", "large/1/a.json", "large/1/b.json"], ["large", "small"]),
    (["gpu/260301-101500_4711_xKq.json", "cpu/260301-101700_4790_bTz.json"], ["cpu", "gpu"]),
    (["a/time.json", "b/time.json"], ["a", "b"]),
])
def test_init_names_sources_by_what_tells_them_apart(work, files, names):
    for name in files:
        work.write(f"data/{name}", call_tree(10, 0))
    job = work.perfolio("init", "data").stdout
    assert re.findall(r"(?m)^\[source (.*)\]", job) == names
    assert all(word in job for word in ("; baseline =", "; history =", "; max-age =", "; [limit"))
    work.run(job)
