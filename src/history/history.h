/* Judges tonight against the earlier nights, and remembers it. */
#pragma once

#include "history/inputs.h"
#include "history/open_regression.h"
#include "report/check.h"

typedef struct PfHistory PfHistory;

/* Opens or creates the database, waits for any other run that has it, and starts this run's one
 * transaction. If @night skips recording, the file is only read.
 * Returns: (transfer full) (nullable): the history, or NULL with @error set. */
PfHistory *pf_history_open(const char *path, const PfNight *night, GError **error);

/* Rolls back what was not committed. */
void pf_history_free(PfHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfHistory, pf_history_free)

typedef struct {
    double threshold;    /* percent; the source's own if it has one */
    size_t series_count; /* watched by the whole report; 0 stands for those of this source */
} PfHistoryRules;

/* Appends a PfCheck for each series that @source watches to @checks, in @arena, and records them.
 * It fails @source instead if its inputs are those of an earlier date, or its name is another
 * job's. A night that the history has, and that is not the newest, is judged but left alone. */
gboolean pf_history_judge(PfHistory *self, PfSource *source, const PfHistoryRules *rules,
                          PfArena *arena, GPtrArray *checks, GError **error);

/* Returns: (nullable): if the series of the regression @check has just jumped again, the suspect
 * check of that, from the same level before. It is the news where the regression is accepted. */
const PfCheck *pf_history_further_jump(const PfCheck *check);

/* Makes @check, which has a trend and is no regression, tell @regression if that still stands. */
void pf_history_hold(PfHistory *self, PfCheck *check, PfOpenRegression regression, double threshold,
                     PfArena *arena);

/* Returns: (transfer full): the names of the parts of the split @section that were read on more
 * than one run up to its date, and not only before its `since`. */
GPtrArray *pf_history_known_parts(PfHistory *self, const PfSettings *section);

/* Returns: in how many runs since its `since` any part of @section was read. */
size_t pf_history_split_runs(PfHistory *self, const PfSettings *section);

/* Call these once the PfSources of @sources are judged. */

/* Returns: whether tonight's run is recorded. */
gboolean pf_history_has_tonight(const PfHistory *self);

/* Returns: whether the run of @date and @label (nullable) was ever recorded in this file. */
gboolean pf_history_had_run(PfHistory *self, const char *date, const char *label);

typedef struct {
    size_t count;
    const char *last_date; /* NULL if there are none; the history owns it */
} PfEarlierRuns;

/* Returns: the runs of any source up to tonight's date, without tonight's own. */
PfEarlierRuns pf_history_earlier_runs(PfHistory *self);

/* Appends to @notices, in @arena, what is amiss beyond any one of them. */
void pf_history_add_notices(PfHistory *self, const GPtrArray *sources, GPtrArray *notices,
                            PfArena *arena);

/* Notes that the work which @source left undone tonight is gone for good. Its times can then
 * become the level to hold. */
void pf_history_accept_short_run(PfHistory *self, const PfSource *source);

/* Keeps @inputs if their source was recorded. */
void pf_history_keep_inputs(PfHistory *self, const PfInputs *inputs);

/* A finding that has failed the job, and is not resolved. The history only keeps the texts. */
typedef struct {
    const char *source, *id, *first_seen, *record;
} PfOpenFinding;

/* Returns: the job's PfOpenFindings as they were before tonight's run, even if that is a repeat.
 * @arena owns them and the list. */
GPtrArray *pf_history_open_findings(PfHistory *self, PfArena *arena);

/* Keeps the PfOpenFindings that are @open after tonight's run, unless that is not recorded. */
void pf_history_keep_findings(PfHistory *self, const GPtrArray *open);

gboolean pf_history_commit(PfHistory *self, GError **error);

/* Returns: the trend of @check, which has one, with its steps marked. */
PfChart *pf_history_chart(const PfCheck *check, PfArena *arena, const char *title);
