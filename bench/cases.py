"""The benchmark's loads, and what is timed on each."""
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bench.goals import Faster, Goal, InMemory, LinearFile, OneThread, TenTimes, Within
from bench.loads import (benchmarks, caliper, causal, history, holoscan, jobs, mantis, requests,
                         spot, stacks)
from bench.measure import Command
from bench.peers import tools
from bench.peers.holoscan import analyze_arguments

TONIGHT = "2027-01-02"  # follows the earlier nights of the examples
STATUS_OF_REGRESSION, STATUS_OF_ERROR = 1, 2
OUTPUTS = "html pdf csv json png markdown mediawiki confluence junit ctest".split()
EXAMPLES = "examples"  # stands for the project's folder of that name, in place of a load
GROWING_JOBS = "limits path-limits regressions parts earlier-runs".split()

LOADS: dict[str, tuple[Callable[..., None], dict[str, object]]] = {
    "holoscan": (holoscan.write_sweep, {"scale": 1}),
    "holoscan-x10": (holoscan.write_sweep, {"scale": 10}),
    "holoscan-gzip": (holoscan.write_sweep, {"scale": 1, "suffix": ".log.gz"}),
    "holoscan-1-file": (holoscan.write_runs, {"files": 1, "frames": 500_000}),
    "holoscan-10000-files": (holoscan.write_runs, {"files": 10_000, "frames": 50}),
    "holoscan-json": (holoscan.write_json_runs, {"files": 50, "frames": 10_000}),
    "holoscan-500-paths": (holoscan.write_many_paths, {"cameras": 20, "models": 25, "frames": 500}),
    "holoscan-100-operators": (holoscan.write_long_paths, {"operators": 100}),
    "holoscan-1000-operators": (holoscan.write_long_paths, {"operators": 1000}),
    "holoscan-long-record": (holoscan.write_long_paths, {"operators": 2000, "paths": 1}),
    "jmeter": (requests.write_jmeter, {"requests": 500_000}),
    "k6": (requests.write_k6, {"requests": 50_000}),
    "otlp": (requests.write_traces, {"traces": 20_000}),
    "otlp-x10": (requests.write_traces, {"traces": 200_000}),
    "causal": (causal.write_night, {"scale": 1}),
    "causal-x10": (causal.write_night, {"scale": 10}),
    "coz-tabs": (causal.write_tabs, {}),
    "mantis": (mantis.write_campaign, {"scale": 1}),
    "mantis-x10": (mantis.write_campaign, {"scale": 10}),
    "mantis-csv": (mantis.write_campaign, {"scale": 1, "extension": "csv"}),
    "mantis-json": (mantis.write_campaign, {"scale": 1, "extension": "json"}),
    "caliper": (caliper.write_profiles, {"nights": 7, "ranks": 128}),
    "caliper-x10": (caliper.write_profiles, {"nights": 7, "ranks": 1280}),
    "caliper-json": (caliper.write_profiles, {"nights": 7, "ranks": 128, "extension": "json"}),
    "caliper-4096-ranks": (caliper.write_profiles, {"nights": 1, "ranks": 4096}),
    "caliper-trace": (caliper.write_trace, {"ranks": 4, "steps": 250}),
    "caliper-deep": (caliper.write_deep_tree, {"depth": 10_000}),
    "caliper-wide": (caliper.write_wide_tree, {"width": 100_000}),
    "spot": (spot.write_directory, {"nights": 365}),
    "spot-x10": (spot.write_directory, {"nights": 3650}),
    "spot-sqlite": (spot.write_database, {"nights": 365}),
    **{name: (stacks.write_profile, {"format_name": name}) for name in stacks.FILES},
    "perf-script-x10": (stacks.write_profile, {"format_name": "perf-script", "samples": 1_000_000}),
    "go-bench": (benchmarks.write_go, {"count": 2000}),
    "go-bench-x10": (benchmarks.write_go, {"count": 20_000}),
    "google-benchmark": (benchmarks.write_google, {"count": 2000}),
    "go-bench-small": (benchmarks.write_go, {"count": 20}),
    "regressions": (benchmarks.write_go, {"count": 2000, "slowed_every": 2}),
    "regressions-x10": (benchmarks.write_go, {"count": 20_000, "slowed_every": 2}),
    "limits": (jobs.write_limits, {"count": 190}),
    "limits-x10": (jobs.write_limits, {"count": 1900}),
    "limits-unmatched": (jobs.write_limits, {"count": 190, "misspelling": "k"}),
    "limits-unmatched-x10": (jobs.write_limits, {"count": 1900, "misspelling": "k"}),
    "path-limits": (jobs.write_path_limits, {"count": 190}),
    "path-limits-x10": (jobs.write_path_limits, {"count": 1900}),
    "parts": (jobs.write_parts, {"count": 200}),
    "parts-x10": (jobs.write_parts, {"count": 2000}),
    "earlier-runs": (jobs.write_earlier_runs, {"nights": 365}),
    "earlier-runs-x10": (jobs.write_earlier_runs, {"nights": 3650}),
    "history": (spot.write_history, {"nights": 3 * 365, "tonight": TONIGHT}),
    "history-1-year": (history.write_suite, {"nights": 365, "series": 5000, "tonight": TONIGHT}),
    "history-10-years": (history.write_suite, {"nights": 3650, "series": 5000, "tonight": TONIGHT}),
    "history-churn": (history.write_churn, {"nights": 3650, "new_series": 10, "tonight": TONIGHT}),
}


@dataclass(frozen=True)
class Places:
    """Where a case's files are."""

    load: Path
    job: Path
    history: Path  # holds the load's earlier nights, if it has any


