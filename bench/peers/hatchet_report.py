"""Hatchet reads every run, then writes statistics over the runs and three views of the last."""
import importlib.util
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from bench.peers import checkout


def import_hatchet() -> Any:
    warnings.simplefilter("ignore")
    sys.path[:0] = [str(checkout("hatchet")), str(checkout("Caliper/python/caliper-reader")),
                    str(checkout("spotbe/spotdb"))]
    if importlib.util.find_spec("textx") is None:
        # Only Hatchet's query language needs it.
        stand_in: Any = SimpleNamespace(metamodel_from_str=lambda _: None, TextXError=Exception)
        sys.modules["textx"] = sys.modules["textx.exceptions"] = stand_in
    import hatchet

    return hatchet


def read_caliper(runs: Path) -> list[Any]:
    hatchet = import_hatchet()
    frames = []
    for file in sorted(runs.iterdir()):
        frame = hatchet.GraphFrame.from_caliperreader(str(file))
        frame.drop_index_levels()
        frame.update_inclusive_columns()
        frames.append(frame)
    return frames


def read_spot(runs: Path) -> list[Any]:
    frames = import_hatchet().GraphFrame.from_spotdb(str(runs))
    return sorted(frames, key=lambda frame: int(frame.metadata["launchdate"]))


def values_by_path(frame: Any, metric: str) -> dict[str, float]:
    by_node = frame.dataframe[metric].to_dict()
    by_path = {}
    pending = [(root, root.frame["name"]) for root in frame.graph.roots]
    while pending:
        node, path = pending.pop()
        by_path[path] = by_node.get(node)
        pending += [(child, f"{path}/{child.frame['name']}") for child in node.children]
    return by_path


def write_report(frames: list[Any], metric: str, out: Path) -> None:
    import pandas as pd

    table = pd.DataFrame([values_by_path(frame, metric) for frame in frames])
    statistics = table.agg(["mean", "median", "min", "max", "std"]).T
    statistics["change"] = table.iloc[-1] - table.iloc[:-1].median()
    statistics.to_csv(out / "runs.csv")
    (out / "tree.txt").write_text(frames[-1].tree(metric_column=metric), "utf-8")
    (out / "stacks.txt").write_text(frames[-1].to_flamegraph(metric=metric), "utf-8")
    (out / "graph.dot").write_text(frames[-1].to_dot(metric=metric), "utf-8")


def main(load: str, out: str, tool: str) -> None:
    if tool == "SpotDB":
        write_report(read_spot(Path(load, "runs")), "Total time (inc)", Path(out))
    else:
        write_report(read_caliper(Path(load, "runs")), "time (inc)", Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
