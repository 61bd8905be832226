"""The text of `perf script`."""
import pytest
from stacks_data import failure, own_values, read, total

HEADER = "io worker 2  4576 [001]   836.253692:       1000 cpu-clock: "
FRAMES = "\t            12e5 dot+0x2d (/opt/app)\n\t            172d main+0x18b (/opt/app)\n"
SAMPLE = f"{HEADER}\n{FRAMES}\n"
PATH = "io worker 2/main/dot"


@pytest.mark.parametrize("header, weight", [
    (HEADER, 1000),
    ("io worker 2 4570/4576 836.253692: 1000 task-clock:ppp:", 1000),
    ("io worker 2\t4576\t836.253692:\t1000\tcpu_core/cycles/P:", 1000),
    ("io worker 2  4576 [001] U   836.253692123:       1000 page-faults/period=4/: ", 1000),
    ("io worker 2  4576   836.253692: cpu-clock: ", 1),
    ("io worker 2  4576   836.253692:       1000 ", 1000),
    ("io worker 2  4576       1000 cycles: ", 1000),
    ("io worker 2  4576 cycles: ", 1),
    ("io worker 2  4576 [001]   836.253692: sched:sched_switch: prev_comm=a prev_pid=1 ==> b", 1),
])
def test_any_choice_of_fields_is_recognised(work, header, weight):
    assert read(work, "out", f"{header}\n{FRAMES}\n{header}\n{FRAMES}").stderr == ""
    assert own_values(work) == {PATH: 2 * weight}


@pytest.mark.parametrize("frame, name", [
    ("(anonymous namespace)::scale+0x1 (/opt/app)", "(anonymous namespace)::scale"),
    ("std::function<void (long)>::operator()+0x23 (inlined)",
     "std::function<void (long)>::operator()"),
    ("run(int)+0x4 (/tmp/app (deleted))", "run(int)"),
    ("run(int)", "run(int)"),
    ("Lorg/Y;::run (/tmp/perf-23895.map)", r"Lorg\/Y;::run"),
    ("[unknown] (/lib/libc.so.6)", "[libc.so.6]"),
    ("[unknown] (/tmp/app (deleted))", "[app]"),
    ("[unknown] (/tmp/perf-23895.map)", "[jit]"),
    ("[unknown] ([kernel.kallsyms])", "[kernel.kallsyms]"),
    ("[unknown] ([unknown])", "[unknown]"),
    ("add+0x1 (/opt/app)\n  add.c:12", "add"),
])
def test_a_frame_is_named_by_what_stays_from_run_to_run(work, frame, name):
    read(work, "out", f"{HEADER}\n\tffffffffad14d115 {frame}\n{FRAMES}")
    assert own_values(work) == {f"{PATH}/{name}": 1000}


@pytest.mark.parametrize("content", [
    SAMPLE.replace("\n", "\r\n"), SAMPLE.replace("\t", "    "), SAMPLE.replace("\t" + " " * 12, ""),
    "# ========\n# captured on    : Sat Jan  2 03:00:00 2027\n# event : name = x\n#\n" + SAMPLE,
    "app  1   1.000001: PERF_RECORD_COMM exec: app:1/1\n" + SAMPLE,
])
def test_the_same_sample_in_other_company(work, content):
    assert read(work, "out", content).stderr == ""
    assert own_values(work) == {PATH: 1000}


def test_without_call_graphs_a_stack_has_one_frame(work):
    line = "    app  45  837.46:  20 cpu-clock:      55dc486a03d1 dot+0x2d (/opt/app)\n"
    read(work, "out", line * 3)
    assert own_values(work) == {"app/dot": 60}


def test_events_are_never_added_and_a_clock_leads(work):
    content = SAMPLE.replace("1000 cpu-clock", "4 page-faults:u") + SAMPLE
    read(work, "out", content)
    assert total(work) == 1000
    read(work, "out", content, "metric = page-faults")
    assert total(work) == 4


def test_a_sample_that_was_cut_short_is_left_out(work):
    assert "cut short" in read(work, "out", SAMPLE + SAMPLE[:-20]).stderr
    assert own_values(work) == {PATH: 1000}


def test_lines_of_perfs_own_are_counted(work):
    assert "out:5: " in read(work, "out", SAMPLE + "Warning:\n" + SAMPLE).stderr
    assert own_values(work) == {PATH: 2000}


@pytest.mark.parametrize("padding", range(0, len(SAMPLE), 25))
def test_a_sample_may_lie_in_two_pieces_of_a_long_file(work, padding):
    read(work, "out", "#" * padding + "\n" + SAMPLE * 70_000)
    assert own_values(work) == {PATH: 70_000_000}


@pytest.mark.parametrize("content, message", [
    ("", "has no samples"),
    ("PERFILE2\0\0", "perf script --header -i "),
    ("app 12\n" + FRAMES, "a.perf:1: expected a sample with its time"),
    (HEADER + "\n" + "\t1 f\n" * 1_100_000, "limit of 1000000"),
    ((HEADER + "\n" + FRAMES).replace("\n", "\r"), "bare CR"),
], ids=["empty", "recording", "fields", "deep", "bare-cr"])
def test_what_cannot_be_read_is_refused_with_its_cause(work, content, message):
    assert message in failure(work, "a.perf", content, "format = perf-script")


@pytest.mark.parametrize("seconds, warning", [
    (range(101), ""),
    (range(71), "ends after 70% of the recording"),
    (range(20, 71), ""),
], ids=["whole", "cut between samples", "filtered"])
@pytest.mark.parametrize("depth", [1, 1000], ids=["one piece", "several pieces"])
def test_a_text_that_ends_before_its_recording_is_noticed(work, seconds, warning, depth):
    header = "# time of first sample : 800.000001\n# time of last sample : 900.000001\n"
    samples = "".join(f"app 4576 {800 + second}.000001: 1000 cpu-clock:\n{FRAMES * depth}\n"
                      for second in seconds)
    printed = read(work, "out", header + samples).stderr
    assert warning in printed and bool(printed) == bool(warning)
