/* Makes a run of what a reader finds. The reader numbers call paths with the builder's PfPaths,
 * declares what its columns mean, and adds values at paths in any order. For one thread at a time;
 * several threads each fill a builder, and these are merged. */
#pragma once

#include "kinds/calltree/model.h"
#include "kinds/calltree/paths.h"

/* Of one run. */
#define PF_METRIC_LIMIT 1000U
#define PF_CALL_PATH_LIMIT 1000000U

#define PF_NO_RANK ((guint)G_MAXINT32)

typedef struct PfCallBuilder PfCallBuilder;

/* A column while it is being filled. */
typedef struct PfCallTally PfCallTally;

/* Where values belong. A profile of one process needs only the path. */
typedef struct {
    guint path;
    guint rank; /* may be PF_NO_RANK until the ranks are settled */
    bool has_iteration;
    bool is_only_series; /* of a time series beside the profile, and no part of the tree */
    gint64 iteration;
} PfCallPlace;

/* What a reader knows of the last frame of a path; see PfCallNode. */
typedef struct {
    const char *location; /* (nullable): it belongs to the run's arena */
    double order;         /* siblings go by this and then by name; infinite if there is none */
    bool is_gpu, is_process, stands_for_caller;
    bool ran_on_worker, ran_elsewhere; /* the latter: on the main thread or an unknown one */
} PfCallFrame;

/* @label_count is how many columns of text the tree has. */
PfCallBuilder *pf_call_builder_new(guint label_count);
void pf_call_builder_free(PfCallBuilder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCallBuilder, pf_call_builder_free)

/* Returns: (transfer none): the run so far, for its metadata and its plain fields. */
PfCallRun *pf_call_builder_run(const PfCallBuilder *self);
PfPaths *pf_call_builder_paths(const PfCallBuilder *self);

/* Returns: (transfer none): the frame, to be filled in before the next call to the builder. */
PfCallFrame *pf_call_builder_frame(PfCallBuilder *self, guint path);

/* Returns: (nullable): the column with the @native name. */
PfCallTally *pf_call_builder_find_column(const PfCallBuilder *self, const char *native);

/* Returns: (transfer none): the column of @metric, which is copied if its native name is new. Its
 * alias, shown name and unit may be NULL. A column counts once it is given a value, or at once if
 * it @is_in_tree. */
PfCallTally *pf_call_builder_column(PfCallBuilder *self, const PfCallMetric *metric,
                                    gboolean is_in_tree);

/* Returns: the entry that takes the values at @place, whose path is not the empty one. */
guint pf_call_builder_entry(PfCallBuilder *self, const PfCallPlace *place);

/* @count is how many measurements @value stands on, or NaN. It weighs a mean, and in a sampled run
 * it is a sum's number of samples. */
void pf_call_builder_add(PfCallBuilder *self, PfCallTally *column, guint entry, double value,
                         double count);

/* The same for an additive @value that was measured outside every region. */
void pf_call_builder_add_outside(PfCallTally *column, double value);

/* Notes that @rank took part, even if it has no entry. A profile of one process need not say so. */
void pf_call_builder_add_rank(PfCallBuilder *self, guint rank);

/* Entries with no rank get the lowest one that took part, or else @fallback. */
void pf_call_builder_settle_ranks(PfCallBuilder *self, guint fallback);

/* Adds @text to the values of @path, which has an entry, in the column of text numbered @label. */
void pf_call_builder_add_label(PfCallBuilder *self, guint path, guint label, const char *text);

/* Adds one call of @path from an event trace. */
void pf_call_builder_add_call(PfCallBuilder *self, guint path, double duration_ns);

/* Returns: whether some column belongs to the tree. */
gboolean pf_call_builder_has_tree(const PfCallBuilder *self);

/* Fails past a limit, or if a run may not have @columns. Call it after each record. */
gboolean pf_call_builder_check(const PfCallBuilder *self, size_t columns, GError **error);

/* Adds all of @other but its metadata. Both have their ranks settled. It fails past a limit. */
gboolean pf_call_builder_merge(PfCallBuilder *self, const PfCallBuilder *other, GError **error);

/* Returns: (transfer full): the run. The builder can only be freed afterwards. */
PfCallRun *pf_call_builder_finish(PfCallBuilder *self);
