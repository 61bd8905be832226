"""Nightly Spot runs: 400 call paths summarised over 64 ranks. One region ends up slower."""
import csv
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple
from uuid import UUID

from bench.loads.call_tree import (DOUBLE, METRIC, PLAIN, SLOWDOWN, STRING, UINT, CaliFile, Region,
                                   call_paths, call_tree, hottest, inclusive)
from bench.loads.job import source, write_job

RANKS = 64
REDUCTIONS = {"min": "Min time/rank", "max": "Max time/rank", "avg": "Avg time/rank",
              "sum": "Total time"}
ALIASES = {
    **{f"{name}#inclusive#sum#time.duration": text for name, text in REDUCTIONS.items()},
    **{f"{name}#scale#sum#time.duration.ns": f"{text} (exc)" for name, text in REDUCTIONS.items()},
}
ORDER = "min#min#aggregate.slot"
FIRST_LAUNCH = 1_735_689_600
DAY_SECONDS = 86_400
SEED = 20260102


class Run(NamedTuple):
    rows: list[list[float]]  # for each region, the metrics of ALIASES and then ORDER
    metadata: dict[str, object]


def nightly_runs(rng: Random, regions: list[Region], nights: int) -> Iterator[Run]:
    for night in range(nights):
        own = [region.own_seconds * rng.uniform(0.97, 1.03) for region in regions]
        if night == nights - 1:
            own[hottest(regions)] *= SLOWDOWN
        rows = []
        for order, means in enumerate(zip(inclusive(regions, own), own), 1):
            spread = rng.uniform(0.01, 0.2)
            factors = (1 - spread, 1 + spread, 1, RANKS)
            rows.append([*(mean * factor for mean in means for factor in factors), order])
        yield Run(rows, {"jobsize": RANKS, "launchdate": FIRST_LAUNCH + DAY_SECONDS * night,
                         "commit": f"g{rng.getrandbits(28):07x}"})


def save_cali(path: Path, regions: list[Region], run: Run) -> None:
    file = CaliFile()
    channel = file.node(file.attribute("spot.channel", STRING, PLAIN), "regionprofile")
    columns = [file.attribute(name, DOUBLE, METRIC, alias, "sec")
               for name, alias in ALIASES.items()]
    columns.append(file.attribute(ORDER, UINT, METRIC, "Node order"))
    for node, row in zip(file.regions(regions), run.rows):
        file.record([node, channel], columns, row)
    file.save(path, {"cali.caliper.version": "2.14.0", "cali.channel": "spot",
                     "spot.format.version": 2, "spot.channels": "regionprofile",
                     "spot.metrics": ",".join([*ALIASES, ORDER]), **run.metadata})


def write_directory(folder: Path, nights: int) -> None:
    rng = Random(SEED)
    regions = call_tree(rng)
    for night, run in enumerate(nightly_runs(rng, regions, nights)):
        save_cali(folder / f"runs/night-{night:04}.cali", regions, run)
    write_job(folder / "job.ini", "Nightly Spot profiles", source("nightly", "spot", "runs"))


def insert(database: sqlite3.Connection, record_id: str, record_type: str,
           data: Mapping[str, object], **members: object) -> None:
    raw: dict[str, object] = {
        "id": record_id, "type": record_type,
        "data": {name: {"value": value} for name, value in data.items()}, **members}
    database.execute("INSERT INTO Record VALUES (?, ?, ?)",
                     (record_id, record_type, json.dumps(raw)))


def write_database(folder: Path, nights: int) -> None:
    rng = Random(SEED)
    regions = call_tree(rng)
    paths = call_paths(regions)
    keys = ["path", *ALIASES, ORDER]
    with closing(sqlite3.connect(folder / "runs.sqlite")) as database, database:
        database.execute("CREATE TABLE Record"
                         "(id VARCHAR(255) PRIMARY KEY, type VARCHAR(255) NOT NULL, raw TEXT)")
        database.execute("CREATE INDEX type_idx ON Record(type)")
        for name, alias in ALIASES.items():
            insert(database, name, "caliper_metric_attribute",
                   {"type": "double", "attribute.alias": alias, "attribute.unit": "sec"})
        for night, run in enumerate(nightly_runs(rng, regions, nights)):
            records = [dict(zip(keys, [path, *(round(value, 6) for value in row)]))
                       for path, row in zip(paths, run.rows)]
            insert(database, str(UUID(int=rng.getrandbits(128))), "run", run.metadata,
                   files={f"night-{night:04}.cali": {"tags": ["caliper"]}},
                   user_defined={"regionprofile": records})
    write_job(folder / "job.ini", "Nightly Spot profiles", source("nightly", "spot", "runs.sqlite"))


def write_history(folder: Path, nights: int, tonight: str) -> None:
    """One run, and in nights.csv every path's time on the nights before, to import as a history."""
    write_directory(folder, 1)
    rng = Random(SEED)
    regions = call_tree(rng)
    paths = call_paths(regions)
    with open(folder / "nights.csv", "w", newline="") as out:
        table = csv.writer(out)
        table.writerow(["date", "source", "subject", "context", "metric", "value", "unit"])
        for age in range(nights, 0, -1):
            night = date.fromisoformat(tonight) - timedelta(days=age)
            own = [region.own_seconds * rng.lognormvariate(0, 0.02) for region in regions]
            if age > nights // 2:
                own[hottest(regions)] *= SLOWDOWN
            totals = inclusive(regions, own)
            table.writerow([night, "nightly", "[run]", "", "total", totals[0], "sec"])
            table.writerows([night, "nightly", path, "", "inclusive", total, "sec"]
                            for path, total in zip(paths, totals))
