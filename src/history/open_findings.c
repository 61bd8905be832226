#include "history/open_findings.h"

#include <string.h>

/* So many of a job's runs keep their findings, for reports that are made again for a past date. */
#define REPORTS_KEPT 100

typedef struct {
    gint64 id; /* 0 if there is none */
    const char *date;
    const char *job;
} Report;

static gint64 find_report(PfDatabase *database, const PfNight *night, const char *job)
{
    return pf_sql_integer(database,
                          "SELECT id FROM report WHERE job = ? AND date = ? AND label = ?", "ttt",
                          job, night->date, night->label);
}

static Report report_before(PfDatabase *database, const PfNight *night, const char *job,
                            PfArena *arena)
{
    gint64 repeated = find_report(database, night, job);
    Report report = {.date = "", .job = job};
    sqlite3_stmt *row = pf_sql_rows(database,
                                    "SELECT id, date FROM report WHERE job = ?"
                                    " AND (date, id) < (?, ?) ORDER BY date DESC, id DESC LIMIT 1",
                                    "tti", job, night->date, repeated != 0 ? repeated : G_MAXINT64);

    while (pf_sql_next(database, row)) {
        report.id = sqlite3_column_int64(row, 0);
        report.date = pf_arena_copy(arena, pf_sql_text(row, 1));
    }
    return report;
}

const char *pf_open_findings_load(PfDatabase *database, const PfNight *night, const GPtrArray *jobs,
                                  GPtrArray *list, PfArena *arena)
{
    Report last = {.date = ""};

    for (guint i = 0; i < jobs->len; i++) {
        Report report = report_before(database, night, jobs->pdata[i], arena);
        int order = strcmp(report.date, last.date);

        if (order > 0 || (order == 0 && report.id > last.id))
            last = report;
    }

    sqlite3_stmt *rows = pf_sql_rows(
        database,
        "SELECT source, id, first_seen, record FROM finding WHERE report = ? ORDER BY rowid", "i",
        last.id);
    while (pf_sql_next(database, rows)) {
        PfOpenFinding *finding = pf_arena_new0(arena, PfOpenFinding);

        finding->source = pf_arena_copy(arena, pf_sql_text(rows, 0));
        finding->id = pf_arena_copy(arena, pf_sql_text(rows, 1));
        finding->first_seen = pf_arena_copy(arena, pf_sql_text(rows, 2));
        finding->record = pf_arena_copy(arena, pf_sql_text(rows, 3));
        g_ptr_array_add(list, finding);
    }
    return last.job;
}

void pf_open_findings_store(PfDatabase *database, const PfNight *night, const GPtrArray *open)
{
    pf_sql_run(database, "INSERT OR IGNORE INTO report (job, date, label) VALUES (?, ?, ?)", "ttt",
               night->job, night->date, night->label);

    gint64 report = find_report(database, night, night->job);
    pf_sql_run(database, "DELETE FROM finding WHERE report = ?", "i", report);
    for (guint i = 0; i < open->len; i++) {
        const PfOpenFinding *finding = open->pdata[i];

        pf_sql_run(
            database, "INSERT INTO finding VALUES (?, coalesce(?, ''), ?, ?, coalesce(?, ''))",
            "itttt", report, finding->source, finding->id, finding->first_seen, finding->record);
    }
    pf_sql_run(database,
               "DELETE FROM report WHERE id IN (SELECT id FROM report WHERE job = ?"
               " ORDER BY date DESC, id DESC LIMIT -1 OFFSET " G_STRINGIFY(REPORTS_KEPT) ")",
               "t", night->job);
    pf_sql_run(database, "DELETE FROM finding WHERE report NOT IN (SELECT id FROM report)", "");
}
