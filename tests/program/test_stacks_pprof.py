"""Profiles in pprof's format."""
import gzip

import pytest
from stacks_data import Pprof, failure, field, own_values, read, total

VALUES = {"main/solve/dot": 50, "main/parse": 10}


def cpu_profile():
    profile = Pprof("samples/count", "cpu/nanoseconds")
    return profile.sample("main;solve+dot", 3, 30).sample("main;parse", 1, 10).sample(
        "main;solve;dot", 2, 20)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_last_type_weighs_the_tree_and_inlined_functions_are_frames(work, pack):
    assert read(work, "profile", pack(bytes(cpu_profile()))).stderr == ""
    assert own_values(work) == VALUES
    assert ",total,60,ns" in (work.report / "measurements.csv").read_text()


def test_the_file_or_the_job_may_name_the_main_type(work):
    profile = Pprof("alloc_space/bytes", "inuse_space/bytes").sample("main", 900, 7)
    content = bytes(profile.add(14, profile.text("alloc_space")))
    read(work, "heap", content)
    assert total(work) == 900
    read(work, "heap", content, "metric = inuse_space")
    assert total(work) == 7


def test_unpacked_numbers_and_unknown_fields_are_read(work):
    profile = Pprof("cpu/microseconds")
    stack = field(1, profile.location("leaf")) + field(1, profile.location("root"))
    profile.add(2, stack + field(2, 8) + field(3, field(1, 1)) + b"\x4d1234" + b"\x5112345678")
    read(work, "profile", bytes(profile))
    assert own_values(work) == {"root/leaf": 8}


def test_code_without_a_name_goes_by_its_module(work):
    profile = Pprof("samples/count")
    profile.add(3, field(1, 5) + field(5, profile.text("/lib/libc.so.6")))
    profile.add(4, field(1, 1) + field(2, 5)).add(4, field(1, 2))
    profile.add(2, field(1, [2, 1]) + field(2, 4)).add(2, field(2, 1))
    read(work, "profile", bytes(profile))
    assert own_values(work) == {"[libc.so.6]/[unknown]": 4, "[unknown]": 1}


def test_dropped_frames_take_their_callees_along(work):
    profile = Pprof("space/bytes").sample("new;main;new(int);mmap", 5).sample("main;new_row", 2)
    profile.add(7, profile.text(r"new\w*")).add(8, profile.text("new_row"))
    read(work, "profile", bytes(profile))
    assert own_values(work) == {"new/main": 5, "main/new_row": 2}


def test_a_profile_without_samples_has_a_total_of_zero(work):
    work.write("mutex", bytes(Pprof("contentions/count", "delay/nanoseconds")))
    work.run("[source s]\npath = mutex\n")
    assert total(work) == 0


def compare_lengths(work, seconds_before, seconds_after, status, keys=""):
    """The later side has twice the samples of every function."""
    for side, lengths, samples in (("a", seconds_before, 1000), ("b", seconds_after, 2000)):
        for number, seconds in enumerate(lengths):
            profile = Pprof("samples/count", "cpu/nanoseconds").add(10, int(seconds * 1e9))
            profile.sample("main;solve", samples, samples * 10 ** 7)
            profile.sample("main", samples, samples * 10 ** 7)
            work.write(f"{side}/{number}", bytes(profile))
    result = work.run(f"[source a]\npath = a\n{keys}\n[source b]\npath = b\nbaseline = a\n{keys}\n",
                      status=status)
    return result.stdout + result.stderr


def test_profiles_of_a_round_length_are_compared_by_share(work):
    compare_lengths(work, [30.01], [30.12], status=0)
    assert "REGRESSION" in compare_lengths(work, [30.01], [30.12], 1, "fixed-length = no")


def test_one_run_of_a_round_length_is_chance(work):
    assert "REGRESSION" in compare_lengths(work, [4.8, 4.9], [9.9, 10.1], status=1)


def test_sides_that_disagree_on_their_length_name_the_key(work):
    assert "fixed-length" in compare_lengths(work, [4.8], [10.1], status=1)


def test_a_comment_may_give_the_commit(work):
    for name, start_s, commit in (("a", 1_700_086_400, "newer"), ("b", 1_700_000_000, "older")):
        profile = cpu_profile().add(9, start_s * 10 ** 9)
        work.write(f"runs/{name}", bytes(profile.add(13, profile.text(f"commit: {commit}"))))
    work.run("[source s]\npath = runs\nwhere = commit=older\n")
    assert {context for _, subject, context, _ in work.measurements()
            if subject == "[run]"} - {""} == {"b"}


@pytest.mark.parametrize("content, message", [
    (b"", "the file is empty"),
    (bytes(cpu_profile())[:-2], "cut short"),
    (bytes(cpu_profile().sample("main", 1)), "expected 2 values in each sample, found 1"),
    (bytes(cpu_profile().sample("main", -1, -10)), "negative values"),
    (bytes(cpu_profile().add(2, field(1, 9) + field(2, [1, 1]))), "refers to location 9"),
    (bytes(cpu_profile().add(4, field(1, 9) + field(4, field(1, 8)))), "refers to function 8"),
    (bytes(cpu_profile().add(14, 99)), "refers to string 99"),
    (b"heap profile: 1: 8 [1: 8] @ heap/1048576\n", "pprof -proto"),
    (field(1, b"") * 1001, "limit of 1000"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_cannot_be_read_is_refused_with_its_cause(work, content, message):
    assert message in failure(work, "a.pprof", content)
