"""Causal profiles. Scale 1 is about three hours of rocprof-sys and six hours of Coz."""
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from bench.loads.job import source, write_job

Record = dict[str, Any]

LEVELS = [0] * 8 + list(range(5, 101, 5))
PERIODS_NS = {"iteration": 2e6, "halo_exchange": 9e6}
LOAD_ADDRESS = 94_000_000_000_000
RUNS_AT_SCALE_1 = 40
SEED = 20150


class Experiment(NamedTuple):
    target: int
    level: int
    elapsed_ns: int
    hits: int
    duration_ns: int
    visits: list[int]


class Program:
    """Targets that are picked as often as they are hot, each with the true slope of its curve."""

    def __init__(self, rng: Random, targets: int) -> None:
        self.rng = rng
        self.weights = [1 / (rank + 3) for rank in range(targets)]
        self.slopes = [rng.choice((1, 1, 0, -0.5)) * 1.5 * weight for weight in self.weights]

    def experiments(self, count: int) -> Iterator[Experiment]:
        for target in self.rng.choices(range(len(self.weights)), self.weights, k=count):
            level = self.rng.choice(LEVELS)
            elapsed_ns = 500_000_000 + self.rng.randrange(200_000)
            hits = int(900 * self.weights[target] * self.rng.uniform(0.8, 1.2))
            duration_ns = elapsed_ns - hits * level * 10_000
            pace = self.rng.gauss(1, 0.04) / (1 - self.slopes[target] * level / 100)
            visits = [int(duration_ns / period * pace) for period in PERIODS_NS.values()]
            yield Experiment(target, level, elapsed_ns, hits, duration_ns, visits)


def symbol(index: int) -> Record:
    file = f"/src/solver/kernels/stage_{index // 6}.cpp"
    line, low = 20 + 40 * (index % 6), 4096 * (index + 1)
    rows = [{"file": file, "line": line + row, "col": 5,
             "address": {"low": low + 16 * row, "high": low + 16 * row + 16}, "discriminator": 0}
            for row in range(6)]
    return {"address": {"low": low, "high": low + 96}, "load_address": LOAD_ADDRESS, "line": line,
            "func": f"_ZN6solver5StageILi{index}EE3runEPdm", "file": file, "inlines": [],
            "dwarf_info": rows, "dfunc": f"solver::Stage<{index}>::run(double*, unsigned long)"}


def rocprof_experiment(number: int, experiment: Experiment, start_ns: int) -> Record:
    info = symbol(experiment.target)
    address = LOAD_ADDRESS + info["address"]["low"]
    delay_ns = experiment.elapsed_ns - experiment.duration_ns
    return {
        "index": number, "virtual_speedup": experiment.level, "sampling_period": 1_000_000,
        "start_time": start_ns, "end_time": start_ns + experiment.elapsed_ns,
        "experiment_time": experiment.elapsed_ns, "batch_size": 10,
        "duration": experiment.duration_ns, "scaling_factor": 50, "selected": experiment.hits,
        "sample_delay": experiment.level * 10_000, "delay_scaling": experiment.level / 100,
        "total_delay": delay_ns, "global_delay": delay_ns,
        "selection": {"address": address + 16, "symbol_address": address, "info": info},
        "progress_points": [
            {"hash": 17 * 10**18 + slot, "name": name, "delta": count, "arrival": 0, "departure": 0}
            for slot, (name, count) in enumerate(zip(PERIODS_NS, experiment.visits))]}


def rocprof_samples(program: Program) -> Iterator[Record]:
    for target, weight in enumerate(program.weights):
        info = symbol(target)
        for row in range(3):
            line = info["line"] + row
            yield {"count": 1 + int(20_000 * weight * program.rng.random()),
                   "location": f"{info['file']}:{line}",
                   "info": {"address": info["address"]["low"] + 16 * row, "line": line,
                            "file": info["file"], "func": info["func"], "dfunc": info["dfunc"],
                            "dwarf_info": [], "inlines": []}}


