"""Each kind of Mantis file gives the same figures, or a refusal that names the cause."""
import csv
import gzip
import io
import os
import pickle
import struct
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "overhead"
TINY = DATA / "tables" / "tiny.csv"
PICKLES = sorted(set((DATA / "pickles").iterdir()) - {DATA / "pickles" / "decimal-duration.pkl"})


def job(path):
    return f"[report]\noutputs = csv json\n[source s]\nformat = mantis\npath = {path}\n"


def figures(work, path):
    work.run(job(path))
    return work.measurements()


def refusal(work, name, content):
    work.write(name, content)
    message = work.run(job(name), status=2).stderr
    assert name in message
    return message


@pytest.mark.parametrize("path", [*PICKLES, *sorted((DATA / "tables").iterdir())],
                         ids=lambda path: path.name)
def test_every_way_of_saving_a_table_gives_the_same_figures(work, path):
    result = figures(work, path)
    assert result["s", "quick", "solo/TTCCollector", "duration_mean"] == pytest.approx(0.623204)
    assert result == pytest.approx(figures(work, TINY), rel=1e-9)


def test_gzip_changes_nothing(work):
    work.write("tiny.pkl.gz", gzip.compress(PICKLES[0].read_bytes()))
    assert figures(work, "tiny.pkl.gz") == figures(work, PICKLES[0])


def test_a_table_that_went_through_a_spreadsheet_gives_the_same_figures(work):
    clean = work.write("clean.csv", TINY.read_text().replace("page-faults", "LLC-loads"))
    header, *rows = csv.reader(clean.read_text().splitlines())
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=";")
    writer.writerows([["Nightly runs"], [], [name.upper().replace("_", " ") for name in header]])
    for row in rows:
        row[header.index("duration")] = row[header.index("duration")].replace(".", ",")
        writer.writerows([row, [""] * len(row)])
    work.write("saved.csv", "\ufeff" + saved.getvalue())
    assert figures(work, "saved.csv") == figures(work, clean)


def test_a_table_is_read_once_and_its_checkpoint_only_if_it_is_unfinished(work):
    for name in "run.csv", "run_incomplete.csv", "other_incomplete.csv":
        work.write(f"data/{name}", TINY.read_bytes())
    work.write("data/run.pkl", PICKLES[0].read_bytes())
    work.write("data/run.json", "{ not read")
    assert "other_incomplete.csv is a checkpoint" in work.run(job("data")).stderr
    assert work.measurements()["s", "quick", "solo/TTCCollector", "runs"] == 4


@pytest.mark.parametrize("newer", ["run_incomplete.csv", "run.csv"])
def test_a_file_that_is_newer_than_the_one_read_is_said(work, newer):
    table = work.write("data/run.pkl", PICKLES[0].read_bytes())
    work.write(f"data/{newer}", TINY.read_bytes())
    result = work.run(job("data"), "-q")
    assert result.stdout + result.stderr == ""
    os.utime(table, (table.stat().st_mtime - 86400,) * 2)
    result = work.run(job("data"), "-q")
    assert newer in result.stdout + result.stderr


def test_json_rows_are_the_labels_of_the_benchmark_column(work):
    work.write("t.json", '{"duration": {"7": 2, "8": 9, "1": 4},'
                         ' "benchmark_name": {"1": 5, "7": 5, "2": "x"}}')
    result = figures(work, "t.json")
    assert result["s", "5", "solo/unknown", "duration_mean"] == 3
    assert ("s", "x", "solo/unknown", "duration_mean") not in result


@pytest.mark.parametrize("path", [TINY, DATA / "tables" / "tiny-columns.json", PICKLES[0]],
                         ids=lambda path: path.suffix)
def test_init_recognises_each_kind_of_file(work, path):
    assert "format = mantis" in work.perfolio("init", path).stdout


@pytest.mark.parametrize("cell, cause", [
    ("[[1, 2], [3]]", "item 2: expected a pair of time and value, found a list of 1 item"),
    ("[['noon', 2]]", 'expected seconds or a time stamp, found "noon"'),
    ("[[1, 'high']]", 'expected a number or None as the value, found "high"'),
    ("[[1, 2], ['2022/08/01 10:00:00.000', 2]]", "mixes seconds and time stamps"),
    ("[{'Name': 'a'}, 3]", "item 2: expected a dict"),
    ("[[1, 2]", "of the Python literal"),
    pytest.param("[" * 100000, "deeper than the limit of 100", id="deep"),
])
def test_a_broken_cell_is_refused_with_its_line_and_column(work, cell, cause):
    message = refusal(work, "t.csv", f'benchmark_name,x\na,[]\nb,"{cell}"\n')
    assert 't.csv:3: column "x": ' in message and cause in message


@pytest.mark.parametrize("name, content, cause", [
    ("t.csv", "testrun,testtype\n1,2\n", 'the column "benchmark_name"'),
    ("t.csv", "benchmark_name,duration\n", "no rows"),
    ("t.csv", "benchmark_name,duration\n,2\n", ":2: the row has no benchmark_name"),
    ("t.csv", "benchmark_name,iteration\na,1.5\n", "a whole number"),
    pytest.param("t.csv", "benchmark_name\n" + "a" * 5000, "limit of 4096", id="long-name"),
    pytest.param("t.csv", "benchmark_name\n" + "a\n" * 1000001, "limit of 1000000", id="many-rows"),
    ("t.json", '{"testrun": {"0": 1}}', 'no column "benchmark_name"'),
    ("t.json", '{"benchmark_name": {"0": "a", "0": "b"}}', "this row twice"),
    ("t.json", '{"benchmark_name": {"0": "a"', "the end of the file"),
])
def test_a_broken_table_is_refused(work, name, content, cause):
    assert cause in refusal(work, name, content)


