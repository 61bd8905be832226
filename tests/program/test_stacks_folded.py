"""Folded stacks, as flame graph tools write them."""
import gzip

import pytest
from stacks_data import failure, own_values, read, total

PLAIN = "main;solve 7\nmain;solve;dot 2\nmain;parse 1\n"
VALUES = {"main/solve": 7, "main/solve/dot": 2, "main/parse": 1}


@pytest.mark.parametrize("content", [
    PLAIN,
    PLAIN.replace("\n", "\r\n"),
    "\ufeff" + PLAIN,
    PLAIN.replace(" ", "\t").replace("\n", " \n\n"),
    "main;parse 1\nmain;solve 3\n  main;solve;dot;   2.0\nmain;;solve 4e+00\n",
    gzip.compress(PLAIN.encode()),
])
def test_any_spelling_is_recognised_and_gives_the_same_tree(work, content):
    assert read(work, "profile.txt", content).stderr == ""
    assert own_values(work) == VALUES


def test_frames_keep_their_spaces_and_marks(work):
    read(work, "a.folded", "io worker 2;f<int, long> (a.py:12);read_[k] 5\nio worker 2 3\nmain 1\n")
    assert own_values(work) == {
        "io worker 2/f<int, long> (a.py:12)/read_[k]": 5, "io worker 2": 3, "main": 1}


def test_a_sample_without_frames_counts(work):
    read(work, "a.folded", PLAIN + " 5\n")
    assert total(work) == 15


def test_lines_without_a_weight_are_counted(work):
    result = read(work, "a.folded", PLAIN + "# taken in 2027\nmain;solve\n")
    assert "a.folded:4: " in result.stderr and "2 such lines are left out" in result.stderr
    assert own_values(work) == VALUES


def test_a_last_line_without_its_end_may_be_cut(work):
    assert "cut short" in read(work, "a.folded", PLAIN + "main;solve 1").stderr


@pytest.mark.parametrize("content, message", [
    ("", "has no samples"),
    (PLAIN.encode("utf-16"), "UTF-16"),
    (PLAIN.replace("\n", "\r"), "bare CR"),
    ("nothing\n", "a.folded:1: expected a stack"),
    (PLAIN + "main;x 1,5\n", 'a.folded:4: expected a weight such as 1200 or 1.5, found "1,5"'),
    (PLAIN + "main;x -3\n", "a.folded:4: expected a weight"),
    ("main;a 1 2\nmain;b 0 4\n", "two weights"),
])
def test_what_cannot_be_read_is_refused_with_its_cause(work, content, message):
    assert message in failure(work, "a.folded", content)


@pytest.mark.parametrize("unit, row", [("Microseconds", ",10,us"), ("samples", ",10,count")])
def test_the_job_gives_the_unit(work, unit, row):
    read(work, "a.folded", PLAIN, f"unit = {unit}")
    assert f"total{row}" in (work.report / "measurements.csv").read_text()


def test_a_folder_may_hold_other_files(work):
    work.write("runs/notes.txt", "What we ran.\n")
    work.write("runs/1.txt", PLAIN)
    assert work.run("[source s]\npath = runs\n").stderr == ""
    assert total(work) == 10


def test_a_broken_profile_in_a_folder_is_not_passed_over(work):
    work.write("runs/night-9.txt", PLAIN)
    work.write("runs/night-10.txt", "")
    assert "night-10.txt: the file has no" in work.run("[source s]\npath = runs\n", status=2).stderr


def test_the_example_names_the_function_that_got_slower(work):
    result = work.perfolio("-o", work.report, work.examples / "stacks.ini")
    assert result.returncode == 1
    assert "matvec" in result.stdout and "tokenize" not in result.stdout


def test_a_long_file_is_read_in_pieces(work):
    result = read(work, "a.folded", PLAIN * 300_000 + "odd\n")
    assert "a.folded:900001: " in result.stderr
    assert own_values(work) == {path: 300_000 * value for path, value in VALUES.items()}


def test_too_many_call_paths_are_refused(work):
    assert "limit of 1000000" in failure(work, "a.folded", "a;" * 1_100_000 + "b 1\n")
