#include "kinds/calltree/model.h"

#include <math.h>
#include <string.h>

PfCallRun *pf_call_run_new(void)
{
    PfArena *arena = pf_arena_new();
    PfCallRun *self = pf_arena_new0(arena, PfCallRun);

    self->arena = arena;
    self->launched_s = NAN;
    self->elapsed_s = NAN;
    self->commit = "";
    self->metadata = pf_arena_array(arena, sizeof(PfMetadata));
    self->columns = pf_arena_array(arena, sizeof(PfCallColumn));
    self->series_rows = pf_arena_array(arena, sizeof(PfSeriesRow));
    self->ranks = pf_arena_array(arena, sizeof(guint));
    return self;
}

void pf_call_run_free(PfCallRun *self)
{
    if (self != NULL)
        pf_arena_free(self->arena);
}

/* Returns: the position of the first item whose name is not below @name. */
static guint metadata_position(const PfCallRun *self, const char *name)
{
    guint low = 0;
    guint high = self->metadata->len;

    while (low < high) {
        guint middle = low + (high - low) / 2;

        if (strcmp(g_array_index(self->metadata, PfMetadata, middle).name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PfMetadata *pf_call_run_metadata(const PfCallRun *self, const char *name)
{
    guint position = metadata_position(self, name);

    if (position == self->metadata->len)
        return NULL;

    const PfMetadata *item = &g_array_index(self->metadata, PfMetadata, position);
    return strcmp(item->name, name) == 0 ? item : NULL;
}

void pf_call_run_set_metadata(PfCallRun *self, PfMetadata item)
{
    g_autofree char *name = g_utf8_make_valid(item.name, -1);
    g_autofree char *text = g_utf8_make_valid(item.text, -1);
    guint position = metadata_position(self, name);

    item.name = pf_arena_copy(self->arena, name);
    item.text = pf_arena_copy(self->arena, text);
    if (pf_call_run_metadata(self, name) != NULL)
        g_array_index(self->metadata, PfMetadata, position) = item;
    else
        g_array_insert_val(self->metadata, position, item);
}

const char *pf_call_run_text(const PfCallRun *self, const char *name)
{
    const PfMetadata *item = pf_call_run_metadata(self, name);

    return item != NULL ? item->text : "";
}

static const char *find_unmatched(const PfCallRun *self, const PfCallRun *other,
                                  PfMetadataRole role)
{
    for (guint i = 0; i < self->metadata->len; i++) {
        const PfMetadata *item = &g_array_index(self->metadata, PfMetadata, i);

        if (item->role == role && strcmp(item->text, pf_call_run_text(other, item->name)) != 0)
            return item->name;
    }
    return NULL;
}

const char *pf_call_runs_differ_in(const PfCallRun *a, const PfCallRun *b, PfMetadataRole role)
{
    const char *name = find_unmatched(a, b, role);

    return name != NULL ? name : find_unmatched(b, a, role);
}

gboolean pf_metadata_is_bookkeeping(const PfMetadata *self)
{
    return self->role == PF_METADATA_BOOKKEEPING || self->role == PF_METADATA_FORMAT;
}

const PfCallColumn *pf_call_run_column(const PfCallRun *self, const char *native)
{
    for (guint i = 0; i < self->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(self->columns, PfCallColumn, i);

        if (column->stored != NULL && strcmp(column->metric.native, native) == 0)
            return column;
    }
    return NULL;
}

const PfCallColumn *pf_call_run_summary(const PfCallRun *self, const PfCallMetric *metric,
                                        PfOverRanks how)
{
    if (self->summarised_ranks == 0 || metric->summarises == NULL)
        return NULL;
    for (guint i = 0; i < self->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(self->columns, PfCallColumn, i);

        if (column->stored != NULL && column->metric.over_ranks == how &&
            g_strcmp0(column->metric.summarises, metric->summarises) == 0)
            return column;
    }
    return NULL;
}
