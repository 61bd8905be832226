#include "history/schema.h"

#include <glib.h>

/* clang-format off */
const char pf_history_schema[] =
    "PRAGMA application_id = " G_STRINGIFY(PF_HISTORY_APPLICATION_ID) ";\n"
    "PRAGMA user_version = " G_STRINGIFY(PF_HISTORY_VERSION) ";\n"

    "CREATE TABLE run (\n"
    "    id INTEGER PRIMARY KEY, -- orders the runs of one date\n"
    "    date TEXT NOT NULL, -- YYYY-MM-DD\n"
    "    label TEXT NOT NULL, -- empty if there is none\n"
    "    UNIQUE (date, label));\n"

    "CREATE TABLE source (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    name TEXT NOT NULL UNIQUE);\n"

    "CREATE TABLE reading ( -- a source in a run\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    fingerprint TEXT, -- of the inputs; NULL if imported\n"
    "    PRIMARY KEY (source, run)) WITHOUT ROWID;\n"

    "CREATE TABLE series (\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    subject TEXT NOT NULL,\n"
    "    context TEXT NOT NULL,\n"
    "    metric TEXT NOT NULL,\n"
    "    unit TEXT NOT NULL,\n"
    "    origin REAL NOT NULL DEFAULT 0, -- changes are ratios of (value - origin)\n"
    "    lower_is_worse INTEGER NOT NULL DEFAULT 0,\n"
    "    must_persist INTEGER NOT NULL DEFAULT 0, -- its absence fails the job\n"
    "    on_request INTEGER NOT NULL DEFAULT 0, -- judged only if `watch` names it\n"
    "    shown_subject TEXT,\n"
    "    shown_metric TEXT,\n"
    "    UNIQUE (source, subject, context, metric, unit));\n"

    "CREATE TABLE point (\n"
    "    series INTEGER NOT NULL REFERENCES series,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    value REAL NOT NULL,\n"
    "    PRIMARY KEY (series, run)) WITHOUT ROWID;\n"

    "CREATE TABLE name ( -- of a breakdown or a part\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    text TEXT NOT NULL UNIQUE,\n"
    "    shown TEXT);\n"

    "CREATE TABLE breakdown ( -- what some series of a reading are made of\n"
    "    id INTEGER PRIMARY KEY,\n"
    "    source INTEGER NOT NULL REFERENCES source,\n"
    "    run INTEGER NOT NULL REFERENCES run,\n"
    "    name INTEGER NOT NULL REFERENCES name,\n"
    "    largest_omitted REAL NOT NULL, -- of the parts that were not kept; else 0\n"
    "    UNIQUE (source, run, name));\n"

    "CREATE TABLE part (\n"
    "    breakdown INTEGER NOT NULL REFERENCES breakdown,\n"
    "    name INTEGER NOT NULL REFERENCES name,\n"
    "    value REAL NOT NULL,\n"
    "    PRIMARY KEY (breakdown, name)) WITHOUT ROWID;\n"

    "CREATE VIEW measurement AS\n"
    "    SELECT date, source.name AS source, subject, context, metric, value, unit, label, run\n"
    "    FROM point JOIN run ON run.id = point.run JOIN series ON series.id = point.series\n"
    "    JOIN source ON source.id = series.source;\n";
/* clang-format on */
