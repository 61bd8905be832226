"""perfolio history, and the file that it works on."""
import datetime
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from profiles import JOB, run

HEADER = "date,source,subject,context,metric,value,unit,label\n"
ROWS = ('2027-01-01,app,"a, ""b""\nc",,mean,1.5,ms,\n'
        "2027-01-02,app,'=1+1,größe,mean,-2.25e-07,ms,zulu\n"
        "2027-01-02,other,,,p99,123456789012,ns,zulu\n"
        "2027-01-02,app,b,,mean,3,,'-alpha\n")
VERSION_1 = Path(__file__).resolve().parents[1] / "history" / "version-1.sql"
VERSION_2 = VERSION_1.with_name("version-2.sql")
VERSION_3 = VERSION_1.with_name("version-3.sql")


def history(work, *arguments, status=0):
    result = work.perfolio("history", *arguments)
    assert result.returncode == status, result.stderr
    return result.stdout if status == 0 else result.stderr


def load(work, content, status=0):
    work.write("in.csv", content)
    return history(work, "import", "db", "in.csv", status=status)


def build(work, sql):
    with closing(sqlite3.connect(work.folder / "db")) as database:
        database.executescript(sql)


def test_export_gives_back_what_was_imported(work):
    for _ in range(2):
        load(work, HEADER + ROWS)
        assert history(work, "export", "db") == HEADER + ROWS


def test_import_takes_a_spreadsheets_spellings_and_replaces_values(work):
    load(work, HEADER + "2027-01-31,app,a,,mean,1,ms,\n2027-01-31,app,b,,mean,2,ms,\n")
    load(work, "\ufeffSource;Date;Subject;Context;Metric;Unit;Value;Note\r\n"
               "app;31.1.2027 02:00;a;;mean;ms;1,5;rerun\r\n;;;;;;;\r\n")
    assert history(work, "export", "db") == (
        HEADER + "2027-01-31,app,a,,mean,1.5,ms,\n2027-01-31,app,b,,mean,2,ms,\n")


@pytest.mark.parametrize("row, complaint", [
    (b"2027-02-30,app,a,,mean,1,ms,", "2027-02-30"),
    (b"01/02/2027,app,a,,mean,1,ms,", "01/02/2027"),
    (b"2027-02-02,app,a,,mean,nan,ms,", "nan"),
    (b"2027-02-02,app,a,,mean,,ms,", "value"),
    (b"2027-02-02,,a,,mean,1,ms,", "source"),
    (b"2027-02-02,app,gr\xf6\xdfe,,mean,1,ms,", "UTF-8"),
    (b"2027-02-01,app,a,,mean,2,ms,", "line 2"),
])
def test_import_is_all_or_nothing(work, row, complaint):
    content = HEADER.encode() + b"2027-02-01,app,a,,mean,1,ms,\n" + row + b"\n"
    message = load(work, content, status=2)
    assert "in.csv:3: " in message and complaint in message
    assert not (work.folder / "db").exists()
    load(work, HEADER + ROWS)
    load(work, content, status=2)
    assert history(work, "export", "db") == HEADER + ROWS


def test_list_and_forget(work):
    load(work, HEADER + ROWS)
    assert history(work, "list", "db") == ("2027-01-01          app    1 series\n"
                                           "2027-01-02  zulu    app    1 series\n"
                                           "2027-01-02  zulu    other  1 series\n"
                                           "2027-01-02  -alpha  app    1 series\n")
    assert "no run on 2027-01-03" in history(work, "forget", "db", "2027-01-03", status=2)
    for options, left in (["--source", "other"], 3), (["--label", "zulu"], 2), ([], 1):
        history(work, "forget", "db", "2 Jan 2027", *options)
        assert len(history(work, "list", "db").splitlines()) == left


def test_steps_lists_confirmed_steps_of_either_sign(work):
    series = {"up-down": [100] * 10 + [120] * 10 + [90] * 10, "small": [100] * 15 + [102] * 15,
              "spike": [100] * 15 + [200] * 2 + [100] * 13, "fresh": [100] * 28 + [150] * 2}
    load(work, HEADER + "".join(f"2027-01-{day:02},app,{name},,mean,{value},ms,\n"
                                for name, values in series.items()
                                for day, value in enumerate(values, 1)))
    assert history(work, "steps", "db") == ("source,subject,context,metric,date,before,after\n"
                                            "app,up-down,,mean,2027-01-11,100,120\n"
                                            "app,up-down,,mean,2027-01-21,120,90\n")
    assert "small,,mean,2027-01-16,100,102" in history(work, "steps", "--threshold=1%", "db")


@pytest.mark.parametrize("arguments", [
    ["list", "db"], ["steps", "db"], ["export", "db"], ["forget", "db", "2027-01-01"],
    ["import", "db", "absent.csv"], ["import", "db"], ["lsit", "db"], ["list", "."], []])
def test_mistakes_create_no_file(work, arguments):
    assert history(work, *arguments, status=2).startswith("perfolio: ")
    assert list(work.folder.iterdir()) == []


def test_an_empty_file_is_an_empty_history(work):
    path = work.write("db", "")
    assert history(work, "export", "db") == HEADER
    assert path.read_bytes() == b""


