"""Which lines a causal profile recommends, and what its verdict notices."""
import random
import re

import pytest
from profiles import JOB, experiment, run

LEVELS = (0, 0, 0, 0, 10, 20, 30, 40, 50, 60, 70, 80)
QUICK = "[report]\noutputs = csv json\n"
AGAINST = "[source new]\npath = new.coz\nbaseline = old\n[source old]\npath = old.coz\n"


def values(work, metric):
    return {subject: value for (_, subject, _, name), value in work.measurements().items()
            if name == metric}


def noisy(slopes, seed, count=60):
    """Few visits to an experiment, at a pace with a heavy tail."""
    noise = random.Random(seed)
    lines = []
    for subject, slope in slopes.items():
        for level in noise.choices(LEVELS, k=count):
            visits = noise.randint(3, 30)
            period = 1e6 * (1 - slope * level / 100) * noise.lognormvariate(0, .3)
            lines.append(experiment(subject, level, round(visits * period), visits))
    return "".join(lines)


def test_the_interval_covers_the_true_slope_19_times_in_20(work):
    slopes = {f"a.c:{line}": (-.5, 0, .4, .9)[line % 4] for line in range(1000)}
    work.write("app.coz", noisy(slopes, seed=1))
    work.run(QUICK + JOB)
    low, high = values(work, "slope_low"), values(work, "slope_high")
    assert len(low) == len(slopes)
    assert 925 <= sum(low[name] <= slope <= high[name] for name, slope in slopes.items()) <= 975


def test_flat_curves_seldom_get_an_effect_however_many_there_are(work):
    claims = 0
    for seed in range(40):
        work.write("app.coz", noisy({f"a.c:{line}": 0 for line in range(30)}, seed))
        work.run(QUICK + JOB)
        effects = values(work, "effect")
        assert len(effects) == 30
        claims += any(effects.values())
    assert claims <= 5


def test_a_gain_and_a_contention_stand_out_among_flat_curves(work):
    slopes = {f"a.c:{line}": 0 for line in range(20)} | {"gain.c:1": .5, "lock.c:2": -.8}
    work.write("app.coz", noisy(slopes, seed=2, count=200))
    work.run(JOB)
    assert {name: effect for name, effect in values(work, "effect").items() if effect} == {
        "gain.c:1": 1, "lock.c:2": -1}
    assert "A 10% faster gain.c:1" in work.pdf_text("-l", "1")
    assert re.search(r"faster lock.c:2 slows the program down by [78]\.\d\d%", work.pdf_text())


def test_slopes_that_the_data_do_not_bound_are_drawn(work):
    work.write("app.coz", experiment("a.c:1", 0, 900, 90) + experiment("a.c:1", 0, 9000, 7)
               + experiment("a.c:1", 10, 100, 50))
    work.run(JOB)
    assert values(work, "effect") == {"a.c:1": 0} and values(work, "slope_low") == {}
    assert not re.search(r'[" ]-?(inf|nan)[" ,]', work.page())


@pytest.mark.parametrize("duration, visits", [(10**6, 20_000_000), (10**10, 100)])
def test_an_experiment_from_another_phase_is_named_and_left_out(work, duration, visits):
    work.write("app.coz", run() + experiment("/src/a.c:1", 40, duration, visits))
    assert "/src/a.c:1 at 40% in run 1" in work.run(JOB).stderr
    assert values(work, "slope")["/src/a.c:1"] == pytest.approx(.5)


def test_a_line_that_takes_all_the_time_is_no_other_phase(work):
    work.write("app.coz", run({"a.c:1": 1}) + experiment("a.c:1", 99, 10_000))
    assert work.run(JOB).stderr == ""
    assert values(work, "slope")["a.c:1"] == pytest.approx(1)


def test_end_to_end_runs_give_a_curve(work):
    work.write("app.coz", "".join(
        "startup\ttime=1\n" + experiment("a.c:1", level, 1000 - 9 * level, 1, "end-to-end")
        for level in (0, 20, 0, 40, 60)))
    work.run(JOB)
    assert values(work, "slope") == {"a.c:1": pytest.approx(.9)}
    assert values(work, "effect") == {"a.c:1": 1}


def test_the_profilers_own_code_is_nothing_to_optimise(work):
    own = ["/usr/include/coz.h:71", "coz.h:5", "/src/coz/libcoz/profiler.cpp:9",
           "/u/.cargo/registry/src/index-1/coz-0.1.3/src/lib.rs:210",
           "/u/.cargo/git/checkouts/coz-0123456789abcdef/10630c5/rust/src/lib.rs:3",
           "/u/coz/rust/src/lib.rs:3", "/u/swift/Sources/Coz/Coz.swift:40",
           "/u/go/pkg/mod/example.org/cozgo@v0.1.0/coz.go:8", "jcoz.agent.JCozProfiler:12",
           "/opt/include/rocprofiler-systems/causal.h:20", "omnitrace::causal::delay::process()"]
    users = ["/u/coz/benchmarks/toy/toy.cpp:17", "/u/coz-demo/src/lib.rs:4", "/u/mycoz.h:1",
             "/u/omnitrace/examples/causal/causal.cpp:118", "/u/coz/rust/examples/toy.rs:9"]
    work.write("app.coz", run(dict.fromkeys(own + users, .5)))
    work.run(JOB)
    assert sorted(values(work, "effect")) == sorted(users)


def test_a_fast_experiment_from_another_phase_hides_no_regression(work):
    work.write("old.coz", run() * 3)
    work.write("new.coz", (run(period=15_000) + experiment("/src/a.c:1", 0, 10**6, 10**7)) * 3)
    work.run(AGAINST, status=1)
    assert "item old 10.0 µs 15.0 µs +50.0% regression" in work.pdf_text("-layout")


def test_a_run_that_stopped_early_is_missed(work):
    work.write("old.coz", run() * 3)
    work.write("new.coz", run() * 2 + "startup\ttime=1\n" + experiment("/src/a.c:1", 0, 10**6))
    assert "only 100 of the usual 1,200 visits" in work.run(AGAINST).stdout


def test_a_change_of_slope_is_measured_but_not_judged(work):
    work.write("old.coz", run({"a.c:1": .5}) * 3)
    work.write("new.coz", run({"a.c:1": .2}) * 3)
    assert work.run(AGAINST).stdout == ""
    assert values(work, "slope_change") == {"a.c:1": pytest.approx(-.3)}
