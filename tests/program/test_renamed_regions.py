"""A region keeps its reference under a new name, against a baseline, earlier runs and a history."""
import random

import pytest
from every_kind import AGAINST, day

REPORT = "[report]\noutputs = json html csv\n"
NIGHTLY = {"history": REPORT + "history = perf.sqlite\n[source app]\npath = runs/${date}\n",
           "earlier runs": REPORT + "[source app]\npath = runs\nbaseline = earlier-runs\n"}
nightly = pytest.mark.parametrize("job", NIGHTLY.values(), ids=NIGHTLY)
USUAL = {"main": 100, "main;solve": 8000, "main;join": 600, "main;join;probe": 400}
SLOWER = {"main": 100, "main;solve": 7600, "main;merge": 600, "main;merge;probe": 800}


def stacks(seed, weights):
    dice = random.Random(str(seed))
    return "".join(f"{stack} {round(1000 * weight * dice.gauss(1, 0.003))}\n"
                   for stack, weight in weights.items())


def compare(work, old, new, status):
    for run in range(5):
        work.write(f"old/{run}.folded", stacks(("old", run), old))
        work.write(f"new/{run}.folded", stacks(("new", run), new))
    return work.run(REPORT + AGAINST, status=status)


def play(work, job, night, weights, status=0):
    work.write(f"runs/{day(night)}/run.folded", stacks(night, weights))
    return work.run(job, "--date", day(night), status=status)


def failing(work):
    return [finding for finding in work.summary()["findings"] if finding["fails"]]


def without(weights, name):
    return {stack: weight for stack, weight in weights.items() if name not in stack}


@pytest.mark.parametrize("new, culprit, change", [
    (SLOWER, "main/merge/probe", 40),
    ({"main": 100, "main;solve": 6000, "main;merge": 2600, "main;merge;probe": 400},
     "main/merge", 200),
    ({"main": 100, "main;solve": 7600, "main;v2::join": 1000, "main;v2::join;v2::probe": 400},
     "main/v2::join", 40),
    ({"main": 100, "main;solve": 7600, "main;try;join": 1000, "main;try;join;probe": 400},
     "main/try/join", 40),
], ids=["its callee", "itself", "all renamed", "wrapped"])
def test_a_renamed_region_that_is_slower_fails_beside_a_gain(work, new, culprit, change):
    result = compare(work, USUAL, new, status=1)
    [finding] = failing(work)
    assert finding["culprit"] == culprit
    assert finding["change_percent"] == pytest.approx(change, abs=2)
    assert "under its former name main/join" in result.stdout.replace("`", "")
    assert result.stderr == ""


@pytest.mark.parametrize("old, new", [
    (USUAL, {**without(USUAL, "join"), "main;merge": 600, "main;merge;probe": 400}),
    ({**USUAL, "main;sort": 300}, {**without(USUAL, "join"), "main;merge": 1300}),
    (USUAL, {**without(USUAL, "join"), "main;merge": 700, "main;sort": 300}),
    ({**USUAL, "main": 500}, {**without(USUAL, "join"), "main;merge": 1400}),
    (USUAL, {stack.replace("main", "start"): weight for stack, weight in USUAL.items()}),
], ids=["renamed", "merged", "split", "outlined", "root"])
def test_work_that_only_moved_is_no_finding(work, old, new):
    result = compare(work, old, new, status=0)
    assert result.stdout + result.stderr == "" and work.summary()["findings"] == []


@nightly
def test_it_fails_until_it_is_fixed_however_often_it_is_renamed(work, job):
    for night in range(10):
        play(work, job, night, USUAL)
    for night in range(10, 30):
        name = "merge" if night < 20 else "unite"
        slower = {stack.replace("merge", name): weight for stack, weight in SLOWER.items()}
        is_confirmed = night >= 12 or "history" not in job
        assert f" {name} " in play(work, job, night, slower, int(is_confirmed)).stdout
    assert failing(work)[0]["change_percent"] == pytest.approx(40, abs=2)
    assert play(work, job, 30, {**slower, "main;unite;probe": 400}).stderr == ""


@nightly
def test_a_region_is_judged_right_after_its_caller_was_renamed(work, job):
    renamed = {stack.replace("main", "start"): weight for stack, weight in USUAL.items()}
    for night in range(12):
        result = play(work, job, night, USUAL if night < 10 else renamed)
        assert result.stdout + result.stderr == ""
    slower = {**renamed, "start;solve": 7600, "start;join;probe": 800}
    play(work, job, 12, slower, int("history" not in job))
    assert work.summary()["findings"][0]["culprit"] == "start/join/probe"


@nightly
def test_a_rename_may_be_taken_back_and_a_night_repeated(work, job):
    renamed = {stack.replace("join", "merge"): weight for stack, weight in USUAL.items()}
    for night in sorted([*range(16), 8, 12]):
        result = play(work, job, night, renamed if 8 <= night < 12 else USUAL)
        assert result.stdout + result.stderr == ""


def test_a_history_that_keeps_only_the_largest_parts_sees_a_rename(work):
    rare = {f"main;solve;f{number}": 1 + number / 2000 for number in range(1500)}
    for night in range(13):
        weights = {**(USUAL if night < 10 else SLOWER), **rare}
        printed = play(work, NIGHTLY["history"], night, weights, int(night == 12)).stdout
        assert "NO DATA" not in printed
    assert failing(work)[0]["culprit"] == "main/merge/probe"


def test_the_regression_outlives_the_runs_that_a_night_reads(work):
    job = NIGHTLY["history"].replace("json html csv", "json")
    for night in range(400):
        play(work, job, night, USUAL if night < 192 else SLOWER, int(night >= 194))
    assert failing(work)[0]["change_percent"] == pytest.approx(40, abs=2)
