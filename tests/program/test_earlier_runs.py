"""`baseline = earlier-runs` on a machine whose nights differ."""
import json
import random
import statistics

import pytest

JOB = "[report]\noutputs = json html\n[source app]\npath = runs\nbaseline = earlier-runs\n"


def play(work, nights):
    """Each night is a list of times. Returns the result of each."""
    work.write("job.ini", JOB)
    results = []
    for night, times in enumerate(nights):
        work.write(f"runs/{night}.json", json.dumps(
            [{"name": name, "unit": "s", "value": time} for name, time in zip("abcdef", times)]))
        results.append(work.perfolio("job.ini"))
    return results


def statuses(results):
    return [result.returncode for result in results]


def noisy(seed, factors, noise, count=1):
    dice = random.Random(seed)
    return [[(factor if place == 0 else 1) * dice.lognormvariate(0, noise)
             for place in range(count)] for factor in factors]


def test_a_slow_night_fails_at_once_only_if_none_was_like_it(work):
    spikes = {9: 1.3, 15: 1.25, 22: 1.35, 28: 2.2}
    results = play(work, noisy(1, [spikes.get(night, 1) for night in range(31)], 0.01))
    assert [night for night, status in enumerate(statuses(results)) if status] == [9, 28]
    assert "UNPROVEN: app: a " in results[22].stdout and results[23].stdout == ""


def test_a_large_spike_is_mentioned_however_many_came_before(work):
    spikes = range(9, 40, 6)
    results = play(work, noisy(1, [1.4 if night in spikes else 1 for night in range(40)], 0.01))
    assert all(": app: a " in results[night].stdout for night in spikes)


def test_a_step_as_large_as_the_spikes_fails_once_it_has_lasted(work):
    factors = [1.3 if night == 9 or 25 <= night < 35 else 1 for night in range(37)]
    assert statuses(play(work, noisy(2, factors, 0.01)))[10:] == [0] * 17 + [1] * 8 + [0] * 2


@pytest.mark.parametrize("seed", range(4))
def test_a_noisy_step_does_not_join_the_good_level(work, seed):
    nights = noisy(seed, [1] * 14 + [1.2] * 30, 0.04, count=6)
    results = play(work, nights)
    assert statuses(results)[-15:] == [1] * 15
    [finding] = work.summary()["findings"]
    good = 1e9 * statistics.median(times[0] for times in nights[:14])
    assert finding["subject"] == "a" and finding["before"] == pytest.approx(good, rel=0.03)


def test_five_steady_nights_outweigh_the_spikes_of_other_series(work):
    nights = [[1, 1], [1.01, 1.4], [0.99, 1], [1, 1.01], [1.01, 0.99], [1.5, 1]]
    assert statuses(play(work, nights))[2:] == [0, 0, 0, 1]


def test_among_few_nights_other_series_show_what_is_only_a_spike(work):
    nights = [[1, 1], [1.01, 1.4], [0.99, 1], *[[1.5 + night / 500, 1.01] for night in range(3)]]
    results = play(work, nights)
    assert statuses(results)[2:] == [0, 0, 0, 1]
    assert all("UNPROVEN: app: a " in result.stdout for result in results[3:5])


@pytest.mark.parametrize("seed", [7, 14])
def test_a_proven_step_fails_until_it_is_fixed_however_the_noise_falls(work, seed):
    nightly = statuses(play(work, noisy(seed, [1] * 20 + [1.1] * 25 + [1] * 10, 0.05)))
    proven = nightly.index(1, 20)
    assert proven < 35 and nightly[proven:45] == [1] * (45 - proven)
    assert nightly[-7:] == [0] * 7
