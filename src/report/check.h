/* A check is one judgement: of a measurement against a limit, or of a watched series against its
 * baseline or its history. A finding is one or more checks with one cause, worth telling. */
#pragma once

#include "report/chart.h"
#include "report/source.h"

typedef enum {
    PF_AGAINST_LIMIT,
    PF_AGAINST_BASELINE,
    PF_AGAINST_HISTORY,
} PfReference;

/* Worst first. The first three fail the job. */
typedef enum {
    PF_OUTCOME_BROKEN_LIMIT,
    PF_OUTCOME_REGRESSION,
    PF_OUTCOME_NO_DATA,
    PF_OUTCOME_SUSPECT, /* a jump in the history that is not yet confirmed */
    PF_OUTCOME_ACCEPTED,
    PF_OUTCOME_IMPROVEMENT,
    PF_OUTCOME_NOT_ENOUGH_DATA,
    PF_OUTCOME_NO_CHANGE,
    PF_OUTCOME_WITHIN_LIMIT,
} PfOutcome;

/* Strings are borrowed; a double that does not apply is NaN. */
typedef struct {
    PfReference reference;
    PfOutcome outcome;
    const char *against; /* the name of the limit or the baseline; NULL for the history */
    const PfSource *source;
    const char *subject, *context, *metric, *unit;
    const PfWatched *watched; /* (nullable): tonight's series, or the baseline's if it vanished */

    double before, after;
    double change, change_low, change_high; /* in percent of (before - origin); 95% interval */
    double min, max;                        /* of a limit */

    const char *culprit;       /* (nullable): a part's name, or the series' own culprit */
    const char *shown_culprit; /* (nullable) */
    double culprit_share;      /* percent of the change */

    /* A step in the history */
    const char *since;                      /* (nullable): the date of its first run */
    const char *label_before, *label_after; /* (nullable): of the runs on either side */
    size_t runs_since;
    const struct PfTrend *trend; /* (nullable): for the chart */

    const PfSettings *acceptance; /* (nullable): the [accept] that names it, even if exceeded */
} PfCheck;

typedef struct {
    PfOutcome outcome;
    GPtrArray *checks; /* PfCheck; the sentence is about the first */
    PfText *sentence;
    const char *trend_anchor; /* (nullable): of its chart in the history, once that is drawn */
} PfFinding;

/* Appends a check of @watched, with every figure NaN, to @checks. @arena owns it. */
PfCheck *pf_check_new(PfArena *arena, GPtrArray *checks, PfReference reference,
                      const PfSource *source, const PfWatched *watched);

/* Appends the failing check that the source @name, a relative of @source, is missing tonight. */
PfCheck *pf_check_lost_source(PfArena *arena, GPtrArray *checks, PfReference reference,
                              const PfSource *source, const char *name);

gboolean pf_outcome_fails(PfOutcome outcome);

/* Returns: "regression", "no change" and so on. */
const char *pf_outcome_word(PfOutcome outcome);
PfColour pf_outcome_colour(PfOutcome outcome);

/* Returns: (transfer full): a name that is stable from night to night, and unique among the checks
 * of one source: "a -> b p99 (against release)". */
char *pf_check_name(const PfCheck *self);
