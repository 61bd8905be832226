"""Reading Caliper profiles, and the figures that come of them."""
import gzip
import json

import pytest

from calltree_data import DAY, DOUBLE, HIDDEN, TIME, Cali, profile


def job(path="run.cali", keys="", outputs="csv json"):
    return f"[report]\noutputs = {outputs}\n[source s]\nformat = caliper\npath = {path}\n{keys}\n"


def measure(work, text, keys=""):
    """{(subject, context after the run id, metric): value} of one file."""
    work.write("run.cali", text)
    work.run(job(keys=keys))
    return {(subject, context.removeprefix("run.cali").strip(), metric): value
            for (_, subject, context, metric), value in work.measurements().items()}


def test_every_rank_counts_and_an_absent_one_as_zero(work):
    cali = Cali()
    for rank, seconds in enumerate([1.0, 2.0, 6.0]):
        cali.record(["main", "solve"], {"mpi.rank": rank, TIME: seconds})
    cali.record(["main", "write"], {"mpi.rank": 2, TIME: 4.0})
    cali.record([], {"mpi.rank": 7, TIME: 50.0})
    rows = measure(work, cali.text(), "per-rank = yes")
    assert rows["[run]", "", "ranks"] == 4
    assert rows["[run]", "", "total"] == 3.25
    assert rows["main", "", "exclusive"] == 0
    assert rows["main/write", "", "time"] == 1
    assert (rows["main", "", "rank_min"], rows["main", "", "rank_max"]) == (0, 10)
    assert rows["main/write", "", "imbalance"] == 4
    assert rows["main/solve", "rank=1", "inclusive"] == 2
    assert rows["main/solve", "rank=7", "inclusive"] == 0


def test_an_inclusive_metric_gives_exclusive_values(work):
    cali = Cali()
    cali.record(["main"], {"inclusive#sum#time.duration": 10.0})
    cali.record(["main", "unrecorded", "leaf"], {"inclusive#sum#time.duration": 4.0})
    rows = measure(work, cali.text())
    assert rows["main", "", "exclusive"] == 6
    assert rows["main/unrecorded", "", "inclusive"] == 4
    assert ("main/unrecorded", "", "time (inc)") not in rows


def test_records_of_one_path_combine_by_their_operator(work):
    cali = Cali()
    cali.record(["a"], {TIME: 1.0, "min#x": 5.0, "max#x": 5.0, "avg#x": 1.0, "count": 3})
    cali.record(["a"], {TIME: 2.0, "min#x": 3.0, "max#x": 3.0, "avg#x": 5.0, "count": 1})
    rows = measure(work, cali.text())
    assert [rows["a", "", name] for name in ("time", "min#x", "max#x", "avg#x")] == [3, 3, 5, 2]


def test_siblings_follow_their_slots_and_then_their_names(work):
    cali = Cali()
    cali.record(["b"], {TIME: 1.0})
    cali.record(["a"], {TIME: 1.0})
    cali.record(["y"], {TIME: 1.0, "min#aggregate.slot": 5})
    cali.record(["z", "child"], {TIME: 1.0, "min#aggregate.slot": 2})
    rows = measure(work, cali.text())
    assert [rows[path, "", "order"] for path in ("z", "z/child", "y", "a", "b")] == [0, 1, 2, 3, 4]


def test_names_metadata_and_hidden_attributes(work):
    cali = Cali()
    node = cali.record(["a/b,c=d\\", "two\nlines"], {TIME: 1.0})
    cali.lines.append(f"__rec=ctx,ref={node},attr={cali.attribute('x', DOUBLE, HIDDEN | 1)},data=9")
    rows = measure(work, cali.text(commit="12e4567", size=30))
    assert rows["a\\/b,c=d\\\\/two\\nlines", "", "inclusive"] == 1
    assert [(metric, value) for (subject, _, metric), value in rows.items()
            if subject == "[metadata]" or metric == "x"] == [("size", 30)]


def test_a_kernel_is_a_leaf_of_the_call_that_launched_it(work):
    cali = Cali()
    cali.record(["main"], {TIME: 2.0, "cupti.kernel.name": "axpy", "cupti.activity.kind": "kernel"})
    cali.record([], {TIME: 1.0, "cupti.activity.kind": "memcpy"})
    rows = measure(work, cali.text())
    assert (rows["main/axpy", "", "exclusive"], rows["memcpy", "", "exclusive"]) == (2, 1)


def test_joined_files_may_define_an_id_again(work):
    rows = measure(work, profile({"a/b": 1}) + profile({"c": 2, "a/b": 4}))
    assert (rows["a/b", "", "time"], rows["c", "", "time"]) == (5, 2)


def test_iterations_get_rows_of_their_own(work):
    cali = Cali()
    for start, seconds in [(0, 1.0), (10, 2.0), (10, 3.0)]:
        cali.record(["loop"], {TIME: seconds, "loop.start_iteration": start})
    rows = measure(work, cali.text())
    assert [rows["loop", at, "time"] for at in ("", "at=0", "at=10")] == [6, 1, 5]


def test_files_can_be_the_ranks_of_one_run(work):
    for rank in range(70):
        work.write(f"run/{rank:02}.cali", profile({"main": rank, f"main/only{rank % 2}": 1}))
    work.run(job("run", "files = ranks\nper-rank = yes"))
    rows = work.measurements()
    assert rows["s", "[run]", "all", "ranks"] == 70
    assert rows["s", "main", "all", "exclusive"] == 34.5
    assert rows["s", "main/only1", "all", "inclusive"] == 0.5
    assert rows["s", "main", "all rank=69", "inclusive"] == 70


