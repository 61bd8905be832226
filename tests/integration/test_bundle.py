"""`make bundle` gives a tarball that an ordinary user runs on a system that has nothing else."""
import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

USER = 60001


@pytest.fixture(name="tarball", scope="module")
def fixture_tarball():
    build = Path(os.environ["PERFOLIO"]).parent
    result = subprocess.run(["make", "--silent", "--no-print-directory", "-C", build, "bundle"],
                            env={"PATH": os.environ["PATH"]}, stdout=subprocess.PIPE, text=True,
                            check=True)
    return Path(result.stdout.splitlines()[-1].removeprefix("Wrote "))


@pytest.fixture(name="root")
def fixture_root(tarball, tmp_path):
    """An empty system: only a folder of the user's, which holds the bundle and a link to it."""
    home = tmp_path / "root/a user: 1"
    with tarfile.open(tarball) as archive:
        archive.extractall(home)
    next(home.iterdir()).rename(home / "bundle")
    (home / "perfolio").symlink_to("bundle/bin/perfolio")
    shutil.copytree(home / "bundle/share/doc/perfolio/examples", home / "examples")
    if os.geteuid() == 0:
        for path in home, *home.rglob("*"):
            os.lchown(path, USER, USER)
    return home.parent


def run_inside(root, *arguments):
    if os.geteuid() == 0:
        enter = ["chroot", f"--userspec={USER}:{USER}", "--groups=", root]
    else:
        enter = ["unshare", "--map-current-user", f"--root={root}"]
        if subprocess.run([*enter[:2], "true"], check=False).returncode != 0:
            pytest.skip("a chroot needs root, or user namespaces")
    enter[0] = shutil.which(enter[0], path=os.environ["PATH"] + ":/usr/sbin")
    return subprocess.run([*enter, "/a user: 1/perfolio", *arguments], env={}, capture_output=True,
                          text=True, timeout=120, check=False)


def test_an_ordinary_user_writes_a_report_in_an_empty_system(root):
    result = run_inside(root, "-q", "-o", "/a user: 1/report", "/a user: 1/examples/nightly.ini")
    assert (result.returncode, result.stderr) == (1, "")
    report = root / "a user: 1/report"
    assert (report / "report.pdf").stat().st_uid != 0
    assert json.loads((report / "summary.json").read_text())["status"] == "regression"
    assert "<svg" in (report / "report.html").read_text()
    assert b"segmentation" in subprocess.check_output(["pdftotext", report / "report.pdf", "-"])
    assert b"LiberationSans" in subprocess.check_output(["pdffonts", report / "report.pdf"])
    assert [path.name for path in root.iterdir()] == ["a user: 1"]


def test_the_libraries_of_a_site_stay_out(root, work):
    work.write("site/libglib-2.0.so.0", "a module of the cluster")
    work.program = root / "a user: 1/perfolio"
    result = work.perfolio("--version", env={"LD_LIBRARY_PATH": str(work.folder / "site"),
                                             "LD_PRELOAD": str(work.folder / "site/tracker.so")})
    assert (result.returncode, result.stderr) == (0, "") and result.stdout.startswith("perfolio ")


def test_the_launcher_alone_says_what_it_lacks(root, work):
    work.program = shutil.copy(root / "a user: 1/perfolio", work.folder)
    result = work.perfolio("--version")
    assert result.returncode == 2 and "keep the unpacked folder whole" in result.stderr


def test_every_package_brings_its_licence(root):
    licences = root / "a user: 1/bundle/share/licences"
    packages = {line.partition(":")[0] for line in (licences / "README").read_text().splitlines()
                if ": source " in line}
    assert {"libc6", "libcairo2", "fonts-liberation", "fonts-dejavu-core"} <= packages
    for name in *packages, "perfolio", "common-licenses/LGPL-2.1":
        assert (licences / name).stat().st_size > 100
