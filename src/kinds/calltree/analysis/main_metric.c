#include "kinds/calltree/analysis/main_metric.h"

#include "base/error.h"
#include "base/words.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

static const PfCallColumn *column_at(const PfCallRun *run, guint index)
{
    return &g_array_index(run->columns, PfCallColumn, index);
}

static gboolean is_eligible(const PfCallColumn *column)
{
    return column->stored != NULL && column->metric.combine == PF_COMBINE_SUM;
}

static const PfCallMetric *default_metric(const PfCallRun *run)
{
    const PfCallMetric *best = NULL;

    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = column_at(run, i);

        if (is_eligible(column) &&
            column->metric.preference > (best != NULL ? best->preference : 0))
            best = &column->metric;
    }
    return best;
}

static const PfCallColumn *column_called(const PfCallRun *run, const char *name)
{
    const PfCallColumn *found = NULL;

    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = column_at(run, i);

        if (column->stored == NULL || !pf_call_metric_is_called(&column->metric, name))
            continue;
        if (found == NULL || strcmp(column->metric.shown, name) == 0)
            found = column;
    }
    return found;
}

static gboolean refuse(const PfCallRun *run, const char *wanted, const char *fault, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    g_autofree char *excerpt = pf_excerpt(wanted, -1);

    for (guint i = 0; i < run->columns->len; i++) {
        if (is_eligible(column_at(run, i)))
            g_string_append_printf(choices, "%s\"%s\"", choices->len > 0 ? ", " : "",
                                   column_at(run, i)->metric.shown);
    }
    return pf_fail(error, "metric: %s %s; the choices are %s", excerpt, fault,
                   choices->len > 0 ? choices->str : "none");
}

gboolean pf_choose_main_metric(const GPtrArray *runs, const char *wanted,
                               const PfCallMetric **metric, GError **error)
{
    const PfCallRun *newest = runs->pdata[runs->len - 1];
    const PfCallColumn *column = NULL;

    if (wanted == NULL) {
        *metric = default_metric(newest);
        return TRUE;
    }
    for (guint i = runs->len; i > 0 && column == NULL; i--)
        column = column_called(runs->pdata[i - 1], wanted);
    if (column == NULL)
        return refuse(newest, wanted, "is in no run", error);
    if (!is_eligible(column))
        return refuse(newest, wanted, "does not add up along a call path", error);
    *metric = &column->metric;
    return TRUE;
}

double pf_main_unit_factor(const PfCallMetric *own, const PfCallMetric *metric)
{
    gboolean lacks_unit = own->unit[0] == '\0' || metric->unit[0] == '\0';

    if (lacks_unit && strcmp(own->native, metric->native) == 0)
        return 1;
    return pf_unit_factor(own->unit, metric->unit);
}

/* A profiler's recipes and versions give one quantity several native names, and units. */
const PfCallColumn *pf_find_main_column(const PfCallRun *run, const PfCallMetric *metric)
{
    const PfCallColumn *same = pf_call_run_column(run, metric->native);

    if (same != NULL && !isnan(pf_main_unit_factor(&same->metric, metric)))
        return same;
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = column_at(run, i);

        if (is_eligible(column) && strcmp(column->metric.alias, metric->alias) == 0 &&
            !isnan(pf_main_unit_factor(&column->metric, metric)))
            return column;
    }
    return NULL;
}
