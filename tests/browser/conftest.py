"""The browsers and the nightly report that all of these tests share."""
import os
import shutil
import subprocess

import pytest
from browser import Chromium, Firefox
from inputs import write_nightly_job


def start(kind):
    missing = [name for name in kind.PROGRAMS if not shutil.which(name)]
    if missing:
        pytest.skip(f"not on PATH: {', '.join(missing)}")
    browser = kind()
    yield browser
    browser.driver.quit()


@pytest.fixture(name="browser", scope="session")
def fixture_browser():
    yield from start(Chromium)


@pytest.fixture(name="firefox", scope="session")
def fixture_firefox():
    yield from start(Firefox)


@pytest.fixture(name="nightly", scope="session")
def fixture_nightly(tmp_path_factory):
    """The address of a report on every kind of data, with findings and a history."""
    folder = tmp_path_factory.mktemp("nightly")
    write_nightly_job(folder)
    for arguments, status in [("history import history.sqlite earlier.csv", 0),
                              ("--date 2027-01-01 job.ini", 1)]:
        result = subprocess.run([os.environ["PERFOLIO"], *arguments.split()], cwd=folder,
                                timeout=120, capture_output=True, text=True, check=False)
        assert result.returncode == status, result.stderr
    return (folder / "report" / "report.html").as_uri()


@pytest.fixture(name="page")
def fixture_page(browser, nightly):
    browser.open(nightly)
    yield browser
    assert browser.errors() == []


@pytest.fixture(name="either", params=["page", "firefox"], ids=["chromium", "firefox"])
def fixture_either(request, nightly):
    """The nightly report in each browser."""
    browser = request.getfixturevalue(request.param)
    if request.param == "firefox":
        browser.open(nightly)
    return browser
