"""Runs of a given length in every kind of data, for the tests of what holds for all kinds."""
import datetime
import json

import pytest

import profiles

AGAINST = "[source new]\npath = new\nbaseline = old\n[source old]\npath = old\n"
FIRST_DAY = datetime.date(2026, 3, 1)


def causal(seconds, _):
    return profiles.run(period=seconds * 1000)


def latency(seconds, stamp):
    lines = []
    for frame in range(80):
        start = 1_700_000_000_000_000 + stamp * 10**6 + frame * 10**6
        end = start + round(seconds * 1000) + frame % 7
        lines.append(f"(read,{start},{start + 50}) -> (solve,{start + 55},{end - 55})"
                     f" -> (draw,{end - 50},{end})\n")
    return "".join(lines)


def overhead(seconds, stamp):
    return ("benchmark_name,collector_name,iteration,duration\n"
            f"solve,TTCCollector,{stamp},{seconds}\n")


def call_tree(seconds, _, **regions):
    regions = {"solve": seconds, "load": 2, **regions}
    regions = {name: time for name, time in regions.items() if time}
    return json.dumps({
        "data": [[time, node] for node, time in enumerate([0.1, *regions.values()])],
        "columns": ["time", "path"],
        "column_metadata": [{"is_value": True, "attribute.unit": "sec"}, {"is_value": False}],
        "nodes": [{"label": "main", "column": "path"},
                  *({"label": name, "column": "path", "parent": 0} for name in regions)]})


def benchmark(seconds, _):
    return json.dumps([{"name": "solve", "unit": "s", "value": seconds}])


# Kind: its writer of one run, and the ending of its files.
KINDS = {"causal": (causal, "coz"), "latency": (latency, "log"), "overhead": (overhead, "csv"),
         "calltree": (call_tree, "json"), "benchmark": (benchmark, "json")}
every_kind = pytest.mark.parametrize("kind", KINDS)


def write_runs(work, kind, folder, factors, names=None):
    """Writes a run for each factor, that many times as slow as usual."""
    writer, ending = KINDS[kind]
    for old in (work.folder / folder).glob("*"):
        old.unlink()
    for number, factor in enumerate(factors):
        name = names[number] if names else f"run-{number}"
        work.write(f"{folder}/{name}.{ending}", writer(10 * factor, number))


def near(dice, factor, count=5, noise=0.005):
    return [factor * dice.gauss(1, noise) for _ in range(count)]


def day(night):
    return str(FIRST_DAY + datetime.timedelta(night))
