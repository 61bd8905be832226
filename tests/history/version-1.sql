-- A history of format version 1. Every later perfolio must open it: never edit this file.
PRAGMA application_id = 1346783308;
PRAGMA user_version = 1;
CREATE TABLE run (
    id INTEGER PRIMARY KEY, -- orders the runs of one date
    date TEXT NOT NULL, -- YYYY-MM-DD
    label TEXT NOT NULL, -- empty if there is none
    UNIQUE (date, label));
CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE);
CREATE TABLE reading ( -- a source in a run
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    fingerprint TEXT, -- of the inputs; NULL if imported
    PRIMARY KEY (source, run)) WITHOUT ROWID;
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES source,
    subject TEXT NOT NULL,
    context TEXT NOT NULL,
    metric TEXT NOT NULL,
    unit TEXT NOT NULL,
    origin REAL NOT NULL DEFAULT 0, -- changes are ratios of (value - origin)
    lower_is_worse INTEGER NOT NULL DEFAULT 0,
    must_persist INTEGER NOT NULL DEFAULT 0, -- its absence fails the job
    on_request INTEGER NOT NULL DEFAULT 0, -- judged only if `watch` names it
    shown_subject TEXT,
    shown_metric TEXT,
    UNIQUE (source, subject, context, metric, unit));
CREATE TABLE point (
    series INTEGER NOT NULL REFERENCES series,
    run INTEGER NOT NULL REFERENCES run,
    value REAL NOT NULL,
    PRIMARY KEY (series, run)) WITHOUT ROWID;
CREATE TABLE name ( -- of a breakdown or a part
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL UNIQUE,
    shown TEXT);
CREATE TABLE breakdown ( -- what some series of a reading are made of
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    name INTEGER NOT NULL REFERENCES name,
    largest_omitted REAL NOT NULL, -- of the parts that were not kept; else 0
    UNIQUE (source, run, name));
CREATE TABLE part (
    breakdown INTEGER NOT NULL REFERENCES breakdown,
    name INTEGER NOT NULL REFERENCES name,
    value REAL NOT NULL,
    PRIMARY KEY (breakdown, name)) WITHOUT ROWID;
CREATE VIEW measurement AS
    SELECT date, source.name AS source, subject, context, metric, value, unit, label, run
    FROM point JOIN run ON run.id = point.run JOIN series ON series.id = point.series
    JOIN source ON source.id = series.source;

INSERT INTO source VALUES (1, 'app'), (2, 'imported');
INSERT INTO series VALUES
    (1, 1, 'item', '', 'period', 'ns', 0, 0, 1, 0, NULL, NULL),
    (2, 1, 'flush', '', 'period', 'ns', 0, 0, 1, 0, 'the flush', 'time between visits'),
    (3, 2, 'lu', 'n=4', 'overhead', '%', -100, 1, 0, 1, NULL, NULL);
INSERT INTO run VALUES (1, '2026-05-01', 'v1');
INSERT INTO reading VALUES (1, 1, 'f1');
INSERT INTO point VALUES (1, 1, 10000);
INSERT INTO run VALUES (2, '2026-05-02', 'v2');
INSERT INTO reading VALUES (1, 2, 'f2');
INSERT INTO point VALUES (1, 2, 10000);
INSERT INTO run VALUES (3, '2026-05-03', 'v3');
INSERT INTO reading VALUES (1, 3, 'f3');
INSERT INTO point VALUES (1, 3, 10000);
INSERT INTO run VALUES (4, '2026-05-04', 'v4');
INSERT INTO reading VALUES (1, 4, 'f4');
INSERT INTO point VALUES (1, 4, 10000);
INSERT INTO run VALUES (5, '2026-05-05', 'v5');
INSERT INTO reading VALUES (1, 5, 'f5');
INSERT INTO point VALUES (1, 5, 10000);
INSERT INTO run VALUES (6, '2026-05-06', 'v6');
INSERT INTO reading VALUES (1, 6, 'f6');
INSERT INTO point VALUES (1, 6, 10000);
INSERT INTO run VALUES (7, '2026-05-07', 'v7');
INSERT INTO reading VALUES (1, 7, 'f7');
INSERT INTO point VALUES (1, 7, 10000);
INSERT INTO run VALUES (8, '2026-05-08', 'v8');
INSERT INTO reading VALUES (1, 8, 'f8');
INSERT INTO point VALUES (1, 8, 10000);
INSERT INTO run VALUES (9, '2026-05-09', 'v9');
INSERT INTO reading VALUES (1, 9, 'f9');
INSERT INTO point VALUES (1, 9, 10000);
INSERT INTO run VALUES (10, '2026-05-10', 'v10');
INSERT INTO reading VALUES (1, 10, 'f10');
INSERT INTO point VALUES (1, 10, 12000);
INSERT INTO run VALUES (11, '2026-05-11', 'v11');
INSERT INTO reading VALUES (1, 11, 'f11');
INSERT INTO point VALUES (1, 11, 12000);
INSERT INTO run VALUES (12, '2026-05-12', 'v12');
INSERT INTO reading VALUES (1, 12, 'f12');
INSERT INTO point VALUES (1, 12, 12000);
INSERT INTO point VALUES (2, 1, 500), (3, 2, -0.5);
INSERT INTO reading VALUES (2, 2, NULL);
INSERT INTO name VALUES (1, 'stages', NULL), (2, 'app.decode', 'decode');
INSERT INTO breakdown VALUES (1, 1, 1, 1, 0);
INSERT INTO part VALUES (1, 2, 10000);
