"""Tonight's side of a call tree, its reference, and what is said of the two."""
import re

import pytest
from calltree_data import DAY, FIRST_NIGHT, TIME, Cali, profile

STEADY = {"main": 1, "main/solve": 5, "main/io": 2, "main/parse": 2}
EARLIER = "baseline = earlier-runs"


def job(keys=""):
    return f"[source s]\nformat = caliper\npath = runs\n{keys}\n"


def write_night(work, night, runs, **metadata):
    for number, times in enumerate(runs):
        noisy = {path: seconds * (1 + 0.001 * (night % 3)) for path, seconds in times.items()}
        work.write(f"runs/{night:02}-{number:02}.cali", profile(
            noisy, launchdate=FIRST_NIGHT + night * DAY + number, commit=f"c{night}", **metadata))


def write_nights(work, nights):
    for night, times in enumerate(nights):
        write_night(work, night, [times])


def failing(work):
    return [finding for finding in work.summary()["findings"] if finding["fails"]]


def page_one(work):
    return work.pdf_text("-l", "1")


def test_the_section_draws_the_median_of_tonights_runs(work):
    write_night(work, 0, [{**STEADY, "main/solve": seconds} for seconds in (6, 8, 7, 9, 1)])
    work.run(job())
    assert "solve, with 58.3% of the time (7.00 s of 12.0 s)" in page_one(work)
    assert "solve 7.00 s 58.3 7.00 s" in work.pdf_text("-layout")


def test_a_limit_takes_the_runs_that_the_csv_leaves_out(work):
    write_night(work, 0, [{"main": seconds} for seconds in (47, 47, 47, 47, 30)])
    work.run(job("detail-runs = 1") + "[limit l]\nmetric = total\nmax = 35\n", status=1)
    assert {key[2] for key in work.measurements()} == {"", "00-04.cali"}


def test_runs_in_another_unit_are_converted(work):
    for night in range(5):
        cali = Cali()
        cali.record(["main"], {TIME: 2000.0 if night < 4 else 2.0})
        text = cali.text(launchdate=FIRST_NIGHT + night * DAY)
        work.write(f"runs/{night}.cali", text.replace("=sec", "=msec") if night < 4 else text)
    work.run(job(EARLIER))
    assert work.measurements()["s", "main", "", "change_percent"] == pytest.approx(0)


def test_a_standing_regression_is_drawn_against_the_level_before_it(work):
    write_nights(work, [STEADY] * 5 + [{**STEADY, "main/io": 3}] * 25)
    work.run(job(EARLIER), status=1)
    rows = work.measurements()
    change = failing(work)[0]["change_percent"]
    assert change == pytest.approx(50, abs=0.5) == rows["s", "main/io", "", "change_percent"]
    assert rows["s", "main/io", "", "change_exclusive"] == pytest.approx(1, abs=0.01)
    assert re.search(rf"io 2.00 s 3.01 s \+1.00 s \+{change:.1f}% regression",
                     work.pdf_text("-layout"))


def test_each_row_has_the_reference_of_its_own_verdict(work):
    faster = {**STEADY, "main/parse": 1}
    write_nights(work, [STEADY] * 10 + [faster] * 15 + [{**faster, "main/io": 3}])
    work.run(job(EARLIER), status=1)
    rows = work.measurements()
    assert rows["s", "main/parse", "", "change_exclusive"] == pytest.approx(0, abs=0.01)
    assert rows["s", "main/io", "", "change_exclusive"] == pytest.approx(1, abs=0.01)


def test_a_row_follows_a_history_that_has_no_breakdown(work):
    write_nights(work, [STEADY] * 10 + [{**STEADY, "main/io": 3}])
    work.write("old.csv", "date,source,subject,context,metric,value,unit\n" + "".join(
        f"2026-12-{day:02},s,main/io,,inclusive,1.5,sec\n" for day in range(1, 31)))
    assert work.perfolio("history", "import", "h.sqlite", "old.csv").returncode == 0
    work.run("[report]\nhistory = h.sqlite\n" + job(EARLIER)
             + "[accept a]\nsubject = *io\nup-to = 110%\nreason = r\n", "--date", "2027-01-01")
    assert re.search(r"io 1.50 s 3.00 s \+1.50 s \+100.\d% accepted", work.pdf_text("-layout"))


