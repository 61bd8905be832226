"""A job with a history, run night after night."""
import csv
import datetime
import gzip
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from profiles import JOB, experiment, run

HISTORY = "[report]\nhistory = perf.sqlite\noutputs = html json\n"
ACCEPT = "[accept bigger-model]\nsource = app\nsubject = item\nup-to = 20%\nreason = PERF-212\n"
OTHER = "[source other]\nformat = coz\npath = other.coz\n"


class Nights:
    def __init__(self, work):
        self.work = work
        self.noise = random.Random(1)

    def measure(self, factor=1, name="app.coz"):
        self.work.write(name, run(period=10_000 * factor * self.noise.gauss(1, 0.01)))

    def report(self, day, label=None, extra="", status=0):
        return self.work.run(HISTORY + JOB + extra, "--date", f"2026-03-{day:02}",
                             "--label", label or f"c{day}", status=status)

    def play(self, day, factor=1, **options):
        """Measure and report one night; return the outcomes of its findings."""
        self.measure(factor)
        self.printed = self.report(day, **options).stdout
        return [finding["outcome"] for finding in self.work.summary()["findings"]]

    def rows(self):
        exported = self.work.perfolio("history", "export", "perf.sqlite").stdout
        return [row for row in csv.DictReader(exported.splitlines()) if row["metric"] != "runs"]


@pytest.fixture
def nights(work):
    return Nights(work)


def test_a_month_of_nights(work, nights):
    assert nights.play(1) == []
    assert work.summary()["verdict"] == "Not judged"

    # The benchmark does not run on the 4th, and the machine is off on the 5th.
    for day in (2, 3):
        assert nights.play(day) == []
    assert "stale" in nights.report(4, status=2).stderr

    # A bad run is repeated, and the next date has two commits.
    nights.play(6, 2)
    assert nights.play(6) == []
    assert nights.play(7, label="zulu") == nights.play(7, label="alpha") == []
    assert [row["label"] for row in nights.rows()] == ["c1", "c2", "c3", "c6", "zulu", "alpha"]
    assert all(float(row["value"]) < 10_500 for row in nights.rows())

    for day in (8, 9, 10):
        assert nights.play(day) == [] and nights.printed == ""
    assert work.summary()["verdict"] == "No regression"

    assert nights.play(11, 1.3) == ["suspect"]
    assert "SUSPECT" in nights.printed
    for day in (12, 13, 14):
        assert nights.play(day) == []

    assert nights.play(15, 1.15) == nights.play(16, 1.15) == ["suspect"]
    assert nights.play(17, 1.15, status=1) == nights.play(18, 1.15, status=1) == ["regression"]
    finding, = work.summary()["findings"]
    assert finding["since"] == "2026-03-15"
    assert finding["change_low"] < 15 < finding["change_high"] < 20
    assert "c14 → c15" in work.page()

    # It is accepted, until a second step takes it past what was agreed.
    for day in (19, 20):
        assert nights.play(day, 1.15, extra=ACCEPT) == ["accepted"]
        assert ("ACCEPTED" in nights.printed) == (day == 19)
    for day in (21, 22):
        assert nights.play(day, 1.35, extra=ACCEPT) == ["suspect"]
    assert nights.play(23, 1.35, extra=ACCEPT, status=1) == ["regression"]
    assert work.summary()["findings"][0]["change_percent"] == pytest.approx(35, abs=2)

    # A slower machine.
    nights.play(24, 2, extra="since = 2026-03-24\n")
    assert [finding["state"] for finding in work.summary()["findings"]] == ["resolved"]
    for day in range(25, 32):
        assert nights.play(day, 2, extra="since = 2026-03-24\n") == []
    assert work.summary()["verdict"] == "No regression"
    steps = work.perfolio("history", "steps", "perf.sqlite").stdout.splitlines()
    assert [row["date"][-2:] for row in csv.DictReader(steps)] == ["15", "21", "24"]


def test_a_finding_from_the_history_says_so_and_links_to_its_trend(work, nights):
    for day in range(1, 11):
        nights.play(day)
    assert nights.play(11, 1.3) == ["suspect"]
    assert "in the history" in nights.printed and "2026-03-11, c10 to c11" in nights.printed
    page = work.page()
    assert 'href="#app-period-of-item"' in page and 'id="app-period-of-item"' in page