@pytest.mark.parametrize("sql, complaint", [
    (VERSION_1.read_text() + "PRAGMA user_version = 4;", "needs a newer perfolio"),
    ("CREATE TABLE run (date); PRAGMA user_version = 1;", "not a perfolio history"),
    ("CREATE TABLE photo (name);", "not a perfolio history"),
    (None, "not a perfolio history"),
], ids=["newer", "lookalike", "foreign", "text"])
def test_other_files_are_refused_and_left_alone(work, sql, complaint):
    if sql is None:
        work.write("db", HEADER + ROWS)
    else:
        build(work, sql)
    before = (work.folder / "db").read_bytes()
    work.write("app.coz", run())
    assert complaint in work.run("[report]\nhistory = db\n" + JOB, status=2).stderr
    assert complaint in load(work, HEADER + ROWS, status=2)
    assert complaint in history(work, "list", "db", status=2)
    assert (work.folder / "db").read_bytes() == before


def test_what_a_killed_writer_left_is_rolled_back(work):
    load(work, HEADER + ROWS)
    with closing(sqlite3.connect(work.folder / "db")) as writer:
        writer.execute("PRAGMA cache_size = 1")
        writer.execute("DELETE FROM point")
        writer.executemany("INSERT INTO name (text) VALUES (?)", ([n] for n in range(20_000)))
        for suffix in "", "-journal":
            shutil.copy(work.folder / f"db{suffix}", work.folder / f"killed{suffix}")
    assert (work.folder / "killed").stat().st_size > (work.folder / "db").stat().st_size
    assert history(work, "export", "killed") == HEADER + ROWS


@pytest.mark.parametrize("sample", [VERSION_1, VERSION_2, VERSION_3], ids=["1", "2", "3"])
def test_a_file_of_any_version_opens_whole(work, sample):
    build(work, sample.read_text())
    stored = (work.folder / "db").read_bytes()
    assert len(history(work, "list", "db").splitlines()) == 13
    exported = history(work, "export", "db").splitlines()
    assert len(exported) == 1 + 14
    assert exported[1].startswith("2026-05-01,app,flush,,period,500,ns,v1")
    assert history(work, "steps", "db").splitlines()[1:] == [
        "app,item,,period,2026-05-10,10000,12000"]

    work.write("app.coz", run(period=12_000))
    for flags, regressions in (["--no-record"], []), ([], [("regression", "item")]):
        assert (work.folder / "db").read_bytes() == stored
        work.run("[report]\nhistory = db\n" + JOB, "--date", "2026-05-13", *flags, status=1)
        assert [(finding["outcome"], finding["subject"]) for finding in work.summary()["findings"]
                ] == [*regressions, ("no data", "flush")]
    assert history(work, "export", "db").splitlines()[:15] == exported


@pytest.mark.parametrize("older", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_new_and_upgraded_files_have_the_present_schema(work, older):
    def query(name, *statements):
        with closing(sqlite3.connect(work.folder / name)) as database:
            return [sorted(database.execute(sql).fetchall(), key=repr) for sql in statements]

    layout = "PRAGMA application_id", "PRAGMA user_version", "SELECT sql FROM sqlite_master"
    content = [f"SELECT * FROM {table}" for table in ("measurement", "part", "name", "run")] + [
        "SELECT source, run, fingerprint FROM reading",
        "SELECT id, source, run, name, largest_omitted FROM breakdown",
        "SELECT id, origin, lower_is_worse, must_persist, on_request, shown_subject, shown_metric"
        " FROM series"]
    build(work, VERSION_3.read_text())
    (work.folder / "db").rename(work.folder / "sample")
    build(work, older.read_text())
    before = query("db", *content)
    work.write("in.csv", HEADER)
    for name in "db", "new":
        history(work, "import", name, "in.csv")
        assert query(name, *layout) == query("sample", *layout)
    assert query("db", *content) == before


FIRST_WEEKS = "(SELECT id FROM run WHERE date < '2025-02-01')"


@pytest.mark.parametrize("old_period, edit, statuses", [
    (15_000, f"UPDATE point SET value = 10000 WHERE run IN {FIRST_WEEKS}", (0, 1)),
    (10_000, f"DELETE FROM point WHERE run IN {FIRST_WEEKS}", (1, 0)),
    (10_000, f"DELETE FROM reading WHERE run IN {FIRST_WEEKS}", (1, 0)),
], ids=["values", "points", "readings"])
def test_an_edit_in_sql_counts_however_old_its_runs_are(work, old_period, edit, statuses):
    days = [datetime.date(2025, 1, 1) + datetime.timedelta(night) for night in range(402)]
    load(work, HEADER + "".join(
        f"{day},app,item,,period,{(old_period if night < 31 else 15_000) + night % 5},ns,\n"
        for night, day in enumerate(days[:-2])))

    for day, status in zip(days[-2:], statuses):
        work.write("app.coz", run(period=15_000 + day.day))
        work.run("[report]\nhistory = db\n" + JOB, "--date", str(day), status=status)
        with closing(sqlite3.connect(work.folder / "db")) as database, database:
            assert database.execute("SELECT count(*) FROM digest").fetchone() == (1,)
            database.execute(edit)
