"""The wiki pages, their pictures, JUnit XML and the CTest lines."""
import re
import shutil
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from profiles import JOB, run

WIKIS = "[report]\noutputs = markdown mediawiki confluence\n"
PICTURES = "[report]\noutputs = png\n"
AWKWARD = ["<b>x</b>&amp;", "a|b\\|c", "{{T}}[[L]]", "`a``b`", "**x**__y__~~z~~", "=1+1", "$a$",
           "[l](http://a.example)", "www.a.example", "me@a.example", "]]>", "# h", "1. x", "---",
           "- x", "    x", "/close", "a\\"]


def pictures(work):
    return sorted(path.name for path in work.report.glob("charts/*.png"))


def markdown_tree(work):
    extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
    html = subprocess.run(["cmark-gfm", "--unsafe", *extensions, work.report / "report.md"],
                          capture_output=True, text=True, check=True).stdout
    return ElementTree.fromstring(f"<page>{html}</page>")


def confluence_tree(work):
    body = (work.report / "report.confluence.xml").read_text(encoding="utf-8")
    return ElementTree.fromstring(f'<page xmlns:ac="ac" xmlns:ri="ri">{body}</page>')


def texts(tree, tag):
    return ["".join(element.itertext()) for element in tree.iter(tag)]


def test_each_page_brings_exactly_its_pictures(work):
    work.write("app.coz", run())
    work.run(WIKIS + JOB)
    wikitext = (work.report / "report.wiki").read_text(encoding="utf-8")
    assert len(pictures(work)) >= 3
    assert sorted(image.get("src") for image in markdown_tree(work).iter("img")) == [
        f"charts/{name}" for name in pictures(work)]
    assert sorted(re.findall(r"^\[\[File:(.*?)\|", wikitext, re.M)) == pictures(work)
    assert sorted(attachment.get("{ri}filename") for attachment in
                  confluence_tree(work).iter("{ri}attachment")) == pictures(work)


def test_pictures_are_opaque_and_twice_as_dense(work):
    work.write("app.coz", run())
    work.run(PICTURES + JOB)
    headers = [struct.unpack(">IIBB", path.read_bytes()[16:26])
               for path in work.report.glob("charts/*.png")]
    assert max(width for width, *_ in headers) >= 2 * 680
    assert {colour_type for *_, colour_type in headers} == {2}


def test_markdown_opens_with_a_summary_for_a_ticket(work):
    work.write("app.coz", run({f"/src/a.c:{line}": line / 300 for line in range(300)}))
    unread = "".join(f"[source {'s' * 200}{n}]\npath = none{n}\n" for n in range(400))
    work.run(WIKIS + JOB + unread + "[limit fast]\nmetric = period\nmax = 1\n", status=2)
    summary, rest = (work.report / "report.md").read_text(encoding="utf-8").split("\n---\n", 1)
    assert "above the limit `fast`" in summary
    assert "![" not in summary and "![" in rest
    assert len(summary) < 30_000


@pytest.mark.parametrize("tree_of", [markdown_tree, confluence_tree])
@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(work, tree_of, name):
    work.write("app.coz", run().replace("name=item", f"name=p{name}"))
    job = WIKIS + "title = ${NAME}\ndescription = ${NAME}\n" + JOB
    work.run(job + "[limit fast]\nmetric = period\nmax = 1\n", env={"NAME": name}, status=1)
    tree = tree_of(work)
    assert texts(tree, "h1")[0].strip() == name.strip()
    assert texts(tree, "p")[1].strip() == name.strip()
    assert f"p{name}" in texts(tree, "td")
    assert any(f"of p{name} is" in paragraph for paragraph in texts(tree, "p"))
    assert not [element.tag for element in tree.iter() if element.tag in ("a", "b", "del", "pre")]


def test_newlines_and_broken_bytes_are_spelt_out(work):
    work.write("app.coz", run().encode().replace(b"name=item", b"name=i\xff\x01"))
    job = "[report]\noutputs = markdown mediawiki confluence junit ctest\n" + JOB
    result = work.run(job + "[limit slow]\nmetric = period\nmax = 1e9\n", "--label", "a\n== b ==")
    for tree in markdown_tree(work), confluence_tree(work):
        assert "i\ufffd\\x01" in texts(tree, "td")
        assert texts(tree, "p")[0].endswith("a\\n== b ==")
    assert "\n== b" not in (work.report / "report.wiki").read_text(encoding="utf-8")
    assert "i\ufffd\\x01 period (limit slow)" in cases(work)
    assert 'name="app: i\ufffd\\x01 period (ns)"' in result.stdout


def test_picture_names_hold_from_night_to_night_and_from_place_to_place(work):
    names = []
    for folder, date in ("here", "2027-01-01"), ("there", "2027-01-02"):
        work.write(f"{folder}/{date}.coz", run())
        work.write(f"{folder}/job.ini", PICTURES + "title = ${date}\n"
                   "[source app]\npath = ${date}.coz\n")
        assert work.perfolio("--date", date, f"{folder}/job.ini").returncode == 0
        names.append({path.name for path in work.folder.glob(f"{folder}/report/charts/*.png")})
    assert names[0] and names[0] == names[1]


