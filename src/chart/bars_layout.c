/* A row reads label, track, figure, remark. Where that leaves too little for the track or the
 * labels, the three texts share a line and the track runs under them. */
#include "chart/axis.h"
#include "chart/bar_marks.h"
#include "chart/layouts.h"
#include "chart/legend.h"
#include "chart/placer.h"
#include "report/bars.h"

#include <math.h>
#include <string.h>

#define ROW_HEIGHT 22.0
/* A track under its label is slim, unless it holds text or replicates. */
#define UNDERLINE_HEIGHT 16.0
#define SLIM_UNDERLINE_HEIGHT 8.0
#define UNDERLINE_GAP 4.0
#define HEADING_GAP 6.0
#define COLUMN_GAP 12.0
#define DETAIL_GAP 6.0
#define TRACK_INSET 5.0
#define SHORTEST_DETAIL 40.0
#define DETAIL_SHARE 0.33
#define SHORTEST_TRACK 110.0
#define NARROW_WIDTH 480.0

/* The most that each column may take of the scene's width. */
#define LABEL_SHARE 0.42
#define FIGURE_SHARE 0.4
#define REMARK_SHARE 0.28

#define FONT_HEADING ((PfFont){.size = PF_FONT_LABEL.size, .bold = TRUE})

typedef struct {
    PfScene *scene;
    const PfBars *bars;
    gboolean has_labels_above;
    double underline_height;
    double label_width, figure_width, remark_width;
    double figure_right;
    PfBox area;     /* around all tracks */
    GArray *tracks; /* PfBox, of each row */
} Layout;

static double with_gap(double column_width)
{
    return column_width > 0 ? column_width + COLUMN_GAP : 0;
}

static double natural_label_width(const PfScene *scene, const PfBar *bar)
{
    double detail = pf_scene_measure(scene, PF_FONT_SMALL, bar->detail);

    return pf_scene_measure(scene, PF_FONT_LABEL, bar->label) +
           (detail > 0 ? DETAIL_GAP + ceil(detail) : 0);
}

static gboolean needs_tall_track(const PfBar *bar)
{
    for (guint i = 0; i < bar->segments->len; i++) {
        if (g_array_index(bar->segments, PfSegment, i).label != NULL)
            return TRUE;
    }
    return bar->replicates->len > 0;
}

/* Rows may differ in nothing but their detail, so a long label leaves it some room.
 * Returns: how much of @room the label itself may take. */
static double label_room(const PfScene *scene, const PfBar *bar, double room)
{
    double detail = pf_scene_measure(scene, PF_FONT_SMALL, bar->detail);
    double spare = room - DETAIL_GAP - pf_scene_measure(scene, PF_FONT_LABEL, bar->label);
    double share = fmin(detail, fmax(DETAIL_SHARE * room, floor(spare)));

    return detail > 0 && share >= fmin(detail, SHORTEST_DETAIL) ? room - (ceil(share) + DETAIL_GAP)
                                                                : room;
}

/* Returns: whether the column is so narrow that two different labels would read alike. */
static gboolean confuses_labels(const Layout *self)
{
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < self->bars->rows->len; i++) {
        const PfBar *bar = self->bars->rows->pdata[i];
        g_autofree char *shown =
            pf_typesetter_elide(self->scene->typesetter, PF_FONT_LABEL, bar->label,
                                label_room(self->scene, bar, self->label_width));
        const char *original = g_hash_table_lookup(originals, shown);

        if (original != NULL && strcmp(original, bar->label) != 0)
            return TRUE;
        g_hash_table_insert(originals, g_steal_pointer(&shown), (gpointer)bar->label);
    }
    return FALSE;
}

static void choose_columns(Layout *self)
{
    const PfScene *scene = self->scene;
    double label = 0;
    double figure = 0;
    double remark = 0;

    for (guint i = 0; i < self->bars->rows->len; i++) {
        const PfBar *bar = self->bars->rows->pdata[i];

        if (needs_tall_track(bar))
            self->underline_height = UNDERLINE_HEIGHT;
        label = fmax(label, natural_label_width(scene, bar));
        figure = fmax(figure, pf_scene_measure(scene, PF_FONT_LABEL, bar->figure));
        remark = fmax(remark, pf_scene_measure(scene, PF_FONT_TITLE, bar->remark));
    }
    self->label_width = ceil(fmin(label, LABEL_SHARE * scene->width));
    self->figure_width = ceil(fmin(figure, FIGURE_SHARE * scene->width));
    self->remark_width = ceil(fmin(remark, REMARK_SHARE * scene->width));
    self->figure_right = scene->width - with_gap(self->remark_width);
    self->area.left = with_gap(self->label_width);
    self->area.right = self->figure_right - with_gap(self->figure_width);

    gboolean needs_more_room =
        label > self->label_width && (scene->width < NARROW_WIDTH || confuses_labels(self));
    self->has_labels_above = needs_more_room || self->area.right - self->area.left < SHORTEST_TRACK;
    if (self->has_labels_above) {
        self->area.left = 0;
        self->area.right = scene->width;
    }
}

