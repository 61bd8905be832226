"""Call trees, and a writer of Caliper's .cali records."""
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

VERBS = "Calc Apply Update Pack Unpack Assemble Solve Reduce Advance Remap Eval Build".split()
NOUNS = ("Force Stress Flux Halo Mesh Energy Matrix Residual Gradient Boundary Material "
         "Volume").split()
MPI = "MPI_Allreduce MPI_Waitall MPI_Isend MPI_Irecv MPI_Bcast MPI_Barrier".split()
DEEPEST = 11
SLOWDOWN = 1.4

# Caliper's built-in nodes
INT, UINT, STRING, DOUBLE = 1, 2, 3, 5
NAME, PROPERTIES, FIRST_FREE_ID = 8, 10, 13
# Sums of its property bits
PLAIN, RANK, EVENT, NESTED, GLOBAL, METRIC = 64, 77, 84, 276, 1612, 2113


class Region(NamedTuple):
    name: str
    parent: int | None
    own_seconds: float


def call_tree(rng: Random, size: int = 400) -> list[Region]:
    """Return the regions of a simulation code, parents first."""
    regions = [Region("main", None, 0.05)]
    depths, callers, used = [0], [0], set()
    while len(regions) < size:
        parent = rng.choice(callers[-25:] if rng.random() < 0.6 else callers)
        is_leaf = rng.random() < 0.25
        name = rng.choice(MPI) if is_leaf else rng.choice(VERBS) + rng.choice(NOUNS) + "ForElems"
        if not is_leaf and rng.random() < 0.1:
            name += f"<double, {rng.choice((2, 3))}>"
        if (parent, name) in used:
            continue
        used.add((parent, name))
        if not is_leaf and depths[parent] < DEEPEST:
            callers.append(len(regions))
        regions.append(Region(name, parent, rng.lognormvariate(-3.5, 1.8)))
        depths.append(depths[parent] + 1)
    return regions


def hottest(regions: list[Region]) -> int:
    return max(range(len(regions)), key=lambda index: regions[index].own_seconds)


def call_paths(regions: list[Region]) -> list[str]:
    paths: list[str] = []
    for name, parent, _ in regions:
        paths.append(name if parent is None else f"{paths[parent]}/{name}")
    return paths


def inclusive(regions: list[Region], own: list[float]) -> list[float]:
    totals = own.copy()
    for index in reversed(range(len(regions))):
        if (parent := regions[index].parent) is not None:
            totals[parent] += totals[index]
    return totals


def join(values: Iterable[float]) -> str:
    return "=".join(f"{value:g}" if isinstance(value, float) else str(value) for value in values)


class CaliFile:
    """Collects the lines of one file. Methods that define nodes return their ids."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.last_id = FIRST_FREE_ID - 1
        self.alias = self.attribute("attribute.alias", STRING, PLAIN)
        self.unit = self.attribute("attribute.unit", STRING, PLAIN)

    def node(self, attribute: int, value: object, parent: int | None = None) -> int:
        self.last_id += 1
        data = str(value).replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\=")
        link = "" if parent is None else f",parent={parent}"
        self.lines.append(f"__rec=node,id={self.last_id},attr={attribute},data={data}{link}\n")
        return self.last_id

    def attribute(self, name: str, value_type: int, properties: int, alias: str = "",
                  unit: str = "") -> int:
        parent = self.node(self.unit, unit, value_type) if unit else value_type
        parent = self.node(self.alias, alias, parent) if alias else parent
        return self.node(NAME, name, self.node(PROPERTIES, properties, parent))

    def regions(self, regions: list[Region]) -> list[int]:
        region = self.attribute("region", STRING, NESTED)
        mpi_function = self.attribute("mpi.function", STRING, NESTED)
        ids: list[int] = []
        for name, parent, _ in regions:
            ids.append(self.node(mpi_function if name in MPI else region, name,
                                 None if parent is None else ids[parent]))
        return ids

    def record(self, nodes: list[int], attributes: list[int], values: Iterable[float]) -> None:
        self.lines.append(
            f"__rec=ctx,ref={join(nodes)},attr={join(attributes)},data={join(values)}\n")

    def save(self, path: Path, metadata: Mapping[str, object]) -> None:
        chain = None
        for name, value in metadata.items():
            value_type = UINT if isinstance(value, int) else STRING
            chain = self.node(self.attribute(name, value_type, GLOBAL), value, chain)
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(self.lines) + f"__rec=globals,ref={chain}\n")
