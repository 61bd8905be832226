/* One series through a window of runs, and what it says about the last of them. */
#pragma once

#include "report/check.h"
#include "stats/levels.h"

/* Whether a run did its usual work. These numbers are stored. */
typedef enum {
    PF_WORK_WHOLE = 0,
    PF_WORK_SHORT = 1,
    PF_WORK_SHORT_FOR_GOOD = 2, /* and that was accepted with no end */
} PfRunWork;

typedef struct {
    gint64 id;     /* 0 if it is not recorded */
    gint64 number; /* in the order of its source's runs; only differences mean anything */
    const char *date;
    const char *label; /* (nullable) */
    PfRunWork work;
} PfPastRun;

/* The level that a series is held to, as the runs before some place left it. */
typedef struct {
    const PfPastRun *last_run; /* of that level; NULL if there is none yet */
    double value, error;
    /* (nullable): where the series left it for a regression that still stands */
    const PfPastRun *first_bad_run, *run_before_that;
    gboolean is_drift;
} PfGoodLevel;

/* Levels are in the series' unit, and their runs are places in the window. A level that ended
 * before the window is empty. */
typedef struct {
    PfOutcome outcome;
    PfLevel before, after; /* an error of NaN says that no interval can be given */
    const PfPastRun *last_good_run;
    /* (nullable): the runs on either side of where it began */
    const PfPastRun *run_before, *first_run;
    size_t start; /* the place of @first_run; 0 if that is before the window */
    size_t runs_since;
    gboolean is_drift;
    gboolean is_unproven; /* large, but the runs are too few or too noisy to tell */
    PfDoubt doubt;
    gboolean is_fix;             /* the runs that it describes ended a regression */
    gboolean lacks_shared_noise; /* its levels are those with the shared noise taken out */
} PfChange;

typedef struct PfTrend {
    const PfWatched *series;
    const PfPastRun *runs;
    size_t run_count;
    size_t first_judged;   /* the runs before it are older than the source's `since` */
    double *values;        /* for each run; NaN if it has none */
    double repeat_error;   /* of a run's value, as repeats usually put it; 0 if unknown */
    PfGoodLevel good;      /* up to the horizon */
    gboolean is_only_peer; /* it shows the noise that others share, but is not judged */

    /* The results */
    GArray *levels; /* (nullable): PfLevel; NULL if there are too few values */
    PfChange change;
    double *calmed_values; /* (nullable): the values without the noise that the series share */
    /* In percent: a smaller step may stay unseen for ten nights. NaN if it is unknown. */
    double resolution;
    size_t fixed_at;       /* a regression that began before this place has ended */
    gboolean is_sudden;    /* see pf_is_sudden; only if the rules seek that */
    PfChange further_jump; /* a suspect one on top of a regression, from the same level before */
    const PfCheck *further_check; /* (nullable): that of the further jump */
} PfTrend;

typedef struct {
    double threshold;    /* percent */
    size_t series_count; /* how many are judged together */
    size_t horizon;      /* the runs before this place are already part of each good level */
    gboolean is_at_once; /* the last run stands alone, and cannot wait for others to confirm it */
    gboolean seeks_sudden_runs;
} PfTrendRules;

/* Gives each PfTrend of @trends that has a value in the last run its levels and its change. They
 * are of one source, and share their runs. */
void pf_trends_judge(const GPtrArray *trends, const PfTrendRules *rules);

/* Frees what pf_trends_judge has given it. */
void pf_trend_clear(PfTrend *self);

/* Brings the good level of each trend up to a later @horizon. */
void pf_trends_advance(const GPtrArray *trends, const PfTrendRules *rules, size_t horizon);

/* Gives @check the outcome and the figures of @change. */
void pf_change_fill_check(const PfChange *change, PfCheck *check);

/* Returns: whether going from @before to @after is a change of at least @threshold percent. */
gboolean pf_change_counts(double before, double after, double origin, double threshold);
