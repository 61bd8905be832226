"""One CPU profile of a server, as `perf script` text, as folded stacks and in pprof's format."""
import gzip
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from bench.loads.job import source, write_job

PERIOD_NS = 1_001_001
PROCESS = "server"
FUNCTIONS = 5000
DEEPEST_SHARED = 60
MODULES = "http query store index codec alloc net sched".split()
VERBS = "read write scan merge flush parse lookup visit".split()
FILES = {"perf-script": "profile.perf.txt", "folded": "profile.folded", "pprof": "profile.pb.gz"}
SEED = 20250301

Stack = tuple[int, ...]  # numbers of functions, the root first


def function_names(rng: Random) -> list[str]:
    def owner(number: int) -> str:
        return "Table<long, Row>" if number % 7 == 0 else f"Unit{number % 97}"

    return ["main", *(f"{rng.choice(MODULES)}::{owner(number)}::{rng.choice(VERBS)}_{number}"
                      for number in range(FUNCTIONS))]


def draw_samples(rng: Random, stack_count: int, sample_count: int) -> list[Stack]:
    """Each stack branches off an earlier one, and a few of them take most of the samples."""
    def calls(count: int) -> Stack:
        return tuple(rng.randint(1, FUNCTIONS) for _ in range(count))

    stacks = [(0, *calls(12))]
    while len(stacks) < stack_count:
        earlier = rng.choice(stacks)
        shared = min(DEEPEST_SHARED, max(3, len(earlier) - rng.randrange(4)))
        stacks.append(earlier[:shared] + calls(rng.randint(1, 4)))
    weights = [rank ** -0.8 for rank in range(1, stack_count + 1)]
    return rng.choices(stacks, weights, k=sample_count)


def save_perf_script(path: Path, names: list[str], samples: list[Stack]) -> None:
    frames = [f"\t{0x1000 + 256 * number:16x} {name}+{number % 200:#x} (/opt/app/{PROCESS})\n"
              for number, name in enumerate(names)]
    with path.open("w") as file:
        for number, stack in enumerate(samples):
            cpu = number % 8
            file.write(f"{PROCESS} {4100 + cpu:5} [{cpu:03}] {5000 + number / 7992:12.6f}: "
                       f"{PERIOD_NS:10} cpu-clock: \n")
            file.write("".join(frames[function] for function in reversed(stack)) + "\n")


def save_folded(path: Path, names: list[str], samples: list[Stack]) -> None:
    path.write_text("".join(sorted(
        f"{PROCESS};{';'.join(names[function] for function in stack)} {count * PERIOD_NS}\n"
        for stack, count in Counter(samples).items())))


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def packed(values: Iterable[int]) -> bytes:
    return b"".join(map(varint, values))


def save_pprof(path: Path, names: list[str], samples: list[Stack]) -> None:
    """The numbers of the fields are those of src/formats/stacks/pprof.proto."""
    texts = ["", "samples", "count", "cpu", "nanoseconds"]
    first, process = len(texts), len(texts) + len(names)
    texts += [*names, PROCESS]
    fields = [field(1, field(1, name) + field(2, name + 1)) for name in (1, 3)]
    for stack, count in Counter(samples).items():
        locations = [*(first + function for function in reversed(stack)), process]
        fields.append(field(2, field(1, packed(locations))
                            + field(2, packed([count, count * PERIOD_NS]))))
    for text in range(first, len(texts)):
        fields.append(field(4, field(1, text) + field(4, field(1, text))))
        fields.append(field(5, field(1, text) + field(2, text)))
    fields += [field(6, text.encode()) for text in texts]
    path.write_bytes(gzip.compress(b"".join(fields), 6, mtime=0))


def write_profile(folder: Path, format_name: str, samples: int = 100_000,
                  stacks: int = 100_000) -> None:
    save = {"perf-script": save_perf_script, "folded": save_folded, "pprof": save_pprof}
    rng = Random(SEED)
    names = function_names(rng)
    save[format_name](folder / FILES[format_name], names, draw_samples(rng, stacks, samples))
    write_job(folder / "job.ini", "Server", source("server", format_name, FILES[format_name]))
