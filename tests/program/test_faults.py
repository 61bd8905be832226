"""What goes wrong around an unattended run: the earlier report and the history must survive, and
the message must name the cause."""
import gzip
import os
import shutil
import subprocess

import pytest

import profiles
from samples import SAMPLES, source_of_each

JOB = "[report]\nhistory = history.sqlite\n" + profiles.JOB
UNDRAWN_JOB = JOB.replace("[report]\n", "[report]\noutputs = csv json\n")
FIXED_TIME = {"SOURCE_DATE_EPOCH": "1767225600"}
TONIGHT = ("--date", "2026-01-02", "job.ini")
# Without these two capabilities root is bound by a file's mode, like anyone else.
UNPRIVILEGED = (["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
                if os.geteuid() == 0 else [])


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def succeeds(*command):
    return shutil.which(command[0]) is not None and subprocess.run(
        command, capture_output=True, check=False).returncode == 0


class Nightly:
    """A job that ran last night, with new data waiting for tonight."""

    def __init__(self, work, job):
        self.work = work
        self.history = work.folder / "history.sqlite"
        work.write("app.coz", profiles.run())
        work.run(job, "--date", "2026-01-01", env=FIXED_TIME)
        work.write("app.coz", profiles.run(period=10_001))
        self.earlier_report = files_in(work.report)
        self.earlier_database = self.history.read_bytes()
        self.earlier_values = self.values()

    def values(self):
        result = self.work.perfolio("history", "export", self.history)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def run(self, *wrapper, **environment):
        return subprocess.run([*wrapper, self.work.program, "-j1", *TONIGHT], cwd=self.work.folder,
                              env={**os.environ, **FIXED_TIME, **environment}, capture_output=True,
                              text=True, timeout=120, check=False)

    def turn_back(self):
        shutil.rmtree(self.work.report)
        for name, content in self.earlier_report.items():
            self.work.write(f"report/{name}", content)
        self.history.write_bytes(self.earlier_database)

    def assert_untouched(self, result, *causes):
        assert result.returncode == 2, result.stderr
        assert any(cause in result.stderr for cause in causes), result.stderr
        assert files_in(self.work.report) == self.earlier_report
        assert self.values() == self.earlier_values

    def assert_reported(self, result, cause):
        """The failure is itself published, so that yesterday's "ok" does not stand."""
        assert result.returncode == 2 and cause in result.stderr, result.stderr
        assert self.work.summary()["status"] == "error"
        assert cause in self.work.page()
        assert self.values() == self.earlier_values


@pytest.fixture
def nightly(work):
    return Nightly(work, JOB)


@pytest.fixture
def unprivileged(tmp_path_factory):
    secret = tmp_path_factory.mktemp("probe") / "secret"
    secret.touch(mode=0)
    if not succeeds(*UNPRIVILEGED, "true") or succeeds(*UNPRIVILEGED, "cat", str(secret)):
        pytest.skip("file modes do not bind this user, and setpriv cannot make them")
    return UNPRIVILEGED


def at_each_call(nightly, call, fault):
    """Yields the result of a run with the fault at the first such system call, then the second,
    and so on."""
    if not succeeds("strace", "-o", os.devnull, "true"):
        pytest.skip("strace is missing, or may not trace here")
    trace = nightly.work.folder / "trace"
    for count in range(1, 200):
        nightly.turn_back()
        # LeakSanitizer cannot work in a traced process.
        result = nightly.run("strace", "-y", "-o", trace, "-e", f"trace={call}",
                             "-e", f"inject={call}:{fault}:when={count}",
                             ASAN_OPTIONS="detect_leaks=0:exitcode=86", LSAN_OPTIONS="")
        if result.returncode == 0 and "INJECTED" not in trace.read_text():
            assert count > 1, f"the program never calls {call}"
            return
        yield result


@pytest.mark.parametrize("call", ["write", "pwrite64", "/^f(data)?sync", "/^rename", "/^unlink"])
def test_sigkill_at_any_point_of_writing_leaves_whole_files(work, call):
    nightly = Nightly(work, UNDRAWN_JOB)
    assert nightly.run().returncode == 0
    new_report, new_values = files_in(work.report), nightly.values()

    for result in at_each_call(nightly, call, "signal=KILL"):
        assert result.returncode != 0
        for name, earlier in nightly.earlier_report.items():
            assert (work.report / name).read_bytes() in (earlier, new_report[name])
        assert nightly.values() in (nightly.earlier_values, new_values)

        assert nightly.run().returncode == 0
        assert (files_in(work.report), nightly.values()) == (new_report, new_values)


@pytest.mark.parametrize("call", ["write", "pwrite64", "/^fsync"])
def test_disk_that_fills_at_any_write(work, call):
    nightly = Nightly(work, UNDRAWN_JOB)
    for result in at_each_call(nightly, call, "error=ENOSPC"):
        # SQLite does not mind if it cannot sync the history's folder.
        if f"<{work.folder.resolve()}>) = -1 ENOSPC" in (work.folder / "trace").read_text():
            continue
        assert result.returncode == 2
        # SQLite calls any failure to sync an I/O error.
        assert any(cause in result.stderr
                   for cause in ("No space left on device", "disk is full", "disk I/O error"))
        assert nightly.values() == nightly.earlier_values
        assert (files_in(work.report) == nightly.earlier_report
                or work.summary()["status"] == "error")


def test_limit_on_the_size_of_files(nightly):
    largest = max(map(len, nightly.earlier_report.values()))
    result = nightly.run("prlimit", f"--fsize={largest // 2}")
    nightly.assert_untouched(result, "File too large")


def test_unwritable_output_folder(nightly, unprivileged):
    nightly.work.report.chmod(0o555)
    result = nightly.run(*unprivileged)
    nightly.work.report.chmod(0o755)
    nightly.assert_untouched(result, "Permission denied")


@pytest.mark.parametrize("locked, mode", [("history.sqlite", 0o444), (".", 0o555)])
def test_unwritable_history(nightly, unprivileged, locked, mode):
    (nightly.work.folder / locked).chmod(mode)
    result = nightly.run(*unprivileged)
    (nightly.work.folder / locked).chmod(0o755)
    nightly.assert_reported(result, "history.sqlite: attempt to write a readonly database")


@pytest.mark.parametrize("job", [JOB, JOB.replace("format = coz\n", "")])
def test_unreadable_input(nightly, unprivileged, job):
    nightly.work.write("job.ini", job)
    (nightly.work.folder / "app.coz").chmod(0)
    nightly.assert_reported(nightly.run(*unprivileged), "app.coz: Permission denied")


@pytest.mark.parametrize("path", ["runs/*/*.coz", "runs/*"])
def test_unreadable_folder_among_the_matches_is_not_passed_over(nightly, unprivileged, path):
    work = nightly.work
    work.write("job.ini", JOB.replace("app.coz", path))
    work.write("runs/1/app.coz", profiles.run())
    hidden = work.write("runs/2/app.coz", profiles.run()).parent
    hidden.chmod(0)
    result = nightly.run(*unprivileged)
    hidden.chmod(0o755)
    nightly.assert_reported(result, "runs/2: Permission denied")


def test_input_that_is_a_symlink_loop(nightly):
    (nightly.work.folder / "app.coz").unlink()
    (nightly.work.folder / "app.coz").symlink_to("app.coz")
    nightly.assert_reported(nightly.run(), "app.coz: Too many levels of symbolic links")


def test_folder_that_links_to_its_parent_is_read_once(work):
    work.write("runs/night/run.cali", SAMPLES["cali"].content)
    (work.folder / "runs/night/up").symlink_to("..")
    result = work.perfolio("init", "runs")
    assert result.returncode == 0, result.stderr
    work.run(result.stdout)
    assert [len(source["files"]) for source in work.summary()["sources"]] == [1]


def test_fifo_as_input(nightly):
    (nightly.work.folder / "app.coz").unlink()
    os.mkfifo(nightly.work.folder / "app.coz")
    nightly.assert_reported(nightly.run(), "app.coz: it is neither a file nor a folder")


def test_fifo_as_job_file(nightly):
    (nightly.work.folder / "job.ini").unlink()
    os.mkfifo(nightly.work.folder / "job.ini")
    nightly.assert_untouched(nightly.run(), "job.ini: it is not a regular file")


@pytest.mark.parametrize("key", ["template", "theme", "history"])
def test_fifo_as_any_other_file_of_the_job(work, key):
    work.write("app.coz", profiles.run())
    os.mkfifo(work.folder / "pipe")
    assert "pipe: " in work.run(f"[report]\n{key} = pipe\n{profiles.JOB}", status=2).stderr


def test_runs_at_once_all_reach_a_new_history(work):
    dates = [f"2026-01-0{day}" for day in range(1, 7)]
    work.write("job.ini", UNDRAWN_JOB.replace("app.coz", "${date}.coz"))
    for extra, date in enumerate(dates):
        work.write(f"{date}.coz", profiles.run(period=10_000 + extra))
    runs = [subprocess.Popen([work.program, "--date", date, "-o", f"report-{index % 3}", "job.ini"],
                             cwd=work.folder) for index, date in enumerate(dates)]
    assert [run.wait(timeout=120) for run in runs] == [0] * len(dates)
    exported = work.perfolio("history", "export", "history.sqlite").stdout
    assert {line.split(",")[0] for line in exported.splitlines()[1:]} == set(dates)


def figures(work):
    return {key: value for key, value in work.measurements().items()
            if key[3] != "truncated_lines"}


@pytest.mark.parametrize("name", ["coz", "coz-json", "holoscan", "holoscan-json", "cali"])
def test_log_still_being_written_gives_no_half_record(work, name):
    """Wherever a line is cut, the figures are those of whole lines, or the source fails."""
    sample = SAMPLES[name]
    lines = sample.content.splitlines(keepends=True)
    work.write("job.ini", sample.job())

    def read(content):
        work.write(sample.name, content)
        result = work.perfolio("job.ini")
        assert result.returncode == 0 or sample.name in result.stderr
        return figures(work) if result.returncode == 0 else None

    for count in range(len(lines) * 2 // 3, len(lines))[:3]:
        before, line = b"".join(lines[:count]), lines[count].rstrip()
        allowed = (read(before), read(before + lines[count]), None)
        for cut in (1, len(line) // 2, len(line) - 2, len(line) - 1):
            assert read(before + line[:cut]) in allowed, line[:cut]


@pytest.mark.parametrize("name", ["rocprof", "mantis-json", "pickle", "json-split"])
def test_document_still_being_written_is_refused(work, name):
    sample = SAMPLES[name]
    work.write(sample.name, sample.content[:-10])
    assert sample.name in work.run(sample.job(), status=2).stderr


def test_gzip_still_being_written_is_refused(nightly):
    nightly.work.write("app.coz", gzip.compress(profiles.run().encode())[:-12])
    nightly.assert_reported(nightly.run(), "app.coz: unexpected end of file")


@pytest.mark.parametrize("redirection, cause", [(">&-", "Bad file descriptor"),
                                                (">/dev/full", "No space left on device")])
def test_standard_output_that_cannot_be_written(nightly, redirection, cause):
    result = nightly.run("sh", "-c", f'exec "$@" -v {redirection}', "sh")
    assert result.returncode == 2
    assert f"cannot write to standard output: {cause}" in result.stderr
    assert nightly.work.summary()["date"] == "2026-01-02"


def test_run_with_no_standard_stream_at_all(nightly):
    assert nightly.run().returncode == 0
    expected = files_in(nightly.work.report)
    nightly.turn_back()
    assert nightly.run("sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh").returncode == 0
    assert files_in(nightly.work.report) == expected


def test_bare_environment_of_cron(work):
    work.run("[report]\ntitle = Übersicht\n" + source_of_each(), "-q", env=FIXED_TIME)
    expected = files_in(work.report)
    shutil.rmtree(work.report)
    sanitizers = {name: value for name, value in os.environ.items() if "SAN_OPTIONS" in name}
    result = subprocess.run([work.program, "-q", work.folder / "job.ini"], cwd="/", check=False,
                            env={**sanitizers, **FIXED_TIME}, stdin=subprocess.DEVNULL,
                            capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert files_in(work.report) == expected


def test_locale_with_a_decimal_comma(work):
    if not succeeds("localedef", "-i", "de_DE", "-f", "UTF-8", str(work.folder / "de_DE.UTF-8")):
        pytest.skip("localedef cannot build de_DE; install the package locales")
    german = {"LOCPATH": str(work.folder), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
    assert subprocess.check_output(["locale", "decimal_point"], env=os.environ | german) == b",\n"

    work.run(source_of_each(), env=FIXED_TIME)
    expected = files_in(work.report)
    work.run(source_of_each(), env=FIXED_TIME | german)
    assert files_in(work.report) == expected


def test_no_fonts(nightly):
    without_fonts = str(nightly.work.write("fonts.conf", "<fontconfig/>"))
    nightly.assert_untouched(nightly.run(FONTCONFIG_FILE=without_fonts), "no font is installed")

    nightly.work.write("job.ini", UNDRAWN_JOB)
    assert nightly.run(FONTCONFIG_FILE=without_fonts).returncode == 0


@pytest.mark.parametrize("source", ["format = coz\npath = out/summary.json",
                                    "format = coz\npath = link", "path = out/summary.json"])
@pytest.mark.parametrize("content", [profiles.run(), "not a profile"], ids=["read", "unread"])
def test_output_never_replaces_an_input(work, source, content):
    precious = work.write("out/summary.json", content)
    (work.folder / "link").symlink_to(precious)
    result = work.run(f"[report]\noutput = out\n[source app]\n{source}\n", status=2)
    assert "it is an input of this job" in result.stderr
    assert files_in(precious.parent) == {"summary.json": content.encode(), ".perfolio.lock": b""}


@pytest.mark.parametrize("history", ["app.coz", "just-opened.coz", "job.ini"])
def test_history_is_never_kept_in_an_input(work, history):
    job = f"[report]\nhistory = {history}\n[source app]\nformat = coz\npath = *.coz\n"
    work.write("app.coz", profiles.run())
    work.write("just-opened.coz", "")
    work.write("job.ini", job)
    before = files_in(work.folder)
    result = work.run(job, status=2)
    assert f"job.ini:2: history: {history} is an input of this job" in result.stderr
    assert files_in(work.folder) == before


def test_output_never_replaces_the_history(nightly):
    work = nightly.work
    nightly.history = nightly.history.rename(work.report / "report.pdf")
    work.write("job.ini", JOB.replace("history.sqlite", "report/report.pdf"))
    nightly.earlier_report = files_in(work.report)
    nightly.assert_untouched(nightly.run(), "report.pdf: it is an input of this job")
