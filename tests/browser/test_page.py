"""The HTML page in Chromium: what it asks for, how it fits, and its controls."""
import os
import subprocess

import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from browser import JENKINS_POLICY, PHONE, serve
from inputs import profile

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;&{x}<!--"
LONG = "geometry::Mesh<double, " + "geometry::Allocator<double>, " * 6 + "3>::refine(int)"
CURVE_TITLES = ".chart[data-facet-subject] > .title"

JOB = """\
[report]
title = Night {hostile}
outputs = html

[source server]
format = coz
path = server.coz

[source client]
format = coz
path = client.coz
"""


@pytest.fixture(name="report", scope="module")
def fixture_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    server = {"parse.c:10": (0.6, 10), "hash.c:20": (0.3, 6), "lock.c:30": (-0.2, 8),
              HOSTILE: (0.45, 9), LONG: (0.2, 9)}
    (folder / "server.coz").write_text(profile(server))
    (folder / "client.coz").write_text(profile({"draw.c:5": (0.5, 7), "send.c:7": (0.1, 10)}))
    (folder / "job.ini").write_text(JOB.format(hostile=HOSTILE))
    subprocess.run([os.environ["PERFOLIO"], "job.ini"], cwd=folder, check=True, timeout=120)
    return folder / "report"


@pytest.fixture(name="address")
def fixture_address(report):
    return (report / "report.html").as_uri()


@pytest.fixture(name="page")
def fixture_page(browser, address):
    browser.open(address)
    yield browser
    assert browser.errors() == []


def curves(page):
    """The visible curves of the lines with plain names, in order."""
    return [title for title in page.texts(CURVE_TITLES) if ".c:" in title]


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_page_makes_no_request(browser, report):
    with serve(report) as (address, asked):
        browser.open(address)
        assert browser.visible(".chart svg")
        assert [url for url in browser.requests() if not url.startswith("data:")] == [address]
    assert asked == ["/report.html"]


def test_page_keeps_hostile_names_as_text(page):
    assert page.driver.title == page.one("h1").text == "Night " + HOSTILE
    assert HOSTILE in page.texts("td")
    assert page.all("img") == []
    assert len(page.all("script")) == 1


def test_page_shortens_a_long_title_and_keeps_it_in_a_tooltip(page):
    title = page.one(CURVE_TITLES + "[title^=geometry]")
    assert title.get_attribute("title") == LONG
    assert "…" in title.text and title.text.endswith("refine(int)")


def test_page_links_all_lead_somewhere(page):
    targets = page.evaluate("[...document.links].map((link) => link.hash.slice(1))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map((element) => element.id)")
    assert len(ids) == len(set(ids))
    assert set(targets) - set(ids) == {""}


def test_page_shows_charts_under_jenkins_policy(browser, report):
    with serve(report, JENKINS_POLICY) as (address, _):
        browser.open(address)
    assert background(browser) == "rgba(0, 0, 0, 0)"
    assert browser.visible("button, input, select, .narrow") == []
    assert len(browser.visible(".chart svg")) == len(browser.visible(".chart")) > 0
    assert "parse.c:10" in curves(browser)
    line = browser.visible("[data-series] path[stroke]")[0]
    assert line.value_of_css_property("stroke") not in ("none", "rgb(0, 0, 0)")
    assert line.size["width"] > 0
    assert browser.one("td").value_of_css_property("border-left-width") == "1px"


def test_page_is_complete_without_script(browser, address):
    browser.open(address)
    with_script = browser.texts("td, .chart")
    browser.open(address, script=False)
    assert browser.texts("td, .chart") == with_script != []
    assert browser.visible("button, input, select, .controls") == []
    assert browser.all(".chart svg:not([aria-label])") == []


def test_page_fits_a_phone_with_readable_charts(browser, address):
    browser.open(address, width=PHONE)
    assert browser.evaluate("document.documentElement.scrollWidth") <= PHONE
    assert browser.visible(".narrow") and not browser.visible(".wide")
    scales = browser.evaluate("arguments[0].map((svg) => svg.getScreenCTM().a)",
                              browser.visible(".chart svg"))
    assert min(scales) > 0.9


