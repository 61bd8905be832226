#include "kinds/benchmark/analysis/remarks.h"

#include "base/words.h"
#include "kinds/benchmark/analysis/analysis.h"

#include <string.h>

static const PfCondition *find_condition(const PfSource *source, const char *name)
{
    for (guint i = 0; i < source->conditions->len; i++) {
        const PfCondition *condition = &g_array_index(source->conditions, PfCondition, i);

        if (strcmp(condition->name, name) == 0)
            return condition;
    }
    return NULL;
}

static void add_conditions(PfSource *source, const PfBenchmarkSuite *suite)
{
    gboolean are_alike = TRUE;

    for (guint i = 0; i < suite->files->len; i++) {
        const PfBenchmarkFile *file = suite->files->pdata[i];

        for (guint j = 0; file->night == 0 && j < file->conditions->len; j++) {
            const PfCondition *condition = &g_array_index(file->conditions, PfCondition, j);
            const PfCondition *known = find_condition(source, condition->name);

            if (known == NULL) {
                pf_source_add_condition(source, condition->name, condition->value);
            } else if (are_alike && strcmp(known->value, condition->value) != 0) {
                pf_source_unjudged(source,
                                   "its %s is %s in some results and %s in %s, and they are "
                                   "pooled; make a source of each, or give split-by",
                                   known->name, known->value, condition->value, file->file->path);
                are_alike = FALSE;
            }
        }
    }
}

static void tell_fault(PfSource *source, const PfBenchmarkSuite *suite)
{
    for (guint i = 0; i < suite->files->len; i++) {
        const PfBenchmarkFile *file = suite->files->pdata[i];

        if (file->night == 0 && file->fault != NULL) {
            pf_source_unjudged(source, "%s says that %s, so benchmarks may be missing; mend that",
                               file->file->path, file->fault);
            return;
        }
    }
}

static void tell_failures(PfSource *source, const PfBenchmarkAnalysis *analysis)
{
    for (guint i = 0; i < analysis->lapsed->len; i++) {
        const PfBenchmark *benchmark = analysis->lapsed->pdata[i];
        const char *reason = benchmark->lapse->reason;
        if (benchmark->lapse->is_skip)
            continue;

        g_autofree char *name = pf_printable_label(benchmark->short_name);
        g_autofree char *cause =
            reason[0] != '\0' ? g_strdup_printf(" (%s)", reason) : g_strdup("");
        if (analysis->failed == 1)
            pf_source_unjudged(source, "the benchmark %s failed%s; mend it, or leave it out", name,
                               cause);
        else
            pf_source_unjudged(source,
                               "%u benchmarks failed, such as %s%s; mend them, or leave them out",
                               analysis->failed, name, cause);
        return;
    }
}

/* Returns: whether the series would be judged if it were known which way is worse. */
static gboolean lacks_direction(const PfSource *source, const PfBenchmark *benchmark,
                                const PfBenchmarkSeries *series)
{
    PfWatched wish = {.metric = series->metric,
                      .rule = series == pf_benchmark_main(benchmark) || series->is_essential
                                  ? PF_WATCH_BY_DEFAULT
                                  : PF_WATCH_ON_REQUEST};

    return series->better == PF_BETTER_UNKNOWN && pf_source_watches(source, &wish);
}

static void tell_unknown_direction(PfSource *source, const GPtrArray *benchmarks)
{
    for (guint i = 0; i < benchmarks->len; i++) {
        const PfBenchmark *benchmark = benchmarks->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            const PfBenchmarkSeries *series = benchmark->series->pdata[j];
            if (!lacks_direction(source, benchmark, series))
                continue;

            g_autofree char *metric = pf_excerpt(series->metric, -1);
            g_autofree char *name = pf_printable_label(benchmark->short_name);
            (source->has_reference ? pf_source_unjudged : pf_source_warn)(
                source,
                "nothing says which way is worse for %s of %s; give "
                "higher-is-better or lower-is-better",
                metric, name);
            return;
        }
    }
}

void pf_benchmark_remark(PfSource *source)
{
    const PfBenchmarkSuite *suite = source->model;

    add_conditions(source, suite);
    if (suite->namesake != NULL) {
        g_autofree char *name = pf_printable_label(suite->namesake->name);

        pf_source_unjudged(source,
                           "%s and another program both have a benchmark %s, and they are pooled; "
                           "make a source of each, or give split-by",
                           suite->namesake->program, name);
    }
    if (!source->is_only_baseline) {
        tell_fault(source, suite);
        tell_failures(source, suite->analysis);
        tell_unknown_direction(source, suite->analysis->measured);
    }
}