def test_a_rerun_replaces_only_the_sources_that_were_read(work, nights):
    nights.measure(name="other.coz")
    nights.play(1, extra=OTHER)
    app, other = nights.rows()
    (work.folder / "other.coz").unlink()
    nights.play(1, 2, extra=OTHER, status=2)
    assert nights.rows()[0] != app and nights.rows()[1:] == [other]


def test_a_copy_of_old_inputs_is_stale_even_when_compressed(work, nights):
    nights.play(1)
    old = (work.folder / "app.coz").read_bytes()
    nights.play(2)
    work.write("app.coz", gzip.compress(old))
    assert "2026-03-01" in nights.report(3, status=2).stderr
    assert len(nights.rows()) == 2


def test_a_new_run_with_the_same_figures_is_not_stale(work, nights):
    for day in (1, 2):
        work.write("app.coz", run().replace("time=1\n", f"time={day}\n"))
        nights.report(day)
    assert len(nights.rows()) == 2


def test_an_unchanged_baseline_is_not_stale(nights):
    nights.measure(name="other.coz")
    for day in (1, 2):
        nights.play(day, extra="baseline = other\n" + OTHER)
    assert [row["source"] for row in nights.rows()] == ["app", "other", "app"]


def test_one_spike_under_three_labels_is_not_confirmed(work, nights):
    for day in range(1, 12):
        nights.play(day)
    nights.measure(1.5)
    for label in "abc":
        nights.report(12, label)
    assert work.summary()["findings"][0]["outcome"] == "suspect"


def test_a_progress_point_that_vanishes_fails_night_after_night(work, nights):
    work.write("app.coz", run() + 2 * experiment("/src/a.c:1", 0, 10**6, point="flush"))
    nights.report(1)
    for day in (2, 3):
        assert nights.play(day, status=1) == ["no data"]
        assert "flush" in nights.printed
    assert nights.play(4, extra="since = 2026-03-02\n") == ["no change"]


def test_a_second_run_waits_for_the_first(work, nights):
    nights.play(1)
    nights.measure()
    first = sqlite3.connect(work.folder / "perf.sqlite", isolation_level=None)
    first.execute("BEGIN IMMEDIATE")
    with subprocess.Popen([work.program, "--date", "2026-03-02", "job.ini"],
                          cwd=work.folder) as second:
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(0.5)
        first.close()
    assert second.returncode == 0
    assert len(nights.rows()) == 2


def test_a_run_that_cannot_write_its_report_records_nothing(work, nights):
    (work.report / "report.html").mkdir(parents=True)
    nights.measure()
    nights.report(1, status=2)
    assert nights.rows() == []
    (work.report / "report.html").rmdir()
    nights.report(2)
    assert len(nights.rows()) == 1


def test_a_part_of_a_split_source_must_not_vanish(work, nights):
    job = HISTORY + "[source app]\nformat = coz\npath = *.coz\nsplit-by = file\n"
    for day in (1, 2):
        nights.measure(name="a.coz")
        nights.measure(name="b.coz")
        work.run(job, "--date", f"2026-03-0{day}")
    nights.measure(name="a.coz")
    (work.folder / "b.coz").unlink()
    assert "app/b.coz is missing" in work.run(job, "--date", "2026-03-03", status=1).stdout
    work.run(job + "since = 2026-03-03\n", "--date", "2026-03-03")


