#include "kinds/latency/analysis/sampling.h"

#include <math.h>

/* The latencies within this share above a threshold are compared with those as far below it. */
#define REACH 0.1
#define LEAST_JUMP 3
#define LEAST_ABOVE 12

/* Above a threshold, the latencies thin out. On the flank of a peak, they go on getting denser. */
#define LEAST_SHARE_IN_NEARER_HALF 0.35

#define THRESHOLD_STEP_MS 5

static gboolean has_edge_at(const PfDistribution *latencies, double ms)
{
    size_t edge = pf_count_below(latencies, ms);
    size_t below = edge - pf_count_below(latencies, ms * (1 - REACH));
    size_t above = pf_count_below(latencies, ms * (1 + REACH)) - edge;
    size_t nearer = pf_count_below(latencies, ms * (1 + REACH / 2)) - edge;

    return above >= LEAST_ABOVE && above >= LEAST_JUMP * below &&
           nearer >= LEAST_SHARE_IN_NEARER_HALF * above;
}

gboolean pf_has_sampling_threshold(const PfDistribution *latencies)
{
    static const double round_numbers[] = {1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 7.5, 8, 9};
    double longest_ms = pf_statistic_ms(latencies, (PfStatistic){PF_STATISTIC_MAX});

    if (latencies->count < LEAST_ABOVE)
        return FALSE;

    /* A sampler that keeps no others shows its threshold, however odd, as the shortest latency. */
    double shortest_ms = pf_statistic_ms(latencies, (PfStatistic){PF_STATISTIC_MIN});
    if (has_edge_at(latencies, THRESHOLD_STEP_MS * floor(shortest_ms / THRESHOLD_STEP_MS)))
        return TRUE;
    for (int power = 0; pow(10, power) <= longest_ms; power++) {
        for (size_t i = 0; i < G_N_ELEMENTS(round_numbers); i++) {
            if (has_edge_at(latencies, round_numbers[i] * pow(10, power)))
                return TRUE;
        }
    }
    return FALSE;
}
