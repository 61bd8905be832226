"""How benchmarks are judged and shown."""
import json

import pytest
from benchmark_files import (AGAINST, ALONE, GO_HEADER, GO_PACKAGE, compare, failing, go, go_lines,
                             google, google_row, hyperfine, hyperfine_item, jmh_item, steady)

PAGES = "outputs = html pdf csv json"


def go_at(level, rest="", header=GO_HEADER):
    return go(go_lines("A-2", steady(level), rest), header=header)


def google_at(level, name="a", unit="ns", **context):
    return google([google_row(name, time, unit) for time in steady(level)], **context)


def table_at(level, unit):
    return "name,value,unit\n" + "".join(f"a,{value},{unit}\n" for value in steady(level))


def test_a_time_its_rate_and_its_allocations_are_one_finding(work):
    compare(work, go_at(100, "\t 10 MB/s\t 8 rows/s\t 0 allocs/op"),
            go_at(200, "\t 5 MB/s\t 4 rows/s\t 1 allocs/op"), status=1)
    assert [finding["subject"] for finding in failing(work)] == [GO_PACKAGE + "A"]
    changes = {key[3]: value for key, value in work.measurements().items() if "change" in key[3]}
    assert changes == pytest.approx({"time_change_percent": 100, "rows/s_change_percent": -50,
                                     "time_geomean_change_percent": 100})


def test_the_modes_of_a_method_are_one_finding(work):
    def both(time):
        return json.dumps([jmh_item("avgt", "ms/op", [steady(time)] * 3),
                           jmh_item("thrpt", "ops/ms", [steady(1 / time)] * 3)])
    compare(work, both(1), both(2), status=1)
    assert len(failing(work)) == 1


@pytest.mark.parametrize("unit, keys, fall_fails, rise_fails", [
    ("ms", "", False, True),
    ("req/s", "", True, False),
    ("points", "higher-is-better = points\n", True, False),
    ("points", "lower-is-better = ^a$\n", False, True),
    ("MB", "higher-is-better = bytes\n", True, False),
])
def test_which_way_is_worse(work, unit, keys, fall_fails, rise_fails):
    compare(work, table_at(100, unit), table_at(50, unit), int(fall_fails), keys)
    compare(work, table_at(100, unit), table_at(200, unit), int(rise_fails), keys)


def test_an_unknown_direction_is_said(work):
    result = compare(work, table_at(100, "points"), table_at(200, "points"), status=0)
    assert "give higher-is-better or lower-is-better" in result.stderr


def test_a_go_unit_line_gives_the_direction(work):
    header = "Unit hits better=higher\n" + GO_HEADER
    compare(work, go_at(100, "\t 90 hits", header), go_at(100, "\t 45 hits", header), status=1)


def test_a_new_unit_is_no_change(work):
    assert compare(work, google_at(2000), google_at(2, unit="us"), status=0).stderr == ""
    assert work.measurements()["new", "a", "", "time_change_percent"] == pytest.approx(0)


def test_repeats_of_one_process_prove_less_than_runs_do(work):
    compare(work, go_at(100), go_at(105), status=0)
    old, new = ("".join(go(go_lines("A", [time])) for time in steady(level))
                for level in (100, 105))
    compare(work, old, new, status=1)


@pytest.mark.parametrize("before, after, status", [(0, 64, 1), (0, 3, 0), (0.0001, 0.0003, 0)])
def test_bytes_count_from_one_object_on(work, before, after, status):
    compare(work, go_at(100, f"\t {before} B/op"), go_at(100, f"\t {after} B/op"), status)


@pytest.mark.parametrize("rows", [
    [],
    [google_row("b", 0, skipped=True)],
    [google_row("b", 0, error_occurred=True)],
    [google_row("b", 10), google_row("b", 0, error_occurred=True)],
])
def test_a_benchmark_without_a_result_is_no_gain(work, rows):
    kept = [google_row("a", 100)]
    compare(work, google(kept + [google_row("b", 100)]), google(kept + rows), status=1)
    assert [finding["subject"] for finding in failing(work)] == ["b"]


def test_a_benchmark_that_is_always_skipped_sends_no_mail(work):
    rows = [google_row("a", time) for time in steady(100)] + [google_row("b", 0, skipped=True)]
    result = compare(work, google(rows), google(rows), status=0)
    assert result.stdout == result.stderr == ""


def test_a_limit_on_a_failed_benchmark_fails(work):
    work.write("new", hyperfine(hyperfine_item("a", [1], exit_codes=[3]), hyperfine_item("b", [1])))
    work.run(ALONE + "[limit quick]\nmetric = time\nmax = 2 s\n", status=1)
    assert [finding["subject"] for finding in failing(work)] == ["a"]


def test_other_cores_are_compared_and_said(work):
    result = compare(work, go(go_lines("A-2", steady(100))), go(go_lines("A-8", steady(200))), 1)
    assert "its GOMAXPROCS is 8, but 2 in old" in result.stderr


def test_a_build_type_matters_and_a_host_name_does_not(work):
    assert compare(work, google_at(9, host_name="a"), google_at(9, host_name="b"), 0).stderr == ""
    result = compare(work, google_at(9), google_at(9, library_build_type="debug"), status=0)
    assert "build type is debug, but release in old" in result.stderr


@pytest.mark.parametrize("context, message", [
    ({"num_cpus": 64, "executable": "x/one"}, "its number of CPUs is 2 in some results and 64"),
    ({"executable": "./other"}, "one and another program both have a benchmark a"),
])
def test_unlike_files_are_not_pooled_in_silence(work, context, message):
    work.write("new/1.json", google_at(100, executable="./one"))
    work.write("new/2.json", google_at(200, **context))
    assert message in work.run(ALONE).stderr


