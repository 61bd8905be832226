#include "formats/stacks/stack_files.h"

#include "base/error.h"
#include "io/input.h"
#include "kinds/calltree/collection.h"

const char *const pf_stack_files[] = {"*", NULL};

/* A file that cannot be read stays, so that it fails the source. */
static gboolean is_foreign(const PfSource *source, const PfFile *file)
{
    g_autoptr(GString) head =
        file->origin == PF_FOUND_IN_FOLDER ? pf_read_head(file->path, PF_HEAD_BYTES, NULL) : NULL;

    return head != NULL && !source->format->recognise(file, head);
}

static char *name_without_digits(const PfFile *file)
{
    g_auto(GStrv) parts = g_strsplit_set(pf_base_name(file->plain_path), "0123456789", -1);

    return g_strjoinv("", parts);
}

/* A file whose name differs from a profile's only in digits is taken for a broken profile, and
 * stays so that it gets its error. */
void pf_select_stack_files(PfSource *source)
{
    g_autofree char *reason = g_strdup_printf("it is not in the format %s", source->format->name);
    g_autoptr(GHashTable) profile_names =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < source->files->len; i++) {
        if (!is_foreign(source, source->files->pdata[i]))
            g_hash_table_add(profile_names, name_without_digits(source->files->pdata[i]));
    }
    for (guint i = source->files->len; i > 0; i--) {
        g_autofree char *name = name_without_digits(source->files->pdata[i - 1]);

        if (!g_hash_table_contains(profile_names, name))
            pf_source_skip_file(source, i - 1, reason);
    }
}

gboolean pf_settle_stack_runs(PfSource *source, PfCallRun **runs, gboolean read, GError **error)
{
    GPtrArray *kept = pf_arena_list(source->arena);
    g_auto(GStrv) ids = pf_name_runs(source->files);

    for (guint i = 0; i < source->files->len; i++) {
        if (runs[i] == NULL)
            continue;
        runs[i]->id = pf_arena_copy(runs[i]->arena, ids[i]);
        runs[i]->file = source->files->pdata[i];
        g_ptr_array_add(kept,
                        pf_arena_own(source->arena, runs[i], (GDestroyNotify)pf_call_run_free));
    }
    return read && pf_collection_settle(source, kept, error);
}

void pf_describe_stack_unit(PfCallMetric *metric, const char *spelling)
{
    static const struct {
        const char *unit;
        PfCallQuantity measures;
        const char *spellings[5];
    } units[] = {
        {"ns", PF_MEASURES_TIME, {"ns", "nsec", "nanosecond", "nanoseconds"}},
        {"us", PF_MEASURES_TIME, {"us", "µs", "usec", "microsecond", "microseconds"}},
        {"ms", PF_MEASURES_TIME, {"ms", "msec", "millisecond", "milliseconds"}},
        {"s", PF_MEASURES_TIME, {"s", "sec", "second", "seconds"}},
        {"bytes", PF_MEASURES_AMOUNT, {"B", "byte", "bytes"}},
        {"count", PF_MEASURES_AMOUNT, {"count", "objects"}},
        {"count", PF_MEASURES_SAMPLES, {"sample", "samples"}},
    };

    metric->unit = spelling;
    metric->measures = PF_MEASURES_AMOUNT;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(units[i].spellings) && units[i].spellings[j] != NULL;
             j++) {
            if (g_ascii_strcasecmp(spelling, units[i].spellings[j]) == 0) {
                metric->unit = units[i].unit;
                metric->measures = units[i].measures;
            }
        }
    }
}

void pf_stack_text_start(PfStackText *self)
{
    *self = (PfStackText){.builder = pf_call_builder_new(0)};
    pf_call_builder_run(self->builder)->is_sampled = TRUE;
}

void pf_stack_text_clear(PfStackText *self)
{
    g_clear_pointer(&self->builder, pf_call_builder_free);
}

void pf_stack_text_note_unread(PfStackText *self, size_t line_number)
{
    if (self->unread_count++ == 0)
        self->first_unread = line_number;
}

gboolean pf_stack_text_join(PfStackText *self, const PfStackText *piece, const PfPiecePlace *place,
                            GError **error)
{
    if (self->unread_count == 0)
        self->first_unread = place->lines_before + piece->first_unread;
    self->unread_count += piece->unread_count;
    self->stack_count += piece->stack_count;
    self->is_cut_short |= piece->is_cut_short;
    return pf_call_builder_merge(self->builder, piece->builder, error) ||
           pf_blame_file(place->path, error);
}

PfCallRun *pf_stack_text_finish(PfStackText *self, PfSource *source, const char *path,
                                const char *expected, GError **error)
{
    g_autoptr(PfCallBuilder) builder = g_steal_pointer(&self->builder);

    if (self->stack_count == 0 && self->unread_count == 0) {
        pf_fail(error, "%s: the file has no samples", path);
        return NULL;
    }
    if (self->stack_count == 0) {
        pf_fail(error, "%s:%zu: expected %s, but no line is one", path, self->first_unread,
                expected);
        return NULL;
    }
    if (self->unread_count > 0)
        pf_source_warn(source, "%s:%zu: expected %s; %zu such line%s left out", path,
                       self->first_unread, expected, self->unread_count,
                       self->unread_count == 1 ? " is" : "s are");
    if (self->is_cut_short)
        pf_source_warn(source, "%s ends inside a line; it may have been cut short", path);
    return pf_call_builder_finish(builder);
}
