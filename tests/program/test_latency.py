"""Holoscan flow logs and GPU utilisation, from the files to the report."""
import gzip
import json
import random
import statistics

import pytest

START = 1760000000000000
LONG = "source -> infer -> sink"
JOB = "[report]\noutputs = csv json html\n[source s]\nformat = holoscan\npath = logs\n"
AGAINST = "[source old]\npath = old\n[source new]\npath = new\nbaseline = old\n"
UNTRIMMED = JOB + "skip-first = 0\ndiscard-last = 0\n"


def record(*hops):
    return " -> ".join(f"({name},{start},{end})" for name, start, end in hops) + " \n"


def flow_log(infer_times, with_short_cut=False):
    """Frames 20 ms apart, each taking 1.2 ms more than its time in `infer`."""
    text = []
    for number, infer in enumerate(infer_times):
        start = START + 20000 * number
        source = ("source", start, start + 500)
        sink = ("sink", start + 700 + infer, start + 1200 + infer)
        text += [f"{number + 1}:\n",
                 record(source, ("infer", start + 600, start + 600 + infer), sink),
                 record(source, sink) if with_short_cut else "", "\n"]
    return "".join(text)


def figures(work, subject, context=""):
    return {key[3]: value for key, value in work.measurements().items()
            if key[1:3] == (subject, context)}


def test_statistics_match_their_definitions(work):
    generator = random.Random(1)
    files = [[int(generator.lognormvariate(9, 0.5)) for _ in range(420)] for _ in range(3)]
    for number, times in enumerate(files):
        work.write(f"logs/{number}.log", flow_log(times))
    work.write("logs/benchmark.log", "(not a record\n")
    work.run(JOB + "budget = 10 16.7\n")

    ms = sorted((time + 1200) / 1000 for times in files for time in times[10:-10])
    rank = {percent: ms[int(len(ms) * percent / 100)] for percent in (10, 90, 95, 99, 99.9)}
    tail = [value for value in ms if value >= rank[95]]
    found = figures(work, LONG)
    assert found.pop("frame_rate") == pytest.approx(50, rel=0.01)
    assert found == pytest.approx({
        "count": 1200, "min": ms[0], "max": ms[-1], "mean": statistics.mean(ms),
        "median": statistics.median(ms), "stddev": statistics.pstdev(ms),
        "tail": ms[-1] - rank[95], "flatness": rank[90] - rank[10],
        "p90": rank[90], "p95": rank[95], "p99": rank[99], "p99_9": rank[99.9],
        "over_10ms": sum(value > 10 for value in ms) / 12,
        "over_16_7ms": sum(value > 16.7 for value in ms) / 12,
        "tail_count": len(tail),
        "tail_excess": statistics.mean(tail) - statistics.mean(ms[:-len(tail)]),
    }, rel=1e-12)
    assert figures(work, LONG, "operator infer")["tail_share"] == pytest.approx(100)
    assert figures(work, LONG, "edge infer -> sink") == {
        "mean": 0.1, "tail_excess": 0, "tail_share": 0}


def test_untimed_and_closing_hops_are_left_out_of_the_graph(work):
    work.write("logs/a.log", record(("a", 0, 1000), ("b", 1100, -1), ("a", 3100, 3100)))
    work.run(UNTRIMMED)
    assert figures(work, "a", "operator") == {"count": 1, "mean": 1, "max": 1}
    assert figures(work, "b", "operator") == {}
    assert figures(work, "a -> b -> a", "edge b -> a") == {"mean": 2}


def test_json_records_share_a_path_with_text_and_are_never_duplicates(work):
    line = json.dumps({"version": 1, "clock": "monotonic", "unit": "ns", "message_id": 1,
                       "path": [["é", 5, 3000005]]}) + "\n"
    work.write("logs/a.jsonl", 2 * record(("é", START, START + 1000)) + 2 * line)
    work.run(UNTRIMMED)
    assert figures(work, "all")["duplicate_records"] == 1
    assert figures(work, "é")["mean"] == pytest.approx(7 / 3)


