import gzip
import os
import time

import pytest
from profiles import JOB, run

CLEAN = "[report]\ntitle = Night\n[source app]\nformat = coz\npath = app.coz\nmin-points = 3\n"


@pytest.fixture(autouse=True)
def profile(work):
    work.write("app.coz", run())


@pytest.mark.parametrize("typed", [
    CLEAN.replace("\n", "\r\n"),
    "\ufeff" + CLEAN,
    CLEAN.replace("\n", "\n    "),
    CLEAN.replace("format = coz", "FORMAT=Coz").replace("[source", "[ Source "),
    CLEAN.replace("min-points", "Min_Points"),
    CLEAN.replace("app.coz", '"app.coz" ; tonight'),
    CLEAN.replace("app.coz", "./" * 400 + "app.coz"),
    CLEAN.replace("= 3", "= 3 ; enough"),
    CLEAN.replace("= 3", ": 3 # enough"),
    "# " + "long " * 200 + "\n" + CLEAN.rstrip(),
    CLEAN.replace("format = coz\n", ""),
])
def test_a_job_as_typed_gives_the_clean_result(work, typed):
    work.run(CLEAN)
    clean = work.measurements()
    work.run(typed)
    assert work.measurements() == clean
    assert work.summary()["title"] == "Night"


def test_long_names_and_free_text_stay_whole(work):
    name = "n" * 300
    work.run(f"[report]\ntitle = a ; b # c\n[source {name}]\npath = app.coz\n")
    assert work.summary()["title"] == "a ; b # c"
    assert work.summary()["sources"][0]["name"] == name


@pytest.mark.parametrize("typed, path", [("run #1.coz", "run #1.coz"),
                                         ('"run # 1.coz" # tonight', "run # 1.coz")])
def test_a_hash_may_belong_to_a_value(work, typed, path):
    work.write(path, run())
    work.run(f"[source app]\npath = {typed}\n")
    assert work.summary()["sources"][0]["files"] == [path]


def test_values_expand(work):
    work.run("[report]\ntitle = ${date} ${yesterday:%d/%m} ${WHO} $${x} $y\n" + JOB,
             "--date", "2027-03-01", env={"WHO": "a ; ${b}"})
    assert work.summary()["title"] == "2027-03-01 28/02 a ; ${b} ${x} $y"


@pytest.mark.parametrize("job, message", [
    (JOB + "min-point = 3\n", 'job.ini:4: "min-point" is not a key of this [source]; '
                              'did you mean "min-points"?'),
    (JOB.replace("= coz", "= cos"), 'job.ini:2: format: "cos" is not known; did you mean "coz"?'),
    (JOB + "sort = area\nsort = impact\n", "job.ini:5: sort: already given on line 4"),
    (JOB + JOB, "job.ini:4: this section already stands on line 1"),
    (JOB + "[source empty]\n", 'job.ini:4: [source empty] needs "path"'),
    (JOB + "[sorce x]\n", 'did you mean "source"?'),
    (JOB + "stddev = 1,5\n", "job.ini:4: stddev: expected a number of at least 0 (with a decimal"),
    (JOB + "experiments = (\n", "job.ini:4: experiments: not a regular expression"),
    (JOB + "path = ${NOT_SET_ANYWHERE}\n", "job.ini:4: path: the variable NOT_SET_ANYWHERE"),
    ("[report]\nhistory = h.db  # shared\n" + JOB, 'job.ini:2: history: "#" may start a comment'),
    (JOB + "just words\n", 'job.ini:4: expected "key = value"'),
    (JOB + "since = 01/02/2027\n", "ambiguous"),
    ("path = app.coz\n", "job.ini:1: this key stands before any section"),
    ("[report]\n", "the job has no [source NAME]"),
])
def test_a_mistake_names_its_line_and_leaves_the_report(work, job, message):
    work.run(JOB)
    before = work.page()
    assert message in work.run(job, status=2).stderr
    assert work.page() == before


def test_split_by_file_and_by_regex(work):
    work.write("logs/x-1.coz", run())
    work.write("logs/x-2.coz.gz", gzip.compress(run().encode()))
    work.write("logs/y-1.coz", run())
    work.run("[source a]\npath = logs\nsplit-by = file\n"
             "[source b]\npath = logs/*\nsplit-by = /(.)-\n")
    files = {source["name"]: len(source["files"]) for source in work.summary()["sources"]}
    assert files == {"a/x-1.coz": 1, "a/x-2.coz": 1, "a/y-1.coz": 1, "b/x": 2, "b/y": 1}


def test_latest_takes_the_newest_matches(work):
    for age, night in enumerate(["b", "c", "a"]):
        for name in ("1.coz", "2.coz"):
            os.utime(work.write(f"nights/{night}/{name}", run()), (0, time.time() - age * 86400))
    work.run("[source app]\nformat = coz\npath = nights/*\nlatest = 1\n")
    assert work.summary()["sources"][0]["files"] == ["nights/b/1.coz", "nights/b/2.coz"]


def test_a_stale_source_fails_at_the_top_of_a_fresh_report(work):
    os.utime(work.write("old.coz", run()), (0, time.time() - 27 * 3600))
    job = JOB + "[source old]\npath = old.coz\nmax-age = "
    work.run(job + "2d\n")
    assert "old: stale" in work.run(job + "26h\n", status=2).stderr
    assert work.summary()["status"] == "error"
    assert "stale" in work.pdf_text("-l", "1")
    assert {key[0] for key in work.measurements()} == {"app"}


def test_a_url_given_as_a_path_is_refused_without_its_password(work):
    url = "mysql://me:s3cret@localhost/runs"
    for result in (work.run(f"[source db]\npath = {url}\n", status=2), work.perfolio("init", url)):
        assert '"url"' in result.stderr and "s3cret" not in result.stderr
