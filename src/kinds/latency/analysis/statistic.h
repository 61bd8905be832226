/* The statistics of a set of latencies. */
#pragma once

#include "base/arena.h"

#define PF_NS_PER_MS 1e6

/* The tail is the samples from this percentile on. */
#define PF_TAIL_PERCENTILE 95

typedef struct {
    const double *sorted_ns;
    size_t count;
    double mean_ms, stddev_ms;
} PfDistribution;

typedef enum {
    PF_STATISTIC_MIN,
    PF_STATISTIC_MAX,
    PF_STATISTIC_MEAN,
    PF_STATISTIC_MEDIAN,
    PF_STATISTIC_STDDEV,
    PF_STATISTIC_TAIL,
    PF_STATISTIC_FLATNESS,
    PF_STATISTIC_PERCENTILE,
} PfStatisticType;

typedef struct {
    PfStatisticType type;
    double percent; /* of a percentile */
} PfStatistic;

typedef struct {
    char text[32];
} PfDecimal;

/* The result borrows @sorted_ns. */
PfDistribution pf_distribution_of(const double *sorted_ns, size_t count);

/* Returns: the position of the percentile among @count sorted values; there is no interpolation. */
size_t pf_percentile_rank(size_t count, double percent);

/* Returns: the lowest latency of the tail. There must be samples. */
double pf_tail_start_ns(const PfDistribution *self);

size_t pf_count_below(const PfDistribution *self, double ms);

/* Each returns NaN without samples. */
double pf_statistic_ms(const PfDistribution *self, PfStatistic statistic);
double pf_percent_over(const PfDistribution *self, double budget_ms);

/* Returns: whether @ms is so short that rounding to @tick_ns decides how it changes. */
gboolean pf_is_within_few_ticks(double ms, double tick_ns);

/* Returns: whether it is the mean or the median. */
gboolean pf_statistic_is_central(PfStatistic statistic);

/* Returns: whether the slowest samples decide it, so that their stages explain a change. */
gboolean pf_statistic_is_of_tail(PfStatistic statistic);

/* Returns: its name in measurements: "mean", "p99_9". */
const char *pf_statistic_metric(PfArena *arena, PfStatistic statistic);

/* Returns: @value with no more decimals than it needs, and @point before them: "90", "99.9". */
PfDecimal pf_decimal(double value, char point);
