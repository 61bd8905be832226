"""The page at 390 pixels."""
import pytest
from browser import HEIGHT, PHONE


@pytest.fixture(name="phone")
def fixture_phone(browser, nightly):
    browser.open(nightly, width=PHONE)
    browser.evaluate("document.querySelectorAll('details.group').forEach((d) => (d.open = true))")
    return browser


def test_nothing_sticks_out(phone):
    assert phone.evaluate("document.documentElement.scrollWidth"
                          " - document.documentElement.clientWidth") == 0


def test_a_heat_map_names_every_column_and_gives_every_value(work, browser):
    collectors = ["TTCCollector"] + [f"Counters{name}Collector" for name in "ABCDEFG"]
    work.write("t.csv", "benchmark_name,collector_name,iteration,duration\n" + "".join(
        f"benchmark-{row},{collector},{run},{100 + 10 * column + row + run / 10}\n"
        for row in range(3) for column, collector in enumerate(collectors) for run in range(3)))
    work.run("[report]\noutputs = html\n[source s]\nformat = mantis\npath = t.csv\n")
    browser.open((work.report / "report.html").as_uri(), width=PHONE)
    words = browser.texts(browser.figure("Overhead by benchmark") + " text")
    assert sorted(word[:9] for word in words if word.startswith("Counters")) == [
        f"Counters{name}" for name in "ABCDEFG"]
    assert len([word for word in words if word.startswith("+") and word.endswith("%")]) == 3 * 7


def test_verdicts_and_changes_are_in_view(phone):
    headers = [header for header in phone.visible("th")
               if header.get_property("textContent") in ("Verdict", "Change")]
    assert len(headers) > 2
    assert all(phone.box(header)["right"] <= PHONE for header in headers)


def test_controls_stay_near_their_charts(phone):
    chart = phone.bring_into_view(phone.visible("[data-facet-axis] .chart")[0])
    assert 0 <= phone.box(chart)["top"] - phone.box(phone.one(".switches"))["bottom"] < 50

    panel = phone.one("#collector-overheads .controls")
    assert phone.box(panel)["top"] == 0 and phone.box(panel)["height"] < HEIGHT / 10
    phone.one("#collector-overheads .controls summary").click()
    phone.one(".controls input[value=triad]").click()
    assert phone.visible("[data-series=triad]") == []
    assert "1 in use" in panel.text


def test_the_page_does_not_speak_of_itself_as_another_report(phone):
    assert "HTML report" not in phone.one("body").text
