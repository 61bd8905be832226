"""A suite of microbenchmarks before and after a change that slows some of them by 15%."""
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.loads.job import source, write_job

REPEATS = 10
NOISE = 0.02
SIZES = (1, 4, 16, 64)
BENCHMARKS_PER_PACKAGE = 100
SLOWED_EVERY = 100
SLOWDOWNS = {"before": 1.0, "after": 1.15}


class Benchmark(NamedTuple):
    number: int
    family: int
    size: int
    times_ns: list[float]


def suite(count: int, side: str, slowed_every: int = SLOWED_EVERY) -> Iterator[Benchmark]:
    levels, noise = random.Random(1), random.Random(side)
    for number in range(count):
        level = 10 ** levels.uniform(1.5, 7) * (1 if number % slowed_every else SLOWDOWNS[side])
        family, position = divmod(number, len(SIZES))
        yield Benchmark(number, family, SIZES[position],
                        [level * noise.lognormvariate(0, NOISE) for _ in range(REPEATS)])


def write_pair_job(folder: Path, format_name: str, extension: str) -> None:
    write_job(folder / "job.ini", "Microbenchmarks",
              source("after", format_name, f"after.{extension}", "baseline = before"),
              source("before", format_name, f"before.{extension}"))


def go_lines(count: int, side: str, slowed_every: int = SLOWED_EVERY) -> Iterator[str]:
    yield "goos: linux\ngoarch: amd64\n"
    for number, family, size, times_ns in suite(count, side, slowed_every):
        package, position = divmod(number, BENCHMARKS_PER_PACKAGE)
        allocations = number % 9
        if position == 0:
            yield f"pkg: example.org/shop/p{package}\n"
        for ns in times_ns:
            yield (f"BenchmarkCase{family}/size={size}-8\t{int(1e9 / ns):10}\t{ns:12.2f} ns/op"
                   f"\t{64 * allocations:8} B/op\t{allocations:8} allocs/op\n")
    yield "PASS\n"


def write_go(folder: Path, count: int, slowed_every: int = SLOWED_EVERY) -> None:
    for side in SLOWDOWNS:
        (folder / f"{side}.txt").write_text("".join(go_lines(count, side, slowed_every)))
    write_pair_job(folder, "go-bench", "txt")


def google_rows(benchmark: Benchmark) -> Iterator[dict[str, object]]:
    name = f"BM_Case{benchmark.family}/{benchmark.size}"
    for index, ns in enumerate(benchmark.times_ns):
        yield {"name": name, "family_index": benchmark.family, "run_name": name,
               "per_family_instance_index": SIZES.index(benchmark.size),
               "run_type": "iteration", "repetitions": REPEATS, "repetition_index": index,
               "threads": 1, "iterations": int(1e9 / ns), "real_time": ns, "cpu_time": 0.99 * ns,
               "time_unit": "ns"}


def write_google(folder: Path, count: int) -> None:
    for side in SLOWDOWNS:
        rows = [row for benchmark in suite(count, side) for row in google_rows(benchmark)]
        results = {"context": {"num_cpus": 8, "library_build_type": "release"}, "benchmarks": rows}
        (folder / f"{side}.json").write_text(json.dumps(results, indent=2))
    write_pair_job(folder, "google-benchmark", "json")
