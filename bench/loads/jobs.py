"""Jobs whose size lies in what they ask for: many limits, parts, findings or nights."""
from pathlib import Path
from random import Random

from bench.loads import benchmarks, spot
from bench.loads.call_tree import call_paths, call_tree
from bench.loads.job import source, write_job

SEED = 20260102
RUNS_OF_A_PART = 5
REQUESTS_OF_A_RUN = 50


def write_limits(folder: Path, count: int, misspelling: str = "") -> None:
    """A limit on each benchmark of a suite."""
    (folder / "after.txt").write_text("".join(benchmarks.go_lines(count, "after")))
    limits = [f"[limit {number}]\nsubject = *Case{family}/size={size}{misspelling}\n"
              "metric = time\nmax = 1 s\n"
              for number, family, size, _ in benchmarks.suite(count, "after")]
    write_job(folder / "job.ini", "Budgets", source("after", "go-bench", "after.txt"), *limits)


def write_path_limits(folder: Path, count: int) -> None:
    """Limits on the call paths of a year of runs, each named by its last two regions."""
    spot.write_directory(folder, 365)
    paths = call_paths(call_tree(Random(spot.SEED)))
    endings = ["/".join(paths[number % len(paths)].split("/")[-2:]) for number in range(count)]
    limits = [f"[limit {number}]\nsubject = {ending}\nmetric = inclusive\nmax = 1e9\n"
              for number, ending in enumerate(endings)]
    write_job(folder / "job.ini", "Budgets", source("nightly", "spot", "runs"), *limits)


def write_earlier_runs(folder: Path, nights: int) -> None:
    spot.write_directory(folder, nights)
    write_job(folder / "job.ini", "Nightly Spot profiles",
              source("nightly", "spot", "runs", "baseline = earlier-runs"))


def write_parts(folder: Path, count: int) -> None:
    """Lists of latencies for each of many services, of which every hundredth gets slower."""
    rng = Random(SEED)
    for side, slowdown in benchmarks.SLOWDOWNS.items():
        (folder / side).mkdir()
        for part in range(count):
            level = (10 + part % 50) * (1 if part % 100 else slowdown)
            for run in range(RUNS_OF_A_PART):
                (folder / side / f"service{part}_{run}.txt").write_text("".join(
                    f"{level * rng.lognormvariate(0, 0.05):.3f}\n"
                    for _ in range(REQUESTS_OF_A_RUN)))
    keys = ["unit = ms", "split-by = (service[0-9]+)_"]
    write_job(folder / "job.ini", "Services",
              source("after", "requests", "after", *keys, "baseline = before"),
              source("before", "requests", "before", *keys))
