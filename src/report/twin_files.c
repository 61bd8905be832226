#include "report/twin_files.h"

#include "io/twins.h"

/* Twins are written one after another, and large ones take minutes. */
#define LONGEST_WRITING_NS (G_TIME_SPAN_HOUR * 1000)

static const char *reason_to_skip(PfSource *source, const PfTwins *twins, const PfFile *file)
{
    g_autofree char *name = pf_twins_name(twins, file);
    const PfFile *best = pf_twins_best(twins, name);

    if (best == file)
        return NULL;
    if (file->modified_ns - best->modified_ns > LONGEST_WRITING_NS)
        pf_source_unjudged(source,
                           "%s is much newer than %s, which is read in its place; remove the one "
                           "that is out of date, or let the path name only the other",
                           file->path, pf_base_name(best->path));
    return pf_arena_printf(source->arena, "%s holds the same runs", pf_base_name(best->path));
}

void pf_source_skip_twins(PfSource *source, const char *const *kinds)
{
    g_autoptr(PfTwins) twins = pf_twins_new(source->files, kinds);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();

    for (guint i = 0; i < source->files->len; i++)
        g_ptr_array_add(reasons, (gpointer)reason_to_skip(source, twins, source->files->pdata[i]));
    pf_source_skip_files(source, reasons);
}

void pf_source_skip_files(PfSource *source, const GPtrArray *reasons)
{
    for (guint i = 0, kept = 0; i < reasons->len; i++) {
        if (reasons->pdata[i] != NULL)
            pf_source_skip_file(source, kept, reasons->pdata[i]);
        else
            kept++;
    }
}
