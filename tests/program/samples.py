"""A small file of each format, taken from the fuzzers' seeds."""
from collections import namedtuple
from pathlib import Path

SEEDS = Path(__file__).resolve().parents[1] / "fuzz" / "inputs"
KEEP_EVERY_RECORD = "skip-first = 0\ndiscard-last = 0\n"


class Sample(namedtuple("Sample", "format name seed keys", defaults=[""])):
    @property
    def content(self):
        return (SEEDS / self.seed).read_bytes()

    def job(self, path=None, outputs="csv json", states_format=True):
        stated = f"format = {self.format}\n" if states_format else ""
        return (f"[report]\noutputs = {outputs}\n"
                f"[source app]\n{stated}path = {path or self.name}\n{self.keys}")


SAMPLES = {
    "coz": Sample("coz", "app.coz", "coz/queue"),
    "coz-json": Sample("coz", "app.jsonl", "coz/json-lines"),
    "rocprof": Sample("rocprof-sys", "experiments.json", "rocprof-json/solver.json"),
    "holoscan": Sample("holoscan", "logger.log", "holoscan/branches", KEEP_EVERY_RECORD),
    "holoscan-json": Sample("holoscan", "flow.jsonl", "holoscan/json-lines", KEEP_EVERY_RECORD),
    "gpu": Sample("gpu-utilization", "gpu_utilization_1.csv", "gpu-utilization/one-line"),
    "jmeter": Sample("requests", "results.jtl", "requests/jmeter"),
    "k6": Sample("requests", "k6.csv", "requests/k6"),
    "otlp": Sample("otlp", "traces.jsonl", "otlp/lines"),
    "mantis-csv": Sample("mantis", "runs.csv", "mantis-csv/tiny"),
    "mantis-json": Sample("mantis", "runs.json", "mantis-json/columns"),
    "pickle": Sample("mantis", "runs.pkl", "pickle/pandas22-category"),
    "cali": Sample("caliper", "run.cali", "cali/region-4ranks"),
    "json-split": Sample("caliper", "run.json", "json-split/ranks"),
}
TEXT_FORMATS = [name for name in SAMPLES if name != "pickle"]


def source_of_each():
    """The sections of a job that reads every sample where it lies."""
    return "".join(f"[source {name}]\nformat = {sample.format}\npath = {SEEDS / sample.seed}\n"
                   f"{sample.keys}" for name, sample in SAMPLES.items())
