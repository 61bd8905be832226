#include "history/history.h"

#include "history/fingerprint.h"
#include "history/judging.h"
#include "history/open_findings.h"
#include "history/recording.h"

#include <math.h>
#include <string.h>

struct PfHistory {
    PfDatabase *database;
    PfArena *arena;
    PfNight night;
    GPtrArray *jobs;        /* the paths that the job file has had */
    GHashTable *judged;     /* the names of the sources */
    GHashTable *breakdowns; /* PfBreakdowns, by the PfSource that has checks */
    GHashTable *newest;     /* those recorded as their newest run, and their sections */
    const char *later_date; /* (nullable): why tonight has left a recorded night alone */
};

PfHistory *pf_history_open(const char *path, const PfNight *night, GError **error)
{
    PfDatabase *database = pf_database_open(
        path, night->skips_recording ? PF_DATABASE_READ : PF_DATABASE_CREATE, error);
    if (database == NULL)
        return NULL;

    PfHistory *self = g_new0(PfHistory, 1);
    self->database = database;
    self->arena = pf_arena_new();
    self->night = *night;
    self->night.job = pf_arena_copy(self->arena, night->job);
    self->jobs = pf_arena_list(self->arena);
    self->judged = g_hash_table_new(g_str_hash, g_str_equal);
    self->breakdowns = g_hash_table_new(NULL, NULL);
    self->newest = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(self->jobs, (gpointer)self->night.job);
    return self;
}

void pf_history_free(PfHistory *self)
{
    if (self == NULL)
        return;
    pf_database_free(self->database);
    g_hash_table_unref(self->judged);
    g_hash_table_unref(self->breakdowns);
    g_hash_table_unref(self->newest);
    pf_arena_free(self->arena);
    g_free(self);
}

gboolean pf_history_commit(PfHistory *self, GError **error)
{
    return pf_database_commit(self->database, error);
}

GPtrArray *pf_history_open_findings(PfHistory *self, PfArena *arena)
{
    GPtrArray *open = pf_arena_list(arena);
    const char *job = pf_open_findings_load(self->database, &self->night, self->jobs, open, arena);

    /* A job file that is still there keeps the findings of the sources that this one lacks. */
    if (job != NULL && job != self->night.job && g_file_test(job, G_FILE_TEST_EXISTS)) {
        for (guint i = open->len; i-- > 0;) {
            if (!g_hash_table_contains(self->judged,
                                       ((const PfOpenFinding *)open->pdata[i])->source))
                g_ptr_array_remove_index(open, i);
        }
    }
    return open;
}

gboolean pf_history_has_tonight(const PfHistory *self)
{
    return !self->night.skips_recording && self->later_date == NULL;
}

/* `history forget` leaves the run's report, and an import brings only the run. */
gboolean pf_history_had_run(PfHistory *self, const char *date, const char *label)
{
    return pf_sql_integer(self->database,
                          "SELECT 1 FROM run WHERE date = ?1 AND label = coalesce(?2, label) UNION"
                          " SELECT 1 FROM report WHERE date = ?1 AND label = coalesce(?2, label)",
                          "tt", date, label) != 0;
}

#define EARLIER_RUNS " FROM run WHERE date <= ?1 AND (date, label) != (?1, ?2)"

PfEarlierRuns pf_history_earlier_runs(PfHistory *self)
{
    const PfNight *night = &self->night;

    return (PfEarlierRuns){
        .count = pf_sql_integer(self->database, "SELECT count(*)" EARLIER_RUNS, "tt", night->date,
                                night->label),
        .last_date = pf_sql_string(self->database, self->arena, "SELECT max(date)" EARLIER_RUNS,
                                   "tt", night->date, night->label),
    };
}

void pf_history_keep_findings(PfHistory *self, const GPtrArray *open)
{
    if (pf_history_has_tonight(self))
        pf_open_findings_store(self->database, &self->night, open);
}

void pf_history_accept_short_run(PfHistory *self, const PfSource *source)
{
    if (g_hash_table_contains(self->newest, source->name))
        pf_sql_run(self->database,
                   "UPDATE reading SET is_short = ? WHERE source = ? AND run = ? AND is_short",
                   "iii", (gint64)PF_WORK_SHORT_FOR_GOOD,
                   pf_store_find_source(self->database, source->name),
                   pf_store_find_run(self->database, self->night.date, self->night.label));
}

void pf_history_keep_inputs(PfHistory *self, const PfInputs *inputs)
{
    if (g_hash_table_contains(self->newest, pf_inputs_source(inputs)))
        pf_inputs_record(inputs, self->database, &self->night);
}

/* Returns: whether @source is this job's to record. */
static gboolean claim(PfHistory *self, const PfSource *source, const char **owner)
{
    *owner = pf_earlier_owner(self->database, &self->night, source, self->arena);
    if (*owner == NULL)
        return TRUE;
    if (!self->night.skips_recording &&
        pf_is_another_job(self->database, &self->night, source, *owner))
        return FALSE;
    if (!source->is_only_baseline &&
        !g_ptr_array_find_with_equal_func(self->jobs, *owner, g_str_equal, NULL))
        g_ptr_array_add(self->jobs, (gpointer)*owner);
    return TRUE;
}

/* Returns: (nullable): why @source may be neither judged nor recorded. */
static const char *find_refusal(PfHistory *self, const PfSource *source, const char *fingerprint)
{
    const char *owner = NULL;
    if (!claim(self, source, &owner))
        return pf_arena_printf(
            self->arena,
            "the history has a source of this name from another job, %s; rename the "
            "source or give this job its own history, or delete that job file if this "
            "one replaces it",
            pf_base_name(owner));

    const char *seen = pf_sql_string(
        self->database, self->arena,
        "SELECT min(date) FROM reading INDEXED BY reading_by_fingerprint CROSS JOIN run ON id = run"
        " WHERE source = ? AND fingerprint = ? AND date < ?",
        "itt", pf_store_find_source(self->database, source->name), fingerprint, self->night.date);
    if (seen != NULL)
        return pf_arena_printf(
            self->arena, "stale: its inputs are the same as on %s; did the benchmark run?", seen);
    return NULL;
}

