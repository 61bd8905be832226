"""Spot collections in folders and SQLite. tests/integration has MySQL."""
import gzip

import pytest

from calltree_data import profile, spot_file, spot_rows, write_sqlite


def job(path, keys=""):
    return f"[report]\noutputs = csv\n[source s]\nformat = spot\npath = {path}\n{keys}\n"


def runs(work):
    return {context for _, _, context, _ in work.measurements() if context}


@pytest.fixture(name="spot")
def fixture_spot(work):
    for night in range(3):
        work.write(f"runs/{night}.cali", spot_file(night))
    write_sqlite(work.folder / "spot.sqlite", spot_rows(3))
    for name in "packed.sqlite.gz", "packed.sqlite":
        work.write(name, gzip.compress((work.folder / "spot.sqlite").read_bytes()))
    return work


def test_a_summary_run_is_divided_by_its_rank_count(spot):
    spot.run(job("runs"))
    rows = spot.measurements()
    assert rows["s", "[run]", "2.cali", "ranks"] == 4
    assert rows["s", "main", "2.cali", "sum#inclusive#sum#time.duration (inc)"] == 48
    assert rows["s", "main", "2.cali", "inclusive"] == 12
    assert rows["s", "main", "2.cali", "exclusive"] == 3


@pytest.mark.parametrize("database", ["spot.sqlite", "packed.sqlite.gz", "packed.sqlite"])
def test_sqlite_gives_the_same_as_the_files(spot, database):
    spot.run(job("runs"))
    expected = spot.measurements()
    spot.run(job(database))
    assert spot.measurements() == expected


def test_runs_are_chosen_by_id_or_by_the_file_that_they_came_from(spot):
    spot.run(job("spot.sqlite", "run = night-2.cali\nrun = 0.cali"))
    assert runs(spot) == {"0.cali", "2.cali"}
    spot.run(job("runs", "run = 1.cali"))
    assert runs(spot) == {"1.cali"}
    assert '"9.cali"' in spot.run(job("runs", "run = 1.cali\nrun = 9.cali"), status=2).stderr


def test_other_files_are_named_and_left_out(spot):
    spot.write("runs/plain.cali", profile({"main": 1}))
    spot.write("runs/old.json", '{"XTics": [], "commits": []}')
    warnings = spot.run(job("runs")).stderr
    assert "plain.cali is left out" in warnings and "old.json is left out" in warnings
    assert runs(spot) == {"0.cali", "1.cali", "2.cali"}


@pytest.mark.parametrize("rows, message", [
    (spot_rows(1, version=2), "version 2"),
    (spot_rows(0), "no Spot run"),
    ([("x", "run", "{broken")], "record x"),
])
def test_an_unusable_database_is_refused(work, rows, message):
    write_sqlite(work.folder / "bad.sqlite", rows)
    assert message in work.run(job("bad.sqlite"), status=2).stderr


def test_a_mistyped_database_is_not_created(work):
    assert "typo.sqlite" in work.run(job("typo.sqlite"), status=2).stderr
    assert not (work.folder / "typo.sqlite").exists()


@pytest.mark.parametrize("path, name", [("runs", "spot"), ("spot.sqlite", "spot"),
                                        ("plain.cali", "caliper")])
def test_init_recognises_the_format(spot, path, name):
    spot.write("plain.cali", profile({"main": 1}))
    assert f"format = {name}\n" in spot.perfolio("init", path).stdout
