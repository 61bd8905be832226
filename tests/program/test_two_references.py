"""A source with a baseline and a history still gives each change one figure and one verdict."""
import random
import re
import sqlite3

import pytest
from every_kind import AGAINST, call_tree, day, every_kind, near, write_runs

JOB = "[report]\nhistory = history.sqlite\noutputs = {}\n" + AGAINST


def play(work, kind, factors, baseline=1.06, more=""):
    """Returns the result of the last night, which alone draws a report."""
    dice = random.Random(kind)
    write_runs(work, kind, "old", near(dice, baseline))
    for night, factor in enumerate(factors, 1):
        write_runs(work, kind, "new", near(dice, factor))
        outputs = "json csv pdf html" if night == len(factors) else "json"
        work.write("job.ini", JOB.format(outputs) + more)
        result = work.perfolio("--date", day(night), "job.ini")
    return result


def checks_of(finding):
    return [finding, *finding["related"]]


@every_kind
@pytest.mark.parametrize("slow_nights", [1, 4], ids=["still a suspect", "confirmed"])
def test_a_change_that_both_references_show_is_told_once(work, kind, slow_nights):
    assert play(work, kind, [1] * 10 + [1.6] * slow_nights).returncode == 1
    finding, = work.summary()["findings"]
    assert {check["reference"] for check in checks_of(finding)} == {"baseline"}
    assert finding["since"] == day(11)

    assert f"+{finding['change_percent']:.1f}%" in work.pdf_text()
    against_the_history = r"\+(5[89]|6[01])\.\d%"
    assert not re.search(against_the_history, work.pdf_text())
    assert "suspect" not in work.pdf_text().partition("Methods")[0]


@every_kind
def test_references_at_other_levels_tell_two_changes(work, kind):
    play(work, kind, [1] * 10 + [1.6] * 4, baseline=1.4)
    finding, = work.summary()["findings"]
    assert finding["reference"] == "history"
    assert "baseline" in {check["reference"] for check in checks_of(finding)}


@every_kind
def test_a_young_history_does_not_hide_the_change_against_the_baseline(work, kind):
    play(work, kind, [1.01] * 2, baseline=1)
    changes = [value for (source, _, _, metric), value in work.measurements().items()
               if source == "new" and metric.endswith("change_percent")]
    assert changes and max(changes) == pytest.approx(1, abs=1)


def test_a_change_is_not_both_accepted_and_a_regression(work):
    play(work, "benchmark", [1] * 10 + [1.6] * 4,
         more="[accept a]\nsubject = solve\nup-to = 55\nreason = r\n")
    assert [finding["outcome"] for finding in work.summary()["findings"]] == ["regression"]


def test_a_row_names_its_reference_if_that_is_not_the_tables(work):
    for night in range(1, 15):
        jitter = night / 1000
        is_slow = night > 10
        work.write("old/a.json", call_tree(10, 0, load=6))
        work.write("new/a.json", call_tree(20 + jitter, 0, load=6 if is_slow else 4))
        work.write("job.ini", JOB.format("json pdf" if night == 14 else "json"))
        work.perfolio("--date", day(night), "job.ini")
    table = work.pdf_text("-layout").partition("But against")[2]
    assert re.search(r"load 4\.00 s 6\.00 s .* regression the history .*Tonight against old", table)


def test_a_step_stays_open_in_the_history_while_the_baseline_leads_its_finding(work):
    play(work, "benchmark", [1] * 10 + [1.6] * 4)
    with sqlite3.connect(work.folder / "history.sqlite") as database:
        record, = database.execute("SELECT record FROM finding ORDER BY report DESC").fetchone()
    assert day(11) in record.splitlines()
