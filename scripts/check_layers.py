#!/usr/bin/env python3
"""Check that each file of src/ includes only what docs/architecture.md puts below it."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"
APART = ("formats", "kinds")  # Their subfolders do not include each other.
JUDGES = ("verdict", "history")


def read_layers() -> list[str]:
    """The folders, from the top."""
    return re.findall(r"(?m)^\| `(\w+)/", (ROOT / "docs" / "architecture.md").read_text())


def find_fault(file: tuple[str, ...], header: tuple[str, ...], layers: list[str]) -> str | None:
    """Both paths are the names below src/."""
    if len(file) == 1:
        return None
    if not {file[0], header[0]} <= set(layers):
        return "docs/architecture.md does not list this folder"
    if layers.index(header[0]) < layers.index(file[0]):
        return f"{header[0]}/ is above {file[0]}/"
    if file[0] in APART and header[0] == file[0] and len(header) > 2 and header[1] != file[1]:
        return f"{file[0]} do not include their siblings"
    if file[0] in APART and header[0] in (*JUDGES, "output", "chart"):
        return f"{file[0]} neither judge nor paint"
    if file[0] == "kinds" and header[0] == "io" and header[1] != "files.h":
        return "a kind reads no file"
    return None


def main() -> int:
    layers = read_layers()
    faults = 0
    for path in sorted(SOURCE.rglob("*.[ch]")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            include = re.match(r'#include "(.+)"', line)
            if include and (fault := find_fault(path.relative_to(SOURCE).parts,
                                                Path(include[1]).parts, layers)):
                print(f"{path.relative_to(ROOT)}:{number}: {include[1]}: {fault}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
