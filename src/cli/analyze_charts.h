/* The CDF pictures of `perfolio analyze`. */
#pragma once

#include "chart/scene_cache.h"
#include "cli/analyze_text.h"

/* Refuses a picture's @file (nullable) whose type cannot be drawn. */
gboolean pf_analyze_check_picture(const char *file, GError **error);

/* Adds the pictures that the options ask for, and the lines that announce them. */
gboolean pf_analyze_add_charts(PfAnalyzeOutput *output, PfSceneCache *scenes,
                               const GPtrArray *sources, GError **error);
