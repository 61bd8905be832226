#include "history/earlier_trends.h"

#include "history/look_back.h"
#include "report/nights.h"
#include "verdict/blindness.h"

#include <math.h>

PfEarlierTrends pf_earlier_trends(PfSource *source, guint oldest, PfArena *arena)
{
    PfEarlierTrends self = {
        .source = source,
        .arena = arena,
        .run_count = (size_t)oldest + 1,
        .runs = pf_arena_own(arena, g_new(PfPastRun, (size_t)oldest + 1), g_free),
        .trends = pf_arena_list(arena),
    };

    for (size_t place = 0; place < self.run_count; place++) {
        PfNightLabel night = pf_source_night(source, pf_mirror_night(&self, place));

        self.runs[place] =
            (PfPastRun){.number = (gint64)place, .date = night.date, .label = night.commit};
    }
    return self;
}

PfTrend *pf_add_earlier_trend(const PfEarlierTrends *self, const PfWatched *series)
{
    PfTrend *trend = pf_arena_new0(self->arena, PfTrend);

    trend->series = series;
    trend->runs = self->runs;
    trend->run_count = self->run_count;
    trend->values = pf_arena_own(self->arena, g_new(double, self->run_count), g_free);
    for (size_t place = 0; place < self->run_count; place++)
        trend->values[place] = NAN;
    trend->values[self->run_count - 1] = series->value;
    g_ptr_array_add(self->trends, trend);
    return trend;
}

size_t pf_mirror_night(const PfEarlierTrends *self, size_t age)
{
    return self->run_count - 1 - age;
}

void pf_earlier_trends_judge(const PfEarlierTrends *self, const PfStrictness *strictness)
{
    PfTrendRules rules = {
        .threshold = strictness->threshold,
        .series_count = MAX(strictness->subject_count, 1),
        .seeks_sudden_runs = TRUE,
    };

    pf_trends_judge(self->trends, &rules);
    rules.seeks_sudden_runs = FALSE;
    pf_look_back_for_regressions(self->trends, &rules);
    for (guint i = 0; i < self->trends->len; i++)
        pf_trend_clear(self->trends->pdata[i]);
}

const PfCheck *pf_earlier_trend_check(const PfEarlierTrends *self, const PfTrend *trend,
                                      double threshold)
{
    g_autoptr(GPtrArray) aside = g_ptr_array_new();
    PfCheck *check =
        pf_check_new(self->arena, aside, PF_AGAINST_BASELINE, self->source, trend->series);

    pf_change_fill_check(&trend->change, check);
    pf_doubt_if_blind(check, trend->resolution, threshold);
    return check;
}
