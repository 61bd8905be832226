"""The laws of a verdict, on random runs from fixed seeds, in every kind of data."""
import datetime
import gzip
import json
import os
import random
import re
import time

import pytest
from every_kind import AGAINST, FIRST_DAY, call_tree, day, every_kind, near, write_runs

DATA_ONLY = "[report]\noutputs = json csv\n"
EARLIER = DATA_ONLY + "[source app]\npath = runs\nbaseline = earlier-runs\n"


def status(work, job=DATA_ONLY + AGAINST):
    work.write("job.ini", job)
    return work.perfolio("job.ini").returncode


@every_kind
def test_a_slower_run_never_turns_a_failure_into_a_pass(work, kind):
    dice = random.Random(kind)
    failures = 0
    for _ in range(6):
        write_runs(work, kind, "old", near(dice, 1, dice.randint(1, 6), 0.02))
        factors = near(dice, dice.uniform(1.05, 1.3), dice.randint(1, 6), 0.02)
        statuses = []
        for _ in range(5):
            write_runs(work, kind, "new", factors)
            statuses.append(status(work))
            factors[dice.randrange(len(factors))] *= dice.choice([1.02, 1.3, 4, 20])
        assert statuses == sorted(statuses) and 2 not in statuses
        failures += statuses[0]
    assert failures > 0


@every_kind
@pytest.mark.parametrize("runs", [1, 2, 3, 5])
@pytest.mark.parametrize("noise", [0.01, 0.04])
def test_a_larger_slowdown_is_never_silent_where_a_smaller_was_not(work, kind, runs, noise):
    dice = random.Random(f"{kind} {runs} {noise}")
    write_runs(work, kind, "old", near(dice, 1, runs, noise))
    factors = near(dice, 1, runs, noise)
    work.write("job.ini", DATA_ONLY + AGAINST)
    spoken = []
    for percent in range(4, 30, 2):
        write_runs(work, kind, "new", [factor * (1 + percent / 100) for factor in factors])
        result = work.perfolio("job.ini")
        spoken.append(result.stdout + result.stderr != "")
    assert spoken == sorted(spoken) and spoken[-1]


@every_kind
@pytest.mark.parametrize("stray", [0.3, 1.6, 9])
def test_one_stray_run_on_either_side_hides_nothing_and_proves_nothing(work, kind, stray):
    dice = random.Random(kind)
    write_runs(work, kind, "old", near(dice, 1, 4) + [stray])
    write_runs(work, kind, "new", near(dice, 1.2, 4) + [stray])
    assert status(work) == 1
    write_runs(work, kind, "old", near(dice, 1))
    write_runs(work, kind, "new", near(dice, 1, 4) + [stray])
    assert work.run(DATA_ONLY + AGAINST).stdout == ""


@every_kind
def test_a_large_change_that_cannot_be_proven_is_told(work, kind):
    write_runs(work, kind, "old", [0.7, 1, 1.4])
    write_runs(work, kind, "new", [1.1, 1.6, 2.1])
    assert "UNPROVEN" in work.run(DATA_ONLY + AGAINST).stdout


@every_kind
def test_runs_too_noisy_to_judge_say_how_many_would_do(work, kind):
    for side in ("old", "new"):
        write_runs(work, kind, side, [0.86, 1, 1.15])
    assert "runs a side would do" in work.run(DATA_ONLY + AGAINST, "-q").stderr
    assert work.summary()["verdict"] == "Inconclusive"


@every_kind
def test_names_and_order_of_files_change_no_figure(work, kind):
    dice = random.Random(kind)
    write_runs(work, kind, "old", near(dice, 1))
    factors = near(dice, 1.3, noise=0.03)
    found = []
    for _ in range(3):
        dice.shuffle(factors)
        write_runs(work, kind, "new", factors, [f"r{n}" for n in dice.sample(range(1, 200), 5)])
        work.run(DATA_ONLY + AGAINST, status=1)
        finding, = work.summary()["findings"]
        found.append((finding["id"], finding["change_percent"], finding["change_low"]))
    assert found[0] == found[1] == found[2]


@every_kind
def test_one_change_has_one_figure_everywhere(work, kind):
    dice = random.Random(kind)
    write_runs(work, kind, "old", near(dice, 1, noise=0.02))
    write_runs(work, kind, "new", near(dice, dice.uniform(1.3, 2), 4, 0.02) + [5])
    printed = work.run("[report]\noutputs = json csv pdf html junit\n" + AGAINST, status=1).stdout
    finding, = work.summary()["findings"]
    figure = f"+{finding['change_percent']:.1f}%"
    changes = [value for (source, subject, _, metric), value in work.measurements().items()
               if (source, subject) == ("new", finding["subject"])
               and metric in ("change_percent", finding["metric"] + "_change_percent")]
    assert changes == [pytest.approx(finding["change_percent"])]
    for text in (printed, work.pdf_text("-l", "1"), work.pdf_text().partition("Baselines")[2],
                 work.page(),
                 (work.report / "junit.xml").read_text(),
                 work.perfolio("compare", "old", "new").stdout):
        assert figure in text


