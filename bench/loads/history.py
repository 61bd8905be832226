"""Years of a benchmark suite's results in nights.csv, to import as a history, and tonight's."""
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path
from random import Random

from bench.loads.job import source, write_job

SEED = 20260103
NOISE = 0.02
STEP = 1.1
# Formatting millions of numbers takes long, so values are drawn from this many.
POOL_SIZE = 4096


def write_nights(folder: Path, nights: int, tonight: str,
                 series_of: Callable[[int], Sequence[int]]) -> None:
    """One series in ten gets slower for good, each on a night of its own."""
    rng = Random(SEED)
    usual, slower = ([f"{level * rng.lognormvariate(0, NOISE):.5f}" for _ in range(POOL_SIZE)]
                     for level in (1, STEP))

    def values(night: int) -> list[tuple[int, str]]:
        numbers = series_of(night)
        draws = rng.choices(range(POOL_SIZE), k=len(numbers))
        return [(number, (slower if number % 10 == 0 and night > 30 + number * 7 % (nights - 60)
                          else usual)[draw]) for number, draw in zip(numbers, draws)]

    with open(folder / "nights.csv", "w") as out:
        out.write("date,source,subject,context,metric,value,unit,traits\n")
        for night in range(nights):
            day = str(date.fromisoformat(tonight) - timedelta(days=nights - night))
            out.write("".join([f"{day},suite,b{number},solo/unknown,duration_mean,{value},s,"
                               "persists\n" for number, value in values(night)]))
    (folder / "tonight.csv").write_text("benchmark_name,duration\n" + "".join(
        f"b{number},{value}\n" for number, value in values(nights)))
    write_job(folder / "job.ini", "Nightly suite", source("suite", "mantis", "tonight.csv"))


def write_suite(folder: Path, nights: int, series: int, tonight: str) -> None:
    write_nights(folder, nights, tonight, lambda night: range(series))


def write_churn(folder: Path, nights: int, new_series: int, tonight: str) -> None:
    """Each series lasts a month, and is then missed."""
    write_nights(folder, nights, tonight,
                 lambda night: range(new_series * night, new_series * (night + 30)))
