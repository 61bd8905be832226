"""What each benchmark format's files say, traps included."""
import gzip
import json
import math

import pytest
from benchmark_files import (ALONE, GO_HEADER, GO_PACKAGE, go, go_lines, google, google_aggregate,
                             google_row, hyperfine, hyperfine_item, jmh_item, measure,
                             pytest_benchmark)

JMH_NAME = "org.shop.Codec.encode size=8"
SAMPLES = {
    "google-benchmark": google([google_row("a", 1)]),
    "go-bench": go(go_lines("A", [1])),
    "jmh": json.dumps([jmh_item("avgt", "ns/op", [[1]])]),
    "pytest-benchmark": pytest_benchmark({"rounds": 1, "data": [1]}),
    "hyperfine": hyperfine(hyperfine_item("a", [1])),
    "table": "name,value,unit\na,1,s\n",
}
UNRELATED = {
    "package.json": '{"name": "shop", "scripts": {"benchmarks": "make"}, "results": []}',
    "settings.json": '{"editor": {"font": {"value": "mono"}}}',
    "variables.json": '[{"name": "HOME", "value": "/root"}]',
    "settings.csv": "name,value\ncolour,red\n",
    "notes.txt": "Benchmarks run at night.\nBenchmark 1: took 5 minutes\n",
}


def times(values):
    return {subject: value for (subject, metric), value in values.items() if metric == "time"}


def refusal(work, format_name, content):
    work.write("new", content)
    return work.run(ALONE + f"format = {format_name}\n", status=2).stderr


@pytest.mark.parametrize("name", SAMPLES)
def test_a_folder_is_recognised_among_unrelated_files(work, name):
    suffix = {"go-bench": "out", "table": "csv"}.get(name, "json")
    saved = ("\ufeff" + SAMPLES[name].replace("\n", "\r\n")).encode()
    work.write(f"new/results.{suffix}.gz", gzip.compress(saved))
    for other, content in UNRELATED.items():
        work.write(f"new/{other}", content)
    work.run(ALONE)
    assert work.measurements()["new", "(all)", "", "benchmarks"] == 1
    assert f"format = {name}\n" in work.perfolio("init", "new").stdout


def test_google_aggregates_are_no_repeats(work):
    rows = [google_row("a", time, "us", bytes_per_second=2e6, hits=7) for time in (1, 2, 6)]
    rows += [google_aggregate("a", name, 99, 3) for name in ("mean", "median", "stddev", "cv")]
    rows += [{"name": "a_BigO", "run_name": "a", "run_type": "aggregate", "aggregate_name": "BigO"}]
    values = measure(work, google(rows))
    assert [values["a", metric] for metric in ("time", "time_mean", "time_max", "repeats")] == [
        2000, 3000, 6000, 3]
    assert values["a", "time_stddev"] == pytest.approx(1000 * math.sqrt(7))
    assert [values["a", metric] for metric in ("cpu_time", "throughput", "hits")] == [1000, 2, 7]


def test_google_aggregates_stand_in_for_absent_repeats(work):
    rows = [google_aggregate("a", name, time, 5)
            for name, time in (("mean", 12), ("median", 10), ("stddev", 3))]
    values = measure(work, google(rows))
    assert [values["a", metric] for metric in ("time", "time_mean", "time_stddev", "repeats")] == [
        10, 12, 3, 5]


def test_old_google_files_mark_aggregates_only_by_name(work):
    rows = [{"name": name, "real_time": time} for name, time in
            (("a", 1), ("a", 3), ("a_mean", 9), ("a_stddev", 9), ("running_mean", 5))]
    assert times(measure(work, google(rows))) == {"a": 2, "running_mean": 5}


def test_google_failures_skips_and_bare_nan_give_no_figure(work):
    values = measure(work, google([google_row("a", 0, error_occurred=True),
                                   google_row("b", 0, skipped=True),
                                   google_row("c", 4, ratio=math.nan, rate=-math.inf)]))
    assert times(values) == {"c": 4}
    assert values["a", "failed"] == values["b", "skipped"] == 1
    assert ("c", "ratio") not in values


@pytest.mark.parametrize("end", ["\n ]", "\n  }"])
def test_a_file_that_stops_short_is_refused(work, end):
    whole = google([google_row("a", 1)])
    message = refusal(work, "google-benchmark", whole[:whole.rindex(end)])
    assert "new:" in message and "end" in message


def test_an_empty_json_file_in_a_folder_is_not_passed_over(work):
    work.write("new/1.json", SAMPLES["jmh"])
    work.write("new/2.json", "")
    assert "2.json:1: the file ends" in work.run(ALONE, status=2).stderr


def test_go_names_have_their_package_and_lose_a_shared_suffix(work):
    text = go(go_lines("Get-8", [1]), go_lines("Hash/sha-256-8", [2]),
              "pkg: example.org/shop/store\n", go_lines("Get-8", [3]))
    assert times(measure(work, text)) == {
        GO_PACKAGE + "Get": 1, GO_PACKAGE + "Hash/sha-256": 2, "example.org/shop/store.Get": 3}


