#include "verdict/subjects.h"

#include "base/owned.h"
#include "verdict/culprit.h"

#include <string.h>

static void add_label(PfSubjectIndex *self, PfArena *arena, const char *label, PfSubjectRows *rows)
{
    if (!g_hash_table_contains(self->by_label, label))
        g_hash_table_insert(self->by_label, (gpointer)label, pf_arena_list(arena));

    GPtrArray *list = g_hash_table_lookup(self->by_label, label);
    if (list->len == 0 || list->pdata[list->len - 1] != rows)
        g_ptr_array_add(list, rows);
}

static void add_rows(PfSubjectIndex *self, PfArena *arena, const GArray *rows, GHashTable *metrics)
{
    PfSubjectRows *subject = NULL;

    for (guint i = 0; i < rows->len; i++) {
        PfMeasurement *row = &g_array_index(rows, PfMeasurement, i);

        if (subject == NULL || subject->name != row->subject)
            subject = g_hash_table_lookup(self->by_name, row->subject);
        if (subject == NULL) {
            subject = pf_arena_new0(arena, PfSubjectRows);
            *subject = (PfSubjectRows){.name = row->subject, .rows = pf_arena_list(arena)};
            g_ptr_array_add(self->subjects, subject);
            g_hash_table_insert(self->by_name, (gpointer)row->subject, subject);
            add_label(self, arena, pf_last_name(row->subject), subject);
        }
        g_ptr_array_add(subject->rows, row);
        if (g_hash_table_add(metrics, (gpointer)row->metric))
            g_ptr_array_add(self->metrics, row);
    }
}

PfSubjectIndex *pf_subject_index_new(PfArena *arena, const PfSource *source)
{
    PfSubjectIndex *self = pf_arena_new0(arena, PfSubjectIndex);
    g_autoptr(GHashTable) metrics = g_hash_table_new(g_str_hash, g_str_equal);

    *self = (PfSubjectIndex){
        .source = source,
        .subjects = pf_arena_list(arena),
        .metrics = pf_arena_list(arena),
        .watched = pf_arena_own(arena, pf_watched_index(source->watched),
                                (GDestroyNotify)g_hash_table_unref),
        .by_name = pf_arena_string_table(arena),
        .by_label = pf_arena_string_table(arena),
    };
    add_rows(self, arena, source->measurements, metrics);
    add_rows(self, arena, source->unlisted, metrics);
    add_rows(self, arena, source->gaps, metrics);
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];
        PfSubjectRows *subject = g_hash_table_lookup(self->by_name, series->subject);

        if (subject != NULL && series->shown_subject != NULL)
            add_label(self, arena, series->shown_subject, subject);
    }
    return self;
}

static void find_by_label(const PfSubjectIndex *self, const PfGlob *glob, GPtrArray *found)
{
    GPtrArray *labelled = g_hash_table_lookup(self->by_label, glob->text);
    const GPtrArray *namesakes = g_hash_table_lookup(self->by_label, pf_last_name(glob->text));

    if (labelled != NULL) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

        for (guint i = 0; i < labelled->len; i++) {
            if (g_hash_table_add(seen, labelled->pdata[i]))
                g_ptr_array_add(found, labelled->pdata[i]);
        }
        return;
    }
    for (guint i = 0; namesakes != NULL && i < namesakes->len; i++) {
        if (pf_glob_is_ending(glob, ((const PfSubjectRows *)namesakes->pdata[i])->name))
            g_ptr_array_add(found, namesakes->pdata[i]);
    }
}

GPtrArray *pf_subject_index_find(const PfSubjectIndex *self, const PfGlob *glob)
{
    GPtrArray *found = g_ptr_array_new();

    if (glob->is_literal && g_hash_table_contains(self->by_name, glob->text))
        g_ptr_array_add(found, g_hash_table_lookup(self->by_name, glob->text));
    for (guint i = 0; !glob->is_literal && i < self->subjects->len; i++) {
        if (pf_glob_matches(glob, ((const PfSubjectRows *)self->subjects->pdata[i])->name))
            g_ptr_array_add(found, self->subjects->pdata[i]);
    }
    if (found->len == 0 && glob->text != NULL)
        find_by_label(self, glob, found);
    return found;
}