def test_paths_that_read_alike_stay_apart(work):
    work.write("logs/a.log", record(("a", 0, 1), ("b", 2, 1000)) + record(("a -> b", 0, 2000)))
    work.run(UNTRIMMED)
    assert (figures(work, "a -> b")["max"], figures(work, "a -> b (2)")["max"]) == (1, 2)


def test_a_frame_that_is_logged_twice_counts_once_in_the_frame_rate(work):
    work.write("logs/a.log", "".join(
        2 * (record(("a", time, time + 5)) + record(("b", time, time + 5)))
        for time in range(0, 1000000, 10000)))
    work.run(UNTRIMMED)
    assert figures(work, "a")["count"] == 200
    assert figures(work, "a")["frame_rate"] == pytest.approx(100)


def test_a_large_log_gives_the_same_in_pieces_as_in_one_stream(work):
    times = [3000 + number * 7919 % 1000 for number in range(70000)]
    times[65000] = 19000
    text = flow_log(times, with_short_cut=True)
    results = []
    for name, content, threads in [("a.log", text, 1), ("a.log", text, 4),
                                   ("a.log.gz", gzip.compress(text.encode(), 1), 2)]:
        log = work.write(f"logs/{name}", content)
        work.run(JOB, "-j", threads)
        assert f"{name}:{4 * 65000 + 2}" in work.page()
        results.append(work.measurements())
        log.unlink()
    assert results[0] == results[1] == results[2]

    work.write("logs/a.log", text + "(source,1,x)\n")
    assert f"a.log:{4 * 70000 + 1}: " in work.run(JOB, status=2).stderr


def test_cut_and_empty_logs_are_warned_of(work):
    work.write("logs/cut.log", flow_log([1000] * 25) + "26:\n(source,1,2)")
    work.write("logs/empty.log", "")
    warnings = work.run(JOB).stderr
    assert "cut.log:77" in warnings and "empty.log" in warnings
    assert figures(work, "all") == {"files": 2, "records": 25, "duplicate_records": 0,
                                    "truncated_lines": 1, "negative_edges": 0, "clock_steps": 0}


def test_a_source_without_records_is_refused(work):
    work.write("logs/empty.log", "1:\n")
    assert "empty.log" in work.run(JOB, status=2).stderr


def test_a_path_past_the_limit_is_refused(work):
    work.write("logs/a.log", record(*[("a", time, time) for time in range(2001)]))
    assert "a.log:1: the path has 2001 operators" in work.run(JOB, status=2).stderr


def test_more_paths_than_the_limit_are_refused(work):
    records = [record((f"op{number}", 1, 2)) for number in range(10001)]
    work.write("logs/a.log", "".join(records))
    assert "a.log:10001: the source has more distinct paths" in work.run(JOB, status=2).stderr

    work.write("logs/a.log", "".join(records[:-1]))
    work.write("logs/b.log", records[-1])
    assert "b.log: the source has more distinct paths" in work.run(JOB, status=2).stderr


def test_a_short_log_is_no_error_but_breaks_a_limit(work):
    work.write("logs/a.log", flow_log([1000] * 20))
    work.run(JOB)
    assert figures(work, LONG) == {"count": 0}
    assert "Not enough samples" in work.page()
    work.run(JOB + "[limit l]\nmetric = p99\nmax = 100\n", status=1)


def test_mixed_schedulers_are_warned_of_with_a_mend_that_works(work):
    for scheduler in ("greedy", "multithread"):
        work.write(f"logs/logger_{scheduler}_1_1.log", flow_log([1000] * 30))
    mend = "split-by = logger_([a-z]+)_"
    assert mend in work.run(JOB).stderr
    assert work.run(JOB + mend + "\n").stderr == ""
    assert {key[0] for key in work.measurements()} == {"s/greedy", "s/multithread"}


