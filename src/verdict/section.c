#include "verdict/section.h"

#include "report/change_forest.h"
#include "report/pieces.h"
#include "stats/levels.h"
#include "verdict/page_one.h"

#include <math.h>

#define MOST_TRENDS 6
#define FEWEST_TRENDS 2
#define MOST_FOLDED_ROWS 300

static GPtrArray *checks_against(const PfReport *report, PfReference reference)
{
    GPtrArray *found = pf_arena_list(report->document->arena);

    for (guint i = 0; i < report->checks->len; i++) {
        const PfCheck *check = report->checks->pdata[i];

        if (check->reference == reference && !check->is_echo)
            g_ptr_array_add(found, report->checks->pdata[i]);
    }
    return found;
}

static gboolean has_echo(const PfReport *report, PfReference reference)
{
    for (guint i = 0; i < report->checks->len; i++) {
        const PfCheck *check = report->checks->pdata[i];

        if (check->reference == reference && check->is_echo)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): the list for the findings from @first to before @end, still empty. */
static PfBlock *add_further_findings(const PfReport *report, size_t first, size_t end,
                                     PfBlock *section)
{
    if (first == end)
        return NULL;

    pf_add_heading(section, 1, "Further findings");
    PfBlock *list = pf_add_list(section);
    if (end < report->findings->len)
        pf_add_paragraph(section, "%zu more are in summary.json.", report->findings->len - end);
    return list;
}

static const char *describe_bounds(const PfCheck *check, PfArena *arena)
{
    if (isnan(check->min))
        return pf_arena_printf(arena, "≤ %s", pf_quantity(check->max, check->unit).text);
    if (isnan(check->max))
        return pf_arena_printf(arena, "≥ %s", pf_quantity(check->min, check->unit).text);
    return pf_arena_printf(arena, "%s to %s", pf_quantity(check->min, check->unit).text,
                           pf_quantity(check->max, check->unit).text);
}

static void add_check_row(PfTable *table, const PfCheck *check)
{
    PfTableRow *row = pf_table_add_row(table);
    PfArena *arena = table->arena;

    pf_facets_add(&row->facets, "subject", check->subject);
    pf_facets_add(&row->facets, "subject", pf_check_shown_subject(check));
    pf_cell_name(row, check->source->name, NULL);
    pf_cell_name(row, pf_check_shown_subject(check), check->subject);
    pf_cell_name(row, pf_check_shown_metric(check, arena), NULL);
    if (check->reference == PF_AGAINST_LIMIT) {
        pf_cell_quantity(row, check->after, check->unit);
        pf_cell_name(row, describe_bounds(check, arena), NULL);
        pf_cell_name(row, check->against, NULL);
    } else {
        pf_cell_quantity(row, check->before, check->unit);
        pf_cell_quantity(row, check->after, check->unit);
        pf_cell_change(row, check);
    }
    pf_cell_verdict(row, check);
}

static PfTable *tabulate(const GPtrArray *checks, size_t count, PfArena *arena)
{
    gboolean is_of_limits = ((const PfCheck *)checks->pdata[0])->reference == PF_AGAINST_LIMIT;
    PfTable *table = pf_table_new(arena, NULL);

    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    pf_table_add_column(table, PF_COLUMN_NAME, "Subject");
    pf_table_add_column(table, PF_COLUMN_NAME, "Metric");
    pf_table_add_column(table, PF_COLUMN_NUMBER, is_of_limits ? "Value" : "Before");
    pf_table_add_column(table, PF_COLUMN_NUMBER, is_of_limits ? "Allowed" : "After");
    pf_table_add_column(table, is_of_limits ? PF_COLUMN_NAME : PF_COLUMN_NUMBER,
                        is_of_limits ? "Limit" : "Change");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Verdict");
    for (size_t i = 0; i < MIN(count, checks->len); i++)
        add_check_row(table, checks->pdata[i]);
    if (count < checks->len)
        table->caption =
            pf_text(arena, "The worst %zu of %s checks.", count, pf_count(checks->len).text);
    return table;
}

static void add_folded_table(const GPtrArray *checks, PfBlock *section)
{
    PfBlock *fold = pf_add_page_fold(section, "Every check in figures");

    pf_add_table(fold, tabulate(checks, MOST_FOLDED_ROWS, section->arena));
}

static void add_tables(const GPtrArray *checks, size_t top, const char *title, PfBlock *section)
{
    PfTable *table = tabulate(checks, top, section->arena);

    table->title = title;
    pf_add_table(section, table);
    if (checks->len > top)
        add_folded_table(checks, section);
}

static void add_baselines(const PfReport *report, const GPtrArray *checks,
                          const PfVerdictPresentation *presentation)
{
    PfBlock *section = presentation->section;
    gboolean has_change = FALSE;

    for (size_t i = 0; i < MIN(checks->len, presentation->top); i++)
        has_change |= isfinite(((const PfCheck *)checks->pdata[i])->change);
    pf_add_heading(section, 1, "Baselines");
    if (has_change) {
        pf_add_chart(section, &pf_change_forest(section->arena, "Change against the baseline",
                                                checks, presentation->top)
                                   ->chart);
        add_folded_table(checks, section);
    } else {
        add_tables(checks, presentation->top, NULL, section);
    }
    if (has_echo(report, PF_AGAINST_BASELINE))
        pf_add_paragraph(section,
                         "A change that the history shows more surely is listed under History.");
    pf_list_add(
        presentation->methods,
        pf_text(
            section->arena,
            "*Baselines.* A side's figure is the median of its runs. A t-test on their logarithms "
            "pools the spread between runs with the noise within them and that of "
            "like series (at least 2%%), and limits what one stray run can do. The bar rises with "
            "the number of subjects, so an interval may exclude zero without a verdict."));
}

/* Returns: the chart's anchor. */
static const char *add_trend(const PfCheck *check, PfBlock *grid,
                             const PfVerdictPresentation *presentation)
{
    const char *title =
        pf_arena_printf(grid->arena, "%s: %s of %s", check->source->name,
                        pf_check_shown_metric(check, grid->arena), pf_check_shown_subject(check));
    PfCheck *drawn = pf_arena_new0(grid->arena, PfCheck);

    *drawn = *check;
    if (check->is_echo)
        drawn->outcome = check->watched->check->outcome;

    PfBlock *figure = pf_add_chart(grid, presentation->draw_trend(drawn, grid->arena, title));

    pf_facets_add(&figure->facets, "subject", check->subject);
    return pf_block_anchor(figure, title);
}

typedef struct {
    const PfCheck *check;
    PfFinding *finding; /* (nullable): that the check belongs to */
} Trend;

/* One trend for each finding, and then steady series until the grid's rows are full. */
static GArray *choose_trends(const PfReport *report, const GPtrArray *checks)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Trend));

    for (guint i = 0; i < report->findings->len && chosen->len < MOST_TRENDS; i++) {
        PfFinding *finding = report->findings->pdata[i];
        const GPtrArray *members = finding->checks;
        guint first = 0;

        while (first < members->len && ((const PfCheck *)members->pdata[first])->trend == NULL)
            first++;
        if (first < members->len)
            g_array_append_vals(chosen, &(Trend){members->pdata[first], finding}, 1);
    }
    for (guint i = 0; i < checks->len && (chosen->len < FEWEST_TRENDS || chosen->len % 2 == 1);
         i++) {
        const PfCheck *check = checks->pdata[i];

        if (check->trend != NULL && check->outcome == PF_OUTCOME_NO_CHANGE)
            g_array_append_vals(chosen, &(Trend){check, NULL}, 1);
    }
    return chosen;
}

