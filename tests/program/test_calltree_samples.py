"""What is measured and judged of sampled stacks."""
import random
import re

import pytest

AGAINST = "[source new]\npath = new\nbaseline = old\n{0}\n[source old]\npath = old\n{0}\n"


def write_side(work, side, stacks, runs=5):
    noise = random.Random(side)
    for run in range(runs):
        work.write(f"{side}/{run}.folded", "".join(
            f"{stack} {round(weight * noise.gauss(1, 0.005))}\n"
            for stack, weight in stacks.items()))


def perf_text(stacks, event="cpu-clock"):
    return "".join(
        f"app 7 1.0: 1000000 {event}:\n"
        + "".join(f"\t10 {name}+0x1 (/bin/app)\n" for name in reversed(stack.split(";"))) + "\n"
        for stack, count in stacks.items() for _ in range(count))


def failing(work):
    return [finding for finding in work.summary()["findings"] if finding["fails"]]


def test_a_function_counts_a_stack_once_however_often_it_recurs(work):
    work.write("a.folded", "main;f 1\nmain;f;g;f 2\nmain;f;g 4\nmain;h;f 8\n")
    work.run("[source s]\npath = a.folded\n")
    rows = work.measurements()
    assert [rows["s", name, "a.folded", f"function_{metric}"]
            for name in "fg" for metric in ("exclusive", "inclusive")] == [11, 15, 4, 6]
    assert "costliest function is f" in work.pdf_text() and "rank" not in work.pdf_text().lower()


def test_every_event_has_its_totals(work):
    work.write("perf.txt", perf_text({"main;f": 3}) + perf_text({"main;g": 2}, "page-faults"))
    work.run("[source s]\npath = perf.txt\n")
    rows = {(key[1], key[3]): value for key, value in work.measurements().items()}
    assert (rows["[run]", "total"], rows["[run]", "samples"]) == (3e6, 3)
    assert rows["[run]", "total_page-faults"] == 2e6
    assert rows["main", "function_inclusive_page-faults"] == 2e6
    assert ("f", "function_exclusive_page-faults") not in rows


def test_slight_paths_of_a_large_profile_count_towards_callers_and_functions(work):
    work.write("a.folded", "main;hot 6000\n" + "".join(f"main;f{i};leaf 1\n" for i in range(4000)))
    work.run("[source s]\npath = a.folded\n")
    rows = {(key[1], key[3]): value for key, value in work.measurements().items()}
    assert (rows["main", "inclusive"], rows["leaf", "function_exclusive"]) == (10_000, 4000)
    assert {subject for subject, metric in rows if metric == "inclusive"} == {"main", "main/hot"}


@pytest.mark.parametrize("scale, is_told", [(1, False), (100, True)])
def test_the_count_of_samples_gives_the_noise_of_one_run(work, scale, is_told):
    work.write("old/perf.txt", perf_text({"main;f": 60 * scale, "main;g": 60 * scale}))
    work.write("new/perf.txt", perf_text({"main;f": 72 * scale, "main;g": 60 * scale}))
    work.write("job.ini", AGAINST.format(""))
    assert bool(re.search(r"\bf\b", work.perfolio("job.ini").stdout)) == is_told


def test_a_function_with_many_callers_is_judged_as_one(work):
    for side, weight in (("old", 1000), ("new", 1250)):
        calls = {f"main;f{i};alloc": weight for i in range(20)}
        write_side(work, side, {"main;work": 350_000, **calls})
    work.run(AGAINST.format(""), status=1)
    assert [(each["subject"], each["metric"]) for each in failing(work)] == [
        ("alloc", "function_exclusive")]


def test_profiles_of_a_fixed_length_are_compared_by_share(work):
    job = AGAINST.format("fixed-length = yes")
    write_side(work, "old", {"main;f": 20_000, "main;g": 80_000})
    write_side(work, "new", {"main;f": 30_000, "main;g": 120_000})
    assert "UNPROVEN" in work.run(job).stdout

    write_side(work, "new", {"main;f": 30_000, "main;g": 70_000})
    work.run(job, status=1)
    assert [(each["subject"], each["metric"]) for each in failing(work)] == [
        ("main/f", "inclusive_share")]
    assert re.search(r"own share of the weight of f went from (19|20)\S* to (29|30)",
                     work.pdf_text())


def test_a_new_stack_in_a_profile_of_fixed_length_is_not_passed_in_silence(work):
    write_side(work, "old", {"main;f": 50_000, "main;g": 50_000})
    write_side(work, "new", {"main;f": 30_000, "main;g": 30_000, "main;spin": 40_000})
    work.write("job.ini", AGAINST.format("fixed-length = yes"))
    result = work.perfolio("job.ini")
    assert "spin" in result.stdout + result.stderr


@pytest.mark.parametrize("taken_from_f, is_told", [(0, True), (8000, False)])
def test_a_new_stack_is_named_if_the_run_grew_by_it(work, taken_from_f, is_told):
    work.write("old/a.folded", "main;f 50000\nmain;g 50000\n")
    work.write("new/a.folded", f"main;f {50000 - taken_from_f}\nmain;g 50000\nmain;spin 8000\n")
    result = work.run(AGAINST.format(""))
    assert ("spin" in result.stdout + result.stderr) == is_told


def test_a_path_that_became_too_slight_to_keep_is_not_said_to_be_gone(work):
    many = "".join(f"main;f{i};leaf 1\n" for i in range(4000))
    work.write("old/a.folded", "main;hot 6000\nmain;edge 11\n" + many)
    work.write("new/a.folded", "main;hot 6100\nmain;edge 9\n" + many)
    work.run(AGAINST.format(""))
    changed = {key[1] for key in work.measurements() if key[3] == "change_exclusive"}
    assert changed == {"main", "main/hot"} and "2 of 8,003 paths" in work.pdf_text()


def test_a_count_of_samples_is_given_once_and_in_good_english(work):
    work.write("perf.txt", perf_text({"main;solve": 7, "main": 3}).replace(" 1000000 ", " "))
    work.run("[source s]\npath = perf.txt\n")
    text = work.pdf_text()
    assert "Where the cost goes" in text and "Total" in text and "Samples" not in text
