/* A check is one judgement: of a measurement against a limit, or of a watched series against its
 * baseline or its history. */
#pragma once

#include "report/chart.h"
#include "report/quantity.h"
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

/* Why a check has not enough data. */
typedef enum {
    PF_DOUBT_NO_REFERENCE, /* a new series, or a young history */
    PF_DOUBT_FEW_RUNS,
    PF_DOUBT_FEW_NIGHTS,   /* since the change */
    PF_DOUBT_FIRST_NIGHTS, /* too few came before the change */
    PF_DOUBT_SOME_NIGHTS,  /* the change comes and goes */
    PF_DOUBT_LOAD,         /* its series follows the load */
    PF_DOUBT_NOISE,
} PfDoubt;

/* How a change came about in the history. */
typedef enum {
    PF_SHAPE_STEP,
    PF_SHAPE_DRIFT,  /* gradually, from `since` on */
    PF_SHAPE_SHARED, /* most series of the source moved together: such checks are one finding */
} PfShape;

/* Strings are borrowed; a double that does not apply is NaN. */
typedef struct PfCheck {
    PfReference reference;
    PfOutcome outcome;
    const char *against; /* the name of the limit or the baseline; NULL for the history */
    const PfSource *source;
    const char *subject, *context, *metric, *unit;
    const PfWatched *watched; /* (nullable): tonight's series, or the baseline's if it vanished */

    double before, after;
    double change, change_low, change_high; /* in percent of (before - origin); 95% interval */
    double min, max;                        /* of a limit */

    PfDoubt doubt;
    size_t runs_needed; /* a side, to settle the doubt; 0 if unknown */
    /* It belongs in a finding. A judge sets this for a large change that it cannot prove; for the
     * outcomes up to an improvement it follows by itself. */
    gboolean is_told;
    /* It repeats the change that its series' other check tells. It keeps that one's finding open,
     * but its figure and its verdict are not shown. */
    gboolean is_echo;
    gboolean may_be_large; /* with a doubt: its interval does not rule out a large change */

    const PfWatched *series_before; /* (nullable): the reference's runs, where they are at hand */
    /* (nullable): the reference's side of the series' whole breakdown, not only of its slice */
    const PfPart *parts_before;
    size_t parts_before_count;
    const char *location;      /* (nullable): the culprit's FILE:LINE */
    const char *culprit;       /* (nullable): a part's name, or the series' own culprit */
    const char *shown_culprit; /* (nullable) */
    double culprit_share;      /* percent of the change */

    /* A change in the history, or among earlier runs */
    PfShape shape;
    double shared_change; /* with PF_SHAPE_SHARED: that of the typical series, in percent */
    const char *since;    /* (nullable): the date of its first run */
    const char *label_before, *label_after; /* (nullable): of the runs on either side */
    size_t runs_since;
    const struct PfTrend *trend; /* (nullable): for the chart */

    const PfSettings *acceptance; /* (nullable): the [accept] that names it, even if exceeded */
} PfCheck;

/* Appends a check of @watched, with every figure NaN, to @checks. @arena owns it. */
PfCheck *pf_check_new(PfArena *arena, GPtrArray *checks, PfReference reference,
                      const PfSource *source, const PfWatched *watched);

/* Appends the failing check that the source @name, a relative of @source, is missing tonight. */
PfCheck *pf_check_lost_source(PfArena *arena, GPtrArray *checks, PfReference reference,
                              const PfSource *source, const char *name);

/* Orders checks worst first. */
int pf_check_order(const PfCheck *a, const PfCheck *b);

/* Returns: (nullable): the first of the source's checks. */
const PfCheck *pf_source_worst_check(const PfSource *source);

/* Returns: whether it compares a watched series with a baseline or the history. */
gboolean pf_check_is_of_series(const PfCheck *self);

/* Returns: whether it is about data that is missing or short, rather than about a change. */
gboolean pf_check_misses_data(const PfCheck *self);

/* The subject and metric as sentences and charts name them. */
const char *pf_check_shown_subject(const PfCheck *self);
const char *pf_check_shown_metric(const PfCheck *self, PfArena *arena);

/* Returns: "+12.3%": the one spelling of a check's change, in every output. */
PfFigure pf_check_change(const PfCheck *self);

/* Returns: the reference in words: a baseline's name, "earlier runs" or "the history". */
const char *pf_check_against(const PfCheck *self);

/* Returns: the same for all of @checks (PfCheck): "release", or "release or the history". */
const char *pf_checks_against(const GPtrArray *checks, PfArena *arena);

/* Returns: whether it is a change for the worse that is told without proof. */
gboolean pf_check_is_unproven(const PfCheck *self);

/* Returns: whether it knows the labels on both sides of its change. */
gboolean pf_check_has_commits(const PfCheck *self);

/* Returns: whether it is told, or at least had an earlier figure to compare with. */
gboolean pf_check_has_substance(const PfCheck *self);

/* Those of its outcome, except that a doubt which is told is "unproven". */
const char *pf_check_word(const PfCheck *self);
PfColour pf_check_colour(const PfCheck *self);

gboolean pf_outcome_fails(PfOutcome outcome);

/* Returns: "regression", "no change" and so on. */
const char *pf_outcome_word(PfOutcome outcome);

/* Returns: (transfer full): a name that is stable from night to night, and unique among the checks
 * of one source: "a -> b p99 (against release)". */
char *pf_check_name(const PfCheck *self);