/* A run may repeat the newest night, or fill in one that is missing with inputs of its own. */
static void decide_on_recording(PfHistory *self, PfWindow *window)
{
    gint64 source = pf_store_find_source(self->database, window->source->name);
    const char *later = pf_sql_string(
        self->database, self->arena,
        "SELECT date FROM run CROSS JOIN reading ON source = ? AND run = id WHERE date > ?"
        " ORDER BY date DESC LIMIT 1",
        "it", source, self->night.date);
    gboolean is_taken =
        later != NULL && pf_sql_integer(self->database,
                                        "SELECT count(*) FROM reading JOIN run ON id = run WHERE "
                                        "source = ? AND (date = ? OR fingerprint = ?)",
                                        "itt", source, self->night.date, window->fingerprint) > 0;

    window->is_newest = later == NULL;
    window->is_recorded = !self->night.skips_recording && !is_taken;
    if (is_taken && !self->night.skips_recording && !window->source->is_only_baseline)
        self->later_date = later;
}

gboolean pf_history_judge(PfHistory *self, PfSource *source, const PfHistoryRules *rules,
                          PfArena *arena, GPtrArray *checks, GError **error)
{
    g_hash_table_add(self->judged, (gpointer)source->name);
    if (source->failure != NULL)
        return TRUE;

    const char *fingerprint = pf_arena_own(self->arena, pf_fingerprint(source), g_free);
    const char *refusal = find_refusal(self, source, fingerprint);
    if (refusal != NULL) {
        if (!source->is_only_baseline)
            pf_source_fail(source, refusal);
        return pf_database_check(self->database, error);
    }

    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    PfWindow *window = pf_arena_new0(self->arena, PfWindow);
    *window = (PfWindow){
        .source = source,
        .night = &self->night,
        .fingerprint = fingerprint,
        .rules = {.threshold = rules->threshold,
                  .series_count =
                      rules->series_count > 0 ? rules->series_count : MAX(source->watched->len, 1),
                  .is_at_once = self->night.skips_recording},
    };
    decide_on_recording(self, window);
    pf_window_load(window, self->database, arena);
    if (!pf_database_check(self->database, error))
        return FALSE;

    PfBreakdowns *breakdowns = pf_breakdowns_new(window);
    g_hash_table_insert(self->breakdowns, source, breakdowns);
    pf_judge_window(window, breakdowns, checks, renamed);
    if (window->is_recorded)
        pf_record_tonight(window, renamed);
    if (window->is_recorded && window->is_newest) {
        g_hash_table_add(self->newest, (gpointer)source->name);
        g_hash_table_add(self->newest, (gpointer)source->settings->name);
    }
    return pf_database_check(self->database, error);
}

void pf_history_hold(PfHistory *self, PfCheck *check, PfOpenRegression regression, double threshold,
                     PfArena *arena)
{
    regression.after = pf_open_regression_level(&regression, check->trend, threshold);
    if (isnan(regression.after))
        return;

    PfChange change = pf_describe_open_regression(&regression, check->trend);
    pf_judge_anew(check, &change, g_hash_table_lookup(self->breakdowns, check->source), arena);
}

const PfCheck *pf_history_further_jump(const PfCheck *check)
{
    return check->trend != NULL ? check->trend->further_check : NULL;
}

GPtrArray *pf_history_known_parts(PfHistory *self, const PfSettings *section)
{
    const char *since = pf_settings_text(section, "since");
    g_autofree char *prefix = g_strconcat(section->name, "/", NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    sqlite3_stmt *rows = pf_sql_rows(self->database,
                                     "SELECT name FROM source WHERE instr(name, ?1) = 1"
                                     " AND (SELECT 1 FROM reading CROSS JOIN run ON run = run.id"
                                     "  WHERE source = source.id AND date <= ?2 LIMIT 1 OFFSET 1)"
                                     " AND (SELECT 1 FROM reading CROSS JOIN run ON run = run.id"
                                     "  WHERE source = source.id AND date BETWEEN ?3 AND ?2 ORDER "
                                     "BY run DESC LIMIT 1) ORDER BY name",
                                     "ttt", prefix, section->date, since != NULL ? since : "");

    while (pf_sql_next(self->database, rows))
        g_ptr_array_add(names, g_strdup(pf_sql_text(rows, 0)));
    return names;
}

size_t pf_history_split_runs(PfHistory *self, const PfSettings *section)
{
    return pf_sql_integer(
        self->database,
        "SELECT count(DISTINCT run) FROM source CROSS JOIN reading ON source = source.id"
        " JOIN run ON run.id = run WHERE instr(name, ? || '/') = 1 AND date BETWEEN coalesce(?, "
        "'') AND ?",
        "ttt", section->name, pf_settings_text(section, "since"), section->date);
}

void pf_history_add_notices(PfHistory *self, const GPtrArray *sources, GPtrArray *notices,
                            PfArena *arena)
{
    if (self->later_date != NULL)
        g_ptr_array_add(
            notices,
            (gpointer)pf_arena_printf(
                arena,
                "this run was judged as of %s but not recorded, since the history goes on to %s; "
                "check --date, or make room with \"perfolio history forget\"",
                self->night.date, self->later_date));
    else if (!self->night.skips_recording)
        pf_notice_lost_sources(self->database, &self->night, sources, notices, arena);
}
