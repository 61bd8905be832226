import gzip
import json

import pytest
from profiles import JOB, experiment, run

ROCPROF_JOB = "[source app]\nformat = rocprof-sys\npath = out\n"


def measure(work, profile, keys=""):
    work.write("app.coz", profile)
    work.run(JOB + keys)
    return {key[1:]: value for key, value in work.measurements().items()}


def test_a_straight_curve(work):
    values = measure(work, run())
    assert values["/src/a.c:1", "item @ 40%", "program_speedup"] == pytest.approx(20)
    assert values["/src/a.c:1", "item", "slope"] == pytest.approx(0.5)
    assert values["/src/a.c:1", "item", "impact_sum"] == pytest.approx(80 * 40 / 2)
    assert values["/src/a.c:1", "", "rank"] == 1
    assert ("/src/a.c:2", "item", "r_squared") not in values
    assert "A 10% faster a.c:1 speeds the program up by 5.00%" in work.pdf_text("-l", "1")


def test_time_without_visits_counts_and_wrapped_durations_do_not(work):
    values = measure(work, experiment("a:1", 0, 1000) + experiment("a:1", 0, 1000, visits=0)
                     + experiment("a:1", 50, 1000) + experiment("a:1", 50, 2**64 - 5))
    assert values["a:1", "item @ 0%", "period"] == 20
    assert values["a:1", "item @ 50%", "program_speedup"] == 50
    assert values["", "", "experiments_discarded"] == 1


def test_latency_follows_littles_law(work):
    def record(level, in_flight):
        return json.dumps({"type": "experiment", "selected": "a:1", "speedup": level,
                           "duration": 1000}) + "\n" + json.dumps(
            {"type": "latency_point", "name": "job", "arrivals": 10, "departures": 10,
             "difference": in_flight}) + "\n"
    values = measure(work, record(0, 4) + record(0.5, 3) + record(0.5, 2**40))
    assert values["a:1", "job (latency) @ 0%", "period"] == 400
    assert values["a:1", "job (latency) @ 50%", "program_speedup"] == 25
    assert values["a:1", "job (arrivals) @ 50%", "experiments"] == 2


def test_running_sample_totals_count_once(work):
    block = "runtime\ttime={}\nsamples\tlocation=a:1\tcount={}\n"
    values = measure(work, ("startup\n" + block.format(10**9, 5) + block.format(1, 8)) * 2)
    assert values["a:1", "", "samples"] == 16
    assert values["", "", "runtime"] == 2


def test_bom_crlf_and_gzip_change_nothing(work):
    saved = gzip.compress(("\ufeff" + run().replace("\n", "\r\n")).encode())
    assert measure(work, saved) == measure(work, run())


def test_a_file_of_many_pieces_reads_like_a_small_one(work):
    runs = 9_000
    values = measure(work, run() * runs)
    assert values["", "", "experiments"] == 12 * runs
    assert values["/src/a.c:1", "item", "slope"] == pytest.approx(0.5)
    work.write("app.coz", run() * runs + "runtime\ttime=x\n")
    assert f"app.coz:{run().count(chr(10)) * runs + 1}: " in work.run(JOB, status=2).stderr


@pytest.mark.parametrize("profile, message", [
    ("startup\n" + experiment("a:1", 120, 5), 'app.coz:2: expected a number from 0 to 1'),
    (experiment("a:1", 0, 5, visits=-1), 'app.coz:2: expected a count for "delta"'),
    (run() + "startup\nthroughput-point\tname=x\tdelta=1\n", "app.coz:29: a progress point with"),
    ('{"type":"runtime","time":1\n', "app.coz:1: broken JSON"),
    ("hello\n", "app.coz: not a causal profile"),
    (gzip.compress(run().encode())[:-20], "app.coz: unexpected end of file"),
])
def test_damage_is_refused(work, profile, message):
    work.write("app.coz", profile)
    assert message in work.run(JOB, status=2).stderr


@pytest.mark.parametrize("profile, keys, reason", [
    ("runtime\ttime=5\n", "", "no experiment was completed"),
    (experiment("a:1", 0, 5, visits=0), "", "no progress point was reached"),
    (experiment("a:1", 10, 5), "", "nothing has a 0% experiment"),
    (experiment("a:1", 0, 5, visits=2), "", "too few visits"),
    (experiment("a:1", 0, 5), "", "enough speedup levels"),
    (run(), "experiments = other\n", "filters remove every experiment"),
])
def test_no_curve_comes_with_a_reason_and_a_mend(work, profile, keys, reason):
    assert measure(work, profile, keys)["", "", "curves"] == 0
    assert reason in work.pdf_text() and "In the next run" in work.pdf_text()


def test_names_stay_text_in_a_spreadsheet(work):
    measure(work, run({'=cmd("a,b")': 0.5}))
    assert '"\'=cmd(""a,b"")"' in (work.report / "measurements.csv").read_text()


