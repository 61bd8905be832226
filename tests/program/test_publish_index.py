"""The index of dated reports."""
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import unquote

import pytest
from profiles import JOB, run

DATED = "[report]\noutput = site/${date}\nindex = site/index.html\n"


@pytest.fixture(autouse=True)
def profile(work):
    work.write("app.coz", run())


def index(work):
    return (work.folder / "site/index.html").read_text(encoding="utf-8")


def links(work):
    return [unescape(link) for link in re.findall(r'<a href="(.*?)"', index(work))]


def test_reports_are_listed_once_each_newest_first(work):
    for date in "2027-01-02", "2027-01-03", "2027-01-01":
        work.run(DATED + JOB, "--date", date)
    work.run(DATED + JOB + "[limit fast]\nmetric = period\nmax = 1\n", "--date", "2027-01-02",
             status=1)
    assert links(work) == [f"2027-01-0{day}/report.{kind}" for day in (3, 2, 1)
                           for kind in ("html", "pdf")]
    assert re.findall(r'class="tag.*?>(.*?)<', index(work)) == [
        "Not judged", "Limit broken", "Not judged"]


def test_a_deleted_report_leaves_the_index(work):
    work.run(DATED + "outputs = pdf\n" + JOB, "--date", "2027-01-01")
    shutil.rmtree(work.folder / "site/2027-01-01")
    work.run(DATED + "outputs = pdf\n" + JOB, "--date", "2027-01-02")
    assert links(work) == ["2027-01-02/report.pdf"]


def test_odd_folders_and_titles_survive_being_read_back(work):
    folder = 'javascript:a "#?%20&é'
    work.run(DATED + "title = <i>é &amp;\n" + JOB, "-o", f"site/{folder}", "--date", "2027-01-01")
    work.run(DATED + JOB, "--date", "2027-01-02")
    assert re.fullmatch(r"[\w%]+/report\.pdf", links(work)[-1], re.ASCII)
    assert unquote(links(work)[-1]) == f"{folder}/report.pdf"
    assert "&lt;i&gt;é &amp;amp;" in index(work)


def test_jobs_at_once_lose_no_entry(work):
    work.write("job.ini", DATED + "outputs = html\n" + JOB)
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda day: work.perfolio("--date", f"2027-01-{day}", "job.ini"),
                           range(10, 26))
    assert {result.returncode for result in results} == {0}
    assert len(links(work)) == 16


def test_the_index_may_lie_in_the_output_folder(work):
    work.run(DATED + "outputs = html\n" + JOB, "-o", "site")
    assert links(work) == ["./report.html"]


def test_another_file_is_never_replaced(work):
    work.write("site/index.html", "<h1>Our team</h1>")
    assert "job.ini:3: index: site/index.html is not an index" in work.run(DATED + JOB,
                                                                           status=2).stderr
    assert work.perfolio("check", "job.ini").returncode == 2
    assert index(work) == "<h1>Our team</h1>"
    assert list(work.folder.glob("site/*/report.pdf"))


def test_the_index_cannot_be_another_output(work):
    result = work.run("[report]\nindex = report/./report.html\n" + JOB, status=2)
    assert "report/./report.html is not an index" in result.stderr
    assert "app.coz" in work.page()


def test_the_index_waits_for_the_other_outputs(work):
    work.run(DATED + JOB, "--date", "2027-01-01")
    before = index(work)
    (work.folder / "site/2027-01-02/report.pdf").mkdir(parents=True)
    work.run(DATED + JOB, "--date", "2027-01-02", status=2)
    assert index(work) == before


LIMIT = "[limit fast]\nmetric = period\nmax = 1\n"


def status(work):
    """For each job: its title, its strip of verdicts and the addresses of its open findings."""
    top = index(work).split("All reports")[0]
    return [(re.search("<h2>(.*?)<", job)[1], "".join(re.findall(r'class="night.*?>(.)</a>', job)),
             re.findall(r'class="headline" href="(.*?)"', job))
            for job in top.split('<div class="job"')[1:]]


def test_each_job_shows_its_recent_verdicts_and_what_is_open(work):
    nightly = DATED + "title = Night of ${date}\nhistory = h.sqlite\noutputs = html\n" + JOB

    def night(day, period, exit_status):
        work.write("app.coz", run(period=period + day))
        work.run(nightly + LIMIT.replace("max = 1", "max = 15000"), "--date", f"2027-01-0{day}",
                 status=exit_status)

    night(1, 10_000, 0)
    night(2, 20_000, 1)
    night(3, 20_000, 1)
    work.run(DATED + "title = Other\n" + JOB, "--date", "2027-01-04")

    other, (title, strip, [address]) = status(work)
    assert other == ("Other", "–", [])
    assert (title, strip) == ("Night of 2027-01-03", "✓✕✕")
    assert ">since 2027-01-02<" in index(work).split("All reports")[0]
    page, anchor = address.split("#")
    assert page == "2027-01-03/report.html"
    assert f'id="{anchor}"' in (work.folder / "site" / page).read_text(encoding="utf-8")

    (work.folder / "app.coz").unlink()
    work.run(nightly, "--date", "2027-01-05", status=2)
    assert status(work)[0][2] == [address]

    night(6, 10_000, 0)
    assert status(work)[0] == ("Night of 2027-01-06", "✓✕✕✕✓", [])


def test_the_strip_keeps_the_last_thirty_verdicts(work):
    for day in range(1, 32):
        work.run(DATED + "outputs = html\n" + JOB + LIMIT * (day == 1), "--date",
                 f"2027-01-{day:02}", status=int(day == 1))
    assert status(work)[0][1] == "–" * 30
    assert len(links(work)) == 31


@pytest.mark.parametrize("keys, files", [
    ("outputs = html\n", []),
    ("output = site/a b\nindex = all #1/index.html\n",
     ["report.pdf", "measurements.csv", "../../all%20%231/index.html"]),
])
def test_a_page_links_to_the_files_that_exist(work, keys, files):
    work.run("[report]\n" + keys + JOB)
    page, = work.folder.rglob("report.html")
    assert re.findall(r'<a href="([^#].*?)"', page.read_text(encoding="utf-8")) == files
    assert all((page.parent / unquote(file)).is_file() for file in files)
