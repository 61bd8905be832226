#include "kinds/utilization/section.h"

#include "kinds/utilization/model.h"
#include "report/plot.h"

#include <math.h>

#define MOST_OVERLAID 8
#define MOST_DRAWN_FILES 24
#define MOST_POINTS 700
#define PLOT_HEIGHT 130
#define NARROW_CARD_HEIGHT 70
#define TABLE_ROWS_PER_TOP 2

static PfColour colour_of(const PfPresentation *presentation, const PfSource *source)
{
    return pf_document_colour(presentation->document, "source", source->name);
}

/* A long file gives the lowest and the highest value of each stretch. */
static void add_values(PfSeries *series, const GArray *values)
{
    const double *all = (const double *)values->data;
    guint stretch = 1 + values->len / MOST_POINTS;

    for (guint first = 0; first < values->len; first += stretch) {
        guint lowest = first;
        guint highest = first;

        for (guint i = first; i < MIN(first + stretch, values->len); i++) {
            lowest = all[i] < all[lowest] ? i : lowest;
            highest = all[i] > all[highest] ? i : highest;
        }
        pf_series_add(series, MIN(lowest, highest) + 1, all[MIN(lowest, highest)]);
        if (lowest != highest)
            pf_series_add(series, MAX(lowest, highest) + 1, all[MAX(lowest, highest)]);
    }
}

static PfPlot *plot_use(const PfPresentation *presentation, const GPtrArray *sources)
{
    PfPlot *plot = pf_plot_new(presentation->arena, "GPU utilisation in the course of each run");
    guint drawn_sources = MIN(sources->len, MOST_OVERLAID);
    size_t file_count = 0;

    plot->height = PLOT_HEIGHT;
    plot->x.title = "Sample";
    plot->x.whole_numbers = TRUE;
    plot->y.title = "Utilisation";
    plot->y.unit = "%";
    plot->y.min = 0;
    plot->y.max = 100;
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        const GPtrArray *files = ((const PfGpuUse *)source->model)->files;

        for (guint j = 0; j < files->len; j++) {
            const GArray *values = files->pdata[j];
            unsigned line = files->len > 1 ? PF_SERIES_LINE | PF_SERIES_THIN : PF_SERIES_LINE;

            file_count += values->len > 0;
            if (values->len > 0 && i < drawn_sources && j < MOST_DRAWN_FILES / drawn_sources)
                add_values(pf_plot_add_series(plot, source->name, colour_of(presentation, source),
                                              values->len > 1 ? line : PF_SERIES_MARKERS),
                           values);
        }
    }
    plot->chart.caption = pf_text(presentation->arena, "One line for each file.");
    if (plot->series->len < file_count)
        pf_text_append(plot->chart.caption, " %u of %s are drawn.", plot->series->len,
                       pf_count(file_count).text);
    return plot;
}

static PfTable *tabulate_use(const PfPresentation *presentation, const GPtrArray *sources)
{
    static const char *const titles[] = {"Files", "Samples", "Min", "Median", "Mean", "Max"};
    PfTable *table = pf_table_new(presentation->arena, NULL);
    size_t shown = MIN(sources->len, TABLE_ROWS_PER_TOP * presentation->top);

    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, titles[i]);
    for (size_t i = 0; i < shown; i++) {
        const PfSource *source = sources->pdata[i];
        const PfGpuUse *use = source->model;
        PfTableRow *row = pf_table_add_row(table);

        pf_facets_add(&row->facets, "source", source->name);
        pf_cell_name(row, source->name, NULL)->swatch = colour_of(presentation, source);
        pf_cell_quantity(row, use->files->len, "count");
        pf_cell_quantity(row, use->count, "count");
        pf_cell_quantity(row, use->min, "%");
        pf_cell_quantity(row, use->median, "%");
        pf_cell_quantity(row, use->mean, "%")->strong = TRUE;
        pf_cell_quantity(row, use->max, "%");
    }
    if (shown < sources->len)
        table->caption = pf_text(table->arena, "%zu of %s sources; measurements.csv has all.",
                                 shown, pf_count(sources->len).text);
    return table;
}

static void append_summary(PfText *text, const GPtrArray *sources)
{
    const PfSource *busiest = NULL;
    double highest = -INFINITY;

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        if (((const PfGpuUse *)source->model)->mean > highest) {
            busiest = source;
            highest = ((const PfGpuUse *)source->model)->mean;
        }
    }
    if (busiest == NULL) {
        pf_text_append(text, "Not enough samples: the files hold no GPU utilisation.");
        return;
    }
    if (sources->len > 1)
        pf_text_append(text, "The GPU is busiest in `%s`: ", busiest->name);
    else
        pf_text_append(text, "GPU utilisation is ");
    pf_text_append(text, "*%s* on average and %s at most.", pf_quantity(highest, "%").text,
                   pf_quantity(((const PfGpuUse *)busiest->model)->max, "%").text);
}

static void fill_card(const PfPresentation *presentation, G_GNUC_UNUSED gpointer view)
{
    const GPtrArray *sources = presentation->sources;
    PfPlot *plot = plot_use(presentation, sources);

    append_summary(presentation->card->text, sources);
    if (!presentation->card_is_wide) {
        plot->height = NARROW_CARD_HEIGHT;
        plot->chart.caption = NULL;
    }
    if (plot->series->len > 0)
        presentation->card->chart = &plot->chart;
}

static void draw_together(const PfPresentation *presentation)
{
    const GPtrArray *sources = presentation->sources;
    PfBlock *section = presentation->section;
    PfPlot *plot = plot_use(presentation, sources);

    append_summary(pf_add_paragraph(section, "%s", "")->text, sources);
    pf_add_table(section, tabulate_use(presentation, sources));
    if (plot->series->len > 0)
        pf_add_chart(section, &plot->chart);
}

const PfSectionParts pf_utilization_section = {
    .most_drawn = MOST_OVERLAID,
    .fill_card = fill_card,
    .draw_together = draw_together,
};