def compare(work, names, tonight_us, status, with_short_cut=True):
    generator = random.Random(2)
    for side, typical in (("old", 4000), ("new", tonight_us)):
        for name in names:
            times = [int(generator.gauss(typical, 50)) for _ in range(200)]
            work.write(f"{side}/{name}", flow_log(times, with_short_cut or side == "old"))
    return work.run(AGAINST, status=status).stdout


def test_one_slow_operator_is_one_finding_on_both_paths(work):
    findings = compare(work, ["a.log", "b.log", "c.log"], 5000, status=1)
    assert findings.count("REGRESSION") == 1 and "is in infer" in findings
    assert "Change in the mean, by stage" in work.pdf_text()


def test_the_stages_of_a_percentile_are_drawn_as_the_means_that_they_are(work):
    generator = random.Random(2)
    for side, stall_us in (("old", 0), ("new", 3000)):
        for name in "abc":
            times = [int(generator.gauss(4000, 50)) + stall_us * (frame % 12 == 0)
                     for frame in range(600)]
            work.write(f"{side}/{name}.log", flow_log(times))
    work.run(AGAINST, status=1)
    assert "Change in the tail's mean (ms)" in work.pdf_text("-l", "1")


def test_a_path_that_vanishes_fails_the_job(work):
    assert "source → sink" in compare(work, ["a.log", "b.log"], 4000, 1, with_short_cut=False)


@pytest.mark.parametrize("names, is_one_run", [
    (["logger_greedy_1_1.log", "logger_greedy_1_2.log"], True),
    (["flow_1_1.jsonl", "flow_1_2.jsonl"], True),
    (["logger_greedy_1_1.log", "logger_greedy_2_1.log"], False),
    (["a.log", "b.log"], False),
])
def test_instances_of_a_run_are_one_replicate(work, names, is_one_run):
    compare(work, names, 4000, status=0)
    assert ("one run" in work.pdf_text()) == is_one_run


def write_runs(work, side, infer_us, frames=(200, 200, 200)):
    generator = random.Random(side)
    for number, count in enumerate(frames):
        work.write(f"{side}/{number}.log",
                   flow_log([int(generator.gauss(infer_us, 50)) for _ in range(count)]))


@pytest.mark.parametrize("frames", [(3000, 18, 18), (23, 23, 23), (3000, 3000, 0)])
def test_runs_that_died_early_are_a_finding(work, frames):
    write_runs(work, "old", 4000, (3000, 3000, 3000))
    write_runs(work, "new", 4000, frames)
    work.write("job.ini", AGAINST)
    assert "samples" in work.perfolio("job.ini").stdout


def test_the_fragments_of_an_application_do_not_lack_each_others_paths(work):
    for side in ("old", "new"):
        write_runs(work, side, 4000, (500,))
        work.write(f"{side}/fragment.log", flow_log([3000] * 500).replace("sink", "display"))
    assert work.run(AGAINST).stdout == ""


def test_one_stray_run_does_not_choose_the_culprit(work):
    write_runs(work, "old", 4000)
    write_runs(work, "new", 5000)
    work.write("new/stray.log", "".join(
        record(("source", time, time + 90000), ("infer", time + 90100, time + 95100),
               ("sink", time + 95200, time + 95700)) for time in range(0, 20000000, 100000)))
    work.run(AGAINST, status=1)
    assert work.summary()["findings"][0]["culprit"].endswith("infer")


def test_a_fast_path_that_regressed_is_drawn_with_its_verdict(work):
    for side, quick_us in (("old", 100), ("new", 200)):
        work.write(f"{side}/a.log", "".join(
            record(("in", time, time + 5), (f"op{path}", time + 9, time + (path or quick_us)))
            for time in range(0, 4000000, 10000) for path in [0, *range(1000, 1030)]))
    work.run(AGAINST, status=1)
    section = work.pdf_text().partition("Path in → op0")[2]
    assert "mean 100 µs 200 µs one run +100.0% regression" in " ".join(
        work.pdf_text("-layout").split()) and "Who causes the tail" in section


