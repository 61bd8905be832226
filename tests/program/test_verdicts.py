import pytest
from profiles import JOB, run

AGAINST_RELEASE = JOB + "baseline = release\n[source release]\nformat = coz\npath = release.coz\n"
ACCEPT = "[accept known]\nsubject = it*\nreason = Agreed in PERF-1\n"


def runs(factor):
    return "".join(run(period=factor * period) for period in (9900, 10_000, 10_100, 9950, 10_050))


def compare(work, factor, extra="", status=0, job=AGAINST_RELEASE):
    work.write("app.coz", runs(factor))
    work.write("release.coz", runs(1))
    return work.run(job + extra, "--date", "2027-05-10", status=status)


def test_a_regression_fails_and_is_told_everywhere(work):
    result = compare(work, 1.2, status=1)
    finding, = work.summary()["findings"]
    assert finding["change_percent"] == pytest.approx(20)
    assert finding["change_low"] < 20 < finding["change_high"]
    assert work.summary()["status"] == "regression"
    assert result.stdout.startswith("REGRESSION: app: item is 20.0% slower.\n")
    assert "+20.0% (95% interval" in result.stdout
    assert "item is 20.0% slower" in work.pdf_text("-l", "1")


@pytest.mark.parametrize("factor, outcomes", [(1, []), (1.02, []), (0.8, ["improvement"])])
def test_what_is_not_worse_passes_in_silence(work, factor, outcomes):
    assert compare(work, factor).stdout == ""
    assert [finding["outcome"] for finding in work.summary()["findings"]] == outcomes
    assert work.summary()["verdict"] == "No regression"


def test_the_threshold_of_a_source_outranks_the_reports(work):
    compare(work, 1.2, "[report]\nthreshold = 25%\n")
    compare(work, 1.2, "[report]\nthreshold = 25%\n", status=1,
            job=AGAINST_RELEASE.replace("baseline", "threshold = 5\nbaseline"))


def test_one_run_a_side_proves_little(work):
    work.write("app.coz", run(period=10_800))
    work.write("release.coz", run())
    work.run(AGAINST_RELEASE)
    assert work.summary()["verdict"] == "Inconclusive"
    assert "too few runs to prove it" in work.pdf_text("-l", "1")


def test_an_acceptance_holds_up_to_its_size_and_date(work):
    assert compare(work, 1.2, ACCEPT + "up-to = 25%\nuntil = 2027-05-10\n").stdout == ""
    assert work.summary()["findings"][0]["outcome"] == "accepted"
    assert "Agreed in PERF-1" in work.pdf_text("-l", "1")
    assert "past the 15%" in compare(work, 1.2, ACCEPT + "up-to = 15%\n", status=1).stdout
    expired = compare(work, 1.2, ACCEPT + "up-to = 25\nuntil = 2027-05-09\n", status=1)
    assert "ended on 2027-05-09" in expired.stdout


def test_a_vanished_progress_point_fails(work):
    work.write("app.coz", runs(1).replace("name=item", "name=other"))
    work.write("release.coz", runs(1))
    assert "item gave no data" in work.run(AGAINST_RELEASE, status=1).stdout


def test_split_baselines_pair_by_value(work):
    for name, factor in [("new/a", 1), ("new/b", 2.4), ("old/a", 1), ("old/b", 2), ("old/c", 1)]:
        work.write(name + ".coz", runs(factor))
    work.run("[source new]\npath = new\nsplit-by = file\nbaseline = old\n"
             "[source old]\npath = old\nsplit-by = file\n", status=1)
    regression, lost = work.summary()["findings"]
    assert (regression["source"], regression["against"]) == ("new/b.coz", "old/b.coz")
    assert (lost["outcome"], lost["subject"]) == ("no data", "new/c.coz")


def test_an_unread_source_outranks_a_regression_but_does_not_hide_it(work):
    result = compare(work, 1.2, "[source lost]\nformat = coz\npath = lost.coz\n", status=2)
    assert "REGRESSION" in result.stdout and "lost.coz" in result.stderr


def limit(work, keys, status):
    work.write("app.coz", run() + "samples\tlocation=/src/b.c:9\tcount=5\n")
    return work.run(JOB + "[limit gain]\n" + keys, status=status)


def test_a_limit_bounds_any_measurement(work):
    keys = "metric = Program_Speedup\nsubject = *a.c:1\ncontext = item @ 40%\n"
    limit(work, keys + "min = 19\nmax = 21\n", 0)
    assert work.summary()["verdict"] == "No regression"
    assert "is 20.0%, below the limit gain of 25.0%" in limit(work, keys + "min = 25\n", 1).stdout


def test_a_subject_without_a_value_breaks_its_limit(work):
    assert "gave no value" in limit(work, "metric = slope\nsubject = *b.c:9\nmax = 1\n", 1).stdout


@pytest.mark.parametrize("keys, message", [
    ("metric = slop\nmax = 1\n", 'job.ini:5: [limit gain]: no metric matches "slop"; '
                                 'the nearest are "slope"'),
    ("metric = slope\nsubject = *a.d:1\nmax = 1\n", 'the nearest are "/src/a.c:1"'),
    ("metric = slope\nsource = ap\nmax = 1\n", 'the nearest are "app"'),
    ("metric = slope\n", 'needs "min" or "max"'),
])
def test_a_mistyped_limit_is_an_error(work, keys, message):
    assert message in limit(work, keys, 2).stderr


@pytest.mark.parametrize("key, message", [
    ("baseline = relase", 'did you mean "release"?'),
    ("baseline = earlier-runs", "earlier-runs is for call trees"),
    ("baseline = release\nwatch = perod", 'no metric "perod" to watch'),
])
def test_a_mistyped_baseline_is_an_error(work, key, message):
    job = AGAINST_RELEASE.replace("baseline = release", key)
    assert message in compare(work, 1, job=job, status=2).stderr