def test_without_a_check_no_difference_has_a_verdict(work):
    write_nights(work, [STEADY] * 12 + [{**STEADY, "main/io": 4}] * 8)
    work.run(job())
    assert "The own time of io went from 2.00 s to 4.00 s" in page_one(work)
    assert not re.search(r"regression|improvement|\d\.\d%\s+(above|against)", work.pdf_text())


def test_a_run_that_lacks_a_path_counts_as_zero(work):
    rare = [{**STEADY, "main/reduce": seconds} for seconds in (1, 61)]
    write_nights(work, [STEADY] * 6 + rare + [{**STEADY, "main/solve": 10, "main/reduce": 2}])
    work.run(job())
    assert work.measurements()["s", "main/reduce", "", "change_exclusive"] == pytest.approx(2, .01)
    assert "The own time of solve" in page_one(work)


def test_a_rare_path_is_not_missed(work):
    write_nights(work, [STEADY] * 7 + [{**STEADY, "main/checkpoint": 0.7}, STEADY])
    assert work.run(job(EARLIER)).stdout == ""


def test_a_path_that_became_tiny_is_not_missing(work):
    write_nights(work, [STEADY] * 5 + [{**STEADY, "main/io": 0.001}])
    work.run(job(EARLIER))


def test_a_region_that_some_of_tonights_runs_lack_is_named(work):
    short = {path: seconds for path, seconds in STEADY.items() if path != "main/io"}
    write_night(work, 0, [STEADY] * 3 + [short] * 2)
    assert "io is missing from 2 of its 5" in work.run(job()).stderr


def test_a_label_is_the_shortest_ending_that_is_unique(work):
    def times(wait):
        return {"main/force/send/wait": 3, "main/energy/send/wait": wait, "main/energy/pack": 3}

    write_nights(work, [times(3)] * 5 + [times(9)])
    result = work.run(job(EARLIER), status=1)
    assert re.search(r"(?<!/)energy/send/wait", result.stdout)
    assert re.search(r"(?<!/)pack\s+inclusive", work.pdf_text("-layout"))
    work.run(job(EARLIER) + "[accept a]\nsubject = energy/send/wait\nup-to = 250%\nreason = r\n")


def test_a_renamed_region_is_no_growth(work):
    before = {**STEADY, "main/parse/scan": 3}
    after = {path.replace("parse", "lex"): seconds for path, seconds in before.items()}
    write_nights(work, [before] * 5 + [after])
    work.run(job(EARLIER))
    rows, text = work.measurements(), work.pdf_text()
    for path in ("main/lex", "main/lex/scan"):
        assert rows["s", path, "", "change_exclusive"] == pytest.approx(0, abs=0.01)
    assert "renamed or moved: parse to lex (5.01 s)." in text and "New paths" not in text


def test_a_renamed_region_is_not_the_culprit_of_anothers_growth(work):
    after = {"main": 1, "main/lex": 5, "main/io": 4, "main/parse": 2}
    write_nights(work, [STEADY] * 5 + [after])
    work.run(job(EARLIER), status=1)
    assert {finding["culprit"] for finding in failing(work)} == {"main/io"}


@pytest.mark.parametrize("root, metadata", [("main", {}), ("run", {"elapsed_time": 3})])
def test_spreading_work_over_threads_is_no_regression(work, root, metadata):
    write_nights(work, [{root: 1, f"{root}/work": 8}] * 5)
    write_night(work, 5, [{root: 3, "work": 8}], **metadata)
    work.run(job(EARLIER))
    rows = work.measurements()
    assert rows["s", "[run]", "05-00.cali", "elapsed"] == pytest.approx(3, abs=0.01)
    assert rows["s", "[run]", "05-00.cali", "total"] == pytest.approx(11, abs=0.03)
    assert "The total adds up all threads" in work.pdf_text()


