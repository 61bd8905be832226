#include "pipeline/finding_ids.h"

#include "history/history.h"
#include "pipeline/finding_record.h"
#include "verdict/findings.h"

#include <math.h>
#include <string.h>

/* Returns: (transfer full): for each pf_series_place, the first of @open that has it. */
static GHashTable *index_open(const GPtrArray *open, PfArena *arena)
{
    GHashTable *by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = open->len; i > 0; i--) {
        PfOpenFinding *earlier = open->pdata[i - 1];
        const PfFindingRecord *record = pf_finding_record_read(earlier->record, arena);
        if (record == NULL || pf_finding_record_is_spent(record))
            continue;
        for (guint j = 0; j < record->series->len; j++)
            g_hash_table_insert(
                by_place, pf_series_place(earlier->source, pf_recorded_series(record, j)->key),
                earlier);
    }
    return by_place;
}

static void inherit(PfFinding *finding, const PfOpenFinding *earlier, gboolean was_accepted)
{
    gboolean is_accepted = finding->outcome == PF_OUTCOME_ACCEPTED;

    finding->id = earlier->id;
    finding->first_seen = earlier->first_seen;
    if (was_accepted == is_accepted || !pf_finding_stays_open(finding))
        finding->state = PF_STATE_ONGOING;
    else
        finding->state = is_accepted ? PF_STATE_RESOLVED : PF_STATE_NEW;
}

/* Returns: whether @finding misses a series that @record does not have. */
static gboolean misses_more(const PfFinding *finding, const PfFindingRecord *record)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < record->series->len; i++)
        g_hash_table_add(keys, (gpointer)pf_recorded_series(record, i)->key);
    for (guint i = 0; i < finding->checks->len; i++) {
        const PfCheck *check = finding->checks->pdata[i];
        g_autofree char *key = pf_check_key(check);

        if (isnan(check->after) && !g_hash_table_contains(keys, key))
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    GHashTable *by_place; /* see index_open */
    GHashTable *taken;    /* ids */
    PfArena *arena;
} Succession;

static gboolean inherit_from_series(const Succession *self, PfFinding *finding,
                                    gboolean only_own_id)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);

    for (guint i = 0; finding->outcome != PF_OUTCOME_IMPROVEMENT && i < finding->checks->len; i++) {
        g_autofree char *place = pf_check_place(finding->checks->pdata[i]);
        PfOpenFinding *earlier = g_hash_table_lookup(self->by_place, place);

        if (earlier == NULL || !g_hash_table_add(tried, earlier) ||
            (only_own_id && strcmp(earlier->id, finding->id) != 0))
            continue;

        /* The id would bring its acceptance to subjects that nobody has accepted. */
        const PfFindingRecord *record = pf_finding_record_read(earlier->record, self->arena);
        if (record->was_accepted && misses_more(finding, record))
            continue;
        if (g_hash_table_add(self->taken, (gpointer)earlier->id)) {
            inherit(finding, earlier, record->was_accepted);
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns: (transfer container): those of @findings that inherit nothing. */
static GPtrArray *hand_on_ids(const Succession *self, const GPtrArray *findings,
                              gboolean only_own_id)
{
    GPtrArray *left = g_ptr_array_new();

    for (guint i = 0; i < findings->len; i++) {
        if (g_hash_table_size(self->by_place) == 0 ||
            !inherit_from_series(self, findings->pdata[i], only_own_id))
            g_ptr_array_add(left, findings->pdata[i]);
    }
    return left;
}

void pf_recognise_findings(const PfReport *report, const GPtrArray *open)
{
    g_autoptr(GHashTable) by_place = index_open(open, report->document->arena);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    Succession succession = {
        .by_place = by_place, .taken = taken, .arena = report->document->arena};

    /* Where a finding splits, its id stays with the cause that it is named for. */
    g_autoptr(GPtrArray) renamed = hand_on_ids(&succession, report->findings, TRUE);
    g_autoptr(GPtrArray) newcomers = hand_on_ids(&succession, renamed, FALSE);

    for (guint i = 0; i < open->len; i++)
        g_hash_table_add(taken, (gpointer)((const PfOpenFinding *)open->pdata[i])->id);
    for (guint i = 0; i < newcomers->len; i++) {
        PfFinding *finding = newcomers->pdata[i];
        const char *stem = finding->id;

        for (unsigned number = 2; g_hash_table_contains(taken, finding->id); number++)
            finding->id = pf_arena_printf(report->document->arena, "%s-%u", stem, number);
        g_hash_table_add(taken, (gpointer)finding->id);
    }
}
