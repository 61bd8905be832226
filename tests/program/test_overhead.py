"""The figures, the section and the verdicts of Mantis sources."""
import csv
import io
import itertools
import random
import subprocess
import sys

import pytest

TTC = "TTCCollector"
PERF = "PerfCollector_0"


def row(benchmark, collector, duration, iteration=0, members="solo", **cells):
    return {"benchmark_name": benchmark, "collector_name": collector, "duration": duration,
            "iteration": iteration, "benchmark_set": members, **cells}


def repeated(benchmark, collector, durations, members="solo"):
    return [row(benchmark, collector, duration, iteration, members)
            for iteration, duration in enumerate(durations)]


def save(work, name, rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for each in rows for key in each)))
    writer.writeheader()
    writer.writerows(rows)
    work.write(name, text.getvalue())


def report(work, rows, keys="", status=0):
    save(work, "t.csv", rows)
    return work.run(f"[source s]\nformat = mantis\npath = t.csv\n{keys}", status=status)


def figures(work, benchmark, context):
    return {metric: value for (_, subject, where, metric), value in work.measurements().items()
            if (subject, where) == (benchmark, context)}


def test_overhead_and_slowdown_use_all_iterations(work):
    report(work, repeated("a", TTC, [9, 11]) + repeated("a", PERF, [11, 13])
           + repeated("a", TTC, [14, 16], "a:solomon") + repeated("b", PERF, [3], "b"))
    monitored = figures(work, "a", f"solo/{PERF}")
    assert (monitored["overhead"], monitored["speedup"]) == pytest.approx((20, 1 / 1.2))
    assert figures(work, "a", f"a:solomon/{TTC}")["corun_slowdown"] == pytest.approx(1.5)
    assert figures(work, "b", f"solo/{PERF}").keys() == {
        "runs", "failed_runs", "replicates", "duration_mean", "duration_min", "duration_max"}


def test_two_instances_that_ran_together_are_one_replicate(work):
    report(work, repeated("a", TTC, [2, 6], "a:a") + repeated("a", TTC, [4], "a:a"))
    pair = figures(work, "a", f"a:a/{TTC}")
    assert (pair["runs"], pair["replicates"], pair["duration_mean"]) == (3, 2, 4.5)
    assert "There is no slowdown to give" in work.pdf_text()


def test_a_failed_run_counts_nowhere_else_and_fails_a_limit(work):
    rows = repeated("a", TTC, [2, 0, 4]) + repeated("b", TTC, [0]) + repeated("b", PERF, [1])
    assert "2 runs failed" in report(work, rows).stderr
    assert figures(work, "a", f"solo/{TTC}")["duration_mean"] == 3
    assert figures(work, "b", f"solo/{TTC}") == {"runs": 0, "failed_runs": 1}
    report(work, rows, "[limit cheap]\nmetric = overhead\nmax = 5\n", status=1)


def test_a_run_without_a_duration_has_failed_unless_it_recorded_something(work):
    report(work, repeated("a", TTC, [10, "", "nan"]) + [row("a", PERF, "", cycles=[[1, 2]])])
    assert figures(work, "a", f"solo/{TTC}")["failed_runs"] == 2
    assert figures(work, "a", f"solo/{PERF}") == {"runs": 1, "failed_runs": 0}


def test_rows_without_an_iteration_are_replicates(work):
    report(work, [row("a", TTC, seconds, "") for seconds in (1, 2, 6)]
           + [row("a", TTC, seconds, "", "a:a") for seconds in (2, 4, 7, 9)])
    alone, doubled = (figures(work, "a", f"{members}/{TTC}") for members in ("solo", "a:a"))
    assert (alone["replicates"], alone["duration_min"], alone["duration_max"]) == (3, 1, 6)
    assert (doubled["replicates"], doubled["duration_min"], doubled["duration_max"]) == (2, 3, 8)
    assert "absent" not in work.pdf_text()


def test_the_mean_cost_of_a_collector_is_a_measurement(work):
    report(work, [row("a", TTC, 10), row("a", PERF, 10), row("b", TTC, 10), row("b", PERF, 40)],
           f"[limit cheap]\nsubject = {PERF}\nmetric = mean_overhead\nmax = 50\n", status=1)
    assert figures(work, PERF, "") == {"mean_overhead": pytest.approx(100)}


def test_a_long_series_keeps_its_exact_figures(work):
    generator = random.Random(1)
    values = [generator.randrange(1000) for _ in range(5000)]
    report(work, [row("a", PERF, 5002, cycles=[list(pair) for pair in enumerate(values)])])
    assert figures(work, "a", f"solo/{PERF}/cycles") == pytest.approx({
        "samples": 5000, "missing_samples": 0, "total": sum(values), "mean": sum(values) / 5000,
        "min": min(values), "max": max(values), "end_time": 4999,
        "at_25_percent": (values[1250] + values[1251]) / 2, "at_50_percent": values[2501],
        "at_75_percent": (values[3751] + values[3752]) / 2})


