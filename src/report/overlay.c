#include "report/overlay.h"

GPtrArray *pf_overlaid_sources(const PfPresentation *presentation)
{
    GPtrArray *all = (GPtrArray *)presentation->sources;
    GPtrArray *overlaid = g_ptr_array_new();

    for (size_t i = 0; i < presentation->drawn; i++)
        g_ptr_array_add(overlaid, all->pdata[i]);
    for (size_t i = 0; i < presentation->drawn; i++) {
        const PfSource *baseline = ((const PfSource *)all->pdata[i])->baseline;

        if (g_ptr_array_find(all, baseline, NULL) && !g_ptr_array_find(overlaid, baseline, NULL))
            g_ptr_array_add(overlaid, (gpointer)baseline);
    }
    return overlaid;
}
