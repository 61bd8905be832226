#!/usr/bin/env python3
"""Measure how often baseline verdicts are wrong, on seeded simulations of each kind of data.

usage: simulate_verdicts.py PERFOLIO [TRIALS [FIRST_SEED]]

Each trial writes two sources and runs a whole job on them. Runs differ from each other, and what
happens within a run is correlated. Exits 1 if more than 1% of the reports on unchanged data fail,
or if a planted 10% regression is found and its culprit named in fewer than 95%. The rows in which
runs stall at random are shown without a goal: there, most of one side sometimes stalls.
"""
import itertools
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

PLANTED = 0.10
FRAME_CORRELATION = 0.9
STRAY_FACTORS = (2, 6)
NONE, EVERY_TENTH, AT_RANDOM = "none", "one in ten", "10% at random"
JOB = """[report]
outputs = json
[source tonight]
format = {format}
path = tonight
baseline = release
[source release]
format = {format}
path = release
"""


@dataclass
class Side:
    """One source of a trial."""

    folder: Path
    rng: Random
    runs: int
    noise: float
    regression: float
    strays: Iterator[bool]

    def stall(self) -> float:
        """How many times as slow the next run is, in all that it measures."""
        return self.rng.uniform(*STRAY_FACTORS) if next(self.strays) else 1

    def run_factor(self) -> float:
        return math.exp(self.rng.gauss(0, self.noise))

    def drift(self, spread: float) -> Iterator[float]:
        """Factors around 1 that each resemble the one before."""
        level = self.rng.gauss(0, spread)
        step = spread * math.sqrt(1 - FRAME_CORRELATION ** 2)
        while True:
            level = FRAME_CORRELATION * level + self.rng.gauss(0, step)
            yield math.exp(level)


def write_coz(side: Side) -> None:
    lines = []
    for _ in range(side.runs):
        lines.append("startup\ttime=0")
        periods = {"frame": 1e6 * side.run_factor() * (1 + side.regression),
                   "flush": 4e6 * side.run_factor(), "reply": 2e5 * side.run_factor()}
        drift, stall = side.drift(0.03), side.stall()
        for _ in range(60):
            slowness = stall * next(drift)
            lines.append("experiment\tselected=a.c:1\tspeedup=0\tduration=1000000000")
            lines += [f"throughput-point\tname={name}\tdelta={round(1e9 / period / slowness)}"
                      for name, period in periods.items()]
    (side.folder / "profile.coz").write_text("\n".join(lines) + "\n")


def flow_record(start: int, stages: dict[str, float]) -> str:
    hops = []
    for name, length in stages.items():
        hops.append(f"({name},{start},{start + round(length)})")
        start += round(length) + 50
    return " -> ".join(hops) + " "


def write_holoscan(side: Side) -> None:
    for run in range(1, side.runs + 1):
        factor = side.stall() * side.run_factor()
        for instance in (1, 2):
            drift = side.drift(0.04)
            lines = []
            for frame in range(600):
                start, scale = 10 ** 15 + frame * 33_000, factor * next(drift)
                stall = 3000 * side.rng.random() if side.rng.random() < 0.02 else 0
                read, draw = 1500 * scale, 2400 * scale + stall
                infer = (6000 + 10_000 * side.regression) * scale
                lines.append(flow_record(start, {"read": read, "infer": infer, "draw": draw}))
                lines.append(flow_record(start, {"read": read, "draw": draw}))
            (side.folder / f"logger_greedy_{run}_{instance}.log").write_text(
                "\n".join(lines) + "\n")


def write_mantis(side: Side) -> None:
    collectors = {"TTCCollector": 1.0, "PerfCollector_0": 1.04, "NvidiaPowerTime": 1.02}
    rows = ["benchmark_name,benchmark_set,collector_name,iteration,duration"]
    for iteration in range(side.runs):
        for benchmark, seconds in {"hash": 20.0, "sort": 35.0, "stream": 12.0}.items():
            slower = 1 + side.regression if benchmark == "sort" else 1
            for partners, slowdown in {"solo": 1.0, "hash:sort:stream": 1.3}.items():
                usual = seconds * slower * slowdown
                rows += [f"{benchmark},{partners},{collector},{iteration},"
                         f"{usual * cost * side.stall() * side.run_factor()}"
                         for collector, cost in collectors.items()]
    (side.folder / "runs.csv").write_text("\n".join(rows) + "\n")


