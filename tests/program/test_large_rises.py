"""A large rise is told even where the history is too wild to prove it."""
import random
import re

import pytest
from every_kind import day

JOB = "[report]\noutputs = json\nhistory = perf.sqlite\n[source app]\npath = suite.csv\n"

# A shared machine's nights, as factors of the usual time.
WILD = [1, 1.14, 1.02, 0.83, 1.33, 0.84, 1.16, 1.15, 1, 0.82, 1, 1.03, 0.83, 0.84, 1.15, 1, 0.83,
        1.02, 1.45, 0.82, 1.16, 0.84, 1, 0.83, 1.01, 1.15, 0.85, 1, 1.03, 0.82]


def report(work, night, factor, *flags, job=JOB):
    work.write("job.ini", job)
    work.write("suite.csv", f"benchmark,value,unit\nsolve,{10 * factor + night / 10**6},s\n")
    return work.perfolio("job.ini", "--date", day(night), *flags)


def play(work, factors, job=JOB):
    """Returns what each night printed."""
    return [report(work, night, factor, job=job).stdout for night, factor in enumerate(factors)]


def calm(count):
    dice = random.Random(count)
    return [dice.gauss(1, 0.01) for _ in range(count)]


def test_a_wild_series_that_does_not_change_has_no_finding(work):
    assert not any(play(work, WILD)[6:])


@pytest.mark.parametrize("good_nights", [1, 2, 3, 5])
def test_a_doubling_in_the_first_nights_of_a_wild_series_is_not_absorbed(work, good_nights):
    printed = play(work, [factor * (1 + (night >= good_nights))
                          for night, factor in enumerate(WILD)])
    assert all("solve" in text for text in printed[good_nights + 2:])
    assert work.summary()["findings"][0]["since"] in (day(good_nights - 1), day(good_nights))


def test_a_lasting_rise_of_a_wild_series_is_told_from_its_third_night_until_it_is_fixed(work):
    printed = play(work, WILD + [1.6 * factor for factor in WILD[:8]] + [1])
    assert all("solve" in text for text in printed[32:38])
    assert "UNPROVEN" not in printed[38]


@pytest.mark.parametrize("stray", [1.5, 4, 100])
def test_earlier_slow_nights_hide_no_large_rise(work, stray):
    factors = calm(40)
    factors[8] = factors[19] = factors[30] = stray
    printed = play(work, [*factors, 1.5, 1])
    assert "UNPROVEN: app: solve" in printed[40] and printed[41] == ""


def test_a_rise_below_the_threshold_is_not_told(work):
    factors = calm(30)
    factors[8] = 4
    job = JOB.replace("[source", "threshold = 60%\n[source")
    assert play(work, [*factors, 1.5], job)[30] == ""


def test_going_back_after_a_few_fast_nights_is_no_rise(work):
    assert not any(play(work, calm(25) + [factor / 2 for factor in calm(4)] + calm(6))[25:])


def test_a_branch_is_told_of_a_rise_that_a_night_would_wait_for(work):
    factors = calm(30)
    factors[8] = 4
    play(work, factors)
    assert "solve" in report(work, 30, 1.2, "--no-record").stdout
    unchanged = report(work, 30, 1, "--no-record")
    assert unchanged.stdout + unchanged.stderr == ""


def test_a_branch_is_told_if_the_history_is_too_noisy_to_judge_it(work):
    play(work, [factor ** 0.5 for factor in WILD])
    assert "too noisy to rule out a large change" in report(work, 30, 1, "--no-record").stderr
    assert report(work, 30, 1).stderr == ""


@pytest.mark.parametrize("first, status", [(0.66, 0), (0.5, 1)])
def test_a_fast_first_night_fails_in_the_end_only_if_it_is_beyond_the_noise(work, first, status):
    factors = [first] + WILD * 7
    work.write("earlier.csv", "date,source,subject,context,metric,value,unit\n" + "".join(
        f"{day(night)},app,solve,,time,{factor * 10**10},ns\n"
        for night, factor in enumerate(factors[:180])))
    work.perfolio("history", "import", "perf.sqlite", "earlier.csv")
    results = [report(work, night, factors[night]) for night in range(180, 200)]
    assert "too few nights came before it" in results[1].stdout
    assert results[-1].returncode == status


def test_the_chart_marks_each_doubtful_night_and_no_other(work):
    play(work, calm(12))
    report(work, 12, 2, job=JOB.replace("json", "html"))
    chart = next(svg for svg in work.page().split("<svg") if f"<title>{day(0)}" in svg)
    marks = re.findall(r'<circle [^>]*f-warning[^>]*>(?:<title>([\d-]+))?', chart)
    assert marks == [day(12)]


def test_a_doubling_that_spikes_surround_is_not_absorbed(work):
    spikes = {4: 7, 6: 4, 9: 4, 11: 7, 13: 4, 23: 4}
    dice = random.Random(0)
    printed = play(work, [(1 + (night >= 3)) * spikes.get(night, 1) * dice.gauss(1, 0.01)
                          for night in range(30)])
    assert all("solve" in text for text in printed[6:])