def rocprof_run(program: Program, start_ns: int) -> Record:
    clock_ns = start_ns
    experiments = []
    for number, experiment in enumerate(program.experiments(500), 1):
        experiments.append(rocprof_experiment(number, experiment, clock_ns))
        clock_ns += experiment.elapsed_ns + 50_000_000
    return {"startup_time": start_ns, "experiments": experiments, "runtime": clock_ns - start_ns,
            "samples": list(rocprof_samples(program))}


def text_twin(run: Record) -> Iterator[str]:
    """The same run as rocprof-sys writes it to experiments.coz."""
    yield f"startup\ttime={run['startup_time']}\n"
    for experiment in run["experiments"]:
        yield (f"experiment\tselected={experiment['selection']['info']['dfunc']}"
               f"\tspeedup={experiment['delay_scaling']:.2f}\tduration={experiment['duration']}"
               f"\tselected-samples={experiment['selected']}\n")
        for point in experiment["progress_points"]:
            yield f"throughput-point\tname={point['name']}\tdelta={point['delta']}\n"
    yield f"runtime\ttime={run['runtime']}\n"
    for sample in run["samples"]:
        yield f"samples\tlocation={sample['location']}\tcount={sample['count']}\n"


def save_rocprof(folder: Path, rng: Random, runs: int) -> None:
    program = Program(rng, 300)
    clock_ns = 80_000_000_000_000
    folder.mkdir(parents=True)
    with (open(folder / "experiments.json", "w") as out,
          open(folder / "experiments.coz", "w") as twin):
        out.write('{"rocprofsys": {"causal": {"records": [\n')
        for number in range(runs):
            run = rocprof_run(program, clock_ns)
            clock_ns += run["runtime"]
            out.write((",\n" if number else "") + json.dumps(run, indent=1))
            twin.writelines(text_twin(run))
        out.write("\n]}}}\n")


def coz_records(rng: Random, runs: int) -> Iterator[Record]:
    program = Program(rng, 400)
    lines = [f"/src/server/module_{index // 10}.c:{30 + 17 * (index % 10)}" for index in range(400)]
    per_run = 1000
    for run in range(runs):
        yield {"type": "startup", "time": 17 * 10**17 + run * 10**12}
        for number, experiment in enumerate(program.experiments(per_run), 1):
            yield {"type": "experiment", "selected": lines[experiment.target],
                   "speedup": experiment.level / 100, "duration": experiment.duration_ns,
                   "selected_samples": experiment.hits}
            yield {"type": "throughput-point", "name": "reply", "delta": experiment.visits[0]}
            if number % 32 == 0 or number == per_run:  # Coz repeats its running totals
                yield {"type": "runtime", "time": number * 510_000_000}
                for line, weight in zip(lines, program.weights):
                    yield {"type": "samples", "location": line, "count": int(100 * number * weight)}


def json_line(record: Record) -> str:
    return json.dumps(record, separators=(",", ":")) + "\n"


def tab_line(record: Record) -> str:
    fields = [f"{key.replace('_', '-')}={value}" for key, value in record.items() if key != "type"]
    return "\t".join([record["type"], *fields]) + "\n"


def write_night(folder: Path, scale: int) -> None:
    """job.ini reads both profilers' files, and coz.ini only Coz's."""
    rng = Random(SEED)
    save_rocprof(folder / "solver", rng, RUNS_AT_SCALE_1 * scale)
    with open(folder / "profile.jsonl", "w") as out:
        out.writelines(map(json_line, coz_records(rng, RUNS_AT_SCALE_1 * scale)))
    server = source("server", "coz", "profile.jsonl")
    write_job(folder / "job.ini", "Nightly causal profiles",
              source("solver", "rocprof-sys", "solver"), server)
    write_job(folder / "coz.ini", "Nightly causal profile", server)


def write_tabs(folder: Path) -> None:
    with open(folder / "profile.coz", "w") as out:
        out.writelines(map(tab_line, coz_records(Random(SEED), RUNS_AT_SCALE_1)))
    write_job(folder / "job.ini", "Nightly causal profile", source("server", "coz", "profile.coz"))
