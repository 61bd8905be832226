/* What `perfolio analyze` prints, and its CSV files. */
#pragma once

#include "cli/analyze_options.h"

typedef struct {
    const char *name;
    GBytes *content;
} PfAnalyzeFile;

/* Nothing is printed or written until all of it is ready. */
typedef struct {
    const PfAnalyzeOptions *options;
    gboolean is_coloured;
    GString *text;
    GArray *files; /* PfAnalyzeFile; the options' arena owns their members */
} PfAnalyzeOutput;

/* @content is (transfer full). */
void pf_analyze_add_file(PfAnalyzeOutput *self, const char *name, GBytes *content);

/* Appends a CTest element with these attributes and @content, if the options ask for CDash. */
void pf_analyze_add_ctest(PfAnalyzeOutput *self, const char *element, const char *type,
                          const char *name, const char *content);

/* Each adds the sections that the options ask for. @sources are PfSources that have been read. */
void pf_analyze_add_latencies(PfAnalyzeOutput *self, const GPtrArray *sources);
void pf_analyze_add_gpu_use(PfAnalyzeOutput *self, const GPtrArray *sources);

/* Returns: (transfer full): the file of --output-csv. */
GBytes *pf_analyze_summary(const GPtrArray *sources);
