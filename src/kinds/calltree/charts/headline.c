#include "kinds/calltree/charts/headline.h"

#include "kinds/calltree/analysis/watch.h"

#include <math.h>

/* Of the run: time outside every region is mentioned from this share on. */
#define TOLD_OUTSIDE_SHARE 0.05

gboolean pf_calltree_tell_whole(const PfCallView *view, PfText *text)
{
    const PfCheck *check = pf_whole_run_check(view->source);
    const PfCallDifferences *differences = view->differences;

    if (check != NULL) {
        /* A history's change is that of the level since a step, not of tonight alone. */
        gboolean is_of_level = check->after != check->watched->value;

        pf_text_append(text, "The %s is %s%s *%s* against %s (%s).",
                       pf_check_shown_metric(check, view->arena),
                       pf_quantity(check->watched->value, view->unit).text,
                       is_of_level ? "; its present level is" : ",", pf_check_change(check).text,
                       pf_check_against(check), pf_check_word(check));
        return TRUE;
    }
    if (differences == NULL || isnan(differences->total_before))
        return FALSE;
    pf_text_append(text, "The %s is *%s*; %s has %s.",
                   pf_run_series(view->source, "total")->shown_metric,
                   pf_quantity(view->side->total, view->unit).text, differences->against,
                   pf_quantity(differences->total_before, view->unit).text);
    return TRUE;
}

static gboolean has_much_outside(const PfCallView *view)
{
    double outside = view->analysis->outside;

    return outside >= TOLD_OUTSIDE_SHARE * (outside + view->side->total);
}

static const char *scope_of_total(const PfCallView *view)
{
    if (has_much_outside(view))
        return " within regions";
    return view->analysis->sums_threads ? " on all threads" : "";
}

void pf_calltree_tell_hot_spot(const PfCallView *view, PfText *text)
{
    if (view->regions->len == 0)
        return;

    const PfRegion *region = pf_call_view_region(view, 0);
    double rank_count = view->analysis->newest->ranks;
    const char *ranks = rank_count > 1 ? pf_arena_printf(view->arena, ", the mean of %s ranks",
                                                         pf_count(rank_count).text)
                                       : "";

    pf_text_append(text, "The costliest %s is `%s`, with *%s* of the %s%s (%s of %s%s).",
                   view->thing, pf_call_view_text(view, region->name, PF_LONGEST_IN_SENTENCE),
                   pf_quantity(pf_call_view_percent(view, region->exclusive), "%").text, view->noun,
                   scope_of_total(view), pf_quantity(region->exclusive, view->unit).text,
                   pf_quantity(view->side->total, view->unit).text, ranks);
}

void pf_calltree_tell_threads(const PfCallView *view, PfText *text)
{
    if (view->analysis->sums_threads && view->analysis->elapsed < view->side->total)
        pf_text_append(text, " The total adds up all threads; the elapsed time is %s.",
                       pf_quantity(view->analysis->elapsed, view->unit).text);
}

void pf_calltree_tell_outside(const PfCallView *view, PfText *text)
{
    if (has_much_outside(view))
        pf_text_append(text, " Another *%s* is spent outside every region.",
                       pf_quantity(view->analysis->outside, view->unit).text);
}

void pf_calltree_tell_missing_tree(const PfCallView *view, PfText *text)
{
    const PfCallMetric *metric = view->analysis->metric;

    if (metric == NULL)
        pf_text_append(text, "The profile holds no time, nor any other cost to weigh its tree by; "
                             "measurements.csv has what it recorded.");
    else if (view->side->run_count == 0)
        pf_text_append(text, "Tonight's runs lack `%s`; measurements.csv has what they recorded.",
                       metric->shown);
    else if (view->is_sampled)
        pf_text_append(text, "The profile has no samples of `%s`.", metric->shown);
    else
        pf_text_append(text, "`%s` adds up to nothing; choose another `metric`.", metric->shown);
}
