/* What the collectors recorded during the runs: a grid of charts for each set and time axis. */
#include "base/owned.h"
#include "kinds/overhead/analysis/columns.h"
#include "kinds/overhead/charts/column_choice.h"
#include "kinds/overhead/charts/curves.h"
#include "kinds/overhead/charts/parts.h"
#include "kinds/overhead/charts/set_charts.h"
#include "report/pieces.h"

#define MOST_COLUMNS 12
#define MOST_REQUESTED_COLUMNS 36
#define MOST_NAMED_COLUMNS 30

/* Paper gets this many charts of a second view of the same columns. */
#define SAMPLED_CHARTS 4

/* In all the solo charts of one axis together; the sources share them. */
#define MOST_SOLO_LINES 300
#define MOST_OVERLAID_LINES 720

/* No further set is drawn once the charts weigh this much; the sources share it. */
#define WEIGHT_LIMIT 80000

static gboolean has_charted_series(const PfSetCharts *self, const PfGroup *group)
{
    for (guint i = 0; i < self->columns->len; i++) {
        const PfGroupSeries *series = pf_group_series(group, self->columns->pdata[i]);

        if (series != NULL && series->samples > 0)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer container): the groups of each set that has something to draw: solo first,
 * then the sets with the worst slowdowns. */
static GPtrArray *sets_to_draw(const PfSetCharts *self)
{
    const PfOverheadView *view = self->view;
    g_autoptr(PfNames) order = pf_names_new();
    GPtrArray *sets = g_ptr_array_new();

    pf_names_add(order, PF_SOLO);
    for (guint i = 0; i < view->figures->co_runs->len; i++)
        pf_names_add(order, ((const PfGroup *)view->figures->co_runs->pdata[i])->set);
    for (guint i = 0; i < pf_names_count(view->sets); i++)
        pf_names_add(order, pf_names_get(view->sets, i));
    for (guint i = 0; i < pf_names_count(order); i++) {
        GPtrArray *groups = view->by_set->pdata[pf_names_add(view->sets, pf_names_get(order, i))];
        gboolean is_drawn = FALSE;

        for (guint j = 0; j < groups->len && !is_drawn; j++)
            is_drawn = has_charted_series(self, groups->pdata[j]);
        if (is_drawn)
            g_ptr_array_add(sets, groups);
    }
    return sets;
}

/* Returns: how many benchmarks have a series when they run alone. */
static size_t choose_benchmarks(const PfSetCharts *self)
{
    const GPtrArray *solo = self->view->by_set->pdata[0];
    g_autoptr(PfNames) all = pf_names_new();
    size_t runs = self->overlays_runs ? MIN(self->view->most_replicates, PF_MOST_OVERLAID_RUNS) : 1;
    size_t room = (self->overlays_runs ? MOST_OVERLAID_LINES : MOST_SOLO_LINES) /
                  (self->columns->len * runs * self->view->shares);
    size_t most = MIN(2 * self->view->top, CLAMP(room, 1, PF_MOST_LINES));

    for (guint i = 0; i < solo->len; i++) {
        const PfGroup *group = solo->pdata[i];

        if (has_charted_series(self, group) && pf_names_add(all, group->benchmark) < most)
            pf_names_add(self->benchmarks, group->benchmark);
    }
    return pf_names_count(all);
}

/* Paper gets the first set on one axis, and a sample of a second view: of the second set, in
 * percent, where it shows which phase of a run suffers; or else, if the first set has several
 * benchmarks, of its other axis. Returns: how many sets were drawn. */
static size_t add_sets(const PfSetCharts *self, const GPtrArray *sets, PfBlock *parent)
{
    const char *axis = pf_settings_text(self->view->source->settings, "time-axis");
    gboolean has_absolute = !g_str_equal(axis, "percent");
    gboolean has_percent = !g_str_equal(axis, "absolute");
    gboolean has_second_view = sets->len > 1 || pf_names_count(self->benchmarks) > 1;
    size_t weight = 0;
    size_t drawn = 0;

    for (; drawn < sets->len && weight < WEIGHT_LIMIT / self->view->shares; drawn++) {
        const GPtrArray *groups = sets->pdata[drawn];
        PfBlock *holder = pf_add_group(parent, NULL);
        size_t whole = drawn == 0 ? self->columns->len : 0;
        size_t sample = has_second_view && drawn == MIN(sets->len - 1, 1) ? SAMPLED_CHARTS : 0;

        pf_facets_add(&holder->facets, PF_FACET_SET, ((const PfGroup *)groups->pdata[0])->set);
        holder->page_only = whole == 0 && sample == 0;
        if (has_absolute)
            weight += pf_set_charts_add(self, groups, FALSE,
                                        has_percent ? whole : MAX(whole, sample), holder);
        if (has_percent)
            weight += pf_set_charts_add(self, groups, TRUE,
                                        has_absolute ? sample : MAX(whole, sample), holder);
    }
    return drawn;
}

static void name_left_out_columns(const PfColumnChoice *columns, PfBlock *parent)
{
    gboolean has_constant = pf_names_count(columns->constant) > 0;
    gboolean has_crowded_out = pf_names_count(columns->crowded_out) > 0;
    if (!has_constant && !has_crowded_out)
        return;

    PfText *text = pf_add_paragraph(parent, "The key `metric` picks other columns.")->text;
    if (has_crowded_out) {
        pf_text_append(text, " Left out for room: ");
        pf_text_append_names(text, columns->crowded_out, MOST_NAMED_COLUMNS);
        pf_text_append(text, ".");
    }
    if (has_constant) {
        pf_text_append(text, " Left out as constant: ");
        pf_text_append_names(text, columns->constant, MOST_NAMED_COLUMNS);
        pf_text_append(text, ".");
    }
}

static const char *explanation(const PfSetCharts *self)
{
    if (self->overlays_runs && self->view->most_replicates > PF_MOST_OVERLAID_RUNS)
        return "Each line is one of the first " G_STRINGIFY(PF_MOST_OVERLAID_RUNS) " runs.";
    if (self->overlays_runs || self->view->most_replicates == 1)
        return "Each line is one run.";
    return "Each line is the average of the iterations; in a chart with few lines, a band is its "
           "95% interval.";
}

void pf_overhead_add_time_series(const PfOverheadView *view, PfBlock *parent)
{
    const PfSettings *settings = view->source->settings;
    size_t most = pf_settings_has(settings, "metric") ? MOST_REQUESTED_COLUMNS : MOST_COLUMNS;
    PfColumnChoice columns = pf_choose_columns(view, view->shares > 2 ? most / 2 + 1 : most);
    PfSetCharts charts = {view, columns.charted, pf_arena_names(view->arena),
                          g_str_equal(pf_settings_text(settings, "iterations"), "overlay")};

    if (columns.charted->len == 0 && pf_names_count(columns.constant) == 0)
        return;
    pf_overhead_add_heading(view, parent, "During the runs",
                            (const char *[]){"mean", "total", NULL});
    if (columns.charted->len > 0) {
        g_autoptr(GPtrArray) sets = sets_to_draw(&charts);
        PfText *text = pf_add_paragraph(parent, "%s", explanation(&charts))->text;
        size_t benchmarks = choose_benchmarks(&charts);
        size_t drawn = add_sets(&charts, sets, parent);

        pf_text_append_shown(text, pf_names_count(charts.benchmarks), benchmarks, "benchmarks");
        if (sets->len > 1 && view->figures->co_runs->len > 0 &&
            !pf_settings_has(settings, "metric"))
            pf_text_append(text, " A co-run set shows the columns that differ most from solo.");
        if (drawn < sets->len)
            pf_text_append(
                text, " The HTML page has %zu of the %s sets%s; the key `co-run-set` picks others.",
                drawn, pf_count(sets->len).text,
                view->figures->co_runs->len > 0 ? ", most slowed first" : "");
    }
    name_left_out_columns(&columns, parent);
}
