"""Zooming into a flame graph, and searching it."""
import pytest
from inputs import HOSTILE_FRAME
from selenium.webdriver.common.keys import Keys


@pytest.fixture(name="flame")
def fixture_flame(page):
    """The selector of the graph of tonight's time."""
    return "#" + page.visible("section figure:has([data-flame])")[-1].get_attribute("id")


def shares(page, flame):
    """Each visible frame's share of the graph's width, by name."""
    whole = page.visible(f"{flame} [data-flame]")[0].rect["width"]
    return {frame.get_attribute("aria-label").split(" — ")[0]: frame.rect["width"] / whole
            for frame in page.visible(f"{flame} [data-frame]")}


def focused(page):
    return page.driver.switch_to.active_element.get_attribute("aria-label").split(" — ")[0]


def test_a_click_zooms_in_and_the_button_out(page, flame):
    before = shares(page, flame)
    assert before["matvec"] == pytest.approx(5 / 12.5, abs=0.01)

    page.click(f"{flame} [aria-label^=solve]")
    assert "old" not in shares(page, flame)
    assert shares(page, flame)["matvec"] == pytest.approx(5 / 8.1, abs=0.01)
    page.click(f"{flame} [aria-label^='<img']")
    labels = [label.split(" · ") for label in page.texts(f"{flame} [data-frame] text")]
    assert [name for name, _ in labels] == ["main", "solve", "dot", HOSTILE_FRAME]
    assert labels[1][1] == "64.8%"

    page.click(f"{flame} .flame-tools button")
    assert shares(page, flame) == pytest.approx(before, abs=0.002)


def test_the_keyboard_chooses_a_frame_zooms_and_leaves(page, flame):
    page.one(f"{flame} input").send_keys(Keys.TAB)
    assert focused(page) == "main"
    page.press(Keys.DOWN)
    if focused(page) == "old":
        page.press(Keys.RIGHT)
    assert focused(page) == page.readout()[0] == "solve"

    page.press(Keys.ENTER)
    assert shares(page, flame)["solve"] > 0.99 and focused(page) == "solve"
    page.press(Keys.ESCAPE)
    assert "old" in shares(page, flame)
    page.press(Keys.TAB)
    assert not page.evaluate("document.querySelector(arguments[0]).matches(':focus-within')", flame)


@pytest.mark.parametrize("text, matches, status", [
    ("^DOT$", 2, "36.0% of the total"),
    ("solve|matvec", 2, "64.8% of the total"),
    ("operator(", 1, "0.8% of the total"),
    ("absent", 0, "No match"),
])
def test_search_marks_frames_and_counts_nested_ones_once(page, flame, text, matches, status):
    page.one(f"{flame} input").send_keys(text)
    assert len(page.visible(f"{flame} .matched")) == matches
    assert page.texts(f"{flame} output") == [status]


def test_search_mentions_a_match_outside_the_view(page, flame):
    page.click(f"{flame} [aria-label^=solve]")
    page.one(f"{flame} input").send_keys("^dot")
    assert page.texts(f"{flame} output") == ["36.0% of the total; 1 match is outside this view"]
