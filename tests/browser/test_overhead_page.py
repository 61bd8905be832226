"""The controls of the overhead section, in Chromium."""
from selenium.webdriver.support.select import Select

LEADING_TITLES = ".group[data-facet-axis] > .chart > .title"


def series(browser):
    """The names of the lines that can be seen."""
    return {mark.get_attribute("data-series") for mark in browser.visible("[data-series]")}


def test_the_reader_switches_set_axis_and_benchmark(work, browser):
    work.perfolio("-o", work.report, work.examples / "overhead.ini")
    browser.open((work.report / "report.html").as_uri())
    assert browser.texts(LEADING_TITLES) == ["Solo runs: instructions"]

    Select(browser.one(".control.menu select")).select_by_visible_text("stencil:triad")
    browser.one("input[value='percent of run']").click()
    assert [title.split()[0] for title in browser.texts(LEADING_TITLES)] == ["stencil:triad:"]
    assert "Share of the run (%)" in browser.texts("[data-facet-axis] text")
    assert "Time (s)" not in browser.texts("[data-facet-axis] text")
    assert series(browser) == {"stencil", "stencil alone", "triad", "triad alone"}

    browser.one("input[value=stencil]").click()
    assert series(browser) == {"triad", "triad alone"}
    assert browser.errors() == []


def test_many_benchmarks_are_picked_from_a_menu(work, browser):
    work.write("t.csv", "benchmark_name,duration,rss\n" + "".join(
        f'{name},2,"[[1, 5], [2, 7]]"\n' for name in ["All", "a", "a b", *"cdefg"]))
    work.run("[source s]\nformat = mantis\npath = t.csv\n")
    browser.open((work.report / "report.html").as_uri())
    menu = Select(browser.one(".control.menu select"))
    assert len(series(browser)) == 8

    menu.select_by_visible_text("a")
    assert series(browser) == {"a"}
    assert browser.texts("tr[data-facet-benchmark] > td:first-child") == ["a"]
    menu.select_by_index(0)
    assert len(series(browser)) == 8


def test_each_source_has_its_own_sets(work, browser):
    campaign = work.examples / "overhead/campaign.csv.gz"
    work.run("[report]\noutputs = html\n" + "".join(
        f"[source {name}]\nformat = mantis\npath = {campaign}\n" for name in ("old", "new")))
    browser.open((work.report / "report.html").as_uri())
    browser.click("[data-facet-source=new] .switches [value='stencil:triad']")
    assert [title.split()[0] for title in browser.texts(LEADING_TITLES)] == ["Solo",
                                                                             "stencil:triad:"]
