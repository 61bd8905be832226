"""One readout gives the values in any chart to the pointer, a finger and the keyboard."""
import re

import pytest
from browser import PHONE, eventually
from selenium.webdriver.common.keys import Keys


def picture(page, title):
    return page.visible(f"{page.figure(title)} svg")[0]


def number(text):
    return float(re.search(r"([\d.]+)\D*$", text)[1])


def test_a_distribution_reads_out_every_series_where_the_pointer_is(either):
    chart = picture(either, "Distribution of latency")
    readings = []
    for across in 0.3, 0.6, 0.99:
        either.point_at(chart, across)
        heading, *lines = either.readout()
        assert re.fullmatch(r".*: [\d.]+\sms", heading)
        assert sorted(line.split()[0] for line in lines) == ["release", "video"]
        readings.append([number(text) for text in (heading, *lines)])
    assert readings == sorted(readings) and readings[0] != readings[1]
    assert readings[-1][1:] == [100, 100]

    either.point_at(either.one("h1"))
    assert either.readout() == []


def test_the_keyboard_walks_along_a_percentile_curve(either):
    chart = picture(either, "The tail, percentile")
    either.evaluate("arguments[0].closest('figure').querySelector('.permalink').focus()", chart)
    either.press(Keys.TAB)
    assert number(eventually(either.readout)[0]) < 10
    either.press(Keys.RIGHT, Keys.RIGHT)
    second, *lines = either.readout()
    assert len(lines) == 2 and all(re.search(r"\d\sms$", line) for line in lines)
    either.press(Keys.END)
    assert 0 < number(second) < 99 < number(either.readout()[0])
    either.press(Keys.ESCAPE)
    assert either.readout() == []


def test_a_tap_reads_a_time_series_on_a_phone(browser, nightly):
    browser.open(nightly, width=PHONE)
    names = browser.texts(browser.figure("Solo runs") + " [data-legend] text")
    browser.point_at(picture(browser, "Solo runs"), 0.3, 0.4, "touch")
    heading, *lines = eventually(browser.readout)
    assert heading.startswith("Time: ") and [line.split()[0] for line in lines] == names
    box = browser.box(browser.one(".readout"))
    assert 0 <= box["left"] and box["right"] <= PHONE


def test_a_hidden_series_is_not_read_out(page):
    chart = page.figure("Distribution of latency")
    page.click(f"{chart} [data-legend=release]")
    page.point_at(page.visible(f"{chart} svg")[0])
    assert [line.split()[0] for line in page.readout()[1:]] == ["video"]


def test_a_night_under_the_level_line_gives_its_own_value(either):
    chart = either.visible("#verdicts [data-readout] svg")[0]
    either.point_at(chart, 0.5, 0.6)
    date, night, level = either.readout()
    day = int(date[-2:])
    assert night == f"night{day}: 11.{day % 3}\u00a0ms"
    assert level.startswith("level 11.")


@pytest.mark.parametrize("title, first, then", [
    ("Where the samples fell", r"r\w+\.c:9\n.*%", Keys.DOWN),
    ("Hot against causal", r"\n\w+\.c:\d+: .* slope", Keys.DOWN),
    ("Coverage", r"\w+\.c:\d+\n.*\d", Keys.UP),
    ("Operators and edges", r"\d\s[mµ]s", Keys.DOWN),
])
def test_bars_dots_cells_and_boxes_have_the_same_readout(page, title, first, then):
    chart = picture(page, title)
    chart.send_keys(Keys.HOME)
    reading = page.readout()
    assert re.search(first, "\n".join(reading))
    seen = set()
    for key in then, Keys.RIGHT, Keys.LEFT, Keys.DOWN:
        page.press(key)
        seen.add(tuple(page.readout()))
    assert seen - {tuple(reading)} and () not in seen

    page.press(Keys.HOME)
    mark = page.box(page.one(".cursor"))
    box = page.box(chart)
    page.press(Keys.ESCAPE)
    page.point_at(chart, (mark["x"] + mark["width"] / 2 - box["x"]) / box["width"],
                  (mark["y"] + mark["height"] / 2 - box["y"]) / box["height"])
    assert page.readout()
