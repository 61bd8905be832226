"""A real `ctest -T Test` records what the ctest output prints."""
import base64
import io
import subprocess
import tarfile
from xml.etree import ElementTree

import pytest

PROJECT = """cmake_minimum_required(VERSION 3.22)
project(nightly NONE)
include(CTest)
add_test(NAME performance COMMAND ${{PERFOLIO}} {} WORKING_DIRECTORY ${{CMAKE_SOURCE_DIR}})
"""


def record(work, command):
    """Returns the <Test> element of Test.xml."""
    work.write("CMakeLists.txt", PROJECT.format(command))
    build = work.folder / "build"
    subprocess.run(["cmake", f"-DPERFOLIO={work.program}", "-S", work.folder, "-B", build],
                   capture_output=True, check=True)
    subprocess.run(["ctest", "-T", "Test", "--no-compress-output"], cwd=build, capture_output=True,
                   check=False)
    results, = build.glob("Testing/*/Test.xml")
    return ElementTree.parse(results).find("Testing/Test")


@pytest.mark.parametrize("limit, status", [(100, "passed"), (0, "failed")])
def test_every_measurement_picture_and_the_pdf_arrive(work, limit, status):
    work.write("job.ini", f"""[report]
outputs = ctest csv
output = a & b
[source <v1> & "co"]
path = {work.examples}/causal/solver.json
[limit slopes]
metric = slope
max = {limit}
""")
    work.report = work.folder / "a & b"
    test = record(work, "job.ini")
    named = {item.get("name"): item for item in test.iter("NamedMeasurement")}
    assert test.get("Status") == status

    recorded = {name: float(item.findtext("Value")) for name, item in named.items()
                if name.startswith('<v1> & "co": ')}
    slopes = [value for key, value in work.measurements().items() if key[3] == "slope"]
    assert len(slopes) == 9
    assert sorted(figure for name, figure in recorded.items() if " slope" in name) == (
        pytest.approx(sorted(slopes)))
    assert '<v1> & "co": iteration period (ns)' in recorded

    pictures = list(work.report.glob("charts/*.png"))
    assert pictures
    for picture in pictures:
        assert base64.b64decode(named[picture.name].findtext("Value")) == picture.read_bytes()
    packed = io.BytesIO(base64.b64decode(named["report.pdf"].findtext("Value")))
    with tarfile.open(fileobj=packed) as archive:
        assert archive.extractfile(archive.next()).read() == (
            work.report / "report.pdf").read_bytes()


@pytest.mark.parametrize("command", ["job.ini", "analyze --cdash -m -g app.log Group"])
@pytest.mark.parametrize("name", [
    "<CTestLabel>planted</CTestLabel>", "<CTestDetails>planted</CTestDetails>",
    '<DartMeasurement type="text/string" name="planted">1</DartMeasurement>'])
def test_ctest_obeys_no_tag_in_a_name(work, command, name):
    work.write("app.log", "".join(f"({name},{at},{at + 10}) -> (b,{at + 20},{at + 90})\n"
                                  for at in range(1000, 100_000, 1000)))
    work.write("job.ini", "[report]\noutputs = ctest\n[source app]\nformat = holoscan\n"
                          "path = app.log\n[limit fast]\nmetric = max\nmax = 0\n")
    test = record(work, command)
    assert "planted" in test.findtext("Results/Measurement/Value")
    assert not list(test.iter("Label"))
    named = {item.get("name"): item.findtext("Value") for item in test.iter("NamedMeasurement")}
    assert "planted" not in named and "planted" not in named.values()
    assert any("max" in name for name in named)