def rocprof_json(root="rocprofsys"):
    experiments = [{
        "virtual_speedup": level, "duration": 1000 - 5 * level,
        "selection": {"symbol_address": 64, "info": {"dfunc": "f<é>()"}},
        "progress_points": [{"hash": 2**64 - 1, "name": "end", "delta": 1, "arrival": 0}],
    } for level in (0, 20, 40)]
    sample = {"location": "0xab :: f.c:3", "count": 7, "info": {"dfunc": "f<é>()"}}
    record = {"samples": [sample, sample], "experiments": experiments, "runtime": 10**9}
    return json.dumps({"first": [{}], root: {"causal": {"records": [record], "last": 1}}}, indent=1)


@pytest.mark.parametrize("root", ["rocprofsys", "omnitrace"])
def test_a_rocprof_folder_skips_twins_and_other_json(work, root):
    work.write("out/experiments.json", rocprof_json(root))
    work.write("out/experiments.coz", run())
    work.write("out/metadata.json", '{"rocprofsys": {"metadata": [1, null]}}')
    work.run(ROCPROF_JOB)
    values = work.measurements()
    assert values["app", "", "", "files"] == 1
    assert values["app", "f<é>()", "end", "slope"] == pytest.approx(0.5)
    assert values["app", "f.c:3", "", "samples"] == 14
    assert values["app", "f<é>()", "", "function_samples"] == 14


@pytest.mark.parametrize("text", [
    rocprof_json()[:-30], rocprof_json() + "x", rocprof_json().replace('"duration"', '"d"'), ""])
def test_damaged_rocprof_json_is_refused(work, text):
    work.write("out/experiments.json", text)
    assert "experiments.json:" in work.run(ROCPROF_JOB, status=2).stderr


def as_json_lines(profile):
    lines = []
    for kind, *fields in (line.split("\t") for line in profile.splitlines()):
        pairs = (field.split("=", 1) for field in fields)
        record = {key: text if key in ("selected", "name", "location") else json.loads(text)
                  for key, text in pairs}
        lines.append(json.dumps({"type": kind, **record}, separators=(",", ":")) + "\n")
    return "".join(lines)


@pytest.mark.parametrize("spell", [str, as_json_lines])
def test_a_run_that_follows_a_killed_one_is_read_wherever_that_was_cut(work, spell):
    whole = spell(run({"a:1": .5}))
    runs = [whole[:end] + whole for end in range(1, len(whole))]
    work.write("app.coz", "".join(runs))
    assert "app.coz:1: a run was killed" in work.run(JOB).stderr
    assert work.measurements()["app", "a:1", "item", "slope"] == pytest.approx(.5)
    assert work.measurements()["app", "", "", "curves"] == 1


def test_a_run_without_a_startup_record_may_follow_a_killed_one(work):
    values = measure(work, experiment("a:1", 0, 1000) + "experiment\tselected=a:"
                     + experiment("a:1", 50, 500))
    assert (values["a:1", "item", "slope"], values["", "", "runs"]) == (1, 2)


@pytest.mark.parametrize("spell", [str, as_json_lines])
def test_repeated_sample_lines_keep_their_own_place_and_count(work, spell):
    def block(counts):
        return "runtime\ttime=5\n" + "".join(
            f"samples\tlocation={place}\tcount={count}\n" for place, count in counts.items())

    profile = spell(block({"a:1": 1, "a:2": 2}) * 2 + block({"a:1": 3, "a:3": 9, "a:2": 70}))
    values = measure(work, profile)
    assert [values[f"a:{line}", "", "samples"] for line in (1, 2, 3)] == [3, 70, 9]
    work.write("app.coz", profile.replace("70", "9" * 19))
    assert "app.coz:10: expected a count" in work.run(JOB, status=2).stderr


def long_rocprof_json(indent):
    profile = json.loads(rocprof_json())
    record = profile["rocprofsys"]["causal"]["records"][0]
    record["experiments"] = [
        {**each, "index": index, "duration": each["duration"] + index % 7,
         "dwarf_info": [{"line": index % 5 if index != 1999 else "odd", "ranges": [1, 2]}]}
        for index, each in enumerate(record["experiments"] * 1000)]
    return json.dumps(profile, indent=indent)


def test_the_layout_of_rocprof_json_changes_nothing(work):
    indented = long_rocprof_json(2)
    results = []
    for text in (long_rocprof_json(None), indented, indented.replace("\n", "\r\n"),
                 long_rocprof_json(0), long_rocprof_json("\t")):
        work.write("out/experiments.json", text)
        work.run(ROCPROF_JOB, "-j", "2")
        results.append(work.measurements())
    assert results[0]["app", "", "", "experiments"] == 3000
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("value", ["2000", '"odd"'])
def test_damage_deep_in_rocprof_json_is_refused_with_its_line(work, value):
    text = long_rocprof_json(2).replace(f": {value}", ": ?")
    work.write("out/experiments.json", text)
    line = text[:text.index("?")].count("\n") + 1
    assert f"experiments.json:{line}: broken JSON" in work.run(ROCPROF_JOB, status=2).stderr
