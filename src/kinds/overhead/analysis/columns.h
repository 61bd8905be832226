/* The figures of a group's series and summaries. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"

/* Fills in the series and summaries of @group, whose runs know their replicates. */
void pf_group_analyse_columns(PfGroup *group, PfArena *arena);

/* Returns: (nullable): the group's series in @column. */
const PfGroupSeries *pf_group_series(const PfGroup *group, const char *column);

/* Each returns the moments, over the replicates, of one figure of the runs. */
PfMoments pf_group_series_at_quarter(const PfGroupSeries *self, int quarter); /* from 1 */
PfMoments pf_group_series_length_s(const PfGroupSeries *self);
PfMoments pf_group_series_end_time_s(const PfGroupSeries *self);

#define PF_COURSE_POINTS 101

/* Fills in the mean of the replicates at each percent of the run. */
void pf_group_series_course(const PfGroupSeries *self, PfEstimate course[PF_COURSE_POINTS]);
