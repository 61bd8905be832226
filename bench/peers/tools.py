"""The other tools: what each needs under PEERS, and the commands that do a load's job."""
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.loads import stacks
from bench.measure import Command
from bench.peers import checkout

CALI_QUERY = "Caliper/build/src/tools/cali-query/cali-query"
POLARS_PYTHON = "polars/bin/python"
DUCKDB_PROGRAM = "duckdb/bin/duckdb"
FLOW_QUERY = """
    set threads = 2;
    select names, count(*), min(ms), max(ms), avg(ms), stddev_pop(ms),
           quantile_disc(ms, [0.1, 0.5, 0.9, 0.95, 0.99, 0.999])
    from (select [hop[1] for hop in path] as names,
                 (path[-1][3]::bigint - path[1][2]::bigint) / 1e6 as ms
          from read_ndjson('{0}/logs/*.jsonl', columns = {{path: 'varchar[][]'}}))
    group by names"""
RANKS_QUERY = ("select min({0}),avg({0}),max({0}),inclusive_sum({0}),sum(sum#rc.count) "
               "group by path format tree").format("sum#sum#time.duration")
RUNS_QUERY = ("select min({0}),avg({0}),max({0}),variance({0}) "
              "group by path format tree").format("sum#inclusive#sum#time.duration")

Commands = Callable[[Path, Path], list[Command]]  # from the load's folder and the output folder


@dataclass(frozen=True)
class Peer:
    name: str
    commands: Commands
    checkouts: tuple[str, ...] = ()
    program: str = ""

    def is_present(self) -> bool:
        return (bool(os.environ.get("PEERS"))
                and all(checkout(name).exists() for name in self.checkouts)
                and (not self.program or shutil.which(self.program) is not None))


def driver(module: str, tool: str, python: str = "") -> Commands:
    def commands(load: Path, out: Path) -> list[Command]:
        interpreter = Path(os.environ["PEERS"], python) if python else Path(sys.executable)
        return [[interpreter, "-m", f"bench.peers.{module}", load, out, tool]]

    return commands


def query_json_logs(load: Path, out: Path) -> list[Command]:
    return [[checkout(DUCKDB_PROGRAM), "-c", FLOW_QUERY.format(load)]]


def query_each_run(load: Path, out: Path) -> list[Command]:
    return [[checkout(CALI_QUERY), "-q", RANKS_QUERY, "-o", out / f"{run.stem}.txt", run]
            for run in sorted((load / "runs").iterdir())]


def query_all_runs(load: Path, out: Path) -> list[Command]:
    runs = sorted((load / "runs").iterdir())
    return [[checkout(CALI_QUERY), "-q", RUNS_QUERY, "-o", out / "runs.txt", *runs]]


def on_stacks(program: str, file_name: str, *options: str) -> Commands:
    return lambda load, out: [[checkout(program), *options, load / file_name]]


def benchstat(load: Path, _out: Path) -> list[Command]:
    return [[checkout("benchstat"), load / "before.txt", load / "after.txt"]]


ANALYZE = Peer("analyze.py", driver("holoscan", "analyze.py"), ("holohub",))
POLARS = Peer("polars", driver("holoscan", "polars", POLARS_PYTHON), (POLARS_PYTHON,))
MAWK = Peer("mawk", driver("holoscan", "mawk"), program="mawk")
DUCKDB = Peer("DuckDB", query_json_logs, (DUCKDB_PROGRAM,))
PANDAS_JMETER = Peer("pandas", driver("requests", "pandas"))
JSON_LOADS = Peer("json.loads", driver("requests", "json.loads"))
CAUSAL_PLOT = Peer("rocprof-sys and Coz", driver("causal", "both"), ("rocprofiler-systems", "coz"))
COZ_PLOT = Peer("coz plot", driver("causal", "coz plot"), ("coz",))
MANTIS_DASH = Peer("mantis-dash", driver("mantis", "mantis-dash"), ("mantis-dash-public",))
PANDAS = Peer("pandas", driver("mantis", "pandas"))
HATCHET = Peer("Hatchet", driver("hatchet_report", "Caliper"), ("hatchet", "Caliper"))
HATCHET_SPOT = Peer("Hatchet", driver("hatchet_report", "SpotDB"), ("hatchet", "Caliper", "spotbe"))
QUERY_EACH_RUN = Peer("cali-query", query_each_run, (CALI_QUERY,))
QUERY_ALL_RUNS = Peer("cali-query", query_all_runs, (CALI_QUERY,))
STACKCOLLAPSE = Peer("stackcollapse-perf.pl",
                     on_stacks("FlameGraph/stackcollapse-perf.pl", stacks.FILES["perf-script"]),
                     ("FlameGraph",))
FLAMEGRAPH = Peer("flamegraph.pl", on_stacks("FlameGraph/flamegraph.pl", stacks.FILES["folded"]),
                  ("FlameGraph",))
PPROF_TOP = Peer("pprof -top",
                 on_stacks("pprof/pprof", stacks.FILES["pprof"], "-top", "-symbolize=none"),
                 ("pprof/pprof",))
BENCHSTAT = Peer("benchstat", benchstat, ("benchstat",))
