"""Input past a limit of docs/limits.md is refused by name, in bounded memory and processor time."""
import gzip
import os
import resource
import subprocess

import pytest

import profiles
from samples import SAMPLES, TEXT_FORMATS

MIB = 1 << 20
ADDRESS_SPACE = 2048 * MIB
PROCESSOR_SECONDS = 30
CALI_HEADER = ("__rec=node,id=20,attr=10,data=276,parent=3\n"
               "__rec=node,id=21,attr=8,data=region,parent=20\n"
               "__rec=node,id=22,attr=10,data=65,parent=5\n"
               "__rec=node,id=23,attr=8,data=time,parent=22\n")
RUNS_HEADER = "benchmark_name,collector_name,iteration,duration,samples\n"


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


@pytest.fixture(scope="module")
def confined():
    """Options for a run. A build with ASan cannot start in a small address space, and runs free."""
    starts = subprocess.run([os.environ["PERFOLIO"], "--version"], preexec_fn=confine,
                            capture_output=True, check=False).returncode == 0
    return {"preexec_fn": confine} if starts else {}


@pytest.fixture
def refusal(work, confined):
    """Returns what the program says of a file of the given format."""
    def refuse(name, content):
        sample = SAMPLES[name]
        path = work.write(sample.name, content)
        message = work.run(sample.job(), "-j2", status=2, **confined).stderr
        path.unlink()
        assert sample.name in message
        return message
    return refuse


