"""Work that is lost without a fall in any count, and slowdowns that only a count shows."""
import json
import random
import re
from collections import Counter

import pytest
from every_kind import AGAINST, call_tree, day

REPORT = "[report]\noutputs = json html pdf tickets\n"
HISTORY = "[report]\noutputs = json\nhistory = perf.sqlite\n[source app]\npath = ${date}\n"
HEY_HEADER = ("response-time,DNS+dialup,DNS,Request-write,Response-delay,Response-read,"
              "status-code,offset\n")


def outcomes(work):
    return [finding["outcome"] for finding in work.summary()["findings"]]


def timed_test(seed, lost=0, lost_after=1, keeps_alive=True, ms=10, pause=0.00005, ends=(2,) * 4):
    """hey's table for clients that send until their `ends`, and lose a share of their requests."""
    dice = random.Random(seed)
    rows = []
    for end in ends:
        now, is_connected = 0, False
        while now < end:
            seconds = ms / 1000 * dice.lognormvariate(0, 0.2)
            if dice.random() < lost:
                now, is_connected = now + seconds * lost_after, False
                continue
            rows.append((now + seconds, f"{seconds:.4f},{0 if is_connected else 0.0002},0,0,"
                                        f"{seconds - 0.0002:.4f},0,200,{now:.4f}\n"))
            now, is_connected = now + seconds + pause, keeps_alive
    return HEY_HEADER + "".join(row for _, row in sorted(rows))


def compare_tests(work, old, new):
    work.write("old/0.csv", timed_test("old", **old))
    work.write("new/0.csv", timed_test("new", **{**old, **new}))
    return work.run(REPORT + AGAINST).stdout


@pytest.mark.parametrize("old, new, told", [
    ({}, {"lost": 0.3, "lost_after": 0}, r"only [67]\d% of its requests on a kept connection"),
    ({}, {"lost": 0.06, "lost_after": 0}, r"only 9\d% of its requests on a kept connection"),
    ({"keeps_alive": False}, {"lost": 0.1}, r"only [89]\d% of its clients' time in answered"),
])
def test_a_timed_test_that_loses_requests_is_suspect_with_one_run(work, old, new, told):
    assert re.search(told, compare_tests(work, old, new))
    assert outcomes(work) == ["suspect"]


@pytest.mark.parametrize("old, new", [
    ({}, {}),
    ({"pause": 0.0003}, {"ms": 2}),
    ({"pause": 0.01}, {"ms": 5}),
    ({}, {"ends": (1.2, 1.8, 2, 3)}),
    ({"lost": 0.1}, {}),
])
def test_a_test_that_loses_no_more_than_before_is_not(work, old, new):
    assert compare_tests(work, old, new) == ""


@pytest.mark.parametrize("rows, keys, told", [
    (None, "", True), (None, "watch = mean\n", False), (500, "", False)])
def test_a_test_in_which_no_loss_could_show_says_so(work, rows, keys, told):
    for side in ("old", "new"):
        lines = timed_test(side, keeps_alive=False).splitlines(keepends=True)
        work.write(f"{side}/0.csv", "".join(lines[:rows]))
    result = work.run(REPORT + AGAINST.replace("baseline", keys + "baseline"))
    assert result.stdout == ""
    assert ("leave no trace" in result.stderr) == told


def test_lost_requests_do_not_become_usual(work):
    for night in range(30):
        lost = 0.2 if 5 <= night < 29 else 0
        work.write(f"{day(night)}/0.csv", timed_test(night, lost, lost_after=0))
        printed = work.run(HISTORY, "--date", day(night)).stdout
        assert ("kept connection" in printed) == (lost > 0)


@pytest.mark.parametrize("old, new, told", [
    ({"get": 400}, {"get": 380}, True),
    ({"get": 400, "put": 200}, {"get": 400, "put": 185}, True),
    ({"get": 400}, {"get": 395}, False),
    ({"get": 407}, {"get": 380}, False),
    ({"get": 400, "put": 193}, {"get": 380, "put": 200}, False),
])
def test_one_run_of_a_round_number_of_requests_is_a_set_amount(work, old, new, told):
    for side, counts in (("old", old), ("new", new)):
        work.write(f"{side}/0.jtl", "timeStamp,elapsed,label,responseCode,success\n" + "".join(
            f"{1_760_000_000_000 + 100 * number},{100 + number % 7},{name},200,true\n"
            for name, count in counts.items() for number in range(count)))
    assert ("SUSPECT" in work.run(REPORT + AGAINST).stdout) == told


def stacks(seed, count=50, weight=400, name="f"):
    dice = random.Random(seed)
    return "".join(f"main;{name}{number:02};work {round(weight * dice.gauss(1, 0.01))}\n"
                   for number in range(count))


