"""What a job says where noise is as large as the changes, with a history and with earlier runs."""
import json
import random
import re

import pytest
from every_kind import day

SOURCE = "[source app]\npath = {}\n"
JOBS = {
    "history": "[report]\noutputs = json\nhistory = h.sqlite\n"
               + SOURCE.format("runs/${date}.json"),
    "earlier runs": "[report]\noutputs = json\n" + SOURCE.format("runs")
                    + "baseline = earlier-runs\n",
}
either_reference = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)


def write_run(work, name, times):
    work.write(name, json.dumps([{"name": f"b{number}", "unit": "s", "value": time}
                                 for number, time in enumerate(times)]))


def play(work, job, nights):
    work.write("job.ini", job)
    results = []
    for night, times in enumerate(nights):
        write_run(work, f"runs/{day(night)}.json", times)
        results.append(work.perfolio("--date", day(night), "job.ini"))
    return results


def statuses(results):
    return "".join(str(result.returncode) for result in results)


@either_reference
@pytest.mark.parametrize("seed", [1, 2, 5, 18, 31, 32, 33, 52])
def test_a_step_of_two_deviations_opens_once_and_closes_once(work, job, seed):
    dice = random.Random(seed)
    factors = [1] * 20 + [1.1] * 25 + [1] * 10
    nights = [[factor * dice.lognormvariate(0, 0.05)] for factor in factors]
    assert re.fullmatch("0{20,44}1+0*", statuses(play(work, job, nights)))


def shared_machine(factors, machine):
    """Only the first of eight benchmarks changes, but the machine moves all."""
    dice = random.Random(1)
    for night, factor in enumerate(factors):
        speed = machine.get(night, dice.lognormvariate(0, 0.05))
        yield [speed * (factor if number == 0 else 1) * dice.lognormvariate(0, 0.005)
               for number in range(8)]


@either_reference
def test_a_fast_night_of_the_machine_is_no_fix(work, job):
    nights = shared_machine([1] * 25 + [1.2] * 15, {34: 0.84})
    assert statuses(play(work, job, nights))[28:] == "1" * 12


@either_reference
def test_slow_nights_of_the_machine_do_not_undo_a_fix(work, job):
    nights = shared_machine([1] * 25 + [1.2] * 15 + [1] * 8, {42: 1.18, 44: 1.16, 46: 1.15})
    assert statuses(play(work, job, nights))[28:] == "1" * 12 + "0" * 8


def one_wild_benchmark(count):
    dice = random.Random(2)
    return [[dice.lognormvariate(0, 0.25 if number == 2 else 0.01) for number in range(5)]
            for _ in range(count)]


@either_reference
def test_a_subject_that_nights_cannot_judge_is_named_until_it_is_unwatched(work, job):
    results = play(work, job, one_wild_benchmark(30))
    assert '"b2" is too noisy to rule out a large change' in results[-1].stderr
    assert work.summary()["verdict"] == "Inconclusive"

    for mend in ("unwatch = b2", "unwatch = other\nunwatch = ?2", "threshold = 30%"):
        result = work.run(f"{job}{mend}\n", "--date", day(29))
        assert result.stdout + result.stderr == ""
        assert work.summary()["verdict"] == "No regression"


def test_a_subject_that_a_baseline_cannot_judge_is_named(work):
    for side in ("old", "new"):
        for run, wild in enumerate([0.7, 0.85, 1, 1.2, 1.45]):
            write_run(work, f"{side}/{run}.json", [1 + run / 1000, wild, 2 + run / 1000])
    job = SOURCE.format("new") + "baseline = old\n{}[source old]\npath = old\n"
    assert '"b1" is too noisy to rule out' in work.run(job.format("")).stderr
    assert work.run(job.format("unwatch = b1\n")).stderr == ""


@either_reference
def test_unwatch_hides_no_other_subject_and_cannot_hide_all(work, job):
    nights = [[1 + night / 1000] * 2 for night in range(10)] + [[2, 1], [2.01, 1], [2.02, 1]]
    assert statuses(play(work, job + "unwatch = b1\n", nights))[-1] == "1"
    assert "leaves none of its series" in work.run(job + "unwatch = *\n", "--date", day(12)).stderr


def test_a_rise_after_the_first_night_stands_out_from_the_machines_noise(work):
    nights = shared_machine([1] + [1.15] * 23, {0: 1.03})
    assert "b0" in play(work, JOBS["history"], nights)[-1].stdout
    assert [finding["since"] for finding in work.summary()["findings"]] == [day(1)]
