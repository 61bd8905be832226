/* The nights of one series among a source's earlier runs. Its good level starts with its first
 * night, gathers the nights that agree with it, and gives way only to a better level that has
 * lasted.
 *
 * Each array here holds PfEarlierNight, oldest first. */
#pragma once

#include "report/watched.h"

#define PF_MOST_REFERENCE_NIGHTS 20

typedef struct {
    guint age;
    double value;
    double badness; /* a logarithm that rises for the worse */
} PfEarlierNight;

static inline const PfEarlierNight *pf_night_at(const GArray *nights, guint index)
{
    return &g_array_index(nights, PfEarlierNight, index);
}

/* Returns: (transfer full): the median of each night of @series. */
GArray *pf_list_earlier_nights(const PfWatched *series);

/* Returns: (transfer full): the nights of the last good level. *@worse_nights is the age of the
 * first of the newest ones that are all worse. */
GArray *pf_find_good_nights(const GArray *nights, double threshold, guint *worse_nights);

/* Returns: the median badness of what pf_find_good_nights gave. */
double pf_level_of_nights(const GArray *good);

/* Returns: (transfer full): the newest of the @nights. The number of runs is the user's choice, and
 * has no good level. */
GArray *pf_find_usual_nights(const GArray *nights);

/* Returns: the largest move in badness from one night to the next. The step to the @worse_nights
 * may be a regression, and is no spike. */
double pf_largest_spike(const GArray *nights, guint worse_nights);
