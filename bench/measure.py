"""Times commands, and finds their peak memory and the size of what they write."""
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

FEWEST_RUNS = 2
MOST_RUNS = 9
ENOUGH_SECONDS = 4


class CommandFailed(Exception):
    pass


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    file_bytes: dict[str, int]  # of each file written, and of standard output


def run_once(commands: list[Command], out: Path, worst_status: int) -> Measurement:
    """Run the commands one after the other in the folder `out`, which is emptied first."""
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    # The peak of a direct child would start at the size of this interpreter.
    peak_file = out.with_suffix(".peak")
    gnu_time: Command = ["time", "--quiet", "--format=%M", "--output", peak_file]
    seconds, peak_kib = 0.0, 0
    with open(out / "stdout", "w") as stdout:
        for command in commands:
            start = time.perf_counter()
            process = subprocess.run([*gnu_time, *command], cwd=out, stdout=stdout,
                                     stderr=subprocess.PIPE, text=True, errors="replace")
            seconds += time.perf_counter() - start
            if process.returncode > worst_status:
                raise CommandFailed(f"exit status {process.returncode}\n{process.stderr}")
            peak_kib = max(peak_kib, int(peak_file.read_text()))
    files = [path for path in out.rglob("*") if path.is_file()]
    return Measurement(seconds, 1024 * peak_kib,
                       {str(path.relative_to(out)): path.stat().st_size for path in files})


def measure(commands: list[Command], out: Path, worst_status: int = 0) -> Measurement:
    """Return the fastest of several runs, which is the one least disturbed."""
    runs: list[Measurement] = []
    while len(runs) < FEWEST_RUNS or (len(runs) < MOST_RUNS
                                      and sum(run.seconds for run in runs) < ENOUGH_SECONDS):
        runs.append(run_once(commands, out, worst_status))
    return min(runs, key=lambda run: run.seconds)