def write_night(work, night, runs):
    """Adds the profiles of one commit to a collection."""
    midnight = time.mktime(FIRST_DAY.timetuple())
    for number, profile in enumerate(runs):
        launch = int(midnight + 86400 * night + 43200 + 60 * number)
        work.write(f"runs/{night}-{number}.json", json.dumps(
            {**json.loads(profile), "launchdate": str(launch), "commit": f"c{night}"}))


def play(work, factors, job=EARLIER):
    dice = random.Random(1)
    work.write("job.ini", job)
    statuses = []
    for night, factor in enumerate(factors):
        write_night(work, night, [call_tree(10 * each, 0) for each in near(dice, factor, 3)])
        statuses.append(work.perfolio("--date", day(night), "job.ini").returncode)
    return statuses


@pytest.mark.parametrize("factors, statuses", [
    ([1] * 2 + [1.3] * 24 + [1], [0] * 2 + [1] * 24 + [0]),
    ([1] * 9 + [0.6] * 3 + [1] * 2, [0] * 14),
    ([1] * 4 + [0.6] * 8 + [1], [0] * 12 + [1]),
], ids=["a step stands until its fix", "a few fast nights", "a lasting gain is the new level"])
def test_earlier_runs_keep_their_good_level(work, factors, statuses):
    assert play(work, factors) == statuses


def test_earlier_runs_absorb_neither_a_small_step_nor_a_drift(work):
    assert play(work, [1] * 6 + [1.06] * 6)[-3:] == [1] * 3
    assert work.summary()["findings"][0]["since"] == day(6)
    assert play(work, [1.004 ** night for night in range(45)])[-5:] == [1] * 5


def test_nights_that_left_out_a_region_are_no_level_once_it_is_back(work):
    work.write("job.ini", EARLIER)
    merge_times = [4] * 8 + [0] * 12 + [4] * 3 + [0]
    statuses = []
    for night, merge in enumerate(merge_times):
        write_night(work, night, [call_tree(10 + night / 1000, 0, merge=merge)])
        statuses.append(work.perfolio("--date", day(night), "job.ini").returncode)
    assert statuses == [int(merge == 0) for merge in merge_times]


def test_since_starts_earlier_runs_anew(work):
    assert play(work, [1] * 3 + [2] * 3, EARLIER + f"since = {day(3)}\n") == [0] * 6


@pytest.mark.parametrize("launch", [None, "4000000000"], ids=["undated", "in the future"])
def test_one_bad_date_does_not_upset_the_order(work, launch):
    play(work, [1] * 11 + [1.5])
    profile = json.loads((work.folder / "runs/3-1.json").read_text())
    del profile["launchdate"]
    if launch is not None:
        profile["launchdate"] = launch
    work.write("runs/3-1.json", json.dumps(profile))
    assert "went by name" in work.run(EARLIER, "--date", day(11), status=1).stderr


@pytest.mark.parametrize("regions, failing", [
    ({"load": 0}, ["main/load"]), ({"load": 0, "fetch": 2}, []), ({"load": 0.02}, []),
], ids=["gone", "renamed", "all but gone"])
def test_a_missing_region_is_no_improvement(work, regions, failing):
    for number in range(3):
        work.write(f"old/{number}.json", call_tree(10, 0))
        work.write(f"new/{number}.json", call_tree(10, 0, **regions))
    work.run(DATA_ONLY + AGAINST, status=len(failing))
    findings = work.summary()["findings"]
    assert [each["subject"] for each in findings if each["fails"]] == failing
    assert not failing or "improvement" not in [each["outcome"] for each in findings]


def test_a_baseline_in_another_unit_is_converted(work):
    work.write("old/a.json", call_tree(10, 0))
    work.write("new/a.json", call_tree(20_000, 0, load=2000).replace('"sec"', '"msec"'))
    work.run(DATA_ONLY + AGAINST, status=1)
    assert work.summary()["findings"][0]["change_percent"] == pytest.approx(100)


