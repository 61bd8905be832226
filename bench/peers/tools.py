"""The other tools: what each needs under PEERS, and the commands that do a load's job."""
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Command
from bench.peers import checkout

CALI_QUERY = "Caliper/build/src/tools/cali-query/cali-query"
POLARS_PYTHON = "polars/bin/python"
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


def query_each_run(load: Path, out: Path) -> list[Command]:
    return [[checkout(CALI_QUERY), "-q", RANKS_QUERY, "-o", out / f"{run.stem}.txt", run]
            for run in sorted((load / "runs").iterdir())]


def query_all_runs(load: Path, out: Path) -> list[Command]:
    runs = sorted((load / "runs").iterdir())
    return [[checkout(CALI_QUERY), "-q", RUNS_QUERY, "-o", out / "runs.txt", *runs]]


ANALYZE = Peer("analyze.py", driver("holoscan", "analyze.py"), ("holohub",))
POLARS = Peer("polars", driver("holoscan", "polars", POLARS_PYTHON), (POLARS_PYTHON,))
MAWK = Peer("mawk", driver("holoscan", "mawk"), program="mawk")
CAUSAL_PLOT = Peer("rocprof-sys and Coz", driver("causal", "both"), ("rocprofiler-systems", "coz"))
COZ_PLOT = Peer("coz plot", driver("causal", "coz plot"), ("coz",))
MANTIS_DASH = Peer("mantis-dash", driver("mantis", "mantis-dash"), ("mantis-dash-public",))
PANDAS = Peer("pandas", driver("mantis", "pandas"))
HATCHET = Peer("Hatchet", driver("hatchet_report", "Caliper"), ("hatchet", "Caliper"))
HATCHET_SPOT = Peer("Hatchet", driver("hatchet_report", "SpotDB"), ("hatchet", "Caliper", "spotbe"))
QUERY_EACH_RUN = Peer("cali-query", query_each_run, (CALI_QUERY,))
QUERY_ALL_RUNS = Peer("cali-query", query_all_runs, (CALI_QUERY,))
