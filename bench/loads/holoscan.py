"""Flow logs of an endoscopy pipeline.

A frame logs three records: the long path twice (two ports into the sink) and the direct path once.
"""
import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bench.loads.job import source, write_job


class Operator(NamedTuple):
    name: str
    typical_us: int
    sigma: float
    stall_chance: float
    stall_us: int


OPERATORS = [
    Operator("replayer", 900, 0.15, 0.002, 2000),
    Operator("format_converter", 450, 0.10, 0.0, 0),
    Operator("lstm_inferer", 4200, 0.06, 0.01, 5000),
    Operator("tool_tracking_postprocessor", 700, 0.10, 0.0, 0),
    Operator("holoviz", 2600, 0.20, 0.005, 3000),
]
LONG_PATH = [operator.name for operator in OPERATORS]
DIRECT_PATH = [LONG_PATH[0], LONG_PATH[-1]]
WARM_UP = (13, 7, 5, 4)
FRAME_US = 16_667
START_US = 1_760_400_000_000_000
SEED = 20250114


def text_record(path: list[str]) -> str:
    return " -> ".join(f"({name},%d,%d)" for name in path) + " \n"


def json_record(path: list[str]) -> str:
    hops = ",".join(f'["{name}",%d,%d]' for name in path)
    return '{"version":1,"clock":"monotonic","unit":"ns","message_id":%d,"path":[' + hops + "]}\n"


def frame_times(rng: Any, frames: int, instances: int, start_us: int) -> Any:
    """Return a row for each frame: the start and the end of each operator."""
    warm_up = np.ones(frames)
    warm_up[:len(WARM_UP)] = WARM_UP
    steps = []
    for operator in OPERATORS:
        steps.append(rng.lognormal(np.log(40), 0.5, frames))
        typical_us = operator.typical_us * (0.85 + 0.15 * instances)
        work = rng.lognormal(np.log(typical_us), operator.sigma, frames)
        stalled = rng.random(frames) < operator.stall_chance * instances
        steps.append(work * warm_up + stalled * operator.stall_us * (0.5 + rng.random(frames)))
    offsets = np.cumsum(np.array(steps).T.astype(np.int64), axis=1)
    spans = np.maximum(offsets[:, -1] + 50, FRAME_US)
    return offsets + (start_us + np.cumsum(spans) - spans)[:, None]


def fill(template: str, columns: list[Any]) -> Iterator[str]:
    return (template % tuple(row.tolist()) for row in np.column_stack(columns))


def text_log(rng: Any, frames: int, instances: int = 1, start_us: int = START_US) -> Iterator[str]:
    first_port = frame_times(rng, frames, instances, start_us)
    second_port = first_port.copy()
    second_port[:, 7:9] += 3
    second_port[:, 9] += rng.integers(0, 2, frames)
    direct = second_port[:, [0, 1, 8, 9]] + (0, 2, 3, 1)
    block = "%d:\n" + 2 * text_record(LONG_PATH) + text_record(DIRECT_PATH) + "\n"
    return fill(block, [np.arange(1, frames + 1), first_port, second_port, direct])


def json_log(rng: Any, frames: int) -> Iterator[str]:
    times_ns = 1000 * frame_times(rng, frames, 1, 812_000)
    ids = np.arange(1, frames + 1)
    block = json_record(LONG_PATH) + json_record(DIRECT_PATH)
    return fill(block, [ids, times_ns, ids, times_ns[:, [0, 1, 8, 9]]])


def save(path: Path, log: Iterator[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt", compresslevel=6) if path.suffix == ".gz" else path.open("w") as out:
        out.writelines(log)


def write_sweep(folder: Path, scale: int, suffix: str = ".log") -> None:
    """1 to 4 concurrent instances, 5 runs of each, with their GPU utilisation."""
    rng = np.random.default_rng(SEED)
    frames = 10_000 * scale
    start_us = START_US
    sources = []
    for instances in range(1, 5):
        group = f"instances{instances}"
        for run in range(1, 6):
            start_us += frames * 25_000
            for instance in range(1, instances + 1):
                save(folder / group / f"logger_greedy_{run}_{instance}{suffix}",
                     text_log(rng, frames, instances, start_us + 1009 * instance))
            load = rng.normal(12 + 19 * instances, 6, frames // 120).clip(0, 100).round()
            (folder / group / f"gpu_utilization_greedy_{run}.csv").write_text(
                ",".join(map(str, load.tolist())) + "\n")
        sources += [source(group, "holoscan", f"{group}/logger_*{suffix}"),
                    source(f"gpu{instances}", "gpu-utilization", f"{group}/gpu_utilization_*.csv")]
    write_job(folder / "job.ini", "Endoscopy scaling sweep", *sources)


def write_logs_job(folder: Path) -> None:
    write_job(folder / "job.ini", "Endoscopy pipeline", source("tonight", "holoscan", "logs"))


def write_runs(folder: Path, files: int, frames: int) -> None:
    rng = np.random.default_rng(SEED)
    for run in range(1, files + 1):
        save(folder / "logs" / f"logger_greedy_{run}_1.log", text_log(rng, frames))
    write_logs_job(folder)


def write_json_runs(folder: Path, files: int, frames: int) -> None:
    rng = np.random.default_rng(SEED)
    for run in range(1, files + 1):
        save(folder / "logs" / f"flow_{run}_1.jsonl", json_log(rng, frames))
    write_logs_job(folder)


def write_many_paths(folder: Path, cameras: int, models: int, frames: int) -> None:
    """Every camera feeds every model, in each of 5 runs."""
    rng = np.random.default_rng(SEED)
    paths = [[f"camera_{camera}", f"converter_{camera}", f"model_{model}", f"overlay_{model}",
              "holoviz"] for camera in range(cameras) for model in range(models)]
    block = "%d:\n" + "".join(map(text_record, paths)) + "\n"
    for run in range(1, 6):
        times = [frame_times(rng, frames, 1, START_US) for _ in paths]
        save(folder / "logs" / f"logger_greedy_{run}_1.log",
             fill(block, [np.arange(1, frames + 1), *times]))
    write_logs_job(folder)


def write_long_paths(folder: Path, operators: int, paths: int = 20) -> None:
    """Chains of 40 frames. The job names no format, so a record of any length is recognised."""
    rng = np.random.default_rng(SEED)
    for number in range(paths):
        steps = rng.integers(20, 200, (40, 2 * operators))
        times = START_US + np.cumsum(steps).reshape(steps.shape)
        record = text_record([f"filter_{number}_{place}" for place in range(operators)])
        save(folder / "logs" / f"chain_{number}.log", fill(record, [times]))
    write_job(folder / "job.ini", "Long chains", "[source tonight]\npath = logs\n")