def test_a_wait_for_a_reader_has_an_end_and_still_gives_a_report(work, nights):
    nights.play(1)
    nights.measure()
    with closing(sqlite3.connect(work.folder / "perf.sqlite", isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM run;")
        result = work.run(HISTORY + JOB, status=2, env={"PERFOLIO_WAIT": "1"})
    assert "gave up after waiting 1 s" in result.stderr and "perf.sqlite" in result.stderr
    assert work.summary()["status"] == "error" and len(nights.rows()) == 1


def test_a_past_night_is_judged_and_left_alone_but_a_gap_is_filled(nights):
    for day in (1, 2, 3, 4, 5, 6, 7, 8, 10):
        nights.play(day)
    recorded = nights.rows()
    nights.measure(2)
    for label in "c8", "other":
        result = nights.report(8, label)
        assert "SUSPECT" in result.stdout and "not recorded" in result.stderr
    assert nights.rows() == recorded
    assert nights.play(9) == [] and len(nights.rows()) == 10


def test_a_run_that_is_not_recorded_is_judged_against_the_present_level(work, nights):
    def branch(factor, status):
        nights.measure(factor)
        return work.run(HISTORY + JOB, "--no-record", "--date", "2026-03-20", status=status)

    assert "perf.sqlite" in branch(1, 2).stderr and not (work.folder / "perf.sqlite").exists()
    nights.play(1)
    assert "needs 5" in branch(2, 0).stderr
    for day in range(2, 20):
        nights.play(day, 1.5 if day > 10 else 1, status=int(day > 12))
    stored = (work.folder / "perf.sqlite").read_bytes()
    assert branch(1.5, 0).stdout == "" and "REGRESSION" in branch(1.8, 1).stdout
    assert (work.folder / "perf.sqlite").read_bytes() == stored


def test_another_job_is_refused_and_a_moved_one_keeps_its_history(work, nights):
    def report(name, path, day):
        work.write(name, f"{HISTORY}[source app]\nformat = coz\npath = {path}\n")
        nights.measure(name=path)
        return work.perfolio("--date", f"2026-03-{day:02}", name)

    assert report("a.ini", "a.coz", 1).returncode == 0
    for day in 1, 2:
        assert "another job, a.ini" in report("b.ini", "b.coz", day).stderr
    assert report("a.ini", "edited.coz", 2).returncode == 0
    (work.folder / "a.ini").unlink()
    assert report("moved.ini", "moved.coz", 3).returncode == 0
    assert len(nights.rows()) == 3


def test_a_renamed_source_is_noticed_and_can_take_its_runs_along(work, nights):
    renamed = HISTORY + JOB.replace("[source app]", "[source solver]")
    for day in range(1, 14):
        nights.play(day, 1.5 if day > 10 else 1, status=int(day > 12))
    nights.measure(1.5)
    assert "history rename DB app NEW" in work.run(renamed, "--date", "2026-03-14").stderr
    assert work.perfolio("history", "rename", "perf.sqlite", "app", "solver").returncode == 0
    assert [row["source"] for row in nights.rows()] == ["solver"] * 14
    assert "rename" not in work.run(renamed, "--date", "2026-03-14", status=1).stderr
    assert work.summary()["findings"][0]["since"] == "2026-03-11"


def test_files_that_pile_up_count_only_on_their_night(work, nights):
    def report(day, status=0):
        return work.run(HISTORY + "[source app]\nformat = coz\npath = runs\n", "--date",
                        f"2026-03-{day:02}", status=status)

    for day in range(1, 14):
        nights.measure(1.5 if day > 10 else 1, f"runs/{day}.coz")
        for _ in range(1 + (day == 13)):
            report(day, status=int(day > 12))
            assert work.summary()["sources"][0]["files"] == [f"runs/{day}.coz"]
    report(5)
    assert work.summary()["sources"][0]["files"] == ["runs/5.coz"]
    assert "stale" in report(14, status=2).stderr
    (work.folder / "runs/13.coz").unlink()
    assert "stale" in report(15, status=2).stderr


@pytest.mark.parametrize("columns", [9, 8], ids=["with traits", "without"])
def test_a_vanished_series_is_missed_after_an_export_and_import(work, nights, columns):
    work.write("app.coz", run() + 2 * experiment("/src/a.c:1", 0, 10**6, point="flush"))
    nights.report(1)
    exported = work.perfolio("history", "export", "perf.sqlite").stdout.splitlines()
    work.write("in.csv", "".join(",".join(row.split(",")[:columns]) + "\n" for row in exported))
    (work.folder / "perf.sqlite").unlink()
    work.perfolio("history", "import", "perf.sqlite", "in.csv")
    for day in (2, 3):
        assert nights.play(day, status=1) == ["no data"]


def test_parts_with_new_names_every_night_are_noticed(work, nights):
    job = HISTORY + "[source app]\nformat = coz\npath = ${date}.coz\nsplit-by = file\n"
    for day in range(1, 8):
        nights.measure(name=f"2026-03-0{day}.coz")
        assert ("split-by" in work.run(job, "--date", f"2026-03-0{day}").stderr) == (day >= 6)


@pytest.mark.parametrize("output", ["report", "reports/${date}", "nightly-${date}/app"])
def test_a_history_that_is_wiped_every_night_is_noticed(work, nights, output):
    job = HISTORY + f"output = {output}\n" + JOB
    printed = []
    for day in (1, 2, 3, 4):
        nights.measure()
        if day < 4:
            (work.folder / "perf.sqlite").unlink(missing_ok=True)
        printed.append(work.run(job, "--quiet", "--date", f"2026-03-0{day}").stderr)
    assert printed[0] == printed[3] == ""
    assert "has lost the run of 2026-03-01" in printed[1]
    assert "has lost the run of 2026-03-02" in printed[2]


def test_a_history_that_is_put_back_from_one_copy_every_night_is_noticed(work, nights):
    for day in range(1, 9):
        nights.play(day)
    copy = (work.folder / "perf.sqlite").read_bytes()
    nights.play(9)
    (work.folder / "perf.sqlite").write_bytes(copy)
    nights.measure()
    assert "has lost the run of 2026-03-09" in nights.report(10).stderr
    assert work.summary()["verdict"] == "Inconclusive"


def test_a_night_that_was_forgotten_on_purpose_is_not_lost(work, nights):
    for day in (1, 2):
        nights.play(day)
    work.perfolio("history", "forget", "perf.sqlite", "2026-03-02")
    nights.measure()
    assert nights.report(3).stderr == ""


def test_a_step_after_the_first_night_is_told_with_a_mend_that_works(nights):
    nights.play(1)
    for day in range(2, 16):
        nights.play(day, 1.5)
    assert "UNPROVEN" in nights.printed and "since = 2026-03-02" in nights.printed
    assert nights.play(16, 1.5, extra="since = 2026-03-02\n") == []


def test_a_small_step_after_the_first_night_is_told(nights):
    nights.play(1)
    for day in range(2, 16):
        nights.play(day, 1.1)
    assert nights.work.summary()["findings"][0]["since"] == "2026-03-02"


def run_live(work, nights, day):
    """Runs the job on that day of March, with no --date. Returns its standard error."""
    noon = datetime.datetime(2026, 3, day, 12, tzinfo=datetime.timezone.utc)
    nights.measure()
    return work.run(HISTORY + JOB, env={"SOURCE_DATE_EPOCH": f"{noon.timestamp():.0f}"}).stderr


def test_a_new_history_is_announced_once_where_files_last(work, nights):
    assert "this is run 1 in perf.sqlite" in run_live(work, nights, 1)
    assert work.summary()["verdict"] == "Not judged"
    assert run_live(work, nights, 2) == run_live(work, nights, 30) == ""


def test_a_machine_that_keeps_nothing_is_never_silent(work, nights):
    for day in (1, 2, 3):
        assert "this is run 1 in perf.sqlite" in run_live(work, nights, day)
        shutil.rmtree(work.report)
        (work.folder / "perf.sqlite").unlink()


def test_a_machine_that_keeps_only_the_history_hears_of_it_while_it_is_young_or_old(work, nights):
    printed = {}
    for day in (1, 2, 3, 4, 5, 6, 13, 28):
        printed[day] = run_live(work, nights, day)
        shutil.rmtree(work.report)
    assert "this is run 5 in" in printed[5]
    assert printed[6] == printed[13] == ""
    assert "the last run in perf.sqlite is of 2026-03-13" in printed[28]


def test_a_slowdown_on_every_other_night_does_not_pass_for_noise(work):
    noise = random.Random(2)
    for day in range(1, 30):
        is_slow = day > 12 and day % 2 == 1
        times = {"solve": 15 if is_slow else 10, "load": 5, "draw": 2}
        work.write("suite.csv", "benchmark,run,value,unit\n" + "".join(
            f"{name},{repeat},{time * noise.gauss(1, 0.005)},s\n"
            for name, time in times.items() for repeat in range(3)))
        printed = work.run(HISTORY + "[source app]\npath = suite.csv\n",
                           "--date", f"2026-03-{day:02}").stdout
        assert bool(printed) == is_slow
    assert "often this slow now" in printed
    assert work.summary()["findings"][0]["since"] == "2026-03-13"


def test_a_series_that_always_had_slow_nights_is_not_told_of_them(nights):
    outcomes = [nights.play(day, 1.5 if day % 3 == 2 else 1) for day in range(1, 30)]
    assert not any(outcomes[9:])


def test_a_quiet_job_is_not_warned_that_its_history_is_new(work, nights):
    nights.measure()
    assert work.run(HISTORY + JOB, "--quiet").stderr == ""
    assert "this is run 1" in work.summary()["warnings"][0]["message"]