static void draw_label(PfScene *scene, const PfBar *bar, double y, double room)
{
    double detail = pf_scene_measure(scene, PF_FONT_SMALL, bar->detail);
    double used = pf_scene_fitted_text(scene, (PfTextStyle){PF_FONT_LABEL, PF_COLOUR_INK}, 0, y,
                                       bar->label, label_room(scene, bar, room));

    room -= used + DETAIL_GAP;
    if (detail > 0 && room >= fmin(detail, SHORTEST_DETAIL))
        pf_scene_fitted_text(scene, (PfTextStyle){PF_FONT_SMALL, PF_COLOUR_MUTED},
                             used + DETAIL_GAP, y + 0.3, bar->detail, room);
}

static void draw_texts(const Layout *self, const PfBar *bar, double y)
{
    PfScene *scene = self->scene;
    PfTextStyle figure = {PF_FONT_LABEL, PF_COLOUR_INK, PF_ANCHOR_END};
    PfTextStyle remark = {PF_FONT_TITLE, pf_colour_or(bar->remark_colour, PF_COLOUR_MUTED)};
    double figure_width =
        fmin(pf_scene_measure(scene, figure.font, bar->figure), self->figure_width);

    draw_label(scene, bar, y,
               self->has_labels_above ? self->figure_right - with_gap(figure_width)
                                      : self->label_width);
    if (bar->figure != NULL)
        pf_scene_fitted_text(scene, figure, self->figure_right, y, bar->figure, self->figure_width);
    if (bar->remark != NULL)
        pf_scene_fitted_text(scene, remark, scene->width - self->remark_width, y, bar->remark,
                             self->remark_width);
}

static gboolean starts_group(const Layout *self, guint index)
{
    const PfBar *const *rows = (const PfBar *const *)self->bars->rows->pdata;

    return g_strcmp0(rows[index]->group, index > 0 ? rows[index - 1]->group : NULL) != 0;
}

/* Notes where the tracks go, from @top down. */
static void place_rows(Layout *self, double top)
{
    self->area.top = top;
    for (guint i = 0; i < self->bars->rows->len; i++) {
        const PfBar *bar = self->bars->rows->pdata[i];

        if (starts_group(self, i))
            top += (i > 0 ? HEADING_GAP : 0) + (bar->group != NULL ? ROW_HEIGHT : 0);

        PfBox track = {self->area.left, top, self->area.right, top + ROW_HEIGHT};
        if (self->has_labels_above) {
            track.top = top + UNDERLINE_GAP + PF_LINE_HEIGHT;
            track.bottom = track.top + self->underline_height;
        }
        g_array_append_val(self->tracks, track);
        top = track.bottom;
    }
    self->area.bottom = top + 2;
}

static void draw_heading(PfScene *scene, const char *heading, double top, double bottom)
{
    pf_scene_begin_strip(scene, top, bottom);
    pf_scene_annotate(scene, "heading", "");
    if (heading != NULL)
        pf_scene_fitted_text(scene, (PfTextStyle){FONT_HEADING, PF_COLOUR_INK}, 0,
                             bottom - ROW_HEIGHT / 2, heading, scene->width);
    pf_scene_end_group(scene);
}

/* Each of a row's facets is a group around it. */
static void begin_facets(PfScene *scene, const PfFacets *facets)
{
    for (guint i = 0; i < facets->items->len; i++) {
        const PfFacet *facet = &g_array_index(facets->items, PfFacet, i);

        pf_scene_begin_group(scene, pf_arena_printf(scene->arena, "facet-%s", facet->name),
                             facet->value);
    }
}

