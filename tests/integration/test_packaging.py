"""A clone, the tarball and the Debian package each install a program that writes the examples.

All three are made from the last commit. They are built without optimisation, to save time.
"""
import json
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JOBS = f"-j{os.cpu_count()}"

# What autoreconf adds to the tarball.
GENERATED = re.compile(r"build-aux/.*|configure|Makefile\.in|aclocal\.m4|config\.h\.in")
LEFTOVERS = ["examples/report/report.html", "examples/publish/report/2027-01-01/report.pdf",
             "examples/nightly.sqlite", "tests/program/__pycache__/samples.pyc",
             "bench/loads/__pycache__/job.pyc", "docs/look.md~"]

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs the git repository")


def run(folder, *command, status=0, **variables):
    """Returns both streams. The make that runs these tests passes nothing on to the command."""
    inherited = {name: value for name, value in os.environ.items()
                 if name not in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "SUITE")}
    result = subprocess.run(command, cwd=folder, env={**inherited, **variables}, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    assert result.returncode == status, result.stdout[-6000:]
    return result.stdout


def files_in(folder):
    return {str(path.relative_to(folder)): path.stat().st_mtime_ns
            for path in folder.rglob("*") if path.is_file()}


def tracked(clone, *folders):
    return set(run(clone, "git", "ls-files", *folders).splitlines())


def check_installation(prefix, clone, elsewhere, man_suffix=""):
    docs = prefix / "share/doc/perfolio"
    program = prefix / "bin/perfolio"
    before = files_in(prefix)
    assert {f"share/man/man1/perfolio.1{man_suffix}", f"share/man/man5/perfolio-job.5{man_suffix}",
            "share/bash-completion/completions/perfolio",
            "share/doc/perfolio/README.md"} <= set(before)
    assert ({name for name in files_in(docs) if "/" in name} ==
            {name for name in tracked(clone, "docs", "examples") if "/." not in name})
    assert os.access(docs / "examples/publish/jira.sh", os.X_OK)

    elsewhere.mkdir()
    run(elsewhere, program, "-o", "causal", docs / "examples/causal.ini")
    run(elsewhere, program, "-o", "latency", docs / "examples/latency.ini", status=1)
    assert files_in(prefix) == before

    # This one keeps a history beside its job file.
    shutil.copytree(docs / "examples", elsewhere / "examples")
    run(elsewhere, program, "-o", "nightly", "examples/nightly.ini", status=1)
    report = elsewhere / "nightly"
    assert json.loads((report / "summary.json").read_text())["status"] == "regression"
    assert "<svg" in (report / "report.html").read_text()
    assert "segmentation" in run(report, "pdftotext", "report.pdf", "-")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone that has been worked in, configured in build/ without the optional MySQL support."""
    folder = tmp_path_factory.mktemp("clone")
    run(folder, "git", "clone", "--quiet", ROOT, ".")
    for name in LEFTOVERS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("left over")
    run(folder, "scripts/build", "build", "--without-mariadb", "CFLAGS=-O0")
    return folder


@pytest.fixture(scope="module")
def tarball(clone):
    run(clone / "build", "make", "dist")
    return next((clone / "build").glob("perfolio-*.tar.gz"))


def test_clone_installs_and_uninstalls(clone, tmp_path):
    stage = tmp_path / "stage"
    run(clone / "build", "make", "install", f"DESTDIR={stage}")
    check_installation(stage / "usr/local", clone, tmp_path / "elsewhere")
    run(clone / "build", "make", "uninstall", f"DESTDIR={stage}")
    assert files_in(stage) == {}


def test_build_without_mariadb_says_what_it_lacks(clone, work):
    work.program = clone / "build/perfolio"
    url = f"mysql://reader:secret@localhost/spot?unix_socket={work.folder}/none"
    result = work.run(f"[source a]\nurl = {url}\n", status=2)
    assert "built without MySQL support; install MariaDB Connector/C" in result.stderr
    assert "secret" not in result.stderr


def test_tarball_holds_the_repository_and_nothing_else(clone, tarball):
    with tarfile.open(tarball) as archive:
        names = {member.name.partition("/")[2] for member in archive if member.isfile()}
    assert {name for name in names if not GENERATED.fullmatch(name)} == tracked(clone)


def test_distcheck(clone):
    """It builds and installs the tarball, and `make installcheck` writes an example report.

    Every test of the program is imported, but only a few are run again.
    """
    output = run(clone / "build", "make", JOBS, "distcheck", CFLAGS="-O0",
                 CK_TIMEOUT_MULTIPLIER="5", PYTEST_ADDOPTS="-k test_command_line")
    assert "archives ready for distribution" in output


def test_debian_package(clone, tarball, tmp_path):
    run(tmp_path, "tar", "xf", tarball)
    run(tmp_path / tarball.name.removesuffix(".tar.gz"), "dpkg-buildpackage", "--no-sign",
        DEB_BUILD_OPTIONS=f"nocheck noopt noautodbgsym parallel={os.cpu_count()}")
    run(tmp_path, "lintian", "--fail-on", "error,warning", *tmp_path.glob("*.changes"))

    package, = tmp_path.glob("*.deb")
    assert "fonts-liberation" in run(tmp_path, "dpkg-deb", "--field", package, "Depends")
    run(tmp_path, "dpkg-deb", "--extract", package, "root")
    check_installation(tmp_path / "root/usr", clone, tmp_path / "elsewhere", man_suffix=".gz")
