#include "kinds/causal/charts/slope_changes.h"

#include "report/bars.h"
#include "stats/moments.h"
#include "stats/student.h"

#include <math.h>
#include <string.h>

typedef struct {
    const PfCurve *before, *after;
    double difference;
    double standard_error;
} Change;

const PfCurve *pf_causal_baseline_curve(const PfCausalView *view, const PfCurve *curve)
{
    const PfCausalProfile *baseline =
        view->source->baseline != NULL ? view->source->baseline->model : NULL;
    guint place = 0;

    if (baseline == NULL || !pf_names_find(baseline->places, curve->subject->name, &place))
        return NULL;

    const GPtrArray *curves = baseline->analysis->subjects[place].curves;
    for (guint i = 0; curves != NULL && i < curves->len; i++) {
        if (strcmp(((const PfCurve *)curves->pdata[i])->context, curve->context) == 0)
            return curves->pdata[i];
    }
    return NULL;
}

static int compare_clarity(gconstpointer a, gconstpointer b)
{
    const Change *left = a;
    const Change *right = b;

    return pf_order(-fabs(left->difference) / left->standard_error,
                    -fabs(right->difference) / right->standard_error);
}

static void add_row(PfBars *chart, const PfCausalView *view, const Change *change)
{
    size_t fewest_levels = MIN(change->before->level_count, change->after->level_count);
    double margin =
        fewest_levels > 2 ? pf_student_95(fewest_levels - 2) * change->standard_error : NAN;
    PfBar *row = pf_bars_add(chart, pf_causal_short_name(view, change->after->subject->name));

    row->detail =
        view->has_several_contexts ? pf_causal_short_name(view, change->after->context) : NULL;
    row->tooltip = change->after->subject->name;
    row->estimate = change->difference;
    row->low = change->difference - margin;
    row->high = change->difference + margin;
    row->colour = fabs(change->difference) > margin ? PF_COLOUR_ACCENT : PF_COLOUR_MUTED;
    row->figure =
        pf_arena_printf(view->arena, "%s → %s", pf_fixed(change->before->fit.slope, 2).text,
                        pf_fixed(change->after->fit.slope, 2).text);
}

void pf_causal_add_slope_changes(const PfCausalView *view, PfBlock *parent)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));

    for (guint i = 0; i < view->by_promise->len; i++) {
        const PfCurve *after = view->by_promise->pdata[i];
        const PfCurve *before = pf_causal_baseline_curve(view, after);
        if (before == NULL)
            continue;

        Change change = {before, after, after->fit.slope - before->fit.slope,
                         hypot(after->fit.slope_se, before->fit.slope_se)};
        g_array_append_val(changes, change);
    }
    if (changes->len == 0)
        return;
    g_array_sort(changes, compare_clarity);

    PfBars *chart =
        pf_bars_new(view->arena, pf_arena_printf(view->arena, "Change in slope against %s",
                                                 view->source->baseline->name));
    for (size_t i = 0; i < MIN(changes->len, view->top); i++)
        add_row(chart, view, &g_array_index(changes, Change, i));
    chart->axis.title = "Change in slope";
    chart->axis.includes_zero = TRUE;
    chart->chart.caption =
        pf_text(view->arena, "With 95%% intervals, clearest first. It only informs: mending one "
                             "bottleneck raises the other slopes.");
    if (changes->len > view->top)
        pf_text_append(chart->chart.caption, " %zu of %u shared curves.", view->top, changes->len);
    pf_add_chart(parent, &chart->chart);
}
