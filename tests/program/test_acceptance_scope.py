"""A ticket's [accept] covers what the ticket told, and nothing that comes later."""
import json
import re
import shutil

import pytest
from every_kind import AGAINST, call_tree, day

REPORT = "[report]\noutputs = json tickets\n"
HISTORY = REPORT + "history = perf.sqlite\n[source app]\npath = ${date}\n"
SUITE = {f"case{number}": 1 + number for number in range(20)}


def paste_tickets(work):
    tickets = "".join(ticket.read_text() for ticket in sorted(work.report.glob("tickets/*.md")))
    return "".join(re.findall(r"\[accept .*?reason = [^\n]*\n", tickets, re.S))


def failing_ids(work):
    return [finding["id"] for finding in work.summary()["findings"] if finding["fails"]]


def write_suite(work, folder, times, night=0):
    work.write(f"{folder}/run.json", json.dumps(
        [{"name": name, "unit": "s", "value": value * (1 + night / 1e5)}
         for name, value in times.items()]))


def play(work, night, times, extra="", status=0):
    write_suite(work, day(night), times, night)
    return work.run(HISTORY + extra, "--date", day(night), status=status).stdout


def without(count):
    return dict(list(SUITE.items())[count:])


def write_trees(work, folder, solve, **regions):
    for run in range(5):
        work.write(f"{folder}/{run}.json", call_tree(solve + run / 100, 0, mesh=14, **regions))


def test_a_slowdown_does_not_cover_that_its_subject_vanishes(work):
    slower = {**SUITE, "case0": 2.5}
    for night in range(13):
        play(work, night, SUITE if night < 10 else slower, status=int(night == 12))
    accept = paste_tickets(work)
    play(work, 13, slower, accept)
    assert "does not cover its absence" in play(work, 14, without(1), accept, status=1)


@pytest.mark.parametrize("first", [1, 7])
def test_missing_subjects_do_not_cover_further_ones_in_a_history(work, first):
    for night in range(3):
        play(work, night, SUITE)
    play(work, 3, without(first), status=1)
    accept = paste_tickets(work)
    play(work, 4, without(first), accept)
    play(work, 5, without(12), accept, status=1)
    ids = failing_ids(work)
    play(work, 6, without(12), accept, status=1)
    assert failing_ids(work) == ids
    accept += paste_tickets(work)
    play(work, 7, without(12), accept)
    assert play(work, 8, without(12), accept) == ""


def test_missing_subjects_do_not_cover_further_ones_against_a_baseline(work):
    write_suite(work, "old", SUITE)
    write_suite(work, "new", without(7))
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    work.run(job)
    write_suite(work, "new", without(12))
    work.run(job, status=1)


def test_a_small_region_does_not_cover_the_growth_of_others_in_the_total(work):
    write_trees(work, "old", 4)
    write_trees(work, "new", 8)
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    assert "rest-up-to" not in job
    work.run(job)
    write_trees(work, "new", 8, check=3)
    assert "14.9 points of that are in other regions" in work.run(job, status=1).stdout


def test_a_ticket_covers_the_rest_that_it_had_and_no_more(work):
    write_trees(work, "old", 4)
    write_trees(work, "new", 8, check=2)
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    assert "rest-up-to = 13%" in job
    work.run(job)
    write_trees(work, "new", 8, check=3.5)
    work.run(job, status=1)


def test_two_regions_that_are_each_accepted_cover_the_total(work):
    write_trees(work, "old", 4)
    write_trees(work, "new", 8, load=4)
    work.run(REPORT + AGAINST, status=1)
    assert len(failing_ids(work)) == 2
    work.run(REPORT + AGAINST + paste_tickets(work))


def test_a_finding_keeps_its_id_and_acceptance_when_one_subject_breaks_away(work):
    slower = {name: 1.3 * value for name, value in SUITE.items()}
    for night in range(13):
        play(work, night, SUITE if night < 10 else slower, status=int(night == 12))
    accept = paste_tickets(work)
    for night in range(13, 22):
        play(work, night, slower, accept)
    for night in (22, 23, 24, 25):
        play(work, night, {**slower, "case3": 8}, accept, status=int(night >= 24))
    failing, = failing_ids(work)
    assert failing.startswith("case3-")


def write_go(work, folder, **benchmarks):
    """Each benchmark has its nanoseconds and its bytes."""
    work.write(f"{folder}/run.txt", "".join(
        f"Benchmark{name.replace('_', '/')}-8 1000 {time + repeat} ns/op {size} B/op\n"
        for name, (time, size) in benchmarks.items() for repeat in range(6)))


@pytest.mark.parametrize("time", [1000, 1200])
def test_more_memory_does_not_cover_more_time(work, time):
    write_go(work, "old", Sort=(1000, 64))
    write_go(work, "new", Sort=(time, 256))
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    work.run(job)
    write_go(work, "new", Sort=(2000, 256))
    assert "Sort is 99.8% slower" in work.run(job, status=1).stdout