def test_page_one_shows_the_longest_of_many_benchmarks(work):
    report(work, [row(f"case_{number:02}", TTC, 10 + number) for number in range(24)])
    page_one = work.pdf_text("-l", "1")
    assert "The longest benchmarks: 8 of 24" in page_one and "case_23" in page_one


def test_a_missing_reference_is_told_only_of_the_runs_that_lack_it(work):
    report(work, [row(name, collector, 5) for name in "abc" for collector in (TTC, PERF)]
           + [row(name, PERF, 6, members="a:b:c") for name in "abc"])
    assert "is missing for a beside b:c, b beside a:c and c beside a:b." in work.pdf_text()


def test_a_series_is_sorted_interpolated_and_integrated(work):
    stamped = [["2022/12/31 23:59:59.500", 100], ["2023/01/01 00:00:03.500", 100],
               ["2022/12/31 23:59:58.500", None], ["2023/01/01 00:00:01.500", 300]]
    report(work, [row("a", "NvidiaPowerTime", 8, **{"gpu_0_power.draw": stamped})])
    power = figures(work, "a", "solo/NvidiaPowerTime/gpu_0_power.draw")
    assert power == pytest.approx({
        "samples": 3, "missing_samples": 1, "mean": 500 / 3, "min": 100, "max": 300, "end_time": 5,
        "at_25_percent": 200, "at_50_percent": 200, "at_75_percent": 100, "energy": 800})
    assert "takes 800 J" in work.pdf_text()


def test_the_rows_of_a_trace_are_one_run_and_an_absent_name_counts_as_zero(work):
    def entry(name, percent):
        return {"Time(%)": str(percent), "Instances": "2", "Name": name}

    report(work, [row("a", "Trace", 5, kernels=[entry("k", 30), entry("k", 30), entry("m", 40)]),
                  row("a", "Trace", 5, copies=[{"Total (MB)": "1.5", "Operation": "to host"}]),
                  row("a", "Trace", 6, iteration=1, kernels=[entry("k", 100)])])
    assert figures(work, "a", "solo/Trace")["runs"] == 2
    assert figures(work, "a", "solo/Trace/kernels/k") == {"time_percent": 80, "calls": 3}
    assert figures(work, "a", "solo/Trace/kernels/m") == {"time_percent": 20, "calls": 1}
    assert figures(work, "a", "solo/Trace/copies/to host") == {"total_size": 1.5}


def test_keys_select_runs_and_columns(work):
    cells = {"cycles": [[1, 2]], "rss": [[1, 3]]}
    rows = [row(name, PERF, 1, members=members, **cells)
            for name in "ab" for members in ("solo", "a:b", "b:a")]
    result = report(work, rows, "benchmark = a\nbenchmark = z\nco-run-set = a:b\nmetric = cyc*\n")
    assert 'benchmark = "z" matches nothing' in result.stderr
    assert {key[1:3] for key in work.measurements() if key[2]} == {
        ("a", f"{members}/{PERF}{column}") for members in ("solo", "a:b")
        for column in ("", "/cycles")}
    report(work, rows, "benchmark = z\n")
    assert "select no run" in work.pdf_text()


@pytest.mark.parametrize("durations, sentence", [
    ([12.0, 12.1, 11.9], f"{PERF} costs +20.0% run time (95% interval"),
    ([8, 16, 12], "No collector's cost stands out from the noise"),
])
def test_the_headline_tells_a_cost_from_noise(work, durations, sentence):
    report(work, repeated("a", TTC, [10, 10.1, 9.9]) + repeated("a", PERF, durations))
    assert sentence in work.pdf_text()


def test_doubts_about_the_data_are_listed(work):
    report(work, repeated("cold", TTC, [20, 10, 10.1, 9.9, 10])
           + repeated("cold", "Utilization", [11]) + [row("cold", PERF, 10, cycles=[[1, None]])])
    text = work.pdf_text()
    for remark in ("first iteration lies far from the others for cold", "8 runs are absent",
                   "cycles gave only missing samples", "Polling once a second"):
        assert remark in text


def test_sets_of_three_go_in_a_table(work):
    report(work, repeated("b", TTC, [2]) + repeated("b", TTC, [3], "a:b:c"))
    assert f"b a:c {TTC} 3.00 s 1.50×" in work.pdf_text("-layout")


def test_the_example_names_its_victim_and_offers_both_axes(work):
    assert work.perfolio("-o", work.report, work.examples / "overhead.ini").returncode == 0
    text = work.pdf_text()
    for words in ("NvidiaGPUTrace costs most", "sparse-solve suffers most",
                  "triad does the most harm", "Energy per run", "stencil: GPU kernels", "Time (s)",
                  "Share of the run (%)"):
        assert words in text
    for facet in 'benchmark="triad"', 'set="stencil:triad"', 'axis="percent of run"':
        assert f"data-facet-{facet}" in work.page()


