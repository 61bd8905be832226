"""Less work is no improvement: counts that fall short, and their acceptance."""
import random
import re

import pytest
from every_kind import AGAINST, call_tree, day, every_kind, latency, near, write_runs

REPORT = "[report]\noutputs = json\n"
HISTORY = REPORT + "history = perf.sqlite\n[source app]\npath = ${date}\n"


def write_load_test(work, folder, counts, ms=100, name="home"):
    """Writes a run for each count, or adds the name to the runs that are there."""
    for number, count in enumerate(counts):
        dice = random.Random(f"{folder} {number} {name}")
        path = work.folder / folder / f"{number}.jtl"
        earlier = path.read_text() if path.exists() else "timeStamp,elapsed,label,success\n"
        work.write(path, earlier + "".join(
            f"{1760400000000 + 10 * row},{round(ms * dice.gauss(1, 0.02))},{name},true\n"
            for row in range(count)))


def compare(work, old, new, ms=100, keys="", status=0):
    write_load_test(work, "old", old)
    write_load_test(work, "new", new, ms)
    return work.run(REPORT + AGAINST.replace("baseline", keys + "baseline"), status=status).stdout


def play(work, night, counts, ms=100, extra="", status=0):
    write_load_test(work, day(night), counts, ms)
    return work.run(HISTORY + extra, "--date", day(night), status=status).stdout


def outcomes(work):
    return [finding["outcome"] for finding in work.summary()["findings"]]


def acceptance_in(printed):
    finding, size = re.search(r"(finding = \S+) and (up-to = \d+%)", printed).groups()
    return f"[accept fewer]\n{finding}\n{size}\nreason = a shorter test\n"


@pytest.mark.parametrize("old, new, told", [
    ([1000] * 3, [700] * 3, "only 700 of the usual 1,000 requests."),
    ([1000] * 3, [955, 950, 948], "only 950 of the usual 1,000 requests."),
    ([1000], [700], "only 700 of the usual 1,000 requests."),
    ([50] * 5, [45] * 5, "only 45 of the usual 50 requests."),
    ([1000, 1000, 600], [700] * 3, "only 700 of the usual 1,000 requests."),
    ([1000] * 3, [1000, 1000, 800], "only 800 of the usual 1,000 requests in one of its runs."),
    ([990, 1020, 1000, 970, 1010], [700] * 5, "only 700 of the usual 1,000 requests."),
])
def test_a_fall_beyond_the_baselines_spread_is_suspect(work, old, new, told):
    assert f"SUSPECT: new: home has {told}" in compare(work, old, new)


@pytest.mark.parametrize("old, new", [
    ([1000] * 3, [990] * 3),
    ([1000] * 3, [1500] * 3),
    ([1007], [920]),
    ([40], [28]),
    ([900, 1100, 1000, 800, 1200], [750] * 5),
])
def test_a_fall_within_noise_is_not_told(work, old, new):
    assert compare(work, old, new) == ""


@pytest.mark.parametrize("frames, told", [(70, True), (78, False)])
def test_frames_come_at_a_set_rate_and_not_by_chance(work, frames, told):
    work.write("old/run.log", latency(10, 0))
    work.write("new/run.log", "".join(latency(10, 1).splitlines(keepends=True)[:frames]))
    assert ("of the usual 60 samples" in work.run(REPORT + AGAINST).stdout) == told


@pytest.mark.parametrize("keys", ["", "watch = p95\n"])
def test_a_slowdown_that_fits_fewer_requests_into_a_test_is_one_finding(work, keys):
    compare(work, [995, 1000, 1005], [712, 714, 716], ms=140, keys=keys, status=1)
    assert outcomes(work) == ["regression"]


def test_a_slow_name_holds_up_the_others_of_its_loop(work):
    write_load_test(work, "old", [1000] * 3, name="search")
    write_load_test(work, "new", [800] * 3, ms=150, name="search")
    compare(work, [1000] * 3, [800] * 3, status=1)
    assert outcomes(work) == ["regression"]


def test_a_slowdown_explains_only_its_share_of_a_fall(work):
    compare(work, [1000] * 3, [600] * 3, ms=120, status=1)
    assert outcomes(work) == ["regression", "suspect"]


def test_losing_the_slow_requests_is_no_improvement(work):
    compare(work, [1000] * 3, [700] * 3, ms=70)
    assert outcomes(work) == ["suspect"]


def test_a_shortfall_does_not_become_usual(work):
    for night in range(6):
        assert play(work, night, [400]) == ""
    for night in range(6, 36):
        assert "only 340 of the usual 400" in play(work, night, [340])
    assert play(work, 36, [400]) == ""


@pytest.mark.parametrize("count, outcome, status", [(300, "suspect", 0), (100, "no data", 1)])
def test_short_nights_are_neither_an_improvement_nor_a_level(work, count, outcome, status):
    for night in range(8):
        play(work, night, [400])
    for night in range(8, 18):
        play(work, night, [count], ms=50, status=status)
        assert outcomes(work) == [outcome]
    for night in range(18, 23):
        play(work, night, [400])
    assert outcomes(work) == []


def test_a_shortfall_is_accepted_as_it_says_and_no_further(work):
    for night in range(6):
        play(work, night, [400])
    accept = acceptance_in(play(work, 6, [340]))
    for night in range(7, 30):
        assert play(work, night, [340], extra=accept) == ""
    assert "past the 19%" in play(work, 30, [280], extra=accept)
    assert "NO DATA" in play(work, 31, [100], extra=accept, status=1)


def play_tree(work, night, extra="", status=0, **regions):
    work.write(f"{day(night)}/run.json", call_tree(10 + night / 1000, 0, **regions))
    return work.run(HISTORY + "watch = total inclusive\n" + extra, "--date", day(night),
                    status=status).stdout


@pytest.mark.parametrize("until, status", [("", 1), ("until = 2026-12-31\n", 0)])
def test_the_total_without_a_region_that_is_gone_for_good_is_held(work, until, status):
    for night in range(10):
        play_tree(work, night, merge=5)
    play_tree(work, 10, status=1)
    accept = f"[accept a]\nfinding = {work.summary()['findings'][0]['id']}\nreason = gone\n{until}"
    for night in range(11, 21):
        play_tree(work, night, accept)

    # The new region has no history, so only the total can show it.
    play_tree(work, 21, accept, check=2)
    play_tree(work, 22, accept, check=2)
    play_tree(work, 23, accept, check=2, status=status)


@every_kind
def test_a_run_that_every_night_had_is_missed_until_fewer_are_usual(work, kind):
    dice = random.Random(kind)
    printed = []
    for night, runs in enumerate([5] * 8 + [4] * 4):
        write_runs(work, kind, day(night), near(dice, 1, runs))
        printed.append(work.run(HISTORY, "--date", day(night)).stdout)
    assert "only 4 of the usual 5 runs" in printed[8]
    assert printed[7] == printed[11] == ""
