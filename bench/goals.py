"""What a case is held to. Each goal words its own outcome."""
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bench.measure import Measurement
from bench.peers.tools import Peer

KB = 1000
MB = 1000 * KB
SIZE_LIMITS = {"report.pdf": 1000 * KB, "report.html": 2 * MB}
MOST_MEMORY_SHARE = 0.5
MOST_GROWTH = 11
LEAST_THREAD_GAIN = 1.6


class Outcome(NamedTuple):
    text: str
    is_met: bool


class Goal(Protocol):
    @property
    def yardstick(self) -> Peer | str | None:
        """The peer, or the name of the other case, to measure for the comparison."""

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        ...


@dataclass(frozen=True)
class Faster:
    yardstick: Peer
    times: float
    in_half_the_memory: bool = False

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        peer = others[self.yardstick]
        ratio = peer.seconds / ours.seconds
        share = ours.peak_bytes / peer.peak_bytes
        speed = Outcome(f"{ratio:.1f}× as fast as {self.yardstick.name} ({peer.seconds:.2f} s), "
                        f"goal {self.times}×", ratio >= self.times)
        memory = Outcome(f"{share:.0%} of its {peer.peak_bytes / MB:.0f} MB, "
                         f"goal {MOST_MEMORY_SHARE:.0%}", share <= MOST_MEMORY_SHARE)
        return [speed, memory] if self.in_half_the_memory else [speed]


@dataclass(frozen=True)
class TenTimes:
    """The input is ten times that of the yardstick."""

    yardstick: str
    most_growth: int = MOST_GROWTH

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        small = others[self.yardstick]
        time, memory = ours.seconds / small.seconds, ours.peak_bytes / small.peak_bytes
        return [Outcome(f"{time:.1f}× the time and {memory:.1f}× the memory of `{self.yardstick}`, "
                        f"goal {self.most_growth}×", max(time, memory) <= self.most_growth)]


@dataclass(frozen=True)
class LinearFile:
    """The input is ten times that of the yardstick, and so at most is one of the outputs."""

    yardstick: str
    name: str

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        growth = ours.file_bytes[self.name] / others[self.yardstick].file_bytes[self.name]
        return [Outcome(f"{growth:.1f}× its {self.name}, goal {MOST_GROWTH}×",
                        growth <= MOST_GROWTH)]


@dataclass(frozen=True)
class OneThread:
    """The yardstick does the same on two threads."""

    yardstick: str

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        gain = ours.seconds / others[self.yardstick].seconds
        return [Outcome(f"two threads are {gain:.2f}× as fast, goal {LEAST_THREAD_GAIN}×",
                        gain >= LEAST_THREAD_GAIN)]


@dataclass(frozen=True)
class Within:
    seconds: float
    yardstick: None = None

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        return [Outcome(f"goal {self.seconds} s", ours.seconds < self.seconds)]


@dataclass(frozen=True)
class InMemory:
    megabytes: int
    yardstick: None = None

    def judge(self, ours: Measurement, others: Mapping[object, Measurement]) -> list[Outcome]:
        return [Outcome(f"goal {self.megabytes} MB", ours.peak_bytes <= self.megabytes * MB)]


def oversized_files(ours: Measurement) -> list[Outcome]:
    return [Outcome(f"{name} under {limit // KB} KB", False)
            for name, limit in SIZE_LIMITS.items() if ours.file_bytes.get(name, 0) >= limit]
