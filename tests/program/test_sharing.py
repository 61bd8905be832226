"""Several runs and several users on one file system."""
import fcntl
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from calltree_data import spot_rows, write_sqlite
from profiles import JOB, run

INDEXED = "[report]\noutputs = html json\noutput = site/${date}\nindex = site/index.html\n" + JOB
IMPATIENT = {"PERFOLIO_WAIT": "1"}
ANN, BOB, TEAM = 60001, 60002, 60003


@pytest.fixture(autouse=True)
def profile(work):
    work.write("app.coz", run())


@contextmanager
def holding(path):
    with path.open("r+b") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def test_a_second_run_says_that_it_waits_and_then_goes_on(work):
    work.run(JOB, "--date", "2027-01-01")
    with holding(work.report / ".perfolio.lock"):
        second = subprocess.Popen([work.program, "-q", "--date", "2027-01-02", "job.ini"],
                                  cwd=work.folder, stderr=subprocess.PIPE, text=True)
        assert second.stderr.readline() == (
            "perfolio: waiting up to 600 s for another run that writes to report\n")
        assert work.summary()["date"] == "2027-01-01"
    assert second.communicate(timeout=120)[1] == ""
    assert (second.returncode, work.summary()["date"]) == (0, "2027-01-02")


def test_the_wait_for_the_output_folder_ends(work):
    work.run(JOB, "--date", "2027-01-01")
    with holding(work.report / ".perfolio.lock"):
        result = work.run(JOB, "--date", "2027-01-02", env=IMPATIENT, status=2)
    assert "gave up after waiting 1 s for another run that writes to report" in result.stderr
    assert work.summary()["date"] == "2027-01-01"


def test_the_wait_for_a_collection_that_is_being_loaded_ends(work):
    write_sqlite(work.folder / "spot.sqlite", spot_rows(3))
    with closing(sqlite3.connect(work.folder / "spot.sqlite")) as loader:
        loader.execute("BEGIN EXCLUSIVE")
        result = work.run("[source s]\nformat = spot\npath = spot.sqlite\n", env=IMPATIENT,
                          status=2)
    assert "gave up after waiting 1 s for a program that writes to spot.sqlite" in result.stderr


def test_the_length_of_a_wait_is_a_number(work):
    assert "PERFOLIO_WAIT: expected" in work.run(JOB, env={"PERFOLIO_WAIT": "1h"}, status=2).stderr


def test_a_busy_index_does_not_cost_the_report(work):
    work.run(INDEXED, "--date", "2027-01-01")
    with holding(work.folder / "site/.index.html.lock"):
        result = work.run(INDEXED, "--date", "2027-01-02", env=IMPATIENT, status=2)
    assert "another run that writes to site/index.html" in result.stderr
    assert "the report is written, but the index does not list it" in result.stderr
    assert (work.folder / "site/2027-01-02/report.html").exists()


@pytest.mark.parametrize("blocked", ["index.html", ".index.html.lock", ".index.html.partial"])
def test_an_index_that_cannot_be_written_does_not_cost_the_report(work, blocked):
    (work.folder / "site" / blocked).mkdir(parents=True)
    assert "index.html" in work.run(INDEXED, "--date", "2027-01-01", status=2).stderr
    assert (work.folder / "site/2027-01-01/report.html").exists()


@pytest.mark.parametrize("reason", ["ENOSYS", "ENOLCK", "EOPNOTSUPP"])
def test_a_file_system_without_locks_costs_a_warning(work, reason):
    tracer = ["strace", "-o", os.devnull, "-e", "trace=flock", "-e", f"inject=flock:error={reason}"]
    if not shutil.which("strace") or subprocess.run([*tracer, "true"], check=False).returncode:
        pytest.skip("strace is missing, or may not trace here")
    work.write("job.ini", INDEXED)
    # LeakSanitizer cannot work in a traced process.
    result = subprocess.run([*tracer, work.program, "--date", "2027-01-01", "job.ini"],
                            env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0", "LSAN_OPTIONS": ""},
                            cwd=work.folder, capture_output=True, text=True, check=True)
    assert "warning: cannot lock site/2027-01-01/.perfolio.lock" in result.stderr
    assert "2027-01-01/report.html" in (work.folder / "site/index.html").read_text()


@pytest.fixture(name="shared")
def fixture_shared(work):
    """A folder that other users can reach, with the program, a job and the team's site."""
    if os.geteuid() != 0:
        pytest.skip("only root can act as two users")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(work.program, folder / "perfolio")
        (folder / "job.ini").write_text(INDEXED)
        (folder / "app.coz").write_text(run())
        (folder / "site").mkdir()
        for path in folder, *folder.iterdir():
            path.chmod(0o755)
        os.chown(folder / "site", 0, TEAM)
        (folder / "site").chmod(0o770)
        if "error while loading shared libraries" in run_as(ANN, folder, "--version").stderr:
            pytest.skip("the program's libraries are in a folder that other users cannot reach")
        yield folder


def run_as(user, folder, *arguments):
    return subprocess.run(["./perfolio", *arguments, "job.ini"], cwd=folder, user=user, group=user,
                          extra_groups=[TEAM], umask=0o022, capture_output=True, text=True,
                          env=os.environ | {"HOME": "/nonexistent", "LSAN_OPTIONS": "",
                                            "ASAN_OPTIONS": "detect_leaks=0"}, check=False)


def test_two_users_share_an_index_and_an_output_folder(shared):
    for user, folder in (ANN, "site/ann"), (BOB, "site/bob"), (ANN, "site"), (BOB, "site"):
        result = run_as(user, shared, "-o", folder)
        assert result.returncode == 0, result.stderr
    index = (shared / "site/index.html").read_text()
    assert "ann/report.html" in index and "bob/report.html" in index
    for name in ".index.html.lock", ".perfolio.lock":
        status = (shared / "site" / name).stat()
        assert (status.st_mode & 0o777, status.st_gid) == (0o660, TEAM)


def test_a_lock_that_only_its_owner_may_write_to_still_serves(shared):
    (shared / "site/.index.html.lock").touch(mode=0o644)
    result = run_as(BOB, shared, "-o", "site/bob")
    assert result.returncode == 0, result.stderr
    assert "bob/report.html" in (shared / "site/index.html").read_text()


def test_an_index_that_only_its_owner_may_replace_does_not_cost_the_report(shared):
    (shared / "site").chmod(0o1777)
    assert run_as(ANN, shared, "-o", "site/ann").returncode == 0
    result = run_as(BOB, shared, "-o", "site/bob")
    assert result.returncode == 2 and "cannot replace site/index.html" in result.stderr
    assert (shared / "site/bob/report.html").exists()
