/* Less work is no improvement: how baselines and the history judge a count of requests, samples or
 * runs. */
#pragma once

#include "report/check.h"

/* The usual amount of work is that of so many earlier nights. */
#define PF_USUAL_NIGHTS 21

typedef struct PfWorkJudge PfWorkJudge;

/* A test of a set length does less work when that is slower, so counts are judged last. The
 * @checks from @first on are those of @source's other series, against the same reference. */
PfWorkJudge *pf_work_judge_new(const PfSource *source, const GPtrArray *checks, guint first);
void pf_work_judge_free(PfWorkJudge *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWorkJudge, pf_work_judge_free)

/* Call it first for each of the other side's series that count work. If all are round numbers, one
 * run shows that the amount was set. */
void pf_work_judge_preview(PfWorkJudge *self, const PfWatched *reference);

/* Judges @check, whose series counts work, against the reference's @counts, which it sorts. It
 * fails if the typical run did under half the usual work. It is suspect if some run did, or fell
 * short by more than the reference's spread and a slowdown explain, if a hint at loss has grown,
 * or if a count that favours the slow has.
 * If nothing could show a loss, it says so on the source.
 * Returns: whether it fell short; a check that did not is not worth keeping. */
gboolean pf_judge_work(PfWorkJudge *self, PfCheck *check, double *counts, size_t count);

/* Returns: whether @check found that tonight's typical run left work undone, so that its other
 * figures may flatter it. A missing run or a single short one does not do that. */
gboolean pf_check_shows_short_runs(const PfCheck *check);
