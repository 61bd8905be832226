#include "kinds/causal/analysis/strays.h"

#include "stats/median.h"

#include <math.h>

#define STRAY_FACTOR 20
#define FEWEST_EXPERIMENTS 3

PfUsualExperiment pf_usual_experiment(const PfObservation *observations, size_t count)
{
    g_autofree double *costs = g_new(double, count);
    g_autofree double *visits = g_new(double, count);
    g_autofree double *periods = g_new(double, count);
    size_t visited = 0;

    for (const PfObservation *each = observations; each < observations + count; each++) {
        if (each->visits == 0 || each->cost_ns == 0)
            continue;
        costs[visited] = each->cost_ns;
        visits[visited] = each->visits;
        periods[visited++] = each->cost_ns / each->visits;
    }
    if (visited < FEWEST_EXPERIMENTS)
        visited = 0;
    return (PfUsualExperiment){
        .cost_ns = pf_median(costs, visited),
        .visits = pf_median(visits, visited),
        .period_ns = pf_median(periods, visited),
    };
}

gboolean pf_is_fast_stray(const PfObservation *observation, const PfUsualExperiment *usual)
{
    return observation->visits > STRAY_FACTOR * usual->visits &&
           observation->visits * usual->period_ns > STRAY_FACTOR * observation->cost_ns;
}

gboolean pf_is_slow_stray(const PfObservation *observation, const PfUsualExperiment *usual)
{
    return observation->cost_ns > STRAY_FACTOR * usual->cost_ns &&
           observation->cost_ns > STRAY_FACTOR * usual->period_ns * fmax(observation->visits, 1);
}
