"""Small result files of each benchmark format."""
import json

ALONE = "[report]\noutputs = csv json\n[source new]\npath = new\n"
AGAINST = ALONE + "baseline = old\n[source old]\npath = old\n"
GO_HEADER = "goos: linux\ngoarch: amd64\npkg: example.org/shop/codec\ncpu: Z80\n"
GO_PACKAGE = "example.org/shop/codec."


def steady(level, count=8):
    return [level * (1 + 0.002 * (index % 3)) for index in range(count)]


def go_lines(name, times, rest=""):
    return "".join(f"Benchmark{name}   \t  1000\t {time} ns/op{rest}\n" for time in times)


def go(*lines, header=GO_HEADER):
    return header + "".join(lines) + "PASS\n"


def google_row(name, time, unit="ns", **more):
    return {"name": name, "run_name": name, "run_type": "iteration", "repetitions": 1,
            "threads": 1, "iterations": 1000, "real_time": time, "cpu_time": time / 2,
            "time_unit": unit, **more}


def google_aggregate(name, statistic, time, repetitions):
    return google_row(f"{name}_{statistic}", time, run_name=name, run_type="aggregate",
                      aggregate_name=statistic, repetitions=repetitions)


def google(rows, **context):
    return json.dumps({"context": {"num_cpus": 2, "library_build_type": "release", **context},
                       "benchmarks": rows}, indent=1)


def jmh_item(mode, unit, forks, secondary=None, **primary):
    return {"benchmark": "org.shop.Codec.encode", "mode": mode, "threads": 1,
            "params": {"size": "8"}, "secondaryMetrics": secondary or {},
            "primaryMetric": {"score": 1, "scoreUnit": unit, "rawData": forks, **primary}}


def hyperfine_item(command, times, **more):
    return {"command": command, "mean": sum(times) / len(times), "min": min(times), "user": 0.5,
            "times": times, **more}


def hyperfine(*items):
    return json.dumps({"results": items})


def pytest_benchmark(stats, **top):
    return json.dumps({"machine_info": {"machine": "x86_64"}, **top,
                       "benchmarks": [{"fullname": "tests/test_a.py::test_b", "stats": stats}]})


def measure(work, content, keys=""):
    """{(subject, metric): value} of one file, with any context after the subject."""
    work.write("new", content)
    work.run(ALONE + keys)
    return {(f"{subject} [{context}]" if context else subject, metric): value
            for (_, subject, context, metric), value in work.measurements().items()}


def compare(work, old, new, status, keys=""):
    """The result of judging one file against another; the keys are given to both."""
    work.write("old", old)
    work.write("new", new)
    return work.run(AGAINST.replace("path =", keys + "path ="), status=status)


def failing(work):
    return [finding for finding in work.summary()["findings"] if finding["fails"]]
