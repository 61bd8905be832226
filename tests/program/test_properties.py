"""What must hold for any data, tried on random data from fixed seeds."""
import gzip
import json
import random
from collections import defaultdict

import pytest

import profiles
from samples import KEEP_EVERY_RECORD, SAMPLES, source_of_each

SEEDS = range(5)
# A file is cut into pieces of 4 MiB.
SEVERAL_PIECES = 9 << 20


def flow_records(dice):
    """Yields (path, latency in ms, line) of messages on random paths, without end."""
    operators = [f"op{number}" for number in range(8)]
    paths = [dice.sample(operators, dice.randint(2, 6)) for _ in range(4)]
    sent = 1_700_000_000_000_000
    while True:
        sent += dice.randint(5000, 40_000)
        path, hops, now = dice.choice(paths), [], sent
        for operator in path:
            start = now + (dice.randint(0, 300) if hops else 0)
            now = start + round(dice.lognormvariate(7, 1))
            hops.append(f"({operator},{start},{now})")
        yield " -> ".join(path), (now - sent) / 1000, " -> ".join(hops) + " \n"


@pytest.mark.parametrize("seed", SEEDS)
def test_stages_sum_to_the_latency(work, seed):
    records = [record for record, _ in zip(flow_records(random.Random(seed)), range(2000))]
    work.write("logger.log", "".join(line for _, _, line in records))
    work.run(SAMPLES["holoscan"].job())
    figures = work.measurements()

    for path in {path for path, _, _ in records}:
        latencies = [latency for other, latency, _ in records if other == path]
        assert figures["app", path, "", "mean"] == pytest.approx(sum(latencies) / len(latencies))
        assert figures["app", path, "", "max"] == pytest.approx(max(latencies))
        for metric in ("mean", "tail_excess"):
            stages = [value for (_, subject, stage, name), value in figures.items()
                      if (subject, name) == (path, metric)
                      and stage.startswith(("operator ", "edge "))]
            assert len(stages) == 2 * len(path.split(" -> ")) - 1
            assert sum(stages) == pytest.approx(figures["app", path, "", metric])


def random_tree(dice):
    """Returns a json-split profile in which ranks skip some regions, and its mean time a rank."""
    nodes = [{"label": f"r{index}", "column": "path"} for index in range(60)]
    for index in range(2, len(nodes)):
        nodes[index]["parent"] = dice.randrange(index)
    ranks = dice.randint(1, 5)
    rows = [[rank, dice.expovariate(1), index] for rank in range(ranks)
            for index in range(len(nodes)) if index == 0 or dice.random() < 0.8]
    dice.shuffle(rows)
    profile = {"data": rows, "columns": ["mpi.rank", "time", "path"], "nodes": nodes,
               "column_metadata": [{"is_value": True}, {"is_value": True}, {"is_value": False}]}
    return json.dumps(profile), sum(time for _, time, _ in rows) / ranks


@pytest.mark.parametrize("seed", SEEDS)
def test_exclusive_times_sum_to_the_total(work, seed):
    profile, total = random_tree(random.Random(seed))
    work.write("run.json", profile)
    work.run(SAMPLES["json-split"].job())
    by_metric = defaultdict(dict)
    for (_, subject, _, metric), value in work.measurements().items():
        by_metric[metric][subject] = value

    assert by_metric["total"]["[run]"] == pytest.approx(total)
    assert sum(by_metric["exclusive"].values()) == pytest.approx(total)
    for region, inclusive in by_metric["inclusive"].items():
        below = [time for path, time in by_metric["exclusive"].items()
                 if f"{path}/".startswith(f"{region}/")]
        assert sum(below) == pytest.approx(inclusive)


def long_flow_log(dice):
    """The logger writes some records twice, and a cut may fall between the two."""
    lines, size = [], 0
    for _, _, line in flow_records(dice):
        lines.append(line * dice.randint(1, 3))
        size += len(lines[-1])
        if size > SEVERAL_PIECES:
            return "".join(lines)


def long_causal_profile(dice):
    """A cut may fall between an experiment and its progress point."""
    run = "".join(profiles.run({f"/src/a.c:{dice.randrange(20)}": dice.random()},
                               period=dice.randint(9000, 11_000)) for _ in range(50))
    return run * (SEVERAL_PIECES // len(run))


@pytest.mark.parametrize("name, make", [("holoscan", long_flow_log), ("coz", long_causal_profile)])
def test_where_a_file_is_cut_changes_nothing(work, name, make):
    sample, dice = SAMPLES[name], random.Random(1)
    content = make(dice).encode()
    work.write(sample.name, gzip.compress(b"\n" + content, compresslevel=1))
    work.run(sample.job())
    in_one_piece = work.measurements()

    for shift in dice.sample(range(400), 6):
        work.write(sample.name, b" " * shift + b"\n" + content)
        work.run(sample.job(), "-j3")
        assert work.measurements() == pytest.approx(in_one_piece, rel=1e-12), shift


def test_the_number_of_threads_changes_no_byte(work):
    dice = random.Random(2)
    work.write("long.log", long_flow_log(dice))
    for number in range(8):
        work.write(f"trees/{number}.json", random_tree(dice)[0])
    job = (source_of_each() + f"[source long]\npath = long.log\n{KEEP_EVERY_RECORD}"
           "baseline = holoscan\n[source trees]\npath = trees\n")
    work.write("job.ini", job)

    reports = []
    for threads in (1, 2, 7):
        result = work.perfolio(f"-j{threads}", "job.ini", env={"SOURCE_DATE_EPOCH": "1767225600"})
        assert result.returncode in (0, 1), result.stderr
        reports.append((result.stdout, result.stderr,
                        {path.name: path.read_bytes() for path in work.report.iterdir()}))
    assert reports[0] == reports[1] == reports[2]
