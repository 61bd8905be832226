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
add_test(NAME performance COMMAND ${PERFOLIO} ${CMAKE_SOURCE_DIR}/job.ini)
"""


def record(work, limit):
    """Returns the <Test> element of Test.xml."""
    work.write("CMakeLists.txt", PROJECT)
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
    build = work.folder / "build"
    subprocess.run(["cmake", f"-DPERFOLIO={work.program}", "-S", work.folder, "-B", build],
                   capture_output=True, check=True)
    subprocess.run(["ctest", "-T", "Test"], cwd=build, capture_output=True, check=False)
    results, = build.glob("Testing/*/Test.xml")
    return ElementTree.parse(results).find("Testing/Test")


@pytest.mark.parametrize("limit, status", [(100, "passed"), (0, "failed")])
def test_every_measurement_picture_and_the_pdf_arrive(work, limit, status):
    test = record(work, limit)
    named = {item.get("name"): item for item in test.iter("NamedMeasurement")}
    assert test.get("Status") == status

    recorded = {name: float(item.findtext("Value")) for name, item in named.items()
                if name.startswith('<v1> & "co": ')}
    slopes = {f"{source}: {subject} [{context}] slope": value
              for (source, subject, context, metric), value in work.measurements().items()
              if metric == "slope"}
    assert len(slopes) == 9
    for name, value in slopes.items():
        assert [figure for key, figure in recorded.items() if key.startswith(name)] == [
            pytest.approx(value)]
    assert '<v1> & "co": iteration period (ns)' in recorded

    pictures = list(work.report.glob("charts/*.png"))
    assert pictures
    for picture in pictures:
        assert base64.b64decode(named[picture.name].findtext("Value")) == picture.read_bytes()
    packed = io.BytesIO(base64.b64decode(named["report.pdf"].findtext("Value")))
    with tarfile.open(fileobj=packed) as archive:
        assert archive.extractfile(archive.next()).read() == (
            work.report / "report.pdf").read_bytes()
