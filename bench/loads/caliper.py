"""Caliper's per-rank profiles and event traces. One region gets slower in the last profile."""
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.loads.call_tree import (DOUBLE, EVENT, INT, METRIC, RANK, SLOWDOWN, STRING, UINT,
                                   CaliFile, Region, call_tree, hottest)
from bench.loads.job import source, write_job

FIRST_LAUNCH = 1_767_225_600
DAY_SECONDS = 86_400
SEED = 20260101


class Row(NamedTuple):
    region: int
    rank: int
    seconds: float
    calls: int
    order: int


def metadata(rng: Random, night: int, ranks: int) -> dict[str, object]:
    return {"cali.caliper.version": "2.14.0", "cali.channel": "runtime-profile",
            "mpi.world.size": ranks, "launchdate": FIRST_LAUNCH + DAY_SECONDS * night,
            "commit": f"g{rng.getrandbits(28):07x}"}


def save_cali(path: Path, regions: list[Region], rows: list[Row], facts: dict[str, object]) -> None:
    file = CaliFile()
    columns = [file.attribute("mpi.rank", INT, RANK),
               file.attribute("sum#sum#time.duration", DOUBLE, METRIC, "time", "sec"),
               file.attribute("sum#rc.count", UINT, METRIC, "Calls", "count"),
               file.attribute("min#aggregate.slot", UINT, METRIC, "Node order")]
    ids = file.regions(regions)
    for region, *values in rows:
        file.record([ids[region]], columns, values)
    file.save(path, facts)


def json_node(region: Region) -> dict[str, object]:
    node: dict[str, object] = {"label": region.name, "column": "path"}
    return node if region.parent is None else node | {"parent": region.parent}


def save_json(path: Path, regions: list[Region], rows: list[Row], facts: dict[str, object]) -> None:
    data = ",\n".join(f"    [ {row.order}, {row.rank}, {row.seconds:f}, {row.calls}, {row.region} ]"
                      for row in rows)
    value: dict[str, object] = {"is_value": True}
    rest: dict[str, object] = {
        "columns": ["Node order", "mpi.rank", "time", "Calls", "path"],
        "column_metadata": [value, value, value | {"attribute.unit": "sec"}, value,
                            {"is_value": False}],
        "nodes": [json_node(region) for region in regions]}
    rest.update((name, str(fact)) for name, fact in facts.items())
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'{{\n  "data": [\n{data}\n  ],\n  {json.dumps(rest)[1:]}\n')


def write_runs(folder: Path, rng: Random, regions: list[Region], nights: int, ranks: int,
               extension: str = "cali") -> None:
    slow = hottest(regions)
    callers = {region.parent for region in regions}
    rank_0_only = {index for index in range(len(regions))
                   if index not in callers and index != slow and rng.random() < 0.05}
    save = {"cali": save_cali, "json": save_json}[extension]
    for night in range(nights):
        rows = []
        for rank in range(ranks):
            for index, region in enumerate(regions):
                if rank > 0 and index in rank_0_only:
                    continue
                factor = (1 + 0.2 * rank / ranks) * rng.uniform(0.95, 1.05)
                factor *= SLOWDOWN if night == nights - 1 and index == slow else 1
                rows.append(Row(index, rank, region.own_seconds * factor, 1 + index * 37 % 2000,
                                index + 1))
        save(folder / f"runs/night-{night}.{extension}", regions, rows, metadata(rng, night, ranks))
    write_job(folder / "job.ini", "Nightly Caliper profiles", source("nightly", "caliper", "runs"))


def write_profiles(folder: Path, nights: int, ranks: int, extension: str = "cali") -> None:
    rng = Random(SEED)
    write_runs(folder, rng, call_tree(rng), nights, ranks, extension)


def write_deep_tree(folder: Path, depth: int) -> None:
    rng = Random(SEED)
    calls = [Region("refine", level, rng.lognormvariate(-7, 1)) for level in range(depth - 1)]
    write_runs(folder, rng, [Region("main", None, 0.05), *calls], nights=2, ranks=1)


def write_wide_tree(folder: Path, width: int) -> None:
    rng = Random(SEED)
    calls = [Region(f"kernel_{index}", 0, rng.lognormvariate(-9, 2)) for index in range(width)]
    write_runs(folder, rng, [Region("main", None, 0.05), *calls], nights=2, ranks=1)


def walk(regions: list[Region], region: int) -> Iterator[tuple[int, bool]]:
    """Yield the events of one call: a region, and whether it ends."""
    yield region, False
    for index, callee in enumerate(regions):
        if callee.parent == region:
            yield from walk(regions, index)
    yield region, True


def trace(rng: Random, regions: list[Region], steps: int) -> CaliFile:
    file = CaliFile()
    begin = file.attribute("event.begin#region", STRING, EVENT)
    end = file.attribute("event.end#region", STRING, EVENT)
    count = file.attribute("region.count", UINT, METRIC)
    times = [file.attribute("time.offset.ns", UINT, RANK, unit="nsec"),
             file.attribute("time.duration.ns", UINT, METRIC, unit="nsec")]
    ids = file.regions(regions)
    begins = [file.node(begin, name, None if parent is None else ids[parent])
              for name, parent, _ in regions]
    ends = [file.node(end, region.name, node) for region, node in zip(regions, ids)]
    clock_ns = 0
    for index, is_end in steps * list(walk(regions, 0)):
        typical_ns = 1e9 * regions[index].own_seconds / steps if is_end else 500
        duration_ns = int(typical_ns * rng.lognormvariate(0, 0.1))
        clock_ns += duration_ns
        if is_end:
            file.record([ends[index]], [count, *times], [1, clock_ns, duration_ns])
        else:
            file.record([begins[index]], times, [clock_ns, duration_ns])
    return file


def write_trace(folder: Path, ranks: int, steps: int) -> None:
    rng = Random(SEED)
    regions = call_tree(rng)
    for rank in range(ranks):
        trace(rng, regions, steps).save(folder / f"runs/rank-{rank}.cali", metadata(rng, 0, ranks))
    write_job(folder / "job.ini", "Event trace",
              source("trace", "caliper", "runs", "files = ranks"))
