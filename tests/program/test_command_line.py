import os
import pty
import subprocess

import pytest
from profiles import JOB, run


@pytest.fixture(autouse=True)
def profile(work):
    work.write("app.coz", run())


def test_a_clean_run_is_silent_and_not_judged(work):
    result = work.run(JOB)
    assert result.stdout + result.stderr == ""
    assert sorted(os.listdir(work.report)) == [
        ".perfolio.lock", "measurements.csv", "report.html", "report.pdf", "summary.json"]
    assert work.summary()["verdict"] == "Not judged"


def test_a_terminal_gets_the_verdict_and_the_files(work):
    work.write("job.ini", JOB)
    reader, terminal = pty.openpty()
    subprocess.run([work.program, "job.ini"], cwd=work.folder, stdout=terminal, stderr=terminal,
                   check=True)
    shown = os.read(reader, 4096).decode()
    assert "Not judged" in shown and "report/report.pdf" in shown


def test_quiet_hides_warnings(work):
    work.write("app.coz", run() + "experiment\tsel")
    assert "cut off" in work.run(JOB).stderr
    assert work.run(JOB, "-q").stderr == ""


def test_paths_follow_the_job_and_the_output_option_follows_the_shell(work):
    work.write("jobs/job.ini", JOB.replace("app.coz", "../app.coz"))
    assert work.perfolio("-oout", "-j1", "jobs/job.ini").returncode == 0
    assert (work.folder / "out/report.pdf").exists()
    assert work.perfolio("jobs/job.ini").returncode == 0
    assert (work.folder / "jobs/report/report.pdf").exists()


def test_outputs_do_not_depend_on_threads_locale_or_zone(work):
    outputs = []
    for threads, locale, zone in [(1, "C", "UTC"), (4, "de_DE.UTF-8", "Pacific/Kiritimati")]:
        work.run(JOB, "-j", threads,
                 env={"SOURCE_DATE_EPOCH": "1800050000", "LC_ALL": locale, "TZ": zone})
        outputs.append({path.name: path.read_bytes() for path in work.report.iterdir()})
    assert outputs[0] == outputs[1]


def test_two_outputs_may_start_to_use_libxml2_at_once(work):
    """Only a process's first use is at risk, and few runs meet the race."""
    for _ in range(150):
        work.run("[report]\noutputs = html junit\n" + JOB, "-j8")
    assert "<testsuite" in (work.report / "junit.xml").read_text()


def test_an_output_that_cannot_be_written_leaves_all_the_others(work):
    work.run(JOB)
    before = work.page()
    (work.report / "summary.json").unlink()
    (work.report / "summary.json").mkdir()
    assert "summary.json" in work.run("[report]\ntitle = New\n" + JOB, status=2).stderr
    assert work.page() == before
    assert len(os.listdir(work.report)) == 5


def test_check_lists_files_and_writes_nothing(work):
    work.write("job.ini", JOB + "[source lost]\nformat = coz\npath = gone/*.coz\n")
    result = work.perfolio("check", "job.ini")
    assert result.returncode == 2
    assert result.stdout == "app: coz, 1 file\n  app.coz\n"
    assert "nothing matches gone/*.coz" in result.stderr
    assert not work.report.exists()


def test_init_writes_a_job_that_runs(work):
    work.write("odd ; ${dir}/one.coz", run())
    work.write("odd ; ${dir}/notes.txt", "not a profile\n")
    work.run(work.perfolio("init", ".").stdout)
    assert [source["files"] for source in work.summary()["sources"]] == [
        ["app.coz"], ["odd ; ${dir}/one.coz"]]


@pytest.mark.parametrize("arguments", [
    [], ["--nope", "job.ini"], ["-j", "0", "job.ini"], ["--date", "soon", "job.ini"], ["init"],
    ["missing.ini"], ["init", "job.ini"]])
def test_a_wrong_command_line_exits_2(work, arguments):
    work.write("job.ini", JOB)
    result = work.perfolio(*arguments)
    assert result.returncode == 2 and result.stderr.startswith("perfolio: ")


def test_init_pools_only_files_that_are_named_alike(work):
    for name in ("sort-1.coz", "sort-2.coz", "hash.coz"):
        work.write("profiles/" + name, run())
    work.run(work.perfolio("init", "profiles").stdout)
    files = {source["name"]: len(source["files"]) for source in work.summary()["sources"]}
    assert files == {"hash": 1, "sort": 2}
