/* The small charts that show what a finding says. */
#pragma once

#include "report/finding.h"

/* Returns: the chart of a check that has a trend. */
typedef PfChart *(*PfDrawTrend)(const PfCheck *check, PfArena *arena, const char *title);

/* Each returns (nullable) a chart that @arena owns, or NULL if the finding has no such evidence. */

/* Its series through the nights. */
PfChart *pf_trend_evidence(const PfFinding *finding, PfArena *arena, PfDrawTrend draw_trend);

/* The @most parts that moved most. */
PfChart *pf_parts_evidence(const PfFinding *finding, PfArena *arena, size_t most);

/* The runs of the two sides, or tonight's against a limit. */
PfChart *pf_runs_evidence(const PfFinding *finding, PfArena *arena);