def test_a_baseline_from_another_cluster_is_said(work):
    for side, cluster in (("old", "alpha"), ("new", "beta")):
        profile = {**json.loads(call_tree(10, 0)), "cluster": cluster}
        work.write(f"{side}/a.json", json.dumps(profile))
    assert "is beta, but alpha in old" in work.run("[report]\n" + AGAINST, "-q").stderr
    assert "is beta, but alpha in old" in work.pdf_text("-l", "1")


@pytest.mark.parametrize("keys, expected", [
    ("subject = main/solve\nmax = 12", 1), ("subject = solve\nmax = 16500 ms", 0),
    ("subject = solve\nmax = 0.25min", 1), ("subject = solve\nmax = 3 MB", 2),
])
def test_a_limit_takes_a_unit_a_label_and_all_of_tonight(work, keys, expected):
    write_runs(work, "calltree", "runs", [1.6, 1.6, 1.6, 1.6, 1])
    job = "[source app]\npath = runs\ndetail-runs = 1\n[limit l]\nmetric = inclusive\n"
    assert status(work, f"{DATA_ONLY}{job}{keys}\n") == expected


def test_a_mistyped_acceptance_is_said_without_the_jobs_folder(work):
    for side in ("old", "new"):
        write_runs(work, "calltree", side, [1])
    job = work.write("job.ini", DATA_ONLY + AGAINST + "[accept a]\nsubject = slove\n"
                     "up-to = 9\nreason = r\n[limit l]\nmetric = nothing\nmax = 1\n")
    assert 'no subject matches "slove"; the nearest are "solve"' in work.perfolio(job).stderr
    assert str(work.folder) not in json.dumps(work.summary())


@every_kind
@pytest.mark.parametrize("days", [2, 3])
def test_files_of_several_nights_that_count_as_tonights_are_said(work, kind, days):
    write_runs(work, kind, "old", [1, 1.001, 0.999])
    write_runs(work, kind, "new", [1, 1.001, 0.999])
    assert work.run(AGAINST, "--quiet").stderr == ""
    for folder in ("old", "new"):
        for age, path in enumerate((work.folder / folder).iterdir()):
            os.utime(path, (time.time() - age % days * 86400,) * 2)
    said, = work.run(AGAINST, "--quiet").stderr.splitlines()
    assert f"new: its files were written on {days} different days" in said


def test_a_file_beside_its_packed_copy_is_one_run(work):
    write_runs(work, "latency", "logs", [1])
    work.write("logs/run-0.log.gz", gzip.compress((work.folder / "logs/run-0.log").read_bytes()))
    work.run(DATA_ONLY + "[source app]\npath = logs\n")
    assert work.summary()["sources"][0]["files"] == ["logs/run-0.log"]


def compare_shares(work, before, after):
    """Profiles of fixed length, from the time that each function takes for one request."""
    for side, times in (("old", before), ("new", after)):
        for number in range(3):
            work.write(f"{side}/{number}.folded", "".join(
                f"main;{name} {round((50_000 + number) * cost / sum(times.values()))}\n"
                for name, cost in times.items()))
    job = AGAINST.replace("path =", "fixed-length = yes\npath =")
    work.write("job.ini", DATA_ONLY + job)
    result = work.perfolio("job.ini")
    return result, [(each["outcome"], each["subject"].rpartition("/")[2])
                    for each in work.summary()["findings"]]


def test_a_share_that_is_only_displaced_gets_no_verdict(work):
    usual = {"parse": 4, "plan": 2, "scan": 2, "send": 2}
    assert compare_shares(work, usual, {**usual, "parse": 9})[1] == [("regression", "parse")]
    assert compare_shares(work, usual, {**usual, "log": 5})[1] == [("regression", "log")]
    result, findings = compare_shares(work, usual, {**usual, "parse": 1})
    assert findings == [("improvement", "parse")] and "rose together" in result.stderr


def test_a_function_that_slows_under_many_callers_is_one_finding(work):
    for side, cost in (("old", 1000), ("new", 3000)):
        for number in range(3):
            work.write(f"{side}/{number}.folded", "".join(
                f"main;caller{caller} 2000\nmain;caller{caller};copy {cost + number}\n"
                for caller in range(30)))
    work.run(DATA_ONLY + AGAINST, status=1)
    assert [each["id"].split("-")[0] for each in work.summary()["findings"]] == ["copy"]


def test_everything_slower_is_one_finding_and_what_stands_out_another(work):
    for side, factors in (("old", [1] * 6), ("new", [2, 2.1, 1.9, 2, 2.05, 6])):
        work.write(f"{side}/a.json", json.dumps([
            {"name": f"case{number}", "unit": "s", "value": factor}
            for number, factor in enumerate(factors)]))
    headlines = re.findall("REGRESSION: new: (.*)", work.run(DATA_ONLY + AGAINST, status=1).stdout)
    assert headlines == ["case5 is 500.0% slower.", "nearly everything is 102.5% slower: "
                         "the machine, or a change that affects all."]


