-- A history of format version 3. Every later perfolio must open it: never edit this file.
PRAGMA application_id = 1346783308;
PRAGMA user_version = 3;
CREATE TABLE run (
    id INTEGER PRIMARY KEY, -- orders the runs of one date
    date TEXT NOT NULL, -- YYYY-MM-DD
    label TEXT NOT NULL, -- empty if there is none
    UNIQUE (date, label));
INSERT INTO run VALUES(1,'2026-05-01','v1');
INSERT INTO run VALUES(2,'2026-05-02','v2');
INSERT INTO run VALUES(3,'2026-05-03','v3');
INSERT INTO run VALUES(4,'2026-05-04','v4');
INSERT INTO run VALUES(5,'2026-05-05','v5');
INSERT INTO run VALUES(6,'2026-05-06','v6');
INSERT INTO run VALUES(7,'2026-05-07','v7');
INSERT INTO run VALUES(8,'2026-05-08','v8');
INSERT INTO run VALUES(9,'2026-05-09','v9');
INSERT INTO run VALUES(10,'2026-05-10','v10');
INSERT INTO run VALUES(11,'2026-05-11','v11');
INSERT INTO run VALUES(12,'2026-05-12','v12');
CREATE TABLE name ( -- of a breakdown or a part
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL UNIQUE,
    shown TEXT);
INSERT INTO name VALUES(1,'stages',NULL);
INSERT INTO name VALUES(2,'app.decode','decode');
CREATE TABLE part (
    breakdown INTEGER NOT NULL REFERENCES breakdown,
    name INTEGER NOT NULL REFERENCES name,
    value REAL NOT NULL,
    PRIMARY KEY (breakdown, name)) WITHOUT ROWID;
INSERT INTO part VALUES(1,2,10000.0);
CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    job TEXT, -- the job file that recorded it last; NULL if none has
    definition TEXT);
INSERT INTO source VALUES(1,'app','/srv/perf/job.ini',replace('app.coz\n','\n',char(10)));
INSERT INTO source VALUES(2,'imported',NULL,NULL);
CREATE TABLE reading ( -- a source in a run
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    fingerprint TEXT, -- of the inputs; NULL if imported
    is_short INTEGER NOT NULL DEFAULT 0, -- it did far less work than usual
    PRIMARY KEY (source, run)) WITHOUT ROWID;
INSERT INTO reading VALUES(1,1,'f1',0);
INSERT INTO reading VALUES(1,2,'f2',0);
INSERT INTO reading VALUES(1,3,'f3',0);
INSERT INTO reading VALUES(1,4,'f4',0);
INSERT INTO reading VALUES(1,5,'f5',0);
INSERT INTO reading VALUES(1,6,'f6',0);
INSERT INTO reading VALUES(1,7,'f7',0);
INSERT INTO reading VALUES(1,8,'f8',0);
INSERT INTO reading VALUES(1,9,'f9',0);
INSERT INTO reading VALUES(1,10,'f10',0);
INSERT INTO reading VALUES(1,11,'f11',0);
INSERT INTO reading VALUES(1,12,'f12',0);
INSERT INTO reading VALUES(2,2,NULL,0);
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES source,
    subject TEXT NOT NULL,
    context TEXT NOT NULL,
    metric TEXT NOT NULL,
    unit TEXT NOT NULL,
    origin REAL NOT NULL DEFAULT 0, -- changes are ratios of (value - origin)
    lower_is_worse INTEGER NOT NULL DEFAULT 0,
    must_persist INTEGER, -- its absence fails the job; NULL if an import did not say
    on_request INTEGER NOT NULL DEFAULT 0, -- judged only if `watch` names it
    counts_work INTEGER NOT NULL DEFAULT 0,
    may_be_renamed INTEGER NOT NULL DEFAULT 0,
    shown_subject TEXT,
    shown_metric TEXT,
    breakdown TEXT, -- the name of what it is made of
    retired_in INTEGER REFERENCES run, -- its work turned up under another name
    UNIQUE (source, subject, context, metric, unit));
INSERT INTO series VALUES(1,1,'item','','period','ns',0.0,0,1,0,0,0,NULL,NULL,'stages',NULL);
INSERT INTO series VALUES(2,1,'flush','','period','ns',0.0,0,1,0,0,0,'the flush','time between visits',NULL,NULL);
INSERT INTO series VALUES(3,2,'lu','n=4','overhead','%',-100.0,1,0,1,0,0,NULL,NULL,NULL,NULL);
INSERT INTO series VALUES(4,1,'','','runs','count',0.0,1,0,0,1,0,NULL,NULL,NULL,NULL);
CREATE TABLE point (
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    series INTEGER NOT NULL REFERENCES series,
    value REAL NOT NULL,
    error REAL, -- the standard error that the run's repeats give the value
    PRIMARY KEY (source, run, series)) WITHOUT ROWID;
