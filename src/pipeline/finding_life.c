#include "pipeline/finding_life.h"

#include "pipeline/finding_record.h"
#include "verdict/findings.h"

#include <math.h>
#include <string.h>

static const PfSource *find_source(const PfReport *report, const char *name)
{
    for (guint i = 0; i < report->sources->len; i++) {
        if (strcmp(((const PfSource *)report->sources->pdata[i])->name, name) == 0)
            return report->sources->pdata[i];
    }
    return NULL;
}

/* Returns: (transfer full): for each pf_series_place, its worst check. */
static GHashTable *index_checks(const GPtrArray *checks)
{
    GHashTable *by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = checks->len; i > 0; i--)
        g_hash_table_insert(by_place, pf_check_place(checks->pdata[i - 1]), checks->pdata[i - 1]);
    return by_place;
}

static void hold(PfHistory *history, PfCheck *check, const PfFindingRecord *record,
                 const PfRecordedSeries *series, double threshold, PfArena *arena)
{
    const char *source_since = pf_settings_text(check->source->settings, "since");
    if (check->outcome <= PF_OUTCOME_NO_DATA || isnan(check->before) || isnan(series->before) ||
        check->trend == NULL ||
        strcmp(record->source_since, source_since != NULL ? source_since : "") != 0)
        return;

    PfOpenRegression regression = {
        .before = series->before,
        .after = series->after,
        .start = pf_find_place_of_run(check->trend, record->since, record->label_after),
    };
    pf_history_hold(history, check, regression, threshold, arena);
}

void pf_hold_open_regressions(const PfJob *job, const PfReport *report, PfHistory *history,
                              const GPtrArray *open)
{
    g_autoptr(GPtrArray) of_history = g_ptr_array_new();

    for (guint i = 0; open->len > 0 && i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        if (check->reference == PF_AGAINST_HISTORY && check->watched != NULL)
            g_ptr_array_add(of_history, check);
    }

    g_autoptr(GHashTable) checks = index_checks(of_history);
    for (guint i = 0; i < open->len; i++) {
        const PfOpenFinding *earlier = open->pdata[i];
        const PfFindingRecord *record =
            pf_finding_record_read(earlier->record, report->document->arena);

        for (guint j = 0; record != NULL && record->nights_gone == 0 && j < record->series->len;
             j++) {
            g_autofree char *place =
                pf_series_place(earlier->source, pf_recorded_series(record, j)->key);
            PfCheck *check = g_hash_table_lookup(checks, place);

            if (check != NULL)
                hold(history, check, record, pf_recorded_series(record, j),
                     pf_job_threshold(job, check->source), report->document->arena);
        }
    }
}

/* A check that could not be made, or that still points the wrong way, closes nothing. */
static gboolean is_clear(const PfCheck *check)
{
    if (check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA)
        return !check->is_told && !isnan(check->after);
    return check->outcome >= PF_OUTCOME_ACCEPTED;
}

/* On such a night a series may have no check only because its data are missing. */
static gboolean is_incomplete(const PfReport *report, const PfSource *source)
{
    for (guint i = 0; i < source->checks->len; i++) {
        if (((const PfCheck *)source->checks->pdata[i])->outcome == PF_OUTCOME_NO_DATA)
            return TRUE;
    }
    return report->errors->len > 0;
}

/* Returns: whether the finding of @record is over; then *@lead (nullable) is its first check. */
static gboolean is_over(const PfReport *report, const PfSource *source,
                        const PfFindingRecord *record, GHashTable *checks, PfCheck **lead)
{
    if (source == NULL || source->failure != NULL)
        return FALSE;
    for (guint j = 0; j < record->series->len; j++) {
        g_autofree char *place = pf_series_place(source->name, pf_recorded_series(record, j)->key);
        PfCheck *check = g_hash_table_lookup(checks, place);

        if (check != NULL ? !is_clear(check) : is_incomplete(report, source))
            return FALSE;
        if (*lead == NULL)
            *lead = check;
    }
    return TRUE;
}

