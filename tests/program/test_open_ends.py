"""Profiles that look whole when they are cut between two records."""
import gzip
import random

import pytest
from every_kind import AGAINST, day

REPORT = "[report]\noutputs = json\n"
DOUBT = "may have been cut short"


def stacks(seed, factor=1, kept=1, is_sorted=False):
    """Folded stacks in an order that differs from run to run."""
    dice = random.Random(seed)
    lines = [f"main;f{number:03} {round(1000 * factor * dice.gauss(1, 0.02))}\n"
             for number in range(200)]
    if not is_sorted:
        dice.shuffle(lines)
    return "".join(lines[:round(kept * len(lines))])


def compare(work, write_old, write_new, ending="folded", runs=5):
    for run in range(runs):
        work.write(f"old/{run}.{ending}", write_old(f"old {run}"))
        work.write(f"new/{run}.{ending}", write_new(f"new {run}"))
    result = work.run(REPORT + AGAINST)
    return result.stdout + result.stderr


@pytest.mark.parametrize("factor", [1, 1.25])
def test_runs_that_each_lost_other_stacks_are_not_passed_in_silence(work, factor):
    printed = compare(work, stacks, lambda seed: stacks(seed, factor, kept=0.8))
    assert DOUBT in printed


def test_a_small_cut_of_unsorted_stacks_is_no_silent_gain(work):
    printed = compare(work, stacks, lambda seed: stacks(seed, 0.95, kept=0.9), runs=3)
    assert "new/2.folded " + DOUBT in printed and "sort" in printed


@pytest.mark.parametrize("factor", [1, 0.7])
def test_unsorted_stacks_that_are_all_there_raise_no_doubt(work, factor):
    assert compare(work, stacks, lambda seed: stacks(seed, factor)) == ""


@pytest.mark.parametrize("order, is_doubted", [(sorted, False), (reversed, True)])
def test_sorting_settles_the_doubt_about_a_gain(work, order, is_doubted):
    def faster(seed):
        lines = stacks(seed, 0.7, is_sorted=True).splitlines(keepends=True)
        return "".join(order(lines[:50] + lines[52:]))

    assert (DOUBT in compare(work, stacks, faster)) == is_doubted
    assert work.summary()["findings"][0]["outcome"] == "improvement"


def perf_text(count, has_header=False):
    header = ("# ========\n# time of first sample : 10.000000\n"
              f"# time of last sample : {10 + (count - 1) / 1000:.6f}\n# ========\n#\n")
    return header * has_header + "".join(
        f"app 7 {10 + number / 1000:.6f}: 1000000 cpu-clock:\n\t12e5 solve+0x2d (/opt/app)\n\n"
        for number in range(count))


@pytest.mark.parametrize("count, has_header, is_doubted", [
    (700, False, True), (700, True, False), (1000, False, False)])
def test_a_gain_in_perf_text_needs_its_header(work, count, has_header, is_doubted):
    printed = compare(work, lambda _: perf_text(1000),
                      lambda _: gzip.compress(perf_text(count, has_header).encode()), "txt")
    assert ("perf script --header" in printed) == is_doubted == bool(printed)


def test_a_history_doubts_such_a_gain_too(work):
    job = REPORT + "history = perf.sqlite\n[source app]\npath = ${date}\n"
    for night in range(16):
        work.write(f"{day(night)}/perf.txt", perf_text((3000 if night < 12 else 2000) + night))
        said = work.run(job, "--date", day(night)).stderr
        assert (DOUBT in said) == (night >= 14)
