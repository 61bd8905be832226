/* The one comparison of tonight's runs with those of a reference: a baseline, or earlier runs. */
#pragma once

#include "report/check.h"

typedef struct {
    double threshold;     /* percent */
    size_t subject_count; /* in the whole report: each must clear a higher bar the more there are */
} PfStrictness;

/* Returns: how much the runs of @series differ from each other, for pf_compare_sides; or NaN. */
double pf_series_run_variance(const PfWatched *series);

/* Gives @check its figures and its outcome. Both sides have a value, in one unit.
 * @usual_run_variance is the pf_usual_run_variance of references like @before, or NaN. */
void pf_compare_sides(PfCheck *check, const PfWatched *before, const PfWatched *after,
                      double usual_run_variance, const PfStrictness *strictness);

/* Returns: how many runs of @after are far worse than every run of @before. */
size_t pf_count_far_worse_runs(const PfWatched *before, const PfWatched *after);
