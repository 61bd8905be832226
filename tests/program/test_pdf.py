"""report.pdf, read back with qpdf and poppler."""
import json
import re
import subprocess

import pytest

MARGIN = 40
EPOCH = {"SOURCE_DATE_EPOCH": "1800000000"}

# It leaves no room on page one for the first section.
FULL_PAGE_ONE = "description = " + "Words that fill the page. " * 160


def profile(lines=14):
    """A Coz profile in which each line is worth a little less than the one before."""
    records = ["startup\ttime=0"]
    for line in range(lines):
        for speedup in range(0, 100, 10):
            for repeat in range(4):
                duration = round(1e9 * (1 - speedup / 100 * 0.5 / (line + 1))) + repeat * 10**6
                records.append(f"experiment\tselected=src/stage_{line}.c:{line + 10}"
                               f"\tspeedup={speedup / 100:.2f}\tduration={duration}"
                               "\tselected-samples=50")
                records.append("throughput-point\tname=main.c:7\tdelta=100")
    return "\n".join(records) + "\nruntime\ttime=600000000000\n"


def make(work, settings="", **options):
    work.write("night.coz", profile())
    work.run(f"[report]\ntitle = Nightly (größe) \\ run\n{settings}\n"
             "[source night]\nformat = coz\npath = night.coz\n", **options)
    return work.report / "report.pdf"


def tool(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def pages_of(pdf):
    return tool("pdftotext", "-layout", pdf, "-").split("\f")[:-1]


def dictionaries(value):
    """Every dictionary within qpdf's JSON."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from dictionaries(child)


def test_file_is_valid_small_and_vector(work):
    pdf = make(work)
    assert "No syntax or stream encoding errors" in tool("qpdf", "--check", pdf)
    assert pdf.stat().st_size < 300_000
    assert tool("pdfimages", "-list", pdf).splitlines()[2:] == []


def test_metadata_and_bytes_depend_on_the_inputs_alone(work):
    first = make(work, env={**EPOCH, "TZ": "UTC"}).read_bytes()
    pdf = make(work, env={**EPOCH, "TZ": "Asia/Tokyo"})
    assert pdf.read_bytes() == first
    info = tool("pdfinfo", "-isodates", pdf)
    assert re.search(r"Title: +Nightly \(größe\) \\ run\n", info)
    assert re.search(r"Creator: +perfolio\n", info)
    assert re.search(r"CreationDate: +2027-01-15T08:00:00Z", info)


def test_every_page_has_the_title_and_its_number(work):
    pages = pages_of(make(work))
    assert len(pages) > 1
    for number, page in enumerate(pages, 1):
        footer = " ".join(page.strip().splitlines()[-1].split())
        assert footer == f"Nightly (größe) \\ run page {number} of {len(pages)}"


def test_bookmarks_open_the_page_of_their_heading(work):
    pdf = make(work)
    pages = pages_of(pdf)
    outlines = json.loads(tool("qpdf", "--json", "--json-key=outlines", pdf))
    summary, *headings = [entry for entry in dictionaries(outlines) if "title" in entry]
    assert (summary["title"], summary["destpageposfrom1"]) == ("Summary", 1)
    assert len(headings) >= 2
    for heading in headings:
        assert heading["title"] in pages[heading["destpageposfrom1"] - 1]


def test_links_lead_to_the_pages_that_they_name(work):
    pdf = make(work, FULL_PAGE_ONE)
    page_of = {name: int(page) for page, name in
               re.findall(r'^ *(\d+) .*"(.+)"$', tool("pdfinfo", "-dests", pdf), re.MULTILINE)}
    links = [entry["/Dest"].removeprefix("u:")
             for entry in dictionaries(json.loads(tool("qpdf", "--json", pdf)))
             if entry.get("/Subtype") == "/Link"]
    named = {int(page) for page in re.findall(r"\bp\. (\d+)", pages_of(pdf)[0])}
    assert named
    assert named <= {page_of[link] for link in links}


@pytest.mark.parametrize("setting, width, height",
                         [("", 595.276, 841.89), ("paper = letter", 612, 792)])
def test_text_stays_within_the_margins_of_the_paper(work, setting, width, height):
    boxes = tool("pdftotext", "-bbox", make(work, setting), "-")
    sizes = re.findall(r'<page width="(.*?)" height="(.*?)"', boxes)
    assert {(float(x), float(y)) for x, y in sizes} == {(width, height)}
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', boxes)
    assert len(words) > 200
    for left, top, right, bottom in (map(float, word) for word in words):
        assert MARGIN < left < right < width - MARGIN
        assert MARGIN / 2 < top < bottom < height - MARGIN / 2


def test_the_link_of_a_card_lies_on_its_words(work):
    page = tool("pdftohtml", "-xml", "-stdout", "-i", "-l", "1", make(work, FULL_PAGE_ONE))
    link = re.search(r'<a href="[^"]*#(\d+)">Details, p\. (\d+)</a>', page)
    assert link and link[1] == link[2]
