#include "history/schema.h"

#include <glib.h>

/* Files hold this text, comments and all. `reading.is_short` is a PfRunWork. */

/* clang-format off */
static const char header[] =
    "PRAGMA application_id = " G_STRINGIFY(PF_HISTORY_APPLICATION_ID) ";\n"
    "PRAGMA user_version = " G_STRINGIFY(PF_HISTORY_VERSION) ";\n";

static const char tables_since_version_1[] =
    "CREATE TABLE run (\n"
    "    id INTEGER PRIMARY KEY, -- orders the runs of one date\n"
    "    date TEXT NOT NULL, -- YYYY-MM-DD\n"
    "    label TEXT NOT NULL, -- empty if there is none\n"
    "    UNIQUE (date, label));\n"

    "CREATE TABLE name ( -- of a breakdown or a part\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    text TEXT NOT NULL UNIQUE,\n"
    "    shown TEXT);\n"

    "CREATE TABLE part (\n"
    "    breakdown INTEGER NOT NULL REFERENCES breakdown,\n"
    "    name INTEGER NOT NULL REFERENCES name,\n"
    "    value REAL NOT NULL,\n"
    "    PRIMARY KEY (breakdown, name)) WITHOUT ROWID;\n";

static const char tables_of_values[] =
    "CREATE TABLE source (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    name TEXT NOT NULL UNIQUE,\n"
    "    job TEXT, -- the job file that recorded it last; NULL if none has\n"
    "    definition TEXT); -- its paths, as that file gives them\n"

    "CREATE TABLE reading ( -- a source in a run\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    fingerprint TEXT, -- of the inputs; NULL if imported\n"
    "    is_short INTEGER NOT NULL DEFAULT 0, -- it did far less work than usual\n"
    "    PRIMARY KEY (source, run)) WITHOUT ROWID;\n"
    "CREATE INDEX reading_by_fingerprint ON reading (source, fingerprint);\n"

    "CREATE TABLE series (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    subject TEXT NOT NULL,\n"
    "    context TEXT NOT NULL,\n"
    "    metric TEXT NOT NULL,\n"
    "    unit TEXT NOT NULL,\n"
    "    origin REAL NOT NULL DEFAULT 0, -- changes are ratios of (value - origin)\n"
    "    lower_is_worse INTEGER NOT NULL DEFAULT 0,\n"
    "    must_persist INTEGER, -- its absence fails the job; NULL if an import did not say\n"
    "    on_request INTEGER NOT NULL DEFAULT 0, -- judged only if `watch` names it\n"
    "    counts_work INTEGER NOT NULL DEFAULT 0,\n"
    "    may_be_renamed INTEGER NOT NULL DEFAULT 0,\n"
    "    shown_subject TEXT,\n"
    "    shown_metric TEXT,\n"
    "    breakdown TEXT, -- the name of what it is made of\n"
    "    retired_in INTEGER REFERENCES run, -- its work turned up under another name\n"
    "    UNIQUE (source, subject, context, metric, unit));\n"

    "CREATE TABLE point (\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    series INTEGER NOT NULL REFERENCES series,\n"
    "    value REAL NOT NULL,\n"
    "    error REAL, -- the standard error that the run's repeats give the value\n"
    "    PRIMARY KEY (source, run, series)) WITHOUT ROWID;\n"

    "CREATE TABLE breakdown ( -- what some series of a reading are made of\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    name INTEGER NOT NULL REFERENCES name,\n"
    "    largest_omitted REAL NOT NULL, -- of the parts that were not kept; else 0\n"
    "    unit TEXT, -- of the parts; NULL if unknown\n"
    "    UNIQUE (source, run, name));\n"

    "CREATE VIEW measurement AS\n"
    "    SELECT date, source.name AS source, subject, context, metric, value, unit, label, run\n"
    "    FROM point JOIN run ON run.id = point.run JOIN series ON series.id = point.series\n"
    "    JOIN source ON source.id = point.source WHERE NOT counts_work;\n";

