/* A watched series: a figure that is worth judging from night to night. A kind of data declares
 * them; limits, baselines and the history know nothing else about it. Strings are borrowed, as a
 * measurement's are. */
#pragma once

#include "base/arena.h"

typedef enum {
    PF_WATCH_BY_DEFAULT,
    PF_WATCH_ON_REQUEST, /* only if the source's `watch` names the metric */
    PF_WATCH_NEVER,      /* too small to matter here, but the other side may ask for its value */
} PfWatchRule;

/* One of the things that add up to a series: a path's stage, a region's exclusive time. */
typedef struct {
    const char *name;     /* stable from night to night; findings that blame one name are merged */
    const char *shown;    /* (nullable): a shorter name for sentences */
    double value;         /* in the series' unit: the median over the side's runs */
    const char *location; /* (nullable): its FILE:LINE */
} PfPart;

/* One independent repetition: a run or an iteration. */
typedef struct {
    double value;
    double variance; /* of @value, from the noise within the run; NaN if unknown */
    guint night;     /* how many nights old it is; see nights.h */
} PfReplicate;

/* A region of so many samples is in every run. */
#define PF_SURE_SAMPLES 10

typedef struct {
    /* The key, which holds no run id. */
    const char *subject;
    const char *context;
    const char *metric;

    const char *unit;
    const char *shown_subject; /* (nullable): a shorter subject for sentences */
    const char *shown_metric;  /* (nullable): in words, such as "overhead under perf" */
    PfWatchRule rule;
    gboolean lower_is_worse;
    /* Changes are ratios of (value - origin): an overhead in percent has its origin at -100. */
    double origin;
    /* Its absence, where the baseline or the last night had it, fails the job. */
    gboolean must_persist;

    /* It is a region of a whole, whose work may turn up under another name: that is no absence. */
    gboolean may_be_renamed;
    /* It is a percentage of a fixed whole, as are the parts of its breakdown. */
    gboolean is_share;
    /* It also moves with the load or the length of a run. So a rise is told but fails nothing, and
     * a count of work may fall by half. */
    gboolean follows_load;
    /* It counts work, such as samples: it is judged only for falling short. */
    gboolean counts_work;
    /* With counts_work (nullable): it is no count, but a percentage that is near 100 unless work is
     * lost. These words follow "only 70% of its". */
    const char *loss_hint;
    /* With counts_work (nullable): nothing hints at lost pieces, so only a set count can show them.
     * This says why, and how to mend it. */
    const char *unseen_loss;
    /* With counts_work: the pieces come at a set rate, so chance has no part in their number. */
    gboolean has_set_rate;
    /* With counts_work: slow pieces may be kept by preference, so a rise is a sign of a slowdown.
     */
    gboolean favours_slow;
    /* It is the time that one piece of work takes: as it rises, fewer fit into a run. */
    gboolean sets_pace;
    /* It is the share of rare events, such as errors. Chance alone doubles it, so the size of a
     * change or of its interval says nothing without evidence. */
    gboolean counts_events;
    /* Its replicates come from one process, and so understate the noise between runs. */
    gboolean shares_process;

    /* The side's figure; NaN if the subject gave no data. Where there are replicates, the pipeline
     * makes it their median. */
    double value;
    GArray *replicates; /* PfReplicate */

    /* The culprit is the part that changed most for the worse. Series may share one array, or
     * slices of it, and then have the same @breakdown, a stable name for that array. */
    const PfPart *parts;
    size_t part_count;
    const char *breakdown;
    const char *parts_metric; /* (nullable): in words, what the parts add up to if not @metric */
    const char *culprit; /* (nullable): whom to blame if there are no parts, such as a collector */
    /* Its parts are all the regions of a run, and those from @least_sure_part up are never absent
     * by chance. */
    gboolean parts_must_persist;
    double least_sure_part;

    const char *family;   /* (nullable): of subjects that run one code; they make one finding */
    const char *location; /* (nullable): a FILE:LINE to look at when it changes */

    /* (nullable): the measurement that gets its change; by default METRIC_change_percent */
    const char *change_metric;
    /* (nullable): once judged, the check, against a baseline or the history, that speaks for it.
     * This is the only source of a change or a verdict that a section may show. */
    const struct PfCheck *check;
    GPtrArray *former_subjects; /* (nullable): once judged, its paths before it was renamed */
    const char *anchor; /* (nullable): the evidence in the kind's section; set while presenting */
} PfWatched;

/* Appends a series with no replicates to @list. @arena owns it. */
PfWatched *pf_watch(PfArena *arena, GPtrArray *list, const char *subject, const char *context,
                    const char *metric, double value, const char *unit);

/* @blocks (nullable) holds the same statistic for each of some consecutive stretches of the run.
 * About 8 long ones are best: they are nearly independent even where single frames are not. */
void pf_watched_add_replicate(PfWatched *self, double value, const double *blocks,
                              size_t block_count);

/* Appends a series that counts work. Add each run's count, 0 too, as a replicate. @metric is the
 * plural of what is counted: "samples". */
PfWatched *pf_watch_work(PfArena *arena, GPtrArray *list, const char *subject, const char *context,
                         const char *metric);

/* Appends a series whose loss_hint is @words. Add each run's percentage as a replicate. */
PfWatched *pf_watch_loss_hint(PfArena *arena, GPtrArray *list, const char *subject,
                              const char *metric, const char *words);

/* The work series that the pipeline adds to every source: how many runs it has tonight. */
#define PF_RUNS_METRIC "runs"

gboolean pf_watched_counts_runs(const PfWatched *self);

/* Appends that series to @list, with a replicate for each night of the others. */
void pf_watch_runs(PfArena *arena, GPtrArray *list);

/* Returns: (transfer full): for the name of each breakdown of @list, its pf_whole_breakdown. */
GHashTable *pf_whole_breakdowns(const GPtrArray *list);

/* Returns: (nullable): the series of @list whose parts are all of @breakdown (nullable). */
const PfWatched *pf_whole_breakdown(const GPtrArray *list, const char *breakdown);

/* Returns: (nullable): the series of @list whose parts must persist. */
const PfWatched *pf_run_of_regions(const GPtrArray *list);

/* Makes the value of each series of @list the median of its replicates, if it has any. */
void pf_watched_settle(const GPtrArray *list);

/* Returns: (transfer full): the PfWatched of @list (nullable) as a set, in which one with the same
 * subject, context and metric finds them. */
GHashTable *pf_watched_index(const GPtrArray *list);
