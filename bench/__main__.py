"""Time perfolio, and the other tools that are found under PEERS, and print a Markdown table.

Exits 1 if a goal is missed or a command fails.
"""
import argparse
import os
import sys
from fnmatch import fnmatch
from pathlib import Path

from bench.cases import CASES, Case
from bench.goals import KB, MB, Outcome, oversized_files
from bench.measure import CommandFailed, Measurement, measure
from bench.peers.tools import Peer
from bench.workspace import PROJECT, Workspace

HEADER = """\
| Case | Wall s | Peak MB | PDF KB | Page KB | All output KB | Goals |
|---|--:|--:|--:|--:|--:|---|"""


def select_cases(patterns: list[str]) -> list[Case]:
    """Return the cases that match, and those that they are compared with."""
    for pattern in patterns:
        if not any(fnmatch(case.name, pattern) for case in CASES):
            sys.exit(f"no case matches {pattern}; there are: "
                     + " ".join(case.name for case in CASES))
    matches = [case for case in CASES if any(fnmatch(case.name, pattern) for pattern in patterns)]
    yardsticks = [goal.yardstick for case in matches for goal in case.goals]
    return [case for case in CASES if case in matches or case.name in yardsticks]


def run_case(case: Case, workspace: Workspace,
             measured: dict[object, Measurement]) -> list[Outcome]:
    """Add the case and its peers to `measured`, and judge the goals that then can be."""
    places = workspace.set_up(case)
    os.sync()  # or the case would wait for what was written before it
    ours = measure([[workspace.program, *case.arguments(places)]], workspace.out,
                   case.worst_status)
    measured[case.name] = ours
    outcomes = oversized_files(ours)
    for goal in case.goals:
        peer = goal.yardstick
        if isinstance(peer, Peer) and peer.is_present():
            measured[peer] = measure(peer.commands(places.load, workspace.out), workspace.out)
        if goal.yardstick is None or goal.yardstick in measured:
            outcomes += goal.judge(ours, measured)
    return outcomes


def format_row(name: str, ours: Measurement, outcomes: list[Outcome]) -> str:
    files = ours.file_bytes
    sizes = [files.get("report.pdf"), files.get("report.html"), sum(files.values())]
    goals = [f"{text}: {'met' if is_met else '**missed**'}" for text, is_met in outcomes]
    cells = [f"`{name}`", f"{ours.seconds:.3f}", f"{ours.peak_bytes / MB:.0f}",
             *("" if size is None else f"{size / KB:,.0f}" for size in sizes), "<br>".join(goals)]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser("python3 -m bench", description=__doc__)
    parser.add_argument("program", type=Path, help="the perfolio to time")
    parser.add_argument("folder", type=Path, help="where the loads are kept")
    parser.add_argument("cases", nargs="*", default=["*"], help="names or patterns; by default all")
    options = parser.parse_args()
    workspace = Workspace(options.folder.resolve(), options.program.resolve())
    # The peers' drivers run in the output folder.
    os.environ["PYTHONPATH"] = str(PROJECT)
    if os.environ.get("PEERS"):
        os.environ["PEERS"] = os.path.abspath(os.environ["PEERS"])

    cases = select_cases(options.cases)
    for case in cases:
        workspace.load(case.load or case.name)

    print(HEADER)
    measured: dict[object, Measurement] = {}
    is_all_well = True
    for case in cases:
        try:
            outcomes = run_case(case, workspace, measured)
        except CommandFailed as failure:
            print(f"{case.name}: {failure}", file=sys.stderr)
            is_all_well = False
            continue
        print(format_row(case.name, measured[case.name], outcomes), flush=True)
        is_all_well &= all(outcome.is_met for outcome in outcomes)
    return 0 if is_all_well else 1


if __name__ == "__main__":
    sys.exit(main())
