"""pandas with the usual statistics of each label, or Python doing nothing but parse the traces."""
import json
import sys
from pathlib import Path


def summarise_tables(load: Path) -> None:
    import pandas as pd

    for file in sorted(load.glob("*.jtl")):
        labels = pd.read_csv(file, usecols=["elapsed", "label", "success"]).groupby("label")
        print(labels["elapsed"].describe(percentiles=[0.5, 0.9, 0.95, 0.99]))
        print(1 - labels["success"].mean())


def parse_traces(load: Path) -> None:
    for file in sorted(load.glob("*.jsonl")):
        with file.open() as lines:
            print(sum(len(json.loads(line)) for line in lines), "exports")


def main(load: str, _out: str, tool: str) -> None:
    (summarise_tables if tool == "pandas" else parse_traces)(Path(load))


if __name__ == "__main__":
    main(*sys.argv[1:])