def compare_stacks(work, write_new, write_old=stacks, status=0):
    for run in range(3):
        work.write(f"old/{run}.folded", write_old(f"old {run}"))
        work.write(f"new/{run}.folded", write_new(f"new {run}"))
    return work.run(REPORT + AGAINST, status=status).stdout


def test_a_profile_that_is_cut_between_records_is_no_improvement(work):
    printed = compare_stacks(work, lambda seed: stacks(seed, 40))
    assert "the run has only 80% of its usual regions" in printed
    assert outcomes(work) == ["suspect"]


def test_a_cut_is_told_where_each_stack_is_rare(work):
    printed = compare_stacks(work, lambda seed: stacks(seed, 85, weight=2),
                             lambda seed: stacks(seed, 100, weight=2))
    assert "only 85%" in printed


def test_a_cut_is_told_where_a_slowdown_makes_up_for_it(work):
    assert "only 80%" in compare_stacks(work, lambda seed: stacks(seed, 40, weight=500))


@pytest.mark.parametrize("write_new", [
    lambda seed: stacks(seed, 49),
    lambda seed: stacks(seed, name="g"),
    lambda seed: stacks(seed, weight=300, name="g"),
    lambda seed: stacks(seed, 40) + "main 4000\n",
    lambda seed: stacks(seed, 40) + "main;work 4000\n",
], ids=["slight", "renamed", "renamed and faster", "inlined", "moved"])
def test_small_regions_may_move(work, write_new):
    assert compare_stacks(work, write_new) == ""


def sample(seed, count, period=1):
    """Sorted lines of a profile in which most stacks are rare."""
    drawn = Counter(random.Random(seed).choices(
        range(2000), [1 / (rank + 30) for rank in range(2000)], k=count))
    return sorted(f"main;f{rank * 7 % 2000:04} {period * hits}\n" for rank, hits in drawn.items())


def compare_one_run(work, old, new):
    work.write("old/0.folded", "".join(old))
    work.write("new/0.folded", "".join(new))
    return work.run(REPORT + AGAINST).stdout