def test_what_a_worker_does_within_main_is_no_elapsed_time(work):
    cali = Cali()
    cali.record(["main"], {TIME: 3.0, "omp.thread.type": "initial"})
    cali.record(["main", "work"], {TIME: 8.0, "omp.thread.type": "worker"})
    work.write("runs/run.cali", cali.text())
    work.run(job())
    assert "The total adds up all threads; the elapsed time is 3.00 s" in page_one(work)


def test_the_main_thread_is_judged_beside_many_others(work):
    write_nights(work, [{**STEADY, "work": 640}] * 5 + [{**STEADY, "work": 640, "main/io": 4}])
    work.run(job(EARLIER), status=1)
    assert [finding["culprit"] for finding in failing(work)] == ["main/io"]


def test_time_outside_every_region_is_told_and_judged(work):
    for night, outside in enumerate([9.0] * 5 + [18.0]):
        cali = Cali()
        cali.record([], {TIME: outside + night % 2 / 100})
        cali.record(["solve"], {TIME: 1.0})
        work.write(f"runs/{night}.cali", cali.text(launchdate=FIRST_NIGHT + night * DAY))
    work.run(job(EARLIER), status=1)
    assert failing(work)[0]["metric"] == "outside"
    assert "Another 18.0 s is spent outside every region" in page_one(work)


def test_runs_of_another_size_are_neither_compared_nor_joined_in_a_curve(work):
    for night, (ranks, size) in enumerate([(2, 1000), (4, 1000), (8, 1000), (4, 64000)]):
        cali = Cali()
        for rank in range(ranks):
            cali.record(["sort"], {"mpi.rank": rank, TIME: size / 1000 / ranks})
        work.write(f"runs/{night}.cali",
                   cali.text(launchdate=FIRST_NIGHT + night * DAY, input_size=size))
    assert "input_size" in work.run(job(EARLIER)).stderr
    assert ("From 2 to 8 ranks with input_size 1000, the time per rank goes from 500 ms to 125 ms"
            in work.pdf_text())


@pytest.mark.parametrize("values, is_named", [([8] * 5 + [16], True), (range(6), False)])
def test_a_setting_that_moved_with_the_total_is_named_but_a_counter_is_not(work, values, is_named):
    for night, value in enumerate(values):
        write_night(work, night, [{"main": 2 if night == 5 else 1}] * 2, zones=value)
    assert ("zones" in work.run(job(EARLIER), status=1).stderr) == is_named


def test_a_baseline_of_another_size_is_said(work):
    write_night(work, 0, [STEADY] * 3, problem_size=60)
    work.write("old.cali", profile(STEADY, problem_size=30))
    result = work.run(job("baseline = old") + "[source old]\npath = old.cali\n")
    assert "problem_size is 60, but 30" in result.stderr


def series(work, values):
    """The ticks of the last chart, for five blocks of two iterations with four records each."""
    cali = Cali()
    for block in range(5):
        for path in ("a", "b", "c", "c"):
            cali.record(["loop", path],
                        {"loop.iterations": 2, "loop.start_iteration": 2 * block, **values(block)})
    work.write("runs/run.cali", cali.text())
    work.run(job())
    return work.pdf_text("-layout").split("Over the course of the run")[1].split("Iteration")[0]


def test_a_blocks_length_is_counted_once(work):
    chart = series(work, lambda block: {TIME: 25.0})
    ticks = [float(tick) for tick in re.findall(r"[\d.]+", chart)]
    assert "(s)" in chart and 50 <= max(ticks) <= 60


def test_a_profile_without_time_says_so_and_draws_its_readings(work):
    chart = series(work, lambda block: {"memstat.vmrss": 500 + 100 * block})
    assert "memstat.vmrss by iteration" in chart and "holds no time" in page_one(work)


def test_unlike_runs_that_only_a_history_would_judge_are_said_under_quiet_too(work):
    for number, size in enumerate((10, 20)):
        work.write(f"runs/{number}.cali",
                   profile(STEADY, launchdate=FIRST_NIGHT + number, problem_size=size))
    assert work.run(job(), "--quiet").stderr == ""
    said = work.run("[report]\nhistory = h.sqlite\n" + job(), "--quiet").stderr
    assert "not judged" in said and "problem_size" in said
