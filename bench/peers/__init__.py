"""Drivers that make other tools do a load's job: python3 -m bench.peers.NAME LOAD OUT TOOL.

The tools themselves are in the folder that PEERS names. Results are written to OUT.
"""
import os
from pathlib import Path


def checkout(name: str) -> Path:
    return Path(os.environ["PEERS"], name).resolve()