def write_caliper(side: Side) -> None:
    regions = [("main", None, 0.3), ("setup", 0, 0.9), ("solve", 0, 0.4), ("matvec", 2, 4.0),
               ("dot", 2, 1.2), ("halo", 2, 1.6), ("precondition", 2, 0.9), ("output", 0, 0.7)]
    nodes = [{"label": name, "column": "path"} | ({} if parent is None else {"parent": parent})
             for name, parent, _ in regions]
    total = sum(seconds for _, _, seconds in regions)
    for run in range(side.runs):
        factor = side.stall() * side.run_factor()
        data = [[(seconds + (total * side.regression if name == "matvec" else 0))
                 * factor * math.exp(side.rng.gauss(0, 0.01)), index]
                for index, (name, _, seconds) in enumerate(regions)]
        (side.folder / f"run-{run}.json").write_text(json.dumps({
            "data": data, "columns": ["time", "path"], "nodes": nodes,
            "column_metadata": [{"is_value": True}, {"is_value": False}]}))


# Format: its writer, and the culprit of the planted regression.
KINDS: dict[str, tuple[Callable[[Side], None], str]] = {
    "coz": (write_coz, "frame"),
    "holoscan": (write_holoscan, "infer"),
    "mantis": (write_mantis, "sort"),
    "caliper": (write_caliper, "matvec"),
}


@dataclass
class Trial:
    program: str
    format: str
    runs: int
    noise: float
    regression: float
    strays: str
    seed: int


def draw_strays(pattern: str, rng: Random) -> Iterator[bool]:
    """Whether each run in turn stalls."""
    for number in itertools.count(rng.randrange(10)):
        yield {NONE: False, EVERY_TENTH: number % 10 == 0, AT_RANDOM: rng.random() < 0.1}[pattern]


def raises_alarm(trial: Trial) -> bool:
    """Whether the job fails; with a planted regression, also whether it names the culprit first."""
    write, culprit = KINDS[trial.format]
    rng = Random(f"{trial.format} {trial.runs} {trial.noise} {trial.regression} {trial.seed}")
    strays = draw_strays(trial.strays, rng)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, regression in (("release", 0.0), ("tonight", trial.regression)):
            (folder / name).mkdir()
            write(Side(folder / name, rng, trial.runs, trial.noise, regression, strays))
        (folder / "job.ini").write_text(JOB.format(format=trial.format))
        result = subprocess.run([trial.program, "-q", "-j1", folder / "job.ini"],
                                capture_output=True, text=True, check=False)
        if result.returncode not in (0, 1):
            raise RuntimeError(result.stderr)
        if result.returncode == 0 or trial.regression == 0:
            return result.returncode == 1
        finding = json.loads((folder / "report/summary.json").read_text())["findings"][0]
        return str(finding["culprit"] or finding["subject"]).endswith(culprit)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 500
    first = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    cases = [(1, 0.02, NONE, 0.0), (2, 0.02, NONE, 0.0), (5, 0.02, NONE, 0.0), (2, 0.05, NONE, 0.0),
             (5, 0.05, NONE, 0.0), (2, 0.02, EVERY_TENTH, 0.0), (5, 0.02, EVERY_TENTH, 0.0),
             (5, 0.05, EVERY_TENTH, 0.0), (5, 0.02, AT_RANDOM, 0.0), (5, 0.02, NONE, PLANTED),
             (5, 0.02, EVERY_TENTH, PLANTED), (5, 0.02, AT_RANDOM, PLANTED)]
    met = True
    print("| Runs a side | Noise between runs | Stray runs | Change | " + " | ".join(KINDS) + " |")
    print("|--:|--:|--:|--:|" + "--:|" * len(KINDS))
    with ProcessPoolExecutor() as pool:
        for runs, noise, strays, regression in cases:
            rates = []
            for name in KINDS:
                trials = [Trial(sys.argv[1], name, runs, noise, regression, strays, seed)
                          for seed in range(first, first + count)]
                rates.append(sum(pool.map(raises_alarm, trials, chunksize=10)) / count)
            if strays != AT_RANDOM:
                met &= min(rates) >= 0.95 if regression else max(rates) <= 0.01
            print(f"| {runs} | {noise:.0%} | {strays} | {regression:.0%} | "
                  + " | ".join(f"{rate:.1%}" for rate in rates) + " |", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