INSERT INTO point VALUES(1,1,1,10000.0,25.0);
INSERT INTO point VALUES(1,1,2,500.0,NULL);
INSERT INTO point VALUES(1,2,1,10000.0,25.0);
INSERT INTO point VALUES(1,3,1,10000.0,25.0);
INSERT INTO point VALUES(1,4,1,10000.0,25.0);
INSERT INTO point VALUES(1,5,1,10000.0,25.0);
INSERT INTO point VALUES(1,6,1,10000.0,25.0);
INSERT INTO point VALUES(1,7,1,10000.0,25.0);
INSERT INTO point VALUES(1,8,1,10000.0,25.0);
INSERT INTO point VALUES(1,9,1,10000.0,25.0);
INSERT INTO point VALUES(1,10,1,12000.0,25.0);
INSERT INTO point VALUES(1,11,1,12000.0,25.0);
INSERT INTO point VALUES(1,12,1,12000.0,25.0);
INSERT INTO point VALUES(1,12,4,1.0,NULL);
INSERT INTO point VALUES(2,2,3,-0.5,NULL);
CREATE TABLE breakdown ( -- what some series of a reading are made of
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    name INTEGER NOT NULL REFERENCES name,
    largest_omitted REAL NOT NULL, -- of the parts that were not kept; else 0
    unit TEXT, -- of the parts; NULL if unknown
    UNIQUE (source, run, name));
INSERT INTO breakdown VALUES(1,1,1,1,0.0,'ns');
CREATE TABLE condition ( -- of the measuring, such as the cluster
    source INTEGER NOT NULL REFERENCES source,
    run INTEGER NOT NULL REFERENCES run,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (source, run, name)) WITHOUT ROWID;
INSERT INTO condition VALUES(1,12,'cluster','alpha');
CREATE TABLE input ( -- a file that the newest run of a source found
    source TEXT NOT NULL, -- its name before any split by metadata
    path TEXT NOT NULL,
    digest TEXT NOT NULL,
    modified_ns INTEGER NOT NULL,
    run INTEGER NOT NULL REFERENCES run, -- the first that had it
    PRIMARY KEY (source, path)) WITHOUT ROWID;
INSERT INTO input VALUES('app','app.coz','d12',1778544000000000000,12);
CREATE TABLE report ( -- one of the last runs of a job
    id INTEGER PRIMARY KEY,
    job TEXT NOT NULL,
    date TEXT NOT NULL,
    label TEXT NOT NULL,
    UNIQUE (job, date, label));
INSERT INTO report VALUES(1,'/srv/perf/other.ini','2026-05-12','v12');
CREATE TABLE finding ( -- one that a report left open
    report INTEGER NOT NULL REFERENCES report,
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    first_seen TEXT NOT NULL,
    record TEXT NOT NULL);
INSERT INTO finding VALUES(1,'other','0a1b2c3d','2026-05-12','');
CREATE TABLE digest ( -- of a source's older runs; it is made again if it is deleted
    source INTEGER PRIMARY KEY REFERENCES source,
    run INTEGER NOT NULL REFERENCES run, -- the first that a night still reads
    rules TEXT NOT NULL);
CREATE TABLE digested_series (
    series INTEGER PRIMARY KEY REFERENCES series,
    last_run INTEGER NOT NULL REFERENCES run,
    last_value REAL NOT NULL,
    good_run INTEGER REFERENCES run, -- the last before a rise that stands; else NULL
    good_value REAL,
    good_error REAL,
    first_bad_run INTEGER REFERENCES run, -- NULL while the rise is below the threshold
    is_drift INTEGER NOT NULL DEFAULT 0);
CREATE INDEX reading_by_fingerprint ON reading (source, fingerprint);
CREATE VIEW measurement AS
    SELECT date, source.name AS source, subject, context, metric, value, unit, label, run
    FROM point JOIN run ON run.id = point.run JOIN series ON series.id = point.series
    JOIN source ON source.id = point.source WHERE NOT counts_work;
CREATE INDEX finding_by_report ON finding (report);
CREATE TRIGGER point_added AFTER INSERT ON point BEGIN DELETE FROM digest; END;
CREATE TRIGGER point_changed AFTER UPDATE ON point BEGIN DELETE FROM digest; END;
CREATE TRIGGER point_removed AFTER DELETE ON point BEGIN DELETE FROM digest; END;
CREATE TRIGGER reading_added AFTER INSERT ON reading BEGIN DELETE FROM digest; END;
CREATE TRIGGER reading_changed AFTER UPDATE ON reading BEGIN DELETE FROM digest; END;
CREATE TRIGGER reading_removed AFTER DELETE ON reading BEGIN DELETE FROM digest; END;
CREATE TRIGGER run_changed AFTER UPDATE ON run BEGIN DELETE FROM digest; END;
CREATE TRIGGER run_removed AFTER DELETE ON run BEGIN DELETE FROM digest; END;
CREATE TRIGGER series_changed AFTER UPDATE ON series BEGIN DELETE FROM digest; END;
CREATE TRIGGER series_removed AFTER DELETE ON series BEGIN DELETE FROM digest; END;