def bomb(start, filler, mebibytes):
    return gzip.compress(start) + gzip.compress(filler * (MIB // len(filler))) * mebibytes


@pytest.mark.parametrize("name, start", [("coz", b"startup\ttime="), ("holoscan", b"("),
                                         ("cali", b"__rec=node,id=99,attr=8,data="),
                                         ("mantis-csv", RUNS_HEADER.encode())])
def test_line_length(refusal, name, start):
    assert "limit of 64 MiB" in refusal(name, bomb(start, b"7", 100))


def test_csv_record_of_many_lines(refusal):
    content = bomb(RUNS_HEADER.encode() + b'"', b"7" * 1000 + b"\n", 100)
    assert "limit of 64 MiB" in refusal("mantis-csv", content)


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_gzip_bomb(refusal, name):
    """10 GiB of blank lines after a sound start."""
    content = bomb(SAMPLES[name].content + b"\n", b" " * 63 + b"\n", 10_000)
    assert "expands by more than the limit of 200 times" in refusal(name, content)


def test_gzip_bomb_as_a_pickle(refusal):
    content = bomb(SAMPLES["pickle"].content, b"\0", 10_000)
    assert "expands by more than the limit of 200 times" in refusal("pickle", content)


def test_large_log_that_compresses_as_logs_do_is_read(work, confined):
    chatter = b"".join(b"[info] frame %d was drawn\n" % frame for frame in range(40_000))
    sample = SAMPLES["holoscan"]
    work.write(sample.name, gzip.compress(chatter) * 200 + gzip.compress(sample.content))
    work.run(sample.job(), "-j2", **confined)
    assert work.measurements()["app", "all", "", "records"] == sample.content.count(b"(source,")


JSON_STARTS = {
    "coz-json": b'{"type":"startup","time":1}\n{"type":"startup","x":',
    "holoscan-json": b'{"version":1,"x":',
    "rocprof": b'{"rocprofsys":{"causal":{"records":[{"experiments":[',
    "mantis-json": b'{"benchmark_name":{"0":"a"},"samples":{"0":',
    "json-split": b'{"data":[],"other":[',
}


@pytest.mark.parametrize("name", JSON_STARTS)
def test_json_nesting(refusal, name):
    content = JSON_STARTS[name] + b"[" * 100_000 + b"]" * 100_000 + b"}\n"
    assert "nested deeper than the limit of 100" in refusal(name, content)


@pytest.mark.parametrize("name", JSON_STARTS)
def test_json_element_of_many_values(refusal, name):
    content = JSON_STARTS[name] + b"[" + b"0," * 5_000_000 + b"0]}\n"
    assert "more values than the limit of 4000000" in refusal(name, content)


@pytest.mark.parametrize("name", JSON_STARTS)
def test_json_element_of_many_bytes(refusal, name):
    assert "limit of 64 MiB" in refusal(name, bomb(JSON_STARTS[name] + b'"', b"7", 100))


def test_literal_nesting(refusal):
    content = f"{RUNS_HEADER}a,PerfCollector,0,1,{'[' * 100_000}{']' * 100_000}\n"
    assert "limit of 100" in refusal("mantis-csv", content)


def test_pickle_nesting(refusal):
    assert "limit of 1000" in refusal("pickle", b"\x80\x04" + b"(" * 100_000)


def test_rows_of_a_run_table(refusal):
    content = RUNS_HEADER + "".join(f"b{row},TTCCollector,0,1,\n" for row in range(1_000_001))
    assert "limit of 1000000" in refusal("mantis-csv", content)


def test_places_of_a_causal_profile(refusal):
    content = profiles.run() + "".join(f"samples\tlocation=a.c:{line}\tcount=1\n"
                                       for line in range(1_000_001))
    assert "limit of 1000000" in refusal("coz", content)


def test_operators_of_a_flow_record(refusal):
    content = " -> ".join(f"(op{hop},{2 * hop},{2 * hop + 1})" for hop in range(30_000)) + "\n"
    assert "limit of 2000" in refusal("holoscan", content)


def test_paths_of_a_flow_log(refusal):
    content = "".join(f"(a,1,2) -> (op{path},3,4)\n" for path in range(500_000))
    assert "limit of 10000" in refusal("holoscan", content)


def test_metrics_of_a_call_tree(refusal):
    content = CALI_HEADER + "".join(
        f"__rec=node,id={node},attr=21,data=r{node}\n"
        f"__rec=node,id={node + 1},attr=8,data=m{node},parent=22\n"
        f"__rec=ctx,ref={node},attr={node + 1},data=1\n" for node in range(30, 60_000, 2))
    assert "limit of 1000" in refusal("cali", content)


def test_paths_of_a_call_tree(refusal):
    content = CALI_HEADER + "".join(f"__rec=node,id={node},attr=21,data=r{node}\n"
                                    f"__rec=ctx,ref={node},attr=23,data=1\n"
                                    for node in range(30, 1_000_100))
    assert "limit of 1000000" in refusal("cali", content)


def test_length_of_all_call_paths(work, confined):
    work.write("run.cali", f"{CALI_HEADER}__rec=node,id=29,attr=21,data={'x' * MIB}\n" + "".join(
        f"__rec=node,id={node},attr=21,data=r{node},parent=29\n"
        f"__rec=ctx,ref={node},attr=23,data=1\n" for node in range(30, 10_000)))
    assert "limit of 4096 MiB" in work.run(SAMPLES["cali"].job(), status=2, **confined).stderr


HUGE_NAME = "name " * 60_000


@pytest.mark.parametrize("name, old", [("coz", "queue.c"), ("holoscan", "inference"),
                                       ("cali", "matvec")])
def test_huge_name_makes_no_huge_page(work, confined, name, old):
    sample = SAMPLES[name]
    work.write(sample.name, sample.content.replace(old.encode(), HUGE_NAME.encode()))
    work.run(sample.job(outputs="html pdf csv"), "-j2", **confined)
    assert (work.report / "report.html").stat().st_size < 2_000_000
    assert (work.report / "report.pdf").stat().st_size < 1_000_000
    assert HUGE_NAME in (work.report / "measurements.csv").read_text()


def test_lack_of_memory_is_named(work, confined):
    if not confined:
        pytest.skip("this build cannot start in a small address space")
    sample = SAMPLES["gpu"]
    work.write(sample.name, ("5," * 100_000 + "\n") * 400)
    work.write("job.ini", sample.job())
    result = subprocess.run(["prlimit", f"--as={256 * MIB}", work.program, "-j1", "job.ini"],
                            cwd=work.folder, capture_output=True, text=True, check=False)
    assert result.returncode == 2 and "out of memory" in result.stderr


def sources(count):
    return "".join(f"[source s{number}]\nformat = coz\npath = app.coz\n" for number in range(count))


@pytest.mark.parametrize("job, limit", [(sources(100_000), "more sections than the limit of 2000"),
                                        ("; note\n" * MIB, "larger than the limit of 4 MiB")],
                         ids=["sections", "bytes"])
def test_size_of_a_job(work, confined, job, limit):
    assert limit in work.run(job, status=2, **confined).stderr


def test_job_with_very_many_entries_is_judged_in_time(work, confined):
    job = "[source app]\n" + "colour = red\n" * 150_000 + "path = app.coz\n" * 120_000
    work.write("app.coz", profiles.run())
    assert 'job.ini:2: "colour" is not a key' in work.run(job, status=2, **confined).stderr


def test_job_with_very_many_sources_is_run(work, confined):
    work.write("app.coz", profiles.run())
    job = sources(1999).replace("path", "baseline = app\npath") + profiles.JOB
    work.run(job, "-j2", **confined)
    assert len(work.summary()["sources"]) == 2000
    assert (work.report / "report.pdf").stat().st_size < 1_000_000
    assert (work.report / "report.html").stat().st_size < 2_000_000