def test_go_names_stay_whole_if_their_suffixes_differ(work):
    text = go(go_lines("Hash/sha-256", [1]), go_lines("Hash/sha-256-2", [2]), header="")
    assert times(measure(work, text)) == {"Hash/sha-256": 1, "Hash/sha-256-2": 2}


def test_go_units_become_metrics(work):
    rest = "\t 5 MB/s\t 64 B/op\t 2 allocs/op\t 3 p99-us\t NaN ratio\t +Inf rows/s"
    values = measure(work, go(go_lines("A", [10], rest), header=""))
    assert [values["A", metric] for metric in ("throughput", "bytes", "allocations", "p99-us")] == [
        5, 64, 2, 3000]
    assert ("A", "ratio") not in values


def test_go_results_survive_what_a_benchmark_prints(work):
    text = go("BenchmarkSplit-2   \tloading\nmore\n    2000\t 132 ns/op\n",
              "warm...BenchmarkGlued-2   \twarm...10000000\t 7 ns/op\n",
              "BenchmarkBare\nBenchmarking is fun\n", header="goarch: arm64\n")
    assert times(measure(work, text)) == {"Split": 132, "Glued": 7}


@pytest.mark.parametrize("lines, reason", [
    ("--- FAIL: BenchmarkB/sub\n    b_test.go:4: no\n--- FAIL: BenchmarkB\n", "b_test.go:4: no"),
    ("BenchmarkB-2   \t--- FAIL: BenchmarkB-2\n    b_test.go:5: late\n", "b_test.go:5: late"),
    ("BenchmarkB\n    b_test.go:6: first\n--- FAIL: BenchmarkB-2\n", "b_test.go:6: first"),
    ("BenchmarkB-2   \tpanic: boom\n", "panic: boom"),
    ("BenchmarkB\npanic: boom\n", "panic: boom"),
    ("BenchmarkB-2   \t", "the file ends before its result"),
])
def test_a_go_failure_is_told_with_its_reason(work, lines, reason):
    work.write("new", GO_HEADER + go_lines("A-2", [1]) + lines)
    assert f"failed ({reason})" in work.run(ALONE).stderr
    assert work.measurements()["new", "(all)", "", "failed"] == 1


def test_a_go_package_that_did_not_build_is_told(work):
    work.write("new", go(go_lines("A", [1])) + "FAIL\texample.org/b [build failed]\n")
    assert "the package example.org/b failed" in work.run(ALONE).stderr


def test_go_events_are_joined_for_each_package(work):
    outputs = [("a", "BenchmarkX-2  \t"), ("b", "BenchmarkX-2  \t 10\t 2 ns/op\n"),
               ("a", " 10\t 1 ns/op\n")]
    text = "".join(json.dumps({"Action": "output", "Package": package, "Output": output},
                              separators=(",", ":")) + "\n" for package, output in outputs)
    assert times(measure(work, text)) == {"a.X": 1, "b.X": 2}


@pytest.mark.parametrize("line, message", [
    ("BenchmarkA \t 10\t 1,5 ns/op\n", "expected a count"),
    ("BenchmarkA \t 10\t 15 ns/o", "the file ends inside a result"),
    ("BenchmarkA \t 10\t -1 ns/op\n", "the time -1 is negative"),
])
def test_a_damaged_go_result_is_refused_at_its_line(work, line, message):
    assert f"new:5: {message}" in refusal(work, "go-bench", GO_HEADER + line)


def test_jmh_forks_are_the_runs_and_modes_the_contexts(work):
    values = measure(work, json.dumps([
        jmh_item("avgt", "us/op", [[1, 1, 9], [2, 2, 9], [3, 9, 9]]),
        jmh_item("thrpt", "ops/ms", [[4, "NaN"]])]))
    assert values[JMH_NAME + " [avgt]", "time"] == 2000
    assert values[JMH_NAME + " [avgt]", "time_median"] == 3000
    assert values[JMH_NAME + " [avgt]", "time_mean"] == 5000
    assert values[JMH_NAME + " [thrpt]", "throughput"] == 4000


def test_jmh_histograms_scores_and_old_names(work):
    secondary = {"·gc.alloc.rate.norm": {"score": 48, "scoreUnit": "B/op"},
                 "encode·p0.99": {"score": 7, "scoreUnit": "ns/op"}}
    values = measure(work, json.dumps([
        jmh_item("sample", "ns/op", None, secondary, rawDataHistogram=[[[[1, 3]], [[9, 1]]]]),
        jmh_item("ss", "ns/op", [], score=6)]))
    assert [values[JMH_NAME + " [sample]", metric] for metric in
            ("time", "time_mean", "repeats", "bytes", "p0.99")] == [1, 3, 4, 48, 7]
    assert values[JMH_NAME + " [ss]", "time"] == 6


