"""A mantis-monitor campaign: 12 benchmarks alone and in every pair, under 7 collectors."""
import itertools
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bench.loads.job import source, write_job

Row = dict[str, Any]


class Collector(NamedTuple):
    name: str
    cost: float
    units: str
    levels: dict[str, float]  # the typical value of each time series


BENCHMARKS = ["xsbench", "rsbench", "minigan", "npb-is", "npb-cg", "npb-ep", "npb-ft", "npb-mg",
              "stream", "hpcg", "lulesh", "kripke"]
PERF_UNITS = "count per timescale milliseconds"
COLLECTORS = [
    Collector("TTCCollector", 0.0, "seconds", {}),
    Collector("PerfCollector_0", 0.012, PERF_UNITS, {
        "instructions": 2e10, "cpu-cycles": 3e10, "cache-misses": 2e7, "cache-references": 3e8}),
    Collector("PerfCollector_1", 0.009, PERF_UNITS, {"minor-faults": 4e4, "power/energy-pkg/": 60}),
    Collector("Utilization", 0.03, "unknown", {"cpu_percent": 700, "rss": 3e9, "write_bytes": 1e6}),
    Collector("NvidiaPowerTime", 0.004, "time, W", {"gpu_0_power.draw": 140}),
    Collector("NvidiaUtilizationTime", 0.004, "time, pct", {"gpu_0_utilization.gpu": 50}),
    Collector("NvidiaGPUTrace", 0.45, "summary statistics", {}),
]
FRACTIONAL_SERIES = ("power/energy-pkg/", "cpu_percent", "gpu_0_power.draw")
INTEGER_SERIES = ("rss", "write_bytes")
GPU_SUMMARIES = {
    "cuda_api_summary": ("Num Calls", ["cudaDeviceSynchronize", "cudaMemcpy", "cudaMalloc",
                                       "cudaFree", "cudaLaunchKernel", "cuModuleLoadData"]),
    "gpu_kernel_summary": ("Instances", [
        f"void solver::step_{step}<float, 3>(int, float const *, float *)" for step in range(10)]),
}
FIRST_COLUMNS = ["benchmark_name", "collector_name", "iteration", "timescale", "units",
                 "measurements", "benchmark_set", "duration"]
ITERATIONS = 5
SAMPLE_SECONDS = 1.004
SEED = 20230419


def gpu_summary(rng: Any, count_key: str, names: list[str], seconds: float) -> list[Row]:
    shares = np.sort(rng.dirichlet(np.ones(len(names))))[::-1]
    return [{"Time (%)": f"{100 * share:.1f}", "Total Time (ns)": str(int(share * seconds * 4e8)),
             count_key: str(int(rng.integers(1, 50_000))), "Name": name}
            for share, name in zip(shares, names)]


def time_series(rng: Any, collector: Collector, seconds: float, stamps: list[str]) -> Row:
    count = max(1, int(seconds / SAMPLE_SECONDS))
    if collector.name.startswith("Nvidia"):
        times = stamps[:count]
    else:
        exact = np.arange(1, count + 1) * SAMPLE_SECONDS + rng.uniform(0, 0.002, count)
        times = np.round(exact, 9).tolist()
    shape = 1 + 0.3 * np.sin(np.arange(count) * 9.0 / count)
    cells = {}
    for column, level in collector.levels.items():
        decimals = 2 if column in FRACTIONAL_SERIES else 0
        values = np.round(level * shape * rng.lognormal(0, 0.08, count), decimals)
        if column in INTEGER_SERIES:
            values = values.astype(np.int64)
        cells[column] = [list(sample) for sample in zip(times, values.tolist())]
    return cells


class Campaign:
    def __init__(self, scale: int) -> None:
        self.rng = np.random.default_rng(SEED)
        self.longest_run = 1600 * scale + 2
        self.solo_seconds = {name: self.rng.uniform(80, 600) * scale for name in BENCHMARKS}
        self.pressure = {name: self.rng.uniform(0.02, 0.9) for name in BENCHMARKS}

    def run(self, name: str, members: tuple[str, ...], collector: Collector,
            stamps: list[str]) -> Iterator[Row]:
        slowdown = 1 + sum(self.pressure[other] for other in members if other != name)
        expected = self.solo_seconds[name] * slowdown * (1 + collector.cost)
        seconds = round(expected * self.rng.lognormal(0, 0.015), 6)
        row = {"benchmark_name": name, "collector_name": collector.name, "timescale": 1000,
               "units": collector.units, "measurements": list(collector.levels),
               "benchmark_set": ":".join(members), "duration": seconds}
        if collector.name == "TTCCollector":
            yield row | {"timescale": np.nan, "measurements": "baseline_duration"}
        elif collector.name == "NvidiaGPUTrace":
            for column, (count_key, names) in GPU_SUMMARIES.items():
                yield row | {"measurements": [column],
                             column: gpu_summary(self.rng, count_key, names, seconds)}
        else:
            yield row | time_series(self.rng, collector, seconds, stamps)

    def iteration(self, number: int) -> Any:
        """Return its data frame."""
        start = datetime(2026, 3, 2, 1 + number)
        moments = (start + timedelta(seconds=SAMPLE_SECONDS * i) for i in range(self.longest_run))
        stamps = [moment.strftime("%Y/%m/%d %H:%M:%S.%f")[:-3] for moment in moments]
        sets = [*itertools.combinations(BENCHMARKS, 1), *itertools.combinations(BENCHMARKS, 2)]
        rows = [row | {"iteration": number} for members in sets for collector in COLLECTORS
                for name in members for row in self.run(name, members, collector, stamps)]
        frame = pd.DataFrame(rows, dtype=object)
        frame = frame[FIRST_COLUMNS + [column for column in frame if column not in FIRST_COLUMNS]]
        frame.insert(0, "index", 0)
        return frame.astype({"duration": float})


def write_campaign(folder: Path, scale: int, extension: str = "pkl") -> None:
    """Each iteration has a file. The scale multiplies the length of the runs."""
    campaign = Campaign(scale)
    save = {"pkl": pd.DataFrame.to_pickle, "csv": pd.DataFrame.to_csv, "json": pd.DataFrame.to_json}
    (folder / "data").mkdir()
    for number in range(ITERATIONS):
        save[extension](campaign.iteration(number), folder / f"data/campaign-{number}.{extension}")
    write_job(folder / "job.ini", "Co-run campaign", source("campaign", "mantis", "data"))