@pytest.mark.parametrize("infer_end, sink_end", [(900, -3600000000), (100, 700)])
def test_a_clock_step_is_left_out(work, infer_end, sink_end):
    stepped = record(("source", START, START + 500), ("infer", START + 600, START + infer_end),
                     ("sink", START + sink_end - 500, START + sink_end))
    work.write("logs/a.log", flow_log([8800] * 50) + stepped + flow_log([8800] * 50))
    warnings = work.run(JOB + "[limit l]\nmetric = min\nmax = 9\n", status=1).stderr
    assert "left out 1 sample in which the clock ran backwards" in warnings
    assert (figures(work, LONG)["mean"], figures(work, "all")["clock_steps"]) == (10, 1)


def test_a_long_path_is_recognised_and_measured_in_linear_size(work):
    sizes = []
    for operators in (200, 2000):
        hops = [(f"operator_{n:04}", START + 9 * n, START + 9 * n + 5) for n in range(operators)]
        work.write("logs/a.log", record(*hops))
        work.run(UNTRIMMED.replace("format = holoscan\n", ""))
        sizes.append((work.report / "measurements.csv").stat().st_size)
    assert sizes[1] < 11 * sizes[0]


def test_the_report_stays_small_with_many_paths(work):
    work.write("logs/a.log", "".join(
        record(("in", time, time + 5), (f"op<{path}>", time + 9, time + 20 + path + time % 7))
        for time in range(0, 40000, 1000) for path in range(1000)))
    work.run("[source s]\npath = logs\n")
    assert "12 of 1,000 rows" in work.pdf_text() and "op<999>" in work.pdf_text()
    assert "op&lt;999&gt;" in work.page()
    assert len(work.page()) < 2000000
    assert (work.report / "report.pdf").stat().st_size < 1000000


def test_gpu_utilisation_is_pooled(work):
    work.write("gpu/gpu_utilization_1.csv", "10.0, 20,\n")
    work.write("gpu/gpu_utilization_2.csv", "90\n\n40")
    work.write("gpu/gpu_utilization_3.csv", "\n")
    job = "[source g]\npath = gpu\n"
    work.run(job)
    assert figures(work, "gpu") == {"count": 4, "mean": 40, "min": 10, "max": 90, "median": 30}

    work.write("gpu/gpu_utilization_3.csv", "5\n6,nan\n")
    assert "gpu_utilization_3.csv:2: " in work.run(job, status=2).stderr


@pytest.mark.parametrize("text", [
    "33,5\n40\n46,50\n", "33,5;40;46,5\n", '"33,5","40","46,5"\n', '"33,5","46,5",40\n',
    '"33,5"\t"40"\t"46,5"\n', "33.5\r40\r46.5\r", "3.35E+01,4.00E+01,4.65E+01\n",
])
def test_gpu_utilisation_may_come_from_a_spreadsheet(work, text):
    work.write("gpu_utilization_1.csv", text)
    work.run("[source g]\npath = gpu_utilization_1.csv\n")
    assert (figures(work, "gpu")["count"], figures(work, "gpu")["mean"]) == (3, 40)


def test_gpu_utilisation_under_a_header_is_not_taken_for_another_format(work):
    work.write("gpu_utilization_1.csv", "Busy\n33.5\n40\n")
    errors = work.run("[source g]\npath = gpu_utilization_1.csv\n", status=2).stderr
    assert 'gpu_utilization_1.csv:1: expected a percentage, found "Busy"' in errors


def test_a_comma_that_reads_two_ways_is_refused(work):
    work.write("gpu_utilization_1.csv", "33,25\n40,75\n")
    errors = work.run("[source g]\npath = gpu_utilization_1.csv\n", status=2).stderr
    assert "gpu_utilization_1.csv:1: the comma may be a decimal comma" in errors


def test_the_example_names_its_culprit(work):
    result = work.perfolio("-o", work.report, work.examples / "latency.ini")
    assert (result.returncode, result.stderr) == (1, "")
    assert "is in segmentation" in result.stdout
    assert "The tail comes mostly from segmentation" in work.pdf_text()