SPLIT = {
    "data": [[0, 1.0, 1], [1, 3.0, 1], [1, 8.0, 0], [1, 9.0, None], [0, None, 0]],
    "columns": ["mpi.rank", "time", "path"],
    "column_metadata": [{"is_value": True}, {"is_value": True}, {"is_value": False}],
    "nodes": [{"label": "main"}, {"label": "solve", "parent": 0}],
    "size": "30", "commit": "12e4567",
}


def test_json_split_in_a_folder_with_other_json(work):
    work.write("runs/a.json.gz", gzip.compress(json.dumps(SPLIT).encode()))
    work.write("runs/settings.json", '{"threads": 4}')
    assert "settings.json is left out" in work.run(job("runs")).stderr
    rows = work.measurements()
    assert rows["s", "main", "a.json", "inclusive"] == 6
    assert rows["s", "main/solve", "a.json", "rank_max"] == 3
    assert [key[3] for key in rows if key[1] == "[metadata]"] == ["size"]


@pytest.mark.parametrize("change, message", [
    ({"nodes": [{"label": "a", "parent": 1}, {"label": "b", "parent": 0}]}, "lead to no root"),
    ({"data": [[0, 1.0, 2]]}, "row 1"),
    ({"data": [[0, 1.0, 0], [0]]}, "differ in length"),
    ({"columns": None}, "expected json-split"),
])
def test_broken_json_split_is_refused(work, change, message):
    work.write("run.json", json.dumps({**SPLIT, **change}))
    assert message in work.run(job("run.json"), status=2).stderr


@pytest.mark.parametrize("line, message", [
    ("__rec=ctx,ref=999\n", "node 999 is used before"),
    ("__rec=ctx,attr=999,data=1\n", "attribute 999 is used before"),
    ("__rec=ctx,attr={time},data=1=2\n", "different numbers"),
    ("__rec=ctx,attr={time},data=1.5s\n", "expected a number"),
    ("__rec=ctx,attr={time},data=1\\\n", "lone backslash"),
    ("__rec=ctx,attr={time},data=1", "ends inside a record"),
    ("__rec=snapshot\n", "snapshot"),
    ("ref=1\n", "__rec"),
])
def test_a_broken_line_is_named(work, line, message):
    cali = Cali()
    cali.record(["main"], {TIME: 1.0})
    text = cali.text()
    work.write("run.cali", text + line.format(time=cali.attribute(TIME, DOUBLE, 1)))
    error = work.run(job(), status=2).stderr
    assert f"run.cali:{len(text.splitlines()) + 1}: " in error and message in error


@pytest.mark.parametrize("text, keys, message", [
    ("", "", "is empty"),
    ("Path  Min time/rank\nmain  0.12\n", "", "CALI_CONFIG=spot"),
    (Cali().text(), "", "no record has"),
    (profile({"a": 1}), "metric = tiem", 'the choices are "time"'),
    (profile({"a": 1}, cluster="x"), "where = clustre=x", 'did you mean "cluster"'),
    (profile({"a": 1}, cluster="x"), "where = cluster=y", "none of the 1 run"),
])
def test_an_unusable_source_says_why(work, text, keys, message):
    work.write("run.cali", text)
    assert message in work.run(job(keys=keys), status=2).stderr


def test_too_many_metrics_are_refused(work):
    cali = Cali()
    for number in range(1001):
        cali.record(["main"], {f"metric{number}": 1.0})
    work.write("run.cali", cali.text())
    assert "the limit of 1000" in work.run(job(), status=2).stderr


def test_runs_are_ordered_by_date_and_compared_with_the_median(work):
    for name, date, seconds in [("d", 1, 1), ("c", 2, 2), ("b", 3, 9), ("a", 4, 5)]:
        work.write(f"runs/{name}.cali", profile({"main": seconds}, launchdate=date * DAY))
    work.run(job("runs", "detail-runs = 1"))
    rows = work.measurements()
    assert {context for _, _, context, _ in rows} == {"", "a.cali"}
    assert [rows["s", "main", "", name] for name in
            ("runs", "runs_median", "runs_max", "change_exclusive", "change_percent")
            ] == [4, 3.5, 9, 3, 150]


def test_metadata_selects_and_divides_runs(work):
    for number, (cluster, size) in enumerate([("ruby", 10), ("ruby", 20), ("quartz", 10)]):
        work.write(f"runs/{number}.cali", profile({"main": number + 1}, cluster=cluster, size=size))

    def totals(keys):
        work.run(job("runs", keys))
        return {(key[0], value) for key, value in work.measurements().items() if key[3] == "total"}

    assert "differ in cluster" in work.run(job("runs")).stderr
    assert totals("where = cluster=r*\nwhere = size = 10.0") == {("s", 1)}
    assert totals("where = size=10\nwhere = size=20") == {("s", 1), ("s", 2), ("s", 3)}
    assert totals("split-by = cluster size") == {("s/ruby/10", 1), ("s/ruby/20", 2),
                                                 ("s/quartz/10", 3)}


@pytest.mark.parametrize("depth, width", [(10_000, 1), (1, 100_000)])
def test_extreme_trees_give_a_report_of_bounded_size(work, depth, width):
    cali = Cali()
    node = cali.record(["main"], {TIME: 1.0})
    for _ in range(depth):
        node = [cali.record([f"f{i}"], {TIME: 1.0}, node) for i in range(width)][-1]
    work.write("run.cali", cali.text())
    work.run(job(outputs="csv html pdf"))
    rows = work.measurements()
    assert rows["s", "[run]", "run.cali", "total"] == 1 + depth * width
    assert sum(key[3] == "exclusive" for key in rows) == 1 + depth * width
    assert (work.report / "report.html").stat().st_size < 2_000_000
    assert (work.report / "report.pdf").stat().st_size < 1_000_000