def test_page_theme_follows_the_system_until_toggled(browser, address):
    browser.open(address)
    light = background(browser)
    light_ink = browser.one("svg .f-muted").value_of_css_property("fill")
    browser.one("button.theme").click()
    dark = background(browser)
    assert dark != light
    assert browser.one("svg .f-muted").value_of_css_property("fill") != light_ink

    browser.open(address, scheme="dark")
    assert background(browser) == dark
    browser.one("button.theme").click()
    assert background(browser) == light
    browser.driver.refresh()
    assert background(browser) == light

    browser.open(address, scheme="dark", media="print")
    assert background(browser) == light
    assert browser.visible("nav, .controls, .theme") == []


def test_page_sorts_a_table_from_the_keyboard(page):
    table = page.visible("table.sortable:has(tr[data-facet-points])")[0]
    column = page.evaluate("[...arguments[0].rows[0].cells]"
                           ".findIndex((cell) => cell.textContent == 'Points')", table)
    header = page.evaluate("arguments[0].rows[0].cells[arguments[1]]", table, column)
    button = page.evaluate("arguments[0].firstChild", header)

    def values():
        return page.evaluate("[...arguments[0].tBodies[0].rows]"
                             ".map((row) => Number(row.cells[arguments[1]].dataset.value))",
                             table, column)

    reported = values()
    for order, expected in [("descending", sorted(reported, reverse=True)),
                            ("ascending", sorted(reported)), (None, reported)]:
        button.send_keys(Keys.ENTER)
        assert header.get_attribute("aria-sort") == order
        assert values() == expected
    assert len(set(reported)) > 1


def test_page_filters_by_regular_expression(page):
    page.one(".filter input").send_keys("^(hash|draw)")
    assert set(curves(page)) == {"hash.c:20", "draw.c:5"}
    rows = page.texts("tr[data-facet-points]")
    assert rows and all("hash.c:20" in row or "draw.c:5" in row for row in rows)
    assert page.one(".status").text == ""


def test_page_takes_a_broken_expression_as_plain_text(page):
    page.one(".filter input").send_keys("refine(")
    assert page.one(".filter input").get_attribute("aria-invalid") == "true"
    assert "Not a valid regular expression" in page.one(".status").text
    assert len(page.texts(CURVE_TITLES)) == 1


def test_page_filters_by_progress_point(page):
    page.all(".filter input")[1].send_keys("^rep")
    rows = page.texts("tr[data-facet-point]")
    assert rows and all("reply" in row for row in rows)
    assert "parse.c:10" in curves(page)


def test_page_says_when_nothing_matches(page):
    before = curves(page)
    page.one(".filter input").send_keys("zz")
    assert page.one(".status").text == "Nothing matches."
    assert page.visible("section :is(.grid, figure):has([data-facet-points])") == []
    page.one(".filter input").send_keys(Keys.BACKSPACE * 2)
    assert curves(page) == before


def test_page_hides_curves_with_too_few_points(page):
    page.one(".minimum input").send_keys("10")
    assert set(curves(page)) == {"parse.c:10", "send.c:7"}
    assert "hash.c:20" not in page.texts(page.figure("Which lines") + " text")


def test_page_toggles_a_source(page):
    page.one(".controls input[value=server]").click()
    assert set(curves(page)) == {"draw.c:5", "send.c:7"}
    page.one(".controls input[value=server]").click()
    assert "parse.c:10" in curves(page)


def test_page_sorts_charts_from_the_menu(page):
    reported = curves(page)
    menu = Select(page.one(".sort select"))
    orders = []
    for index in reversed(range(len(menu.options))):
        menu.select_by_index(index)
        orders.append(curves(page))
    assert orders[-1] == reported
    assert ["hash.c:20", "lock.c:30", "parse.c:10", "draw.c:5", "send.c:7"] in orders


def test_page_legend_toggles_a_series(page):
    marks = ".cells [data-series=reply]"
    shown = len(page.visible(marks))
    entry = page.visible(".cells [data-legend=reply]")[0]
    entry.click()
    assert entry.get_attribute("aria-pressed") == "false"
    assert len(page.visible(marks)) < shown
    entry.send_keys(Keys.SPACE)
    assert len(page.visible(marks)) == shown


def test_page_link_undoes_the_filter_that_hides_its_target(page):
    source = page.one(".controls input[value=client]")
    source.click()
    assert "draw.c:5" not in curves(page)
    page.one("nav a[href*=client]").click()
    assert source.is_selected()
    assert "draw.c:5" in curves(page)
    heading, panel = page.one("#client"), page.one("details.controls")
    gap = page.evaluate("arguments[0].getBoundingClientRect().top"
                        " - arguments[1].getBoundingClientRect().bottom", heading, panel)
    assert 0 <= gap < 50
