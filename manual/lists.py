"""Rewrites the lists of keys, formats and outputs in docs/ and man/ from the program's tables.

usage: lists.py TABLES_PROGRAM [--check]

A list stands between two comment lines, "generated: WHAT" and "end". WHAT is "outputs",
"keys of" and the names of a section or of formats, or, in a man page, "keys of each format".
With --check, nothing is written, and the exit status is 1 if a list is stale.
"""
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIST = re.compile(r'^((?:<!--|\.\\") generated: ([\w -]+?)(?: -->)?\n).*?^((?:<!--|\.\\") end\b)',
                  re.M | re.S)
# A larger bound only guards the arithmetic.
LARGEST_BOUND_TOLD = 1000


@dataclass
class Key:
    name: str
    placeholder: str
    choices: list[str]
    fallback: str
    help: str
    most: float
    repeats: bool
    is_required: bool


@dataclass
class Row:
    """A format, or an output."""
    name: str
    help: str
    kind: str = ""
    file: str = ""


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


class Tables:
    def __init__(self, program: str) -> None:
        tables = json.loads(subprocess.run([program], stdout=subprocess.PIPE, check=True).stdout)
        self.keys = {row["name"]: [Key(**key) for key in row.pop("keys")]
                     for row in tables["sections"] + tables["formats"]}
        self.outputs = sorted((Row(**row) for row in tables["outputs"]), key=lambda row: row.name)
        self.kinds: dict[str, list[Row]] = {}
        for row in sorted(tables["formats"], key=lambda row: (row["kind"], row["name"])):
            self.kinds.setdefault(row["kind"], []).append(Row(**row))

    def described_keys(self, owners: list[str]) -> list[tuple[Key, str]]:
        """Each key of these sections or formats once, with its meaning in Markdown."""
        described: list[tuple[Key, str]] = []
        for key in (key for owner in owners for key in self.keys[owner]):
            if any(key == earlier for earlier, _ in described):
                continue
            takers = [owner for owner in owners if key in self.keys[owner]]
            remarks = {f"For {code(takers)}: {key.help}.": takers != owners,
                       sentence(key.help): takers == owners,
                       f"At most {key.most:g}.": 0 < key.most <= LARGEST_BOUND_TOLD,
                       "Repeats.": key.repeats,
                       "Required.": key.is_required}
            described.append((key, " ".join(text for text, holds in remarks.items() if holds)))
        return described


def markdown_table(head: list[str], rows: list[list[str]]) -> list[str]:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return ["", line(head), "|---" * len(head) + "|", *map(line, rows), ""]


def markdown(tables: Tables, what: str) -> list[str]:
    if what == "outputs":
        return markdown_table(["Output", "File", "Holds"],
                              [[code([row.name]), row.file and code([row.file]), sentence(row.help)]
                               for row in tables.outputs])
    return markdown_table(
        ["Key", "Value", "Default", "Meaning"],
        [[code([key.name]), ", ".join(filter(None, [key.placeholder, code(key.choices)])),
          key.fallback and code([key.fallback]), meaning]
         for key, meaning in tables.described_keys(what.removeprefix("keys of ").split())])


def roff_text(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"\\fB\1\\fR", text.replace("\\", r"\e").replace("-", r"\-"))


def roff_entry(tag: str, text: str) -> list[str]:
    lines = textwrap.wrap(roff_text(text), 98, break_on_hyphens=False)
    return [".TP", tag, *(rf"\&{line}" if line[0] in ".'" else line for line in lines)]


def roff_keys(tables: Tables, owners: list[str]) -> list[str]:
    lines = []
    for key, meaning in tables.described_keys(owners):
        values = [rf"\fI{key.placeholder}\fR"] if key.placeholder else []
        values += [roff_text(code([choice])) for choice in key.choices]
        fallback = key.fallback and f" ({roff_text(key.fallback)})"
        lines += roff_entry(f"{roff_text(code([key.name]))} = {' | '.join(values)}{fallback}",
                            meaning)
    return lines


def roff(tables: Tables, what: str) -> list[str]:
    if what == "outputs":
        return [line for row in tables.outputs
                for line in roff_entry(roff_text(code([row.name])),
                                       f"`{row.file}`: {row.help}." if row.file
                                       else sentence(row.help))]
    if what != "keys of each format":
        return roff_keys(tables, what.removeprefix("keys of ").split())
    lines = []
    for kind, rows in tables.kinds.items():
        lines.append(f".SS {kind}")
        for row in rows:
            lines += roff_entry(roff_text(f"`format = {row.name}`"), f"{row.help}.")
        lines += roff_keys(tables, [row.name for row in rows])
    return lines


def refreshed(text: str, tables: Tables, write: Callable[[Tables, str], list[str]]) -> str:
    return LIST.sub(lambda found: found[1] + "\n".join([*write(tables, found[2]), found[3]]), text)


def main(program: str, *options: str) -> int:
    tables = Tables(program)
    status = 0
    for pattern, write in [("docs/*.md", markdown), ("man/*", roff)]:
        for page in sorted(ROOT.glob(pattern)):
            old = page.read_text(encoding="utf-8")
            new = refreshed(old, tables, write)
            if new != old and "--check" in options:
                print(f"{page.relative_to(ROOT)} has a stale list; run: make manual-text")
                status = 1
            elif new != old:
                page.write_text(new, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
