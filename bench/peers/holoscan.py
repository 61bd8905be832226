"""HoloHub's analyze.py, and what an engineer writes with polars or mawk when that is too slow.

The quick scripts print end-to-end statistics alone: no stages, no checks and no chart.
"""
import configparser
import os
import runpy
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.peers import checkout

ANALYZE_FLAGS = ("--max --avg --median --stddev --min --tail --flatness -p 90 95 99 99.9 "
                 "--save-csv --draw-cdf --draw-cdf-paths --no-display-graphs").split()
DUPLICATE_WINDOW_US = 20
TRIMMED_RECORDS = 10
AWK_PROGRAM = r"""
/^\(/ {
    n = split($0, f, ",")
    path = f[1]
    for (i = 3; i < n; i += 2) path = path substr(f[i], 17)
    root = f[2] substr(f[3], 1, 16); end = substr(f[n], 1, 16) + 0
    if (path == last && root == last_root && end - last_end <= 20 && last_end - end <= 20) next
    last = path; last_root = root; last_end = end
    values[path, count[path]++] = end - f[2]
}
END {
    for (path in count) {
        printf "%s\t", path
        for (i = 0; i < count[path]; i++) printf "%d ", values[path, i]
        print ""
    }
}"""


def sources(load: Path, format_name: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the name and the files of each source of that format."""
    job = configparser.ConfigParser()
    job.read(load / "job.ini")
    for title, section in job.items():
        if section.get("format") == format_name:
            yield title.split()[1], sorted(map(str, load.glob(section["path"])))


def analyze_arguments(load: Path) -> list[str]:
    arguments = ANALYZE_FLAGS.copy()
    for flag, format_name in (("-g", "holoscan"), ("-u", "gpu-utilization")):
        for name, files in sources(load, format_name):
            arguments += [flag, *files, name]
    return arguments


def run_analyze(load: Path, out: Path) -> None:
    tools = checkout("holohub") / "benchmarks" / "holoscan_flow_benchmarking"
    os.environ["MPLBACKEND"] = "Agg"
    os.chdir(out)
    sys.path.insert(0, str(tools))
    sys.argv = [str(tools / "analyze.py"), *analyze_arguments(load)]
    runpy.run_path(sys.argv[0], run_name="__main__")


def latencies_by_mawk(file: str) -> Iterator[tuple[str, Any]]:
    for row in subprocess.check_output(["mawk", AWK_PROGRAM, file], text=True).splitlines():
        path, values = row.split("\t")
        yield path, values.split()


def latencies_by_polars(file: str) -> Iterator[tuple[str, Any]]:
    import polars as pl

    line, path, root, end = map(pl.col, ("line", "path", "root", "end"))
    is_duplicate = ((path == path.shift()) & (root == root.shift())
                    & (end.diff().abs() <= DUPLICATE_WINDOW_US))
    frame = (pl.scan_csv(file, has_header=False, separator="\t", quote_char=None,
                         schema={"line": pl.String})
             .filter(line.str.starts_with("("))
             .select(path=line.str.replace_all(r",[0-9]+,[0-9]+", ""),
                     root=line.str.split_exact(")", 1).struct[0],
                     end=line.str.slice(-18, 16).cast(pl.Int64))
             .filter(~is_duplicate.fill_null(False))
             .group_by("path", maintain_order=True)
             .agg(us=end - root.str.slice(-33, 16).cast(pl.Int64))
             .collect())
    for name, values in zip(frame["path"], frame["us"]):
        yield name, values.to_numpy()


def print_statistics(load: Path, tool: str) -> None:
    import numpy as np

    latencies = {"mawk": latencies_by_mawk, "polars": latencies_by_polars}[tool]
    for name, files in sources(load, "holoscan"):
        runs: dict[str, list[Any]] = {}
        for file in files:
            for path, values in latencies(file):
                kept = values[TRIMMED_RECORDS:-TRIMMED_RECORDS]
                runs.setdefault(path, []).append(np.asarray(kept, dtype=np.int64))
        for path, parts in runs.items():
            ms = np.sort(np.concatenate(parts)) / 1000
            percentiles = [ms[int(len(ms) * percent / 100)] for percent in (10, 90, 95, 99, 99.9)]
            print(name, path, len(ms), ms[0], ms[-1], ms.mean(), np.median(ms), ms.std(),
                  *percentiles, sep=",")
    for name, files in sources(load, "gpu-utilization"):
        percents = np.concatenate([np.loadtxt(file, delimiter=",") for file in files])
        print(name, "gpu", len(percents), percents.min(), percents.max(), percents.mean(), sep=",")


def main(load: str, out: str, tool: str) -> None:
    if tool == "analyze.py":
        run_analyze(Path(load), Path(out))
    else:
        print_statistics(Path(load), tool)


if __name__ == "__main__":
    main(*sys.argv[1:])
