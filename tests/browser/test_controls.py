"""Filters, sorting and legends act on all that they should, and on nothing else."""
import re

import pytest
from inputs import CURVES
from selenium.webdriver.support.select import Select

LINE_FILTER = "#causal-impact .filter input"
PATH_FILTER = "#latency-tails .filter input"


def lines_named(page, scope="#causal-impact"):
    """The source lines in the charts and tables that can be seen."""
    texts = page.texts(f"{scope} :is(td:first-child, .title, svg text)")
    return {text for text in texts if re.fullmatch(r"\w+\.c:\d+", text)}


def status(page, section):
    return "".join(page.texts(f"{section} .status"))


def test_a_filter_leaves_only_its_lines_in_every_chart_and_table(page):
    scatter = page.figure("Hot against causal")
    page.one(LINE_FILTER).send_keys("rabin")
    assert lines_named(page) == {"rabin.c:1", "rabin.c:2", "rabin.c:9"}
    for title in "Which lines", "Where the samples fell", "Hot lines without", "The curves in":
        assert lines_named(page, page.figure(title))
    assert len(page.visible(f"{scatter} [data-series] :is(circle, path[fill], [fill] > path)")) == 2


def test_the_rows_that_stay_close_up_above_their_axis(page):
    chart = page.figure("Where the samples fell")
    height = page.visible(f"{chart} svg")[0].rect["height"]
    page.one(LINE_FILTER).send_keys(r"^(read|pack\.c:[12]$)")
    strips = [page.box(strip) for strip in page.visible(f"{chart} [data-strip]")]
    picture = page.box(page.visible(f"{chart} svg")[0])
    assert len(strips) >= 3 and picture["height"] < height / 2
    assert all(-3 < below["top"] - above["bottom"] < 15 for above, below in zip(strips, strips[1:]))
    assert strips[-1]["bottom"] <= picture["bottom"] + 2


def test_a_match_inside_a_fold_is_shown(page):
    assert "rare.c:3" not in page.texts("td")
    page.one(LINE_FILTER).send_keys("rare")
    assert "rare.c:3" in page.texts("td")
    assert status(page, "#causal-impact") == ""


def test_sorting_a_table_takes_in_the_rows_that_were_folded_away(page):
    table = page.figure("The curves in figures")
    shown = page.texts(f"{table} td:first-child")
    slope = page.all(f"{table} th")[page.texts(f"{table} th").index("Slope")]
    page.bring_into_view(slope).click()
    assert page.texts(f"{table} td:first-child") == sorted(CURVES, key=CURVES.get, reverse=True)

    slope.click()
    slope.click()
    assert page.texts(f"{table} td:first-child") == shown and len(shown) < len(CURVES)


@pytest.mark.parametrize("retype", [str, " {} ".format, lambda path: path.replace(" → ", "->"),
                                    lambda path: path.replace(" ", "\u00a0")])
def test_a_path_is_found_as_the_page_prints_it(page, retype):
    def paths():
        return [text.removeprefix("Path ") for text in page.texts("#latency-tails :is(h3, summary)")
                if text.startswith("Path ")]

    every_path = paths()
    assert len(every_path) > 1
    wanted = max(every_path, key=len)
    page.one(PATH_FILTER).send_keys(retype(wanted))
    assert paths() == [wanted]
    assert status(page, "#latency-tails") == ""


def test_a_source_leaves_every_chart_and_table_of_its_section(page):
    page.click(".controls input[value=release]")
    words = page.texts("#latency-tails :is(td, svg text)")
    assert "video" in words and "release" not in words


def test_a_benchmark_leaves_every_chart_and_table_of_its_section(page):
    def rows():
        return page.texts("#collector-overheads :is(td:first-child, [data-row] text, .title)")

    assert "triad" in rows()
    page.click(".controls input[value=triad]")
    assert [text for text in rows() if re.match(r"(\d+\. )?triad(:? |$)", text)] == []
    assert "stencil" in rows()


def test_a_benchmark_outside_the_chosen_set_gets_a_message_and_no_empty_axes(page):
    Select(page.one(".switches select")).select_by_visible_text("stencil:triad")
    for name in "stencil", "triad":
        page.click(f".controls input[value={name}]")
    assert page.visible("[data-facet-set] .chart") == []
    assert "“stencil:triad” has nothing" in page.visible(".switches .status")[0].text


def test_a_legend_changes_its_own_chart_alone(page):
    def showing():
        return page.evaluate("[...new Set(arguments[0].map((mark) => mark.closest('figure').id))]",
                             page.visible("[data-facet-set] [data-series=stencil]"))

    before = showing()
    page.click("[data-facet-set] [data-legend=stencil]")
    assert showing() == before[1:] != []
    Select(page.one(".switches select")).select_by_visible_text("stencil:triad")
    assert len(showing()) == len(page.visible("[data-facet-set] .chart"))


def test_the_layers_of_a_stack_settle_when_one_is_hidden(page):
    def layers():
        return [page.box(layer) for layer in page.visible("[data-layer]")]

    lowest, second, *_, highest = before = layers()
    name = page.visible("[data-layer]")[0].get_attribute("data-series")
    page.click(f"[data-legend='{name}']")
    after = layers()
    assert len(after) == len(before) - 1
    assert after[0]["height"] == pytest.approx(second["height"], abs=2)
    assert after[0]["bottom"] - after[-1]["top"] == pytest.approx(
        lowest["bottom"] - highest["top"] - lowest["height"], abs=2)
    axis = page.box(page.visible("figure:has([data-layer]) .s-faint")[0])
    assert after[0]["bottom"] == pytest.approx(axis["top"], abs=2)


def test_a_fold_that_repeats_its_table_adds_no_row_twice(work, browser):
    work.write("go.txt", "".join(f"BenchmarkCase{case}x 100 {case + run} ns/op\n"
                                 for case in range(10, 50) for run in range(3)))
    work.run("[report]\noutputs = html\n[source go]\npath = go.txt\n")
    browser.open((work.report / "report.html").as_uri())
    table = browser.figure("The benchmarks in figures")
    assert len(browser.visible(f"{table} tbody tr")) < 40
    browser.click(f"{table} th button")
    assert browser.texts(f"{table} td:first-child") == [f"Case{case}x" for case in range(10, 50)]
