#include "kinds/calltree/analysis/likeness.h"

#include <math.h>
#include <string.h>

const char *pf_setup_difference(const PfCallProfile *a, const PfCallProfile *b)
{
    const char *name = pf_call_runs_differ_in(a->run, b->run, PF_METADATA_CONDITION);

    return name != NULL ? name : pf_call_runs_differ_in(a->run, b->run, PF_METADATA_PROBLEM);
}

gboolean pf_is_thread_count(const char *name)
{
    return strcasestr(name, "thread") != NULL;
}

const char *pf_scaling_difference(const PfCallProfile *a, const PfCallProfile *b)
{
    const char *name = pf_setup_difference(a, b);

    for (guint i = 0; name == NULL && i < a->run->metadata->len; i++) {
        const PfMetadata *item = &g_array_index(a->run->metadata, PfMetadata, i);

        if (!isnan(item->number) && pf_is_thread_count(item->name) &&
            strcmp(item->text, pf_call_run_text(b->run, item->name)) != 0)
            name = item->name;
    }
    return name;
}

GPtrArray *pf_list_alike_runs(PfArena *arena, const GPtrArray *profiles)
{
    const PfCallProfile *newest = profiles->pdata[profiles->len - 1];
    GPtrArray *alike = pf_arena_list(arena);

    for (guint i = 0; i < profiles->len; i++) {
        PfCallProfile *profile = profiles->pdata[i];

        if (profile->column != NULL && profile->ranks == newest->ranks &&
            pf_setup_difference(profile, newest) == NULL)
            g_ptr_array_add(alike, profile);
    }
    return alike;
}
