#include "formats/caliper/metric_names.h"
#include "unit.h"

PF_TEST(caliper_metrics_are_described_by_their_operators)
{
    static const struct {
        const char *native, *alias, *unit;
        PfCombine combine;
        gboolean is_inclusive;
    } cases[] = {
        {"sum#time.duration", "time", "", PF_COMBINE_SUM, FALSE},
        {"inclusive#sum#time.duration", "time (inc)", "", PF_COMBINE_SUM, TRUE},
        {"time.duration.ns", NULL, "nsec", PF_COMBINE_SUM, FALSE},
        {"max#scale#sum#time.duration.ns", NULL, "", PF_COMBINE_SUM, FALSE},
        {"imax#bytes", NULL, "", PF_COMBINE_MAX, TRUE},
        {"min#max#bytes", NULL, "", PF_COMBINE_MIN, FALSE},
        {"avg#checksum#sum", NULL, "", PF_COMBINE_MEAN, FALSE},
        {"alloc.region.highwatermark", NULL, "", PF_COMBINE_MAX, FALSE},
    };
    g_autoptr(PfArena) arena = pf_arena_new();

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PfCallMetric metric = pf_caliper_metric(arena, cases[i].native, NULL, NULL);

        ck_assert_str_eq(metric.alias, cases[i].alias != NULL ? cases[i].alias : cases[i].native);
        ck_assert_str_eq(metric.unit, cases[i].unit);
        ck_assert_int_eq(metric.combine, cases[i].combine);
        ck_assert_int_eq(metric.is_inclusive, cases[i].is_inclusive);
    }
}

PF_TEST(caliper_bookkeeping_is_no_metric)
{
    ck_assert(pf_is_metric_name("count"));
    ck_assert(!pf_is_metric_name("mpi.rank"));
    ck_assert(!pf_is_metric_name("time.offset.ns"));
    ck_assert(!pf_is_metric_name("min#min#aggregate.slot"));
    ck_assert(!pf_is_metric_name("cupti.activity.start"));
}