@pytest.mark.parametrize("seed", range(8))
def test_sampling_noise_hides_no_cut(work, seed):
    lines = sample(f"new {seed}", 1100)
    assert "usual regions" in compare_one_run(work, sample(f"old {seed}", 1000),
                                              lines[:len(lines) * 88 // 100])


@pytest.mark.parametrize("seed", range(4))
def test_a_cut_is_told_where_the_stacks_are_in_no_order(work, seed):
    old, new = sample(f"old {seed}", 3000), sample(f"new {seed}", 3000)
    random.Random(seed).shuffle(new)
    assert "usual regions" in compare_one_run(work, old, new[:len(new) * 7 // 10])
    assert compare_one_run(work, old, sample(f"new {seed}", 2100)) == ""


def test_the_last_stacks_of_a_much_faster_run_may_be_absent_by_chance(work):
    def write(own, rare):
        return [f"main;a {own}\n", "main;b 2\n", *(f"main;f{number:02} 1\n" for number in rare)]

    assert compare_one_run(work, write(150, range(30)), write(40, range(0, 18, 2))) == ""


@pytest.mark.parametrize("period", [1, 250_000])
def test_rare_stacks_that_a_faster_run_does_not_sample_are_not_missed(work, period):
    assert compare_stacks(work, lambda seed: "".join(sample(seed, 1000, period)),
                          lambda seed: "".join(sample(seed, 3000, period))) == ""
    assert set(outcomes(work)) == {"improvement"}


@pytest.mark.parametrize("period, keys", [(1, ""), (250_000, ""), (250_000, "unit = ns\n")])
@pytest.mark.parametrize("samples, status", [(14, 0), (140, 1)])
def test_weights_that_show_a_period_have_a_sampling_error(work, period, keys, samples, status):
    rare = "".join(f"main;f{number} {period * (1 + number // 9)}\n" for number in range(10))
    for side, count in (("old", 8), ("new", samples)):
        work.write(f"{side}/0.folded", f"{rare}main;load {100 * period}\nmain;x {count * period}\n")
    work.run(REPORT + AGAINST.replace("path", keys + "path"), status=status)


def test_lost_regions_are_told_every_night_until_they_are_accepted(work):
    def play(night, count, extra=""):
        work.write(f"{day(night)}/run.folded", stacks(night, count))
        return work.run(HISTORY + extra, "--date", day(night)).stdout

    for night in range(8):
        play(night, 56 if night == 7 else 50)
    assert play(8, 50) == ""
    for night in range(9, 21):
        printed = play(night, 40)
        assert outcomes(work) == ["suspect"]
    finding, size = re.search(r"(finding = \S+) and (up-to = \d+%)", printed).groups()
    accept = f"[accept fewer]\n{finding}\n{size}\nreason = removed\n"
    for night in range(21, 26):
        assert play(night, 40, accept) == ""


def test_among_earlier_runs_lost_regions_may_come_back(work):
    job = "[report]\noutputs = json\n[source app]\npath = runs\nbaseline = earlier-runs\n"
    for night in range(22):
        work.write(f"runs/{night}.folded", stacks(night, 40 if 8 <= night < 18 else 50))
        assert ("SUSPECT" in work.run(job).stdout) == (8 <= night < 18)


def test_a_caller_is_not_lost_with_its_own_time_or_beside_a_like_name(work):
    def write(own):
        return lambda seed: "".join(
            f"main;f{number}/x;work 400\nmain;f{number}/x.cold 40\nmain;f{number}/x {own}\n"
            for number in range(30))

    assert compare_stacks(work, write(0), write(100)) == ""


@pytest.mark.parametrize("merge, told", [(4.1, False), (5.2, True), (8, True)])
def test_merged_regions_that_are_slower_do_not_hide_behind_a_gain(work, merge, told):
    for run in range(5):
        work.write(f"old/{run}.json", call_tree(10 + run / 100, 0, join=2, sort=2))
        work.write(f"new/{run}.json", call_tree(14 - merge + run / 100, 0, merge=merge))
    assert ("merge is new and takes" in work.run(REPORT + AGAINST).stderr) == told


def test_nor_do_they_in_a_history(work):
    for night in range(10):
        regions = {"join": 2, "sort": 2} if night < 9 else {"merge": 6}
        work.write(f"{day(night)}/run.json",
                   call_tree(14 - sum(regions.values()) + night / 1000, 0, **regions))
        said = work.run(HISTORY, "--date", day(night)).stderr
        assert ("merge is new and takes 6.00" in said) == (night == 9)


def test_a_region_that_grows_large_enough_to_be_watched_replaces_nothing(work):
    for night in range(9):
        regions = {"merge": 0.5, "log": 0.05} if night < 8 else {"merge": 0.65}
        work.write(f"{day(night)}/run.json", call_tree(10 + night / 1000, 0, **regions))
        assert work.run(HISTORY, "--date", day(night)).stderr == ""


def traces(seed, count, factor, least_ms):
    """Those of `count` requests that a sampler keeps."""
    dice = random.Random(seed)
    spans = []
    for number in range(count):
        ms = factor * (20 + dice.expovariate(1 / 100))
        start = 1_760_400_000 * 10**9 + number * 10**7
        if ms >= least_ms:
            spans.append({"traceId": f"{dice.getrandbits(128):032x}", "spanId": f"{1:016x}",
                          "name": "pay", "startTimeUnixNano": str(start),
                          "endTimeUnixNano": str(start + round(ms * 10**6))})
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}) + "\n"


@pytest.mark.parametrize("count, factor, least_ms, told", [
    (20_000, 1.08, 400, True),
    (20_000, 1.08, 375, True),
    (20_000, 1.08, 433, True),
    (20_000, 1, 400, False),
    (2_000, 1, 30, False),
])
def test_more_traces_above_a_samplers_threshold_are_suspect(work, count, factor, least_ms, told):
    for run in range(3):
        work.write(f"old/{run}.jsonl", traces(f"old {run}", count, 1, least_ms))
        work.write(f"new/{run}.jsonl", traces(f"new {run}", count, factor, least_ms))
    assert ("seems to keep the slow ones" in work.run(REPORT + AGAINST).stdout) == told


def test_more_traces_of_an_even_sample_are_not(work):
    for run in range(3):
        work.write(f"old/{run}.jsonl", traces(f"old {run}", 1500, 1.13, 0))
        work.write(f"new/{run}.jsonl", traces(f"new {run}", 3000, 1.13, 0))
    assert work.run(REPORT + AGAINST).stdout == ""


def test_a_small_rise_after_the_first_night_is_printed_while_it_lasts(work):
    dice = random.Random(1)
    for night in range(20):
        seconds = (1.08 if night else 1) * dice.gauss(1, 0.003)
        work.write(f"{day(night)}/run.json",
                   json.dumps([{"name": "solve", "unit": "s", "value": seconds}]))
        printed = work.run(HISTORY, "--date", day(night)).stdout
    assert "too few nights came before it" in printed


@pytest.mark.parametrize("count", [1, 10, 200])
def test_one_run_that_is_15_percent_slower_is_told_among_any_number(work, count):
    for side, first in (("old", 1), ("new", 1.151)):
        work.write(f"{side}/run.json", json.dumps(
            [{"name": f"case{number}", "unit": "s", "value": 2 if number else first}
             for number in range(count)]))
    assert "UNPROVEN: new: case0" in work.run(REPORT + AGAINST).stdout