def report(threads: int = 2) -> Callable[[Places], Command]:
    return lambda at: ["-j", str(threads), "--date", TONIGHT, "-o", ".", at.job]


def report_of_logs(at: Places) -> Command:
    """Without a job, the format has to be recognised."""
    return ["report", "-o", ".", at.load / "logs"]


def compare(at: Places) -> Command:
    return ["compare", at.load / "before.txt", at.load / "after.txt"]


@dataclass(frozen=True)
class Case:
    name: str
    goals: list[Goal] = field(default_factory=list)
    load: str = ""  # by default the case's name
    arguments: Callable[[Places], Command] = report()
    job: str = "job.ini"
    outputs: str = ""  # replaces the job's
    worst_status: int = STATUS_OF_REGRESSION


def example(name: str, outputs: str, *goals: Goal) -> Case:
    return Case(name, list(goals), EXAMPLES, job="nightly.ini", outputs=outputs)


CASES = [
    Case("holoscan", [Faster(tools.ANALYZE, 60, in_half_the_memory=True),
                      Faster(tools.POLARS, 5), Faster(tools.MAWK, 14)]),
    Case("holoscan-json", [Faster(tools.DUCKDB, 1.3)]),
    Case("holoscan-100-operators"),
    Case("holoscan-1000-operators", [TenTimes("holoscan-100-operators"),
                                     LinearFile("holoscan-100-operators", "measurements.csv")]),
    Case("holoscan-long-record", arguments=report_of_logs),
    Case("jmeter", [Faster(tools.PANDAS_JMETER, 2)]),
    Case("k6"),
    Case("otlp", [Faster(tools.JSON_LOADS, 1)]),
    Case("otlp-x10", [TenTimes("otlp")]),
    Case("causal", [Faster(tools.CAUSAL_PLOT, 35, in_half_the_memory=True)]),
    Case("coz-jsonl", [Faster(tools.COZ_PLOT, 2)], "causal", job="coz.ini"),
    Case("mantis", [Faster(tools.MANTIS_DASH, 45, in_half_the_memory=True),
                    Faster(tools.PANDAS, 5)]),
    Case("caliper", [Faster(tools.HATCHET, 100, in_half_the_memory=True),
                     Faster(tools.QUERY_EACH_RUN, 5)]),
    Case("spot", [Faster(tools.HATCHET_SPOT, 80, in_half_the_memory=True),
                  Faster(tools.QUERY_ALL_RUNS, 3.5)]),
    Case("go-bench", [Faster(tools.BENCHSTAT, 2)]),
    Case("go-bench-x10", [TenTimes("go-bench")]),
    Case("google-benchmark"),
    Case("perf-script", [Faster(tools.STACKCOLLAPSE, 14)]),
    Case("perf-script-x10", [TenTimes("perf-script")]),
    Case("folded", [Faster(tools.FLAMEGRAPH, 8)]),
    Case("pprof", [Faster(tools.PPROF_TOP, 2)]),
    *(Case(f"{name}-x10", [TenTimes(name)])
      for name in ("holoscan", "causal", "caliper", "spot")),
    Case("mantis-x10", [TenTimes("mantis"), InMemory(700)]),
    Case("holoscan-j1", [OneThread("holoscan")], "holoscan", report(threads=1)),
    Case("holoscan-1-file"),
    Case("holoscan-1-file-j1", [OneThread("holoscan-1-file")], "holoscan-1-file",
         report(threads=1)),
    *map(Case, ["holoscan-10000-files", "holoscan-gzip", "holoscan-500-paths",
                "coz-tabs", "mantis-csv", "mantis-json", "caliper-json", "caliper-trace",
                "caliper-4096-ranks", "caliper-deep", "caliper-wide", "spot-sqlite", "history"]),
    Case("history-import", [], "history",
         lambda at: ["history", "import", "new.sqlite", at.load / "nights.csv"]),
    Case("history-list", [], "history", lambda at: ["history", "list", at.history]),
    Case("history-steps", [], "history", lambda at: ["history", "steps", at.history]),
    Case("history-export", [], "history", lambda at: ["history", "export", at.history]),
    Case("history-1-year"),
    Case("history-10-years", [TenTimes("history-1-year", most_growth=2)]),
    Case("history-10-years-import", [InMemory(200)], "history-10-years",
         lambda at: ["history", "import", "new.sqlite", at.load / "nights.csv"]),
    Case("history-10-years-steps", [InMemory(200), Within(10)], "history-10-years",
         lambda at: ["history", "steps", at.history]),
    Case("history-10-years-export", [InMemory(200)], "history-10-years",
         lambda at: ["history", "export", at.history]),
    Case("history-churn", [InMemory(250)]),
    *(case for name in GROWING_JOBS
      for case in (Case(name), Case(f"{name}-x10", [TenTimes(name)]))),
    Case("limits-unmatched", worst_status=STATUS_OF_ERROR),
    Case("limits-unmatched-x10", [TenTimes("limits-unmatched")], worst_status=STATUS_OF_ERROR),
    Case("tickets", [], "regressions", outputs="html pdf tickets"),
    Case("compare-small", [Within(0.03)], "go-bench-small", compare),
    Case("compare", [], "regressions-x10", compare),
    Case("report", [], "holoscan-10000-files", report_of_logs),
    Case("analyze", [], "holoscan", lambda at: ["analyze", *analyze_arguments(at.load)]),
    Case("init", [], "holoscan-10000-files", lambda at: ["init", at.load / "logs"]),
    Case("check", [], "holoscan-10000-files", lambda at: ["check", at.job]),
    example("example", "html pdf csv json", Within(0.4)),
    *(example(f"example-{output}", output) for output in OUTPUTS),
]