/* @lead is nullable. */
static void tell_resolution(PfReport *report, const PfSource *source, const PfOpenFinding *earlier,
                            const PfFindingRecord *record, PfCheck *lead)
{
    PfFinding *finding = pf_add_finding(report, PF_OUTCOME_NO_CHANGE);
    finding->id = earlier->id;
    finding->state = PF_STATE_RESOLVED;
    finding->first_seen = earlier->first_seen;
    finding->earlier_headline = record->headline;
    if (lead != NULL) {
        g_ptr_array_add(finding->checks, lead);
        return;
    }

    /* Nothing judges its series any more, or only a shortfall would have made a check. */
    lead = pf_check_new(report->document->arena, finding->checks, PF_AGAINST_HISTORY, source, NULL);
    lead->outcome = PF_OUTCOME_NO_CHANGE;
    lead->subject = record->subject;
    lead->metric = record->metric;
    lead->context = lead->unit = "";
}

static gboolean is_accepted_by_id(const PfJob *job, const char *id)
{
    for (guint i = 0; i < job->acceptances->len; i++) {
        if (g_strcmp0(pf_settings_text(job->acceptances->pdata[i], "finding"), id) == 0)
            return TRUE;
    }
    return FALSE;
}

/* @earlier is not told tonight. Returns: whether the history is to keep it. */
static gboolean follow_up(const PfJob *job, PfReport *report, PfOpenFinding *earlier,
                          GHashTable *checks)
{
    PfArena *arena = report->document->arena;
    const PfSource *source = find_source(report, earlier->source);
    const PfFindingRecord *record = pf_finding_record_read(earlier->record, arena);
    PfCheck *lead = NULL;

    if (record == NULL)
        return FALSE;
    if (!is_over(report, source, record, checks, &lead))
        return TRUE;
    if (!record->was_accepted) {
        tell_resolution(report, source, earlier, record, lead);
        return FALSE;
    }
    earlier->record = pf_finding_record_add_night_gone(record, earlier->record, arena);
    return is_accepted_by_id(job, earlier->id);
}

void pf_resolve_findings(const PfJob *job, PfReport *report, const GPtrArray *open,
                         GPtrArray *still_open)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) checks = open->len > 0 ? index_checks(report->checks) : NULL;

    for (guint i = 0; i < report->findings->len; i++) {
        const PfFinding *finding = report->findings->pdata[i];

        if (pf_finding_stays_open(finding))
            g_hash_table_add(told, (gpointer)finding->id);
    }
    for (guint i = 0; i < open->len; i++) {
        PfOpenFinding *earlier = open->pdata[i];

        if (!g_hash_table_contains(told, earlier->id) && follow_up(job, report, earlier, checks))
            g_ptr_array_add(still_open, earlier);
    }
}

void pf_list_open_findings(const PfReport *report, GPtrArray *open)
{
    PfArena *arena = report->document->arena;

    for (guint i = 0; i < report->findings->len; i++) {
        const PfFinding *finding = report->findings->pdata[i];
        if (!pf_finding_stays_open(finding))
            continue;

        PfOpenFinding *kept = pf_arena_new0(arena, PfOpenFinding);
        *kept = (PfOpenFinding){.source = pf_finding_lead(finding)->source->name,
                                .id = finding->id,
                                .first_seen = finding->first_seen,
                                .record = pf_finding_record_write(finding, arena)};
        g_ptr_array_add(open, kept);
    }
}

typedef enum {
    NEW_FAILURE,
    OLD_FAILURE,
    DOUBT,
    RESOLUTION,
    OTHER_NEWS,
} Rank;

static Rank rank_of(const PfFinding *finding)
{
    if (pf_outcome_fails(finding->outcome))
        return finding->state == PF_STATE_NEW ? NEW_FAILURE : OLD_FAILURE;
    if (finding->outcome == PF_OUTCOME_SUSPECT || finding->outcome == PF_OUTCOME_NOT_ENOUGH_DATA)
        return DOUBT;
    return finding->state == PF_STATE_RESOLVED ? RESOLUTION : OTHER_NEWS;
}

static int compare_findings(gconstpointer a, gconstpointer b)
{
    return (int)rank_of(*(const PfFinding *const *)a) - (int)rank_of(*(const PfFinding *const *)b);
}

void pf_order_findings(const PfReport *report)
{
    g_ptr_array_sort(report->findings, compare_findings);
}