static void draw_row(const Layout *self, const PfRuler *ruler, const PfBar *bar, double top,
                     PfBox track)
{
    PfScene *scene = self->scene;
    const char *names[] = {bar->label, bar->detail, bar->group};

    begin_facets(scene, &bar->facets);
    pf_scene_begin_strip(scene, top, track.bottom);
    pf_scene_name_row(scene, names, G_N_ELEMENTS(names));
    pf_scene_annotate(scene, "value", pf_describe_bar(scene, ruler, bar));
    pf_scene_tooltip(scene, bar->tooltip);
    draw_texts(self, bar,
               self->has_labels_above ? track.top - PF_LINE_HEIGHT / 2 : top + ROW_HEIGHT / 2);
    pf_draw_bar(scene, ruler, &self->bars->chart, bar, track);
    for (guint i = 0; i <= bar->facets.items->len; i++)
        pf_scene_end_group(scene);
}

static void draw_rows(const Layout *self, const PfRuler *ruler)
{
    double free_from = self->area.top;

    for (guint i = 0; i < self->bars->rows->len; i++) {
        const PfBar *bar = self->bars->rows->pdata[i];
        PfBox track = g_array_index(self->tracks, PfBox, i);
        double top = track.top - (self->has_labels_above ? UNDERLINE_GAP + PF_LINE_HEIGHT : 0);

        if (starts_group(self, i))
            draw_heading(self->scene, bar->group, free_from, top);
        draw_row(self, ruler, bar, top, track);
        free_from = track.bottom;
    }
}

/* Grid lines and guides run through the tracks and stop for any text between them. */
static void draw_backdrop(const Layout *self, const PfPlacedAxis *axis)
{
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(PfBox));
    PfBox *latest = NULL;

    for (guint i = 0; i < self->tracks->len; i++) {
        PfBox track = g_array_index(self->tracks, PfBox, i);

        if (latest == NULL || latest->bottom != track.top) {
            g_array_append_val(stretches, track);
            latest = &g_array_index(stretches, PfBox, stretches->len - 1);
        }
        latest->bottom = i + 1 < self->tracks->len ? track.bottom : self->area.bottom;
    }

    const PfBox *boxes = (const PfBox *)stretches->data;
    pf_scene_begin_group(self->scene, "backdrop", "");
    pf_draw_grid(self->scene, axis, boxes, stretches->len);
    pf_draw_guides(self->scene, axis, boxes, stretches->len);
    pf_draw_zero_line(self->scene, axis, boxes, stretches->len);
    pf_scene_end_group(self->scene);
}

/* Guides are named in a line above the rows. Returns: the y under that line, if there is one. */
static double label_guides(PfScene *scene, const PfRuler *ruler, double top)
{
    const GArray *guides = ruler->axis->guides;
    PfPlacer *placer = NULL;

    for (guint i = 0; i < guides->len; i++) {
        const PfGuide *guide = &g_array_index(guides, PfGuide, i);

        if (guide->label == NULL || !pf_guide_is_visible(guide, ruler))
            continue;
        if (placer == NULL)
            placer = pf_placer_new(scene, (PfBox){0, top, scene->width, top + PF_LINE_HEIGHT});

        double from = pf_ruler_place_within(ruler, guide->from);
        double to = isnan(guide->to) ? from : pf_ruler_place_within(ruler, guide->to);
        pf_placer_label_centred(placer, pf_guide_text_style(guide),
                                (PfPosition){(from + to) / 2, top + PF_LINE_HEIGHT / 2},
                                guide->label);
    }
    return placer != NULL ? top + PF_LINE_HEIGHT : top;
}

void pf_lay_out_bars(PfScene *scene, const PfChart *chart)
{
    const PfBars *bars = (const PfBars *)chart;
    Layout layout = {.scene = scene, .bars = bars, .underline_height = SLIM_UNDERLINE_HEIGHT};
    PfRuler ruler = pf_ruler_begin(&bars->axis);

    layout.tracks = pf_arena_array(scene->arena, sizeof(PfBox));
    choose_columns(&layout);
    for (guint i = 0; i < bars->rows->len; i++)
        pf_ruler_include_bar(&ruler, bars->rows->pdata[i]);
    pf_ruler_settle(&ruler, 0);
    ruler.start = layout.area.left + TRACK_INSET + 0.5;
    ruler.end = layout.area.right - TRACK_INSET - 0.5;

    PfPlacedAxis axis = pf_place_horizontal_axis(scene, &ruler);
    double top = pf_legend_draw(pf_legend_new(scene, chart), 0, 0);
    place_rows(&layout, label_guides(scene, &ruler, top > 0 ? top + HEADING_GAP : 0));
    draw_backdrop(&layout, &axis);
    draw_rows(&layout, &ruler);
    pf_scene_begin_strip(scene, layout.area.bottom, layout.area.bottom);
    scene->height = ceil(pf_draw_axis_below(scene, &axis, layout.area));
    pf_scene_end_group(scene);
}
