/* A page that says how each job stands, and lists reports, newest first. The page is its own record
 * of them. */
#pragma once

#include "chart/theme.h"
#include "report/report.h"

typedef struct PfIndex PfIndex;

typedef struct {
    const PfReport *report;
    const char *job_file;
    const char *folder; /* from the index's */
    const char *page;   /* (nullable): the HTML file in it */
    const char *pdf;    /* (nullable) */
} PfIndexEntry;

/* Reads the index at @path, leaving out the reports whose folder is gone. No file is no reports.
 * Returns: (transfer full) (nullable): NULL with @error set if the file is anything else. */
PfIndex *pf_index_read(const char *path, GError **error);
void pf_index_free(PfIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfIndex, pf_index_free)

/* Returns: (transfer full): the page, with @entry in place of any report in the same folder. */
GBytes *pf_index_render(const PfIndex *self, const PfIndexEntry *entry, const PfTheme *theme);