static gboolean has_any_past(const GPtrArray *checks)
{
    for (guint i = 0; i < checks->len; i++) {
        if (pf_check_has_substance(checks->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

static void add_history(const PfReport *report, const GPtrArray *checks,
                        const PfVerdictPresentation *presentation)
{
    PfBlock *section = presentation->section;
    PfArena *arena = section->arena;
    g_autoptr(GArray) trends = choose_trends(report, checks);

    pf_add_heading(section, 1, "History");
    PfBlock *grid = trends->len > 0 ? pf_add_grid(section, MIN(trends->len, 2)) : NULL;
    for (guint i = 0; i < trends->len; i++) {
        const Trend *trend = &g_array_index(trends, Trend, i);
        const char *anchor = add_trend(trend->check, grid, presentation);

        if (trend->finding != NULL)
            trend->finding->trend_anchor = anchor;
    }

    gboolean omits_echoes = has_echo(report, PF_AGAINST_HISTORY);
    if (has_any_past(checks))
        add_tables(checks, presentation->top, "Each series against its history", section);
    else if (!omits_echoes)
        pf_add_paragraph(section, "The history is too young to judge by: a series needs %d runs.",
                         PF_LEAST_RUNS);
    if (omits_echoes)
        pf_add_paragraph(section,
                         "A change that the baseline shows too is listed under Baselines.");
    pf_list_add(
        presentation->methods,
        pf_text(
            arena,
            "*History.* Each series is searched for steps, allowing for single spikes and for "
            "noise that carries over from night to night. A jump is suspect from its first run and "
            "confirmed from its third; it then fails the job until it recovers or is accepted."));
}

void pf_present_checks(const PfReport *report, const PfVerdictPresentation *presentation)
{
    const GPtrArray *limits = checks_against(report, PF_AGAINST_LIMIT);
    const GPtrArray *baselines = checks_against(report, PF_AGAINST_BASELINE);
    const GPtrArray *history = checks_against(report, PF_AGAINST_HISTORY);
    size_t first_further = pf_headline_findings(report);
    size_t end_of_further = MIN(report->findings->len, first_further + 2 * presentation->top);

    pf_section_add_control(presentation->section, PF_CONTROL_FILTER, "subject", "Subjects");
    PfBlock *further =
        add_further_findings(report, first_further, end_of_further, presentation->section);
    if (limits->len > 0) {
        pf_add_heading(presentation->section, 1, "Limits");
        add_tables(limits, presentation->top, NULL, presentation->section);
    }
    if (baselines->len > 0)
        add_baselines(report, baselines, presentation);
    if (history->len > 0 || has_echo(report, PF_AGAINST_HISTORY))
        add_history(report, history, presentation);

    /* Findings link to their trends, which exist only now. */
    for (size_t i = first_further; i < end_of_further; i++) {
        const PfFinding *finding = report->findings->pdata[i];

        pf_list_finding(further, finding, finding->sentence, NULL);
    }
}
