"""What Caliper's writers do that a plain reading of their records would get wrong."""
import json

import pytest
from calltree_data import DAY, FIRST_NIGHT, STRING, TIME, Cali, profile
from stacks_data import own_values, read, total

INCLUSIVE, EXCLUSIVE = "iscale#t.gpu", "scale#t.gpu"


def kernel_record(cali, path, kernel, values):
    leaf = cali.node(cali.attribute("rocm.kernel.name", STRING, 0), kernel)
    cali.record(path.split("/"), values, leaf)


@pytest.mark.parametrize("has_exclusive", [True, False])
def test_a_kernel_is_not_counted_again_under_its_ancestors(work, has_exclusive):
    cali = Cali()
    for path, kernel, inclusive, exclusive in [
            ("main/solve", "gemm", 3., 3.), ("main/setup", "gemm", 1., 1.), ("main", "gemm", 4., 0),
            ("main/solve", "copy", 2., 2.), ("main", "copy", 2.5, .5)]:
        own = {EXCLUSIVE: exclusive} if exclusive and has_exclusive else {}
        kernel_record(cali, path, kernel, {INCLUSIVE: inclusive, **own})
    read(work, "run.cali", cali.text(), f"metric = {INCLUSIVE}")
    assert total(work) == 6.5
    assert own_values(work) == {
        "main/solve/gemm": 3, "main/setup/gemm": 1, "main/solve/copy": 2, "main/copy": .5}
    assert "main/gemm" not in {subject for _, subject, _, _ in work.measurements()}


def test_a_region_has_its_kernels_besides_its_unnamed_gpu_time(work):
    cali = Cali()
    cali.record(["main"], {INCLUSIVE: 1.})
    kernel_record(cali, "main", "gemm", {INCLUSIVE: 3.})
    read(work, "run.cali", cali.text())
    assert own_values(work) == {"main": 1, "main/gemm": 3}


def json_split(rows):
    return '{"data": [%s], %s' % (rows, json.dumps({
        "columns": ["time", "rate", "Function", "path"],
        "column_metadata": [{"is_value": value} for value in (True, True, False, False)],
        "nodes": [{"label": "main"}, {"label": "dgemm_"}, {"label": "memcpy"}]})[1:])


def test_json_split_keeps_sampled_functions_and_is_whole_without_metadata(work):
    assert read(work, "run.json", json_split("[3, 1, 1, 0], [1, 1, 2, 0]")).stderr == ""
    assert own_values(work) == {"main/dgemm_": 3, "main/memcpy": 1}


@pytest.mark.parametrize("word", ["inf", "-inf", "nan", "-nan", "null"])
def test_json_split_takes_what_is_no_number_as_absent(work, word):
    read(work, "run.json", json_split(f"[3, {word}, 1, 0], [1, 5e-1, 2, 0]"))
    assert total(work) == 4
    assert own_values(work, "rate") == {"main/memcpy": .5}


def test_json_split_refuses_any_other_word(work):
    result = read(work, "run.json", json_split("[3, many, 1, 0]"), status=2)
    assert 'run.json:1: expected a number, found "many"' in result.stderr


def test_runs_without_a_launch_date_go_by_their_start_time(work):
    for name, night in (("a", 1), ("b", 0)):
        work.write(f"runs/{name}.cali",
                   profile({"main": 1}, **{"starttime.sec": FIRST_NIGHT + night * DAY}))
    work.run("[source s]\npath = runs\ndetail-runs = 1\n")
    assert {context for _, _, context, name in work.measurements() if name == "total"} == {"a.cali"}


def test_a_metric_met_only_outside_the_regions_is_no_column(work):
    cali = Cali()
    cali.record([], {"bytes": 5., TIME: 9.})
    cali.record(["main"], {TIME: 1.})
    read(work, "run.cali", cali.text())
    assert total(work) == 1
    assert "bytes" not in {name for _, _, _, name in work.measurements()}