@pytest.mark.parametrize("data", [{"data": [1, 2, 6]}, {}, {"data": [1, "and so on"]}])
def test_pytest_rounds_or_their_statistics(work, data):
    stats = {"rounds": 3, "median": 2, "mean": 3, "stddev": math.sqrt(7), "min": 1, "max": 6}
    values = measure(work, pytest_benchmark({**stats, **data}))
    assert [values["tests/test_a.py::test_b", metric] / 1e9 for metric in
            ("time", "time_mean", "time_stddev", "time_min")] == pytest.approx([2, 3, 7**0.5, 1])


def test_hyperfine_parameters_tell_commands_apart(work):
    values = measure(work, hyperfine(hyperfine_item("x", [1, 3], parameters={"n": "1", "a": "b"}),
                                     hyperfine_item("x", [0], parameter="2")))
    assert times(values) == {"x a=b n=1": 2e9, "x parameter=2": 0}


def test_hyperfine_exit_codes_are_failures_unless_allowed(work):
    text = hyperfine(hyperfine_item("grep", [1, 3], exit_codes=[0, 1]),
                     hyperfine_item("killed", [1], exit_codes=[None]))
    assert times(measure(work, text)) == {}
    assert times(measure(work, text, "exit-codes = 0 1\n")) == {"grep": 2e9}


@pytest.mark.parametrize("unit, metric, value", [
    ("MS", "time", 2e6), ("µs/op", "time", 2e3), ("seconds", "time", 2e9), ("KiB", "bytes", 2048),
    ("ops/ms", "throughput", 2000), ("GB/s", "throughput", 2000), ("Mb/s", "throughput", 2),
    ("rows per second", "throughput", 2), ("fps", "throughput", 2), ("ms/row", "ms/row", 2e6),
    ("points", "points", 2), ("", "value", 2),
])
def test_a_unit_names_the_metric_and_is_converted(work, unit, metric, value):
    assert measure(work, f"name,value,unit\na,2,{unit}\n")["a", metric] == value


def test_a_table_as_a_spreadsheet_saves_it(work):
    text = "Nightly results\n\nBenchmark;Run;Metric;Value\na;1;wall;1,5\na;1;wall;2,5\na;2;wall;4\n"
    values = measure(work, text, "unit = ms\n")
    assert values["a", "wall"] == 3e6
    assert values["a", "wall_median"] == 2.5e6


def test_names_that_look_alike_are_one_benchmark(work):
    text = "name,value,unit\ncaf\u00e9 one,1,ms\ncafe\u0301\u00a0one ,3,\uff4d\uff53\n"
    assert times(measure(work, text)) == {"caf\u00e9 one": 2e6}


def test_a_column_that_is_not_read_is_named(work):
    work.write("new", "name,size,value,unit\na,1,1,s\na,2,9,s\n")
    assert 'the column "size" is not read' in work.run(ALONE).stderr


@pytest.mark.parametrize("content, key, value", [
    ([{"name": "a", "unit": "req/s", "value": 70, "range": "5%"}], ("a", "throughput"), 70),
    ({"a": {"latency": {"lower_value": 1, "value": 3}}}, ("a", "latency"), 3),
    ({"a": [{"parameters": {"n": 8}, "measures": {"latency": {"p99": 4}}}]},
     ("a n=8", "latency_p99"), 4),
])
def test_names_and_values_as_json(work, content, key, value):
    assert measure(work, json.dumps(content))[key] == value


@pytest.mark.parametrize("rows, message", [
    ("a,fast,wall,s\n", 'new:2: the value "fast" is not a number'),
    ("a,1,wall,s\na,1,wall,B\n", 'new:3: "wall" of "a" is in "B" here'),
    (",1,wall,s\n", "new:2: a benchmark or a metric has no name"),
    ("", "new: no benchmark has a result"),
    ("a" * 16385 + ",1,wall,s\n", "the limit of 16384 bytes"),
    ("".join(f"a,1,m{i},s\n" for i in range(257)), "new:258: a benchmark has more metrics"),
    ("".join(f"{i},1,m,s\n" for i in range(200_001)), "more benchmarks than the limit of 200000"),
], ids=lambda text: text[:20])
def test_a_table_that_cannot_be_read_says_why(work, rows, message):
    assert message in refusal(work, "table", "name,value,metric,unit\n" + rows)


@pytest.mark.parametrize("line", [
    "\033[32mBenchmarkA-8\033[0m   \t 100\t 50 ns/op",
    "BenchmarkA-8 \t 100\t \033[1;33m50 ns/op\033[0m\033[K",
    "BenchmarkA-8\u00a0\u00a0 \t 100\t 50\u00a0ns/op",
])
def test_go_colour_codes_and_no_break_spaces_change_nothing(work, line):
    other = "BenchmarkB-8 \t 100\t 70 ns/op\n"
    assert times(measure(work, f"pkg: x\n{line}\n{other}PASS\n")) == {"x.A": 50, "x.B": 70}