@pytest.mark.parametrize("iterations", ["average", "overlay"])
def test_a_large_campaign_makes_a_report_of_bounded_size(work, iterations):
    generator = random.Random(1)
    names = [f"<b>benchmark {number}" for number in range(30)]
    sets = [*itertools.combinations(names, 1), *itertools.combinations(names[:8], 2)]

    def cells():
        return {f"counter {column}": [[second, generator.randrange(999)] for second in range(120)]
                for column in range(14)}

    report(work, [row(name, collector, generator.uniform(120, 130), iteration, ":".join(members),
                      **(cells() if collector == PERF else {}))
                  for members in sets for name in members for collector in (TTC, PERF)
                  for iteration in range(3)], f"iterations = {iterations}\n")
    assert "Left out for room: counter 12 and counter 13" in work.pdf_text()
    assert "<b>benchmark" not in work.page()
    assert len(work.page()) < 2_000_000
    assert (work.report / "report.pdf").stat().st_size < 1_000_000


def judge(work, *changes, keys="", status):
    """Compare two simulated campaigns, and return the findings."""
    for name, options in ("old", ["--seed=1"]), ("new", ["--seed=2", *changes]):
        work.write(f"{name}.csv", subprocess.check_output(
            [sys.executable, work.examples / "overhead" / "simulate.py", *options]))
    work.run("[source old]\npath = old.csv\n"
             f"[source new]\npath = new.csv\nbaseline = old\n{keys}", status=status)
    return work.summary()["findings"]


def test_an_unchanged_campaign_has_no_finding(work):
    assert judge(work, status=0) == []


@pytest.mark.parametrize("culprit", ["stencil", PERF])
def test_one_cause_gives_one_finding(work, culprit):
    findings = judge(work, f"--slower={culprit}=1.1", status=1)
    assert [finding["culprit"] for finding in findings] == [culprit]


def test_a_benchmark_must_persist(work):
    keys = "benchmark = stencil\nbenchmark = triad\nbenchmark = n-body"
    findings = judge(work, keys=keys, status=1)
    assert len(findings) == 1 and "sparse-solve" in str(findings[0])


def steady(collector, seconds, count=6, members="solo"):
    return repeated("a", collector, [seconds * (1 + number % 3 / 1000) for number in range(count)],
                    members)


def compare(work, old, new, keys="", *, status):
    save(work, "old.csv", old)
    save(work, "new.csv", new)
    return work.run("[source old]\npath = old.csv\n"
                    f"[source new]\npath = new.csv\nbaseline = old\n{keys}", status=status)


@pytest.mark.parametrize("reference", [10, 10.4, 10.8, 13])
@pytest.mark.parametrize("collector, members", [(PERF, "solo"), (TTC, "a:b"), (PERF, "a:b")])
def test_a_slower_reference_does_not_hide_a_slower_run(work, collector, members, reference):
    compare(work, steady(TTC, 10) + steady(collector, 11, members=members),
            steady(TTC, reference) + steady(collector, 11.9, members=members), status=1)


def test_a_faster_reference_is_no_regression(work):
    compare(work, steady(TTC, 10) + steady(PERF, 11), steady(TTC, 7) + steady(PERF, 11), status=0)


def test_a_partner_is_blamed_for_what_it_adds(work):
    compare(work, steady(TTC, 10) + steady(TTC, 12, members="a:b"),
            steady(TTC, 10) + steady(TTC, 15, members="a:b"), status=1)
    assert [each["culprit"] for each in work.summary()["findings"]] == ["running beside b"]


def test_an_overhead_takes_every_iteration_when_the_reference_has_fewer(work):
    slower = steady(PERF, 11, 2) + steady(PERF, 15, 12)[2:]
    compare(work, steady(TTC, 10, 2) + steady(PERF, 11, 12), steady(TTC, 10, 2) + slower,
            "watch = overhead\n", status=1)
    assert [each["metric"] for each in work.summary()["findings"]] == ["overhead"]


@pytest.mark.parametrize("rest", [[], [0] * 4, [""] * 4], ids=["absent", "zero", "empty"])
def test_iterations_that_are_lost_are_missed(work, rest):
    new = steady(TTC, 10) + repeated("a", PERF, [11, 11, *rest])
    result = compare(work, steady(TTC, 10) + steady(PERF, 11), new, status=0)
    assert f"a under {PERF} has only 2 of the usual 6 runs" in result.stdout


def test_a_history_without_earlier_nights_leaves_the_durations_unmarked(work):
    save(work, "t.csv", steady(TTC, 10) + steady(PERF, 12))
    work.run("[report]\nhistory = h.sqlite\n[source s]\npath = t.csv\n")
    durations = work.pdf_text().split("Duration under each collector")[1].split("Data quality")[0]
    assert "+2.00 s" in durations and "not enough data" not in durations