def test_tonight_is_the_newest_night_of_a_folder(work):
    for day in range(1, 9):
        work.write(f"new/{9 - day}.json",
                   google_at(200 if day == 8 else 100, date=f"2026-03-0{day}T02:00:00+00:00"))
    work.run(ALONE + "baseline = earlier-runs\n", status=1)
    assert work.measurements()["new", "a", "", "time"] == pytest.approx(200.4)
    assert work.measurements()["new", "a", "", "time_change_percent"] == pytest.approx(100)


def test_the_history_finds_a_step(work):
    job = ALONE.replace("[source", "history = nights.sqlite\n[source")
    for day in range(1, 19):
        work.write("new", go_at((100 if day < 16 else 130) + day / 100))
        work.write("job.ini", job)
        result = work.perfolio("--date", f"2026-03-{day:02}", "job.ini")
        assert day >= 16 or (result.returncode, result.stderr) == (0, "")
    assert result.returncode == 1
    assert "2026-03-16" in result.stdout


def test_benchmarks_can_be_left_out(work):
    old, new = (go(go_lines("A", steady(100)), go_lines("B", steady(level))) for level in (1, 2))
    compare(work, old, new, status=0, keys="benchmarks = A$\n")
    assert "no name matches" in compare(work, old, new, 2, "benchmarks = Z\n").stderr


def test_thousands_of_rounds_keep_their_median(work):
    work.write("new", go(go_lines("A", range(1, 5001)), header=""))
    work.run(ALONE + "[limit median]\nmetric = time\nmin = 2500.5\nmax = 2500.5\n")
    assert work.measurements()["new", "A", "", "repeats"] == 5000


def test_the_forest_has_the_geometric_mean(work):
    work.write("old", go(go_lines("A", steady(100)), go_lines("B", steady(100))))
    work.write("new", go(go_lines("A", steady(400)), go_lines("B", steady(100))))
    work.run(AGAINST.replace("outputs = csv json", PAGES), status=1)
    assert "the geometric mean of their time changed by +100.0%" in work.pdf_text("-l", "1")
    assert "Geometric mean time of all 2" in work.pdf_text("-layout")


@pytest.mark.parametrize("names, family", [
    (["Sort/8", "Sort/64", "Sort/512"], "Sort/N"),
    (["Copy/size=512/align=1", "Copy/size=4kB/align=1"], "Copy/size=N/align=1"),
    (["test_sum[fast-10]", "test_sum[fast-100]"], "test_sum[fast-N]"),
    (["make -j2 jobs=2", "make -j4 jobs=4"], "make -jN jobs=N"),
    (["sha-256", "sha-512"], None),
])
def test_names_that_differ_in_a_size_are_a_family(work, names, family):
    work.write("new", google([google_row(name, 1 + index) for index, name in enumerate(names)]))
    work.run(ALONE.replace("outputs = csv json", "outputs = html"))
    assert ("Families by size" in work.page()) == (family is not None)
    assert family is None or family in work.page()


def test_a_large_suite_gives_a_small_report(work):
    work.write("new", go(*(go_lines(f"Case{i // 4}/n={i % 4}", steady(1 + i, 3))
                           for i in range(2000))))
    work.run(ALONE.replace("outputs = csv json", PAGES))
    assert "12 of 2,000 benchmarks are shown" in work.pdf_text()
    assert len(work.page()) < 1_000_000
    assert work.measurements()["new", "(all)", "", "benchmarks"] == 2000


def test_the_example_blames_the_planted_change(work):
    assert work.perfolio("-o", "report", work.examples / "benchmarks.ini").returncode == 1
    assert {finding["subject"].partition("/items")[0] for finding in failing(work)} == {
        GO_PACKAGE + "Encode"}
    assert "Benchmarks" in work.pdf_text("-l", "1")


def test_the_table_names_a_main_metric_that_its_unit_does_not_tell(work):
    work.write("new", json.dumps({"game": {"Peak Bytes": {"value": 9}}}))
    work.run("[source new]\npath = new\n")
    text = work.pdf_text("-layout")
    assert "game Peak Bytes 9 bytes" in text
    assert "1 1 1 Benchmark Repeat of each Process " in text


def test_one_slow_repeat_does_not_squash_the_chart_of_all_benchmarks(work):
    work.write("new", hyperfine(hyperfine_item("a", steady(1) + [500]),
                                hyperfine_item("b", steady(2))))
    work.run("[source new]\npath = new\n")
    axis = work.pdf_text("-layout").split("Time (s)")[0].split("2.00 s")[-1]
    assert max(map(float, axis.split())) < 5


def test_the_table_shows_the_level_that_a_lasting_change_is_of(work):
    job = "[report]\nhistory = perf.sqlite\noutputs = pdf\n[source app]\npath = suite.csv\n"
    for night, time in enumerate([100, 101, 99] * 4 + [150, 152, 148], 1):
        work.write("suite.csv", f"name,value,unit\na,{time + night / 1000},ms\n")
        work.run(job, "--date", f"2026-03-{night:02}", status=int(night == 15))
    assert "a 148 ms 100 ms 150 ms +50.0% regression" in " ".join(work.pdf_text("-layout").split())


def test_a_single_slow_night_is_no_new_level(work):
    job = "[report]\nhistory = perf.sqlite\noutputs = pdf\n[source app]\npath = suite.csv\n"
    for night, time in enumerate([100, 101, 99] * 4 + [187], 1):
        work.write("suite.csv", f"name,value,unit\na,{time + night / 1000},ms\n")
        work.run(job, "--date", f"2026-03-{night:02}")
    assert "a 187 ms 100 ms +87.0% suspect" in " ".join(work.pdf_text("-layout").split())