def test_a_benchmark_at_one_size_does_not_cover_its_other_sizes(work):
    write_go(work, "old", Sort_8=(1000, 64), Sort_4096=(90000, 64))
    write_go(work, "new", Sort_8=(2000, 64), Sort_4096=(90000, 64))
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    work.run(job)
    write_go(work, "new", Sort_8=(2000, 64), Sort_4096=(170000, 64))
    assert "Sort/4096" in work.run(job, status=1).stdout
    work.run(job + paste_tickets(work))


def test_a_family_of_many_sizes_has_a_section_for_each_unit(work):
    for side, factor in ("old", 1), ("new", 2):
        write_go(work, side, **{f"Sort_{size}": (1000 * size * factor, 64 * factor)
                                for size in range(1, 7)},
                 **{f"Find{letter}": (1000, 64) for letter in "ABCDEF"})
    work.run(REPORT + AGAINST, status=1)
    accept = paste_tickets(work)
    assert sorted(re.findall(r"unit = (.*)", accept)) == ["bytes", "ns"]
    work.run(REPORT + AGAINST + accept)


def write_logs(work, folder, read_us, stall_us):
    """Every tenth frame stalls in `solve`."""
    for run in range(5):
        lines = []
        for frame in range(200):
            start = 1_700_000_000_000_000 + frame * 10**6
            middle = start + read_us + 10 * run
            end = middle + 5000 + frame % 7 + (stall_us if frame % 10 == 0 else 0)
            lines.append(f"(read,{start},{middle}) -> (solve,{middle + 5},{end})\n")
        work.write(f"{folder}/{run}.log", "".join(lines))


def test_a_stall_in_one_stage_does_not_cover_a_slowdown_of_another(work):
    write_logs(work, "old", 5000, 0)
    write_logs(work, "new", 5000, 30000)
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    work.run(job)
    write_logs(work, "new", 7500, 30000)
    assert "median +24.9%" in work.run(job, status=1).stdout


def write_requests(work, folder, waiting_ms, failures):
    for run in range(3):
        work.write(f"{folder}/{run}.jtl", "timeStamp,elapsed,label,success,Latency\n" + "".join(
            f"{1760400000000 + 10 * row},{waiting_ms + 20 + row % 5},home,"
            f"{'false' if row < failures else 'true'},{waiting_ms}\n" for row in range(1000)))


def test_what_is_left_of_an_accepted_finding_is_accepted_by_its_own_ticket(work):
    write_requests(work, "old", 100, 0)
    write_requests(work, "new", 1500, 0)
    work.run(REPORT + AGAINST, status=1)
    job = REPORT + AGAINST + paste_tickets(work)
    write_requests(work, "new", 1500, 30)
    assert "error rate of home rose" in work.run(job, status=1).stdout
    work.run(job + paste_tickets(work))


@pytest.mark.parametrize("nights_fixed, status", [(3, 0), (9, 1)])
def test_an_acceptance_that_is_left_after_the_fix_covers_no_later_regression(
        work, nights_fixed, status):
    slower = {**SUITE, "case0": 1.5}
    for night in range(13):
        play(work, night, SUITE if night < 10 else slower, status=int(night == 12))
    accept, (first_id,) = paste_tickets(work), failing_ids(work)
    play(work, 13, slower, accept)
    back = 14 + nights_fixed
    for night in range(14, back):
        assert play(work, night, SUITE, accept) == ""
    for night in (back, back + 1):
        assert ("SUSPECT" in play(work, night, slower, accept)) == bool(status)
    play(work, back + 2, slower, accept, status=status)
    assert failing_ids(work) == [f"{first_id}-2"] * status
    play(work, back + 3, slower, accept + paste_tickets(work))


def accept_slower_solver(work):
    write_trees(work, "old", 10)
    write_trees(work, "new", 13)
    work.run(REPORT + AGAINST, status=1)
    return REPORT + AGAINST + paste_tickets(work)


@pytest.mark.parametrize("runs_gone, status", [(6, 0), (7, 1)])
def test_without_a_history_an_acceptance_is_spent_too(work, runs_gone, status):
    job = accept_slower_solver(work)
    first_ids = failing_ids(work)
    write_trees(work, "old", 13)
    for _ in range(runs_gone):
        assert work.run(job).stderr == ""
    write_trees(work, "new", 16)
    work.run(job, status=status)
    if status == 1:
        assert failing_ids(work) == [first_ids[0] + "-2"]
        job = REPORT + AGAINST + paste_tickets(work)
        for _ in range(9):
            work.run(job)


def test_nights_that_could_not_be_read_spend_nothing(work):
    job = accept_slower_solver(work)
    shutil.rmtree(work.folder / "new")
    for _ in range(8):
        work.run(job, status=2)
    write_trees(work, "new", 13)
    work.run(job)


@pytest.mark.parametrize("release, told", [(10, False), (13, True)])
def test_a_machine_that_forgets_says_when_an_acceptance_is_idle(work, release, told):
    job = accept_slower_solver(work)
    write_trees(work, "old", release)
    shutil.rmtree(work.report)
    assert ("is not needed tonight" in work.run(job).stderr) == told
