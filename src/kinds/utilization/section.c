#include "kinds/utilization/section.h"

#include "kinds/utilization/model.h"
#include "report/check.h"
#include "report/overlay.h"
#include "report/pieces.h"
#include "report/plot.h"

#include <math.h>

#define MOST_DRAWN_SOURCES 8
#define MOST_DRAWN_RUNS 24
#define STRETCHES 700
#define PLOT_HEIGHT 130
#define NARROW_CARD_HEIGHT 70

static void add_run(PfPlot *plot, const GArray *values, const char *name, PfColour colour,
                    unsigned line_style)
{
    unsigned style = values->len > 1 ? line_style : PF_SERIES_MARKERS;

    pf_series_add_in_order(pf_plot_add_series(plot, name, colour, style), values, STRETCHES);
}

static PfPlot *plot_use(const PfPresentation *presentation)
{
    PfPlot *plot = pf_plot_new(presentation->arena, "GPU utilisation in the course of each run");
    g_autoptr(GPtrArray) sources = pf_overlaid_sources(presentation);
    size_t run_count = 0;

    plot->height = PLOT_HEIGHT;
    plot->x.title = "Sample";
    plot->x.whole_numbers = TRUE;
    plot->y.title = "Utilisation";
    plot->y.unit = "%";
    plot->y.min = 0;
    plot->y.max = 100;
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        const GPtrArray *runs = ((const PfUtilization *)source->model)->runs;
        PfColour colour = pf_document_colour(presentation->document, "source", source->name);
        guint room = plot->series->len + MOST_DRAWN_RUNS / sources->len;

        for (guint j = 0; j < runs->len; j++) {
            const GArray *values = runs->pdata[j];

            run_count += values->len > 0;
            if (values->len > 0 && plot->series->len < room)
                add_run(plot, values, source->name, colour,
                        runs->len > 1 ? PF_SERIES_LINE | PF_SERIES_THIN : PF_SERIES_LINE);
        }
    }
    plot->chart.caption = pf_text(presentation->arena, "One line for each run.");
    pf_text_append_shown(plot->chart.caption, plot->series->len, run_count, "runs");
    return plot;
}

static void append_summary(PfText *text, const PfSource *source)
{
    const PfUtilization *use = source->model;
    const PfCheck *check = use->watched->check;

    if (use->count == 0) {
        pf_text_append(text, "Not enough samples: the files hold no GPU utilisation.");
        return;
    }
    pf_text_append(text, "GPU utilisation is *%s* on average and %s at most.",
                   pf_quantity(use->mean, "%").text, pf_quantity(use->max, "%").text);
    if (check != NULL && isfinite(check->change))
        pf_text_append(text, " A typical run's mean is %s against %s: %s.",
                       pf_check_change(check).text, pf_check_against(check), pf_check_word(check));
}

static void fill_card(const PfPresentation *presentation, gpointer source)
{
    PfPlot *plot = plot_use(presentation);

    append_summary(presentation->card->text, source);
    if (!presentation->card_is_wide) {
        plot->height = NARROW_CARD_HEIGHT;
        plot->chart.caption = NULL;
    }
    if (plot->series->len > 0)
        presentation->card->chart = &plot->chart;
}

static void fill_overview_row(gpointer source, PfTableRow *row)
{
    const PfUtilization *use = ((const PfSource *)source)->model;

    pf_cell_quantity(row, use->runs->len, "count");
    pf_cell_quantity(row, use->count, "count");
    pf_cell_quantity(row, use->min, "%");
    pf_cell_quantity(row, use->median, "%");
    pf_cell_quantity(row, use->mean, "%")->strong = TRUE;
    pf_cell_quantity(row, use->max, "%");
    pf_cell_coloured_change(row, use->watched->check);
}

static void draw_together(const PfPresentation *presentation)
{
    PfPlot *plot = plot_use(presentation);

    if (presentation->sources->len == 1)
        append_summary(pf_begin_paragraph(presentation->section), presentation->sources->pdata[0]);
    if (plot->series->len > 0)
        pf_add_chart(presentation->section, &plot->chart);
}

const PfSectionParts pf_utilization_section = {
    .most_drawn = MOST_DRAWN_SOURCES,
    .overview_columns =
        (const PfColumn[]){
            {"Runs", PF_COLUMN_NUMBER},
            {"Samples", PF_COLUMN_NUMBER},
            {"Min", PF_COLUMN_NUMBER},
            {"Median", PF_COLUMN_NUMBER},
            {"Mean", PF_COLUMN_NUMBER},
            {"Max", PF_COLUMN_NUMBER},
            {"Change", PF_COLUMN_NUMBER},
            {NULL},
        },
    .fill_card = fill_card,
    .fill_overview_row = fill_overview_row,
    .draw_together = draw_together,
};
