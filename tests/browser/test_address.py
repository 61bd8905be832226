"""The view is kept in the address: Back, Forward, reloading, sharing and resetting."""
from browser import HEIGHT, eventually
from selenium.webdriver.common.keys import Keys

LINE_FILTER = "#causal-impact .filter input"
CURVES = "#causal-impact .cells > .chart[data-facet-subject] > .title"


def what_is_seen(page):
    return (page.texts("section :is(td, .title, svg text)"),
            page.evaluate("[...document.querySelectorAll('input, select')]"
                          ".map((field) => [field.value, field.checked])"))


def is_on_screen(page, element):
    return 0 <= page.box(element)["top"] < HEIGHT / 2


def change_one_of_everything(page):
    page.one(LINE_FILTER).send_keys("ra")
    page.click("#causal-impact .sortable th button")
    page.click(".controls input[value=triad]")
    page.click(".switches input[value='percent of run']")
    page.click("[data-legend=release]")
    page.click("section details.group:not([open]) > summary")
    page.click("[data-frame][aria-label^=solve]")
    page.visible(".flame-tools input")[0].send_keys("dot")


def test_back_returns_from_a_findings_details_to_the_findings(either):
    link = either.bring_into_view(either.visible("[data-slot=summary] a[href^='#']")[0])
    target = either.one(link.get_dom_attribute("href"))
    place = either.box(link)["top"]
    link.click()
    assert is_on_screen(either, target) and either.box(link)["top"] < 0

    either.driver.back()
    assert eventually(lambda: abs(either.box(link)["top"] - place) < 2)
    either.driver.forward()
    assert eventually(lambda: is_on_screen(either, target))


def test_the_view_survives_a_reload_and_travels_with_the_address(either):
    untouched = what_is_seen(either)
    change_one_of_everything(either)
    chosen = what_is_seen(either)
    assert chosen != untouched

    either.driver.refresh()
    assert what_is_seen(either) == chosen
    either.open(either.driver.current_url)
    assert what_is_seen(either) == chosen

    either.click(".reset")
    assert what_is_seen(either) == untouched
    assert either.visible(".reset") == []


def test_controls_and_charts_agree_after_back_and_forward(either):
    every_curve = either.texts(CURVES)
    field, box = either.one(LINE_FILTER), either.one(".controls input[value=release]")
    field.send_keys("rabin")
    either.click(".controls input[value=release]")

    def state():
        return (field.get_property("value"), either.texts(CURVES) == every_curve, box.is_selected(),
                bool(either.visible("#latency-tails [data-series=release]")))

    assert state() == ("rabin", False, False, False)
    either.driver.back()
    assert eventually(lambda: state() == ("rabin", False, True, True))
    either.driver.back()
    assert eventually(lambda: state() == ("", True, True, True))
    either.driver.forward()
    assert eventually(lambda: state() == ("rabin", False, True, True))


def test_a_charts_link_leads_to_it_in_the_same_view(either):
    either.one(LINE_FILTER).send_keys("rabin")
    chart = either.figure("Where the samples fell")
    rows = either.texts(f"{chart} [data-row] text")
    link = either.one(f"{chart} .permalink")
    link.send_keys(Keys.ENTER)
    assert either.driver.current_url == link.get_property("href")
    assert eventually(lambda: either.one(".notice").text)

    either.open(either.driver.current_url)
    assert is_on_screen(either, either.one(chart))
    assert either.texts(f"{chart} [data-row] text") == rows


def test_every_chart_and_heading_has_a_link_of_its_own(page):
    holders = page.all("figure, section :is(h2, h3, h4):not(.title)")
    links = page.evaluate("arguments[0].map((each) => each.querySelector('.permalink').hash)",
                          holders)
    assert len(set(links)) == len(holders) > 30
    assert page.evaluate("arguments[0].every((link) => document.querySelector(link))", links)


def test_a_link_shows_a_chart_that_is_switched_off_or_folded_away(browser, nightly, page):
    hidden = [page.all(selector)[-1].get_attribute("id")
              for selector in ("[data-facet-axis] .chart", "details.group figure")]
    for anchor in hidden:
        assert browser.visible(f"#{anchor}") == []
        browser.open(f"{nightly}#{anchor}")
        assert 0 <= browser.box(browser.visible(f"#{anchor}")[0])["top"] < HEIGHT


def test_a_damaged_address_shows_the_report(browser, nightly, page):
    untouched = page.texts("section :is(td, .title)")
    browser.open(nightly + "#gone?%&=&causal-impact.order=none&causal-impact.points=x"
                 "&collector-overheads.set=gone&causal-impact-the-curves-in-figures.sort=99+up")
    assert browser.texts("section :is(td, .title)") == untouched