# Pickles are spelt out opcode by opcode: ( mark, t tuple, R call, b state, q and h the memo.

def value(plain):
    pickler = pickle.Pickler(stream := io.BytesIO(), 2)
    pickler.fast = True
    pickler.dump(plain)
    return stream.getvalue()[2:-1]


def name(module, member):
    return f"c{module}\n{member}\n".encode()


def together(*parts):
    return b"(" + b"".join(parts) + b"t"


def call(module, member, *arguments, state=b""):
    return name(module, member) + together(*arguments) + b"R" + (state and state + b"b")


def array(cells, shape=None):
    state = together(value(1), value(shape or (len(cells),)), call("numpy", "dtype", value("O8")),
                     value(False), b"](" + b"".join(cells) + b"e")
    return call("numpy", "_reconstruct", state=state)


def frame(**columns):
    blocks = [call("pandas", "_unpickle_block", column,
                   call("builtins", "slice", value(place), value(place + 1), value(1)))
              for place, column in enumerate(columns.values())]
    labels = b"}" + value("data") + array([value(label) for label in columns]) + b"s"
    index = call("pandas", "_new_Index", name("pandas", "Index"), labels)
    manager = call("pandas", "BlockManager", together(*blocks), together(index))
    return b"\x80\x02" + call("pandas", "DataFrame",
                              state=b"}" + value("_mgr") + manager + b"s") + b"."


ONE_NAME = array([value("a")])
LONG_SERIES = value([[second, 1] for second in range(20000)])


def test_a_call_in_a_pickle_is_never_made(work):
    make_folder = call("os", "mkdir", value("made"))
    work.write("t.pkl", frame(benchmark_name=ONE_NAME, note=array([make_folder]),
                              duration=array([value(2.5)])))
    assert figures(work, "t.pkl")["s", "a", "solo/unknown", "duration_mean"] == 2.5
    assert not (work.folder / "made").exists()


STAMPS = [f"2024/02/29 23:{second // 60:02}:{second % 60:02}.5" for second in range(3000)]
VALUES = [0.25, 200, 60000, -70000, 2**40, -2**62, 2**70, None, float("nan")]
LISTS_OF_PAIRS = {
    "numbers": [[second / 2, VALUES[second % 9]] for second in range(9000)],
    "stamps, each twice": [[stamp, 1.5 * turn] for turn, stamp in enumerate(STAMPS * 2)],
    "shared pairs": [[second, second] for second in range(100)] * 2,
    "in a tuple": tuple([second, 3] for second in range(200)),
}


@pytest.mark.parametrize("shape", LISTS_OF_PAIRS)
def test_a_series_gives_the_same_figures_in_every_protocol(work, shape):
    results = []
    for protocol in 2, 4, 5:
        cell = pickle.dumps(LISTS_OF_PAIRS[shape], protocol)[2:-1]
        work.write("t.pkl", frame(benchmark_name=ONE_NAME, x=array([cell])))
        results.append(figures(work, "t.pkl"))
    counted = [results[0]["s", "a", "solo/unknown/x", metric]
               for metric in ("samples", "missing_samples")]
    assert sum(counted) == len(LISTS_OF_PAIRS[shape])
    assert results[0] == results[1] == results[2]


def test_a_fault_among_many_pairs_is_refused_with_its_place(work):
    series = [[second, 1] for second in range(2000)]
    series[1500][0] = "noon"
    content = frame(benchmark_name=ONE_NAME, x=array([pickle.dumps(series, 4)[2:-1]]))
    assert "item 1501: expected seconds or a time stamp" in refusal(work, "t.pkl", content)


BROKEN_PICKLES = {
    "cut short": PICKLES[0].read_bytes()[:700],
    "claims more bytes": b"\x80\x04\x8e" + struct.pack("<Q", 2 ** 62) + b"abc.",
    "protocols 2 to 5": b"\x80\x06N.",
    "byte 2: the pickle has an opcode": b"\x80\x02Pname\n.",
    "takes more from its stack": b"\x80\x02N(\x85.",
    "a mark that it did not set": b"\x80\x02]e.",
    "memo entry": b"\x80\x02h\x05.",
    "skips entries of its memo": b"\x80\x02Nr\xff\xff\xff\x7f.",
    "wrong kind": b"\x80\x02NNa.",
    "nested deeper than the limit of 1000": b"\x80\x02" + b"](" * 100000,
    "stack is deeper than the limit": b"\x80\x02" + b"]" * 1000001,
    "expected a pandas DataFrame, found a list": b"\x80\x02" + b"]" * 9000 + b"a" * 8999 + b".",
    "decimal.Decimal": (DATA / "pickles" / "decimal-duration.pkl").read_bytes(),
    "shape does not match": frame(benchmark_name=array([value("a")], (2 ** 30, 2 ** 30))),
    "differ in their number of rows": frame(benchmark_name=ONE_NAME, x=array([b"N", b"N"])),
    "expected a pair": frame(benchmark_name=ONE_NAME, x=array([b"]q\0h\0a"])),
    "arrays are cyclic": frame(benchmark_name=call(
        "pandas", "__pyx_unpickle_NDArrayBacked", name("pandas", "StringArray"),
        state=b"q\0" + together(b"N", b"h\0"))),
    "limit of 64 MiB": frame(benchmark_name=array([value("a")] * 20000),
                             x=array([LONG_SERIES + b"q\0"] + [b"h\0"] * 19999)),
}


@pytest.mark.parametrize("cause", BROKEN_PICKLES)
def test_a_broken_pickle_is_refused(work, cause):
    assert cause in refusal(work, "t.pkl", BROKEN_PICKLES[cause])