@pytest.mark.parametrize("example", ["causal.ini", "overhead.ini"])
def test_no_picture_of_an_example_is_named_by_its_position(work, example):
    shutil.copytree(work.examples, work.folder, dirs_exist_ok=True)
    work.run((work.folder / example).read_text().replace("[report]\n", PICTURES))
    assert len(pictures(work)) > 10
    assert all(re.search(r"-[0-9a-f]{6}\.png$", name) for name in pictures(work))


def test_two_jobs_of_one_file_name_keep_their_pictures_apart(work):
    counts = []
    for folder in "camera", "solver":
        work.write(f"{folder}/app.coz", run())
        work.write(f"{folder}/job.ini", PICTURES + f"title = {folder}\n" + JOB)
        assert work.perfolio("-o", "report", f"{folder}/job.ini").returncode == 0
        counts.append(len(pictures(work)))
    assert counts[1] == 2 * counts[0] > 0


def test_only_the_jobs_own_earlier_pictures_are_removed(work):
    work.write("app.coz", run())
    work.run(PICTURES + "name = old\n" + JOB)
    edited, copied = pictures(work)[:2]
    work.write(f"report/charts/{edited}", "annotated by a user")
    work.write("report/charts/old-copy.png", (work.report / "charts" / copied).read_bytes())

    work.run(PICTURES + "name = new\n" + JOB)
    assert {name for name in pictures(work) if not name.startswith("new-")} == {
        edited, "old-copy.png"}
    work.run(JOB)
    assert {path.name for path in work.report.glob("charts/*")} == {edited, "old-copy.png"}


def test_a_failed_run_removes_no_picture(work):
    work.write("app.coz", run())
    work.run(PICTURES + "name = old\n" + JOB)
    before = pictures(work)
    (work.report / "report.md").mkdir()
    work.run(WIKIS + "name = new\n" + JOB, status=2)
    assert pictures(work) == before


def test_a_name_must_suit_a_file(work):
    assert "job.ini:3: name:" in work.run(PICTURES + "name = ../up\n" + JOB, status=2).stderr


def cases(work):
    """{name: (class, tag of the child or None)} of junit.xml, whose counts it checks."""
    suite = ElementTree.parse(work.report / "junit.xml").find("testsuite")
    for counter, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error"),
                         ("skipped", "skipped")]:
        assert int(suite.get(counter)) == len(list(suite.iter(tag)))
    return {case.get("name"): (case.get("classname"), case[0].tag if len(case) else None)
            for case in suite}


def test_junit_has_a_case_when_nothing_is_judged(work):
    work.write("app.coz", run())
    work.run("[report]\noutputs = junit\n" + JOB.replace("source app", "source v1.2"))
    assert cases(work) == {"read": ("perfolio.v1_2", None)}


def test_junit_tells_failures_errors_and_skips_apart(work):
    work.write("app.coz", run(period=10_800))
    work.write("release.coz", run())
    work.run("[report]\noutputs = junit\n" + JOB + "baseline = release\n"
             "[source release]\npath = release.coz\n[source lost]\npath = lost.coz\n"
             "[limit tight]\nsource = app\nmetric = period\nmax = 1\n"
             "[limit loose]\nsource = app\nmetric = period\nmax = 1e9\n"
             "[limit typo]\nsource = app\nmetric = perod\nmax = 1\n", status=2)
    assert cases(work) == {
        "read": ("perfolio.lost", "error"),
        "judge": ("perfolio.job", "error"),
        "item period (limit tight)": ("perfolio.app", "failure"),
        "item period (limit loose)": ("perfolio.app", "system-out"),
        "item period (against release)": ("perfolio.app", "skipped")}
    failure = ElementTree.parse(work.report / "junit.xml").find(".//failure")
    assert failure.get("message") == "limit broken: 10.8\u00a0µs, max 1.00\u00a0ns"
    assert "above the limit tight" in failure.text


def test_long_ctest_names_fit_cdash_and_keep_their_metric(work):
    work.write("app.coz", run({f"/src/{'é' * 50}{line}{'b' * 50}.c:1": 0.5 for line in range(9)}))
    printed = work.run("[report]\noutputs = ctest\n" + JOB +
                       "[limit steep]\nmetric = slope\nmax = 9\n").stdout
    names = [item.get("name") for item in ElementTree.fromstring(f"<lines>{printed}</lines>")
             .findall("CTestMeasurement")]
    assert max(map(len, names)) <= 70
    assert len({name for name in names if name.startswith("app: ") and " slope" in name}) == 9


def test_ctest_lines_are_bounded_and_name_files_that_exist(work):
    work.write("app.coz", run({f"/src/a.c:{line}": 0.5 for line in range(600)}))
    printed = work.run("[report]\noutputs = ctest\n" + JOB +
                       "[limit steep]\nmetric = slope\nmax = 9\n").stdout
    tree = ElementTree.fromstring(f"<lines>{printed}</lines>")
    assert len(tree.findall("CTestMeasurement[@type='numeric/double']")) == 500
    assert tree.find("CTestMeasurement[@name='left out']").text.startswith("101 more")
    assert sorted(texts(tree, "CTestMeasurementFile")) == sorted(
        map(str, [*work.report.glob("charts/*.png"), work.report / "report.pdf"]))