static const char tables_of_circumstances[] =
    "CREATE TABLE condition ( -- of the measuring, such as the cluster\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    name TEXT NOT NULL,\n"
    "    value TEXT NOT NULL,\n"
    "    PRIMARY KEY (source, run, name)) WITHOUT ROWID;\n"

    "CREATE TABLE input ( -- a file that the newest run of a source found\n"
    "    source TEXT NOT NULL, -- its name before any split by metadata\n"
    "    path TEXT NOT NULL,\n"
    "    digest TEXT NOT NULL,\n"
    "    modified_ns INTEGER NOT NULL,\n"
    "    run INTEGER NOT NULL REFERENCES run, -- the first that had it\n"
    "    PRIMARY KEY (source, path)) WITHOUT ROWID;\n"

    "CREATE TABLE report ( -- one of the last runs of a job\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    job TEXT NOT NULL,\n"
    "    date TEXT NOT NULL,\n"
    "    label TEXT NOT NULL,\n"
    "    UNIQUE (job, date, label));\n"

    "CREATE TABLE finding ( -- one that a report left open\n"
    "    report INTEGER NOT NULL REFERENCES report,\n"
    "    source TEXT NOT NULL,\n"
    "    id TEXT NOT NULL,\n"
    "    first_seen TEXT NOT NULL,\n"
    "    record TEXT NOT NULL);\n"
    "CREATE INDEX finding_by_report ON finding (report);\n"

    "CREATE TABLE digest ( -- of a source's older runs; it is made again if it is deleted\n"
    "    source INTEGER PRIMARY KEY REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run, -- the first that a night still reads\n"
    "    rules TEXT NOT NULL); -- the settings under which it was made\n"

    "CREATE TABLE digested_series (\n"
    "    series INTEGER PRIMARY KEY REFERENCES series,\n"
    "    last_run INTEGER NOT NULL REFERENCES run,\n"
    "    last_value REAL NOT NULL,\n"
    "    good_run INTEGER REFERENCES run, -- the last before a rise that stands; else NULL\n"
    "    good_value REAL,\n"
    "    good_error REAL,\n"
    "    first_bad_run INTEGER REFERENCES run, -- NULL while the rise is below the threshold\n"
    "    is_drift INTEGER NOT NULL DEFAULT 0);\n";

#define VOID_DIGEST(name, event) \
    "CREATE TRIGGER " name " AFTER " event " BEGIN DELETE FROM digest; END;\n"

/* They are for other programs. perfolio turns them off, as it knows which digests a change voids. */
static const char triggers[] =
    VOID_DIGEST("point_added", "INSERT ON point")
    VOID_DIGEST("point_changed", "UPDATE ON point")
    VOID_DIGEST("point_removed", "DELETE ON point")
    VOID_DIGEST("reading_added", "INSERT ON reading")
    VOID_DIGEST("reading_changed", "UPDATE ON reading")
    VOID_DIGEST("reading_removed", "DELETE ON reading")
    VOID_DIGEST("run_changed", "UPDATE ON run")
    VOID_DIGEST("run_removed", "DELETE ON run")
    VOID_DIGEST("series_changed", "UPDATE ON series")
    VOID_DIGEST("series_removed", "DELETE ON series");

static const char set_version_1_aside[] =
    "DROP VIEW IF EXISTS measurement;\n"
    "CREATE TEMP TABLE old_source AS SELECT * FROM source; DROP TABLE source;\n"
    "CREATE TEMP TABLE old_reading AS SELECT * FROM reading; DROP TABLE reading;\n"
    "CREATE TEMP TABLE old_series AS SELECT * FROM series; DROP TABLE series;\n"
    "CREATE TEMP TABLE old_point AS SELECT * FROM point; DROP TABLE point;\n"
    "CREATE TEMP TABLE old_breakdown AS SELECT * FROM breakdown; DROP TABLE breakdown;\n";

static const char take_version_1_back[] =
    "INSERT INTO source (id, name) SELECT * FROM old_source;\n"
    "INSERT INTO reading (source, run, fingerprint) SELECT * FROM old_reading;\n"
    "INSERT INTO series (id, source, subject, context, metric, unit, origin, lower_is_worse,\n"
    "    must_persist, on_request, shown_subject, shown_metric) SELECT * FROM old_series;\n"
    "INSERT INTO point (source, run, series, value) SELECT source, run, series, value\n"
    "    FROM old_point JOIN series ON series.id = series ORDER BY source, run, series;\n"
    "INSERT INTO breakdown (id, source, run, name, largest_omitted) SELECT * FROM old_breakdown;\n"
    "DROP TABLE old_source; DROP TABLE old_reading; DROP TABLE old_series;\n"
    "DROP TABLE old_point; DROP TABLE old_breakdown;\n";
/* clang-format on */

const char *const *pf_history_scripts(int version)
{
    static const char *const creation[] = {
        header, tables_since_version_1, tables_of_values, tables_of_circumstances, triggers, NULL,
    };
    static const char *const from_version_1[] = {
        set_version_1_aside,
        tables_of_values,
        tables_of_circumstances,
        take_version_1_back,
        triggers,
        header,
        NULL,
    };
    /* Nothing told its digests of an edit. */
    static const char *const from_version_2[] = {"DELETE FROM digest;", triggers, header, NULL};
    static const char *const *const scripts[PF_HISTORY_VERSION] = {creation, from_version_1,
                                                                   from_version_2};

    return scripts[version];
}