def test_a_profile_of_fixed_length_that_got_busier_throughout_is_told(work):
    for side, samples in (("old", 1000), ("new", 2000)):
        work.write(f"{side}/a.folded", "".join(f"main;f{n} {samples}\n" for n in range(4)))
    job = DATA_ONLY + AGAINST.replace("path =", "fixed-length = yes\npath =")
    assert "may only have had more to do" in work.run(job).stdout


@pytest.mark.parametrize("keys, message", [
    ("path = runs\nsince = 2090-01-01", "is in the future"),
    ("path = runs/1-*\nlatest = 3", "reads only tonight's runs"),
])
def test_earlier_runs_that_can_never_judge_are_said(work, keys, message):
    play(work, [1, 2])
    job = f"{DATA_ONLY}[source app]\nbaseline = earlier-runs\n{keys}\n"
    assert message in work.run(job, "-q").stderr


def test_one_benchmark_at_several_sizes_is_one_finding(work):
    for side, factor in (("old", 1), ("new", 2)):
        work.write(f"{side}/a.json", json.dumps(
            [{"name": f"Sum/{size}", "unit": "s", "value": size * factor} for size in (8, 64, 512)]
            + [{"name": "Fill", "unit": "s", "value": 1}]))
    work.run(DATA_ONLY + AGAINST, status=1)
    finding, = work.summary()["findings"]
    assert finding["id"].startswith("sum-n-") and len(finding["related"]) == 2


def test_compare_speaks_as_the_report_does_and_says_how_many_runs_would_do(work):
    write_runs(work, "benchmark", "old", [1])
    write_runs(work, "benchmark", "new", [1.13])
    printed = work.perfolio("compare", "old", "new").stdout
    assert "unproven" in printed and re.search(r"\d runs a side would settle", printed)

    write_runs(work, "benchmark", "new", [1.04])
    assert "not enough data" in work.perfolio("compare", "old", "new").stdout


def test_a_far_stray_run_does_not_squeeze_the_chart_of_a_finding(work):
    write_runs(work, "benchmark", "old", [1, 1.001, 0.999, 1.002, 0.998])
    write_runs(work, "benchmark", "new", [1.3, 1.301, 1.299, 1.302, 40])
    work.run(AGAINST, status=1)
    assert "without 1 stray run" in work.page()


@pytest.mark.parametrize("header", ["benchmark,unit,value",
                                    "benchmark_name,collector_name,duration"])
@pytest.mark.parametrize("ending, is_said", [("5", True), ("5\n", False), ("58.2", False)])
def test_a_table_that_may_be_cut_inside_its_last_number_is_said(work, header, ending, is_said):
    work.write("old/times.csv", f"{header}\nload,s,20\nsolve,s,58.2\n")
    work.write("new/times.csv", f"{header}\nload,s,20\nsolve,s,{ending}")
    assert ("may be cut off" in work.run(AGAINST, "--quiet").stderr) == is_said


def run_on(work, night, keys=""):
    """Runs the job at noon of that night, with no --date. Returns its standard error."""
    noon = datetime.datetime.fromisoformat(f"{day(night)}T12:00:00+00:00")
    job = "[report]\noutputs = json\n" + AGAINST.replace("baseline", keys + "baseline")
    return work.run(job, env={"SOURCE_DATE_EPOCH": f"{noon.timestamp():.0f}"}).stderr


def write_old_runs(work, kind, folder, factors):
    write_runs(work, kind, folder, factors)
    for path in (work.folder / folder).iterdir():
        os.utime(path, (time.time() - 3600,) * 2)


@every_kind
def test_files_that_an_earlier_night_judged_are_said_without_a_history(work, kind):
    dice = random.Random(kind)
    for side in ("old", "new"):
        write_old_runs(work, kind, side, near(dice, 1))
    assert run_on(work, 0) == run_on(work, 0) == ""
    assert f"new has no new data since the run of {day(0)}" in run_on(work, 1)
    assert run_on(work, 2, "max-age = 8d\n") == ""

    # Files that arrive late keep their old times.
    write_old_runs(work, kind, "new", near(dice, 1))
    assert run_on(work, 3) == ""


def test_figures_that_never_vary_are_fresh_if_their_files_are(work):
    write_old_runs(work, "benchmark", "old", [1] * 5)
    for night in range(3):
        write_runs(work, "benchmark", "new", [1] * 5)
        assert run_on(work, night) == ""
