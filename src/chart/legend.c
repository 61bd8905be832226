#include "chart/legend.h"

#include "base/owned.h"
#include "chart/layouts.h"
#include "chart/marks.h"

#include <math.h>

#define MOST_ENTRIES 24
#define LINE_KEY_WIDTH 18.0
#define SWATCH_SIZE 10.0
#define KEY_GAP 5.0
#define ENTRY_GAP 14.0
/* With more entries than this, long names are cut to let two share a line. */
#define FEW_ENTRIES 4
#define CROWDED_ENTRY_WIDTH 330.0

typedef struct {
    const char *label;
    PfColour colour;
    const PfSeries *series; /* NULL for a plain swatch */
} Entry;

struct PfLegend {
    PfScene *scene;
    GArray *entries;
    GHashTable *labels; /* also of the entries for which there is no room */
};

static void add_entry(PfLegend *self, Entry entry)
{
    if (entry.label != NULL && g_hash_table_add(self->labels, (gpointer)entry.label) &&
        self->entries->len < MOST_ENTRIES)
        g_array_append_val(self->entries, entry);
}

PfLegend *pf_legend_new(PfScene *scene, const PfChart *chart)
{
    PfLegend *self = pf_arena_new0(scene->arena, PfLegend);

    self->scene = scene;
    self->entries = pf_arena_array(scene->arena, sizeof(Entry));
    self->labels = pf_arena_string_table(scene->arena);
    for (guint i = 0; i < chart->legend->len; i++) {
        const PfLegendEntry *entry = &g_array_index(chart->legend, PfLegendEntry, i);

        add_entry(self, (Entry){entry->label, entry->colour, NULL});
    }
    return self;
}

void pf_legend_add_series(PfLegend *self, const PfSeries *series)
{
    add_entry(self, (Entry){series->name, series->colour, series});
}

static unsigned style_of(const Entry *entry)
{
    return entry->series != NULL ? entry->series->style : 0;
}

static gboolean has_line(const Entry *entry)
{
    return style_of(entry) & (PF_SERIES_LINE | PF_SERIES_STEPS) &&
           !(style_of(entry) & PF_SERIES_STACKED);
}

static double key_width(const Entry *entry)
{
    return has_line(entry) ? LINE_KEY_WIDTH : SWATCH_SIZE;
}

static double entry_width(const PfLegend *self, const Entry *entry)
{
    double width =
        key_width(entry) + KEY_GAP + pf_scene_measure(self->scene, PF_FONT_TITLE, entry->label);

    return fmin(ceil(width + 0.01),
                self->entries->len > FEW_ENTRIES ? CROWDED_ENTRY_WIDTH : INFINITY);
}

double pf_legend_width(const PfLegend *self)
{
    double width = 0;

    for (guint i = 0; i < self->entries->len; i++)
        width +=
            (i > 0 ? ENTRY_GAP : 0) + entry_width(self, &g_array_index(self->entries, Entry, i));
    return width;
}

static void draw_key(PfScene *scene, const Entry *entry, double left, double y)
{
    unsigned style = style_of(entry);
    PfLook look = pf_look(scene->theme, entry->colour, style);
    PfBox box = {left, y - SWATCH_SIZE / 2, left + key_width(entry), y + SWATCH_SIZE / 2};

    if (entry->series == NULL || style & PF_SERIES_STACKED) {
        pf_scene_rectangle(scene, look.area, box, 2);
        return;
    }
    if (style & PF_SERIES_BAND)
        pf_scene_rectangle(scene, pf_tint(look.colour, PF_BAND_OPACITY), box, 2);
    if (has_line(entry)) {
        pf_scene_path(scene, look.line);
        pf_scene_segment(scene, box.left, y, box.right, y);
    }
    if (style & PF_SERIES_MARKERS)
        pf_draw_marker(scene, look.marker, pf_fill(look.colour),
                       (PfPosition){(box.left + box.right) / 2, y}, PF_MARKER_RADIUS + 0.4);
}

static void draw_entry(PfScene *scene, const Entry *entry, double left, double y, double width)
{
    PfTextStyle style = {PF_FONT_TITLE, PF_COLOUR_INK};
    double indent = key_width(entry) + KEY_GAP;

    pf_scene_begin_group(scene, "legend", entry->series != NULL ? entry->label : NULL);
    draw_key(scene, entry, left, y);
    pf_scene_fitted_text(scene, style, left + indent, y, entry->label, width - indent);
    pf_scene_end_group(scene);
}

double pf_legend_draw(const PfLegend *self, double left, double top)
{
    PfScene *scene = self->scene;
    guint left_out = g_hash_table_size(self->labels) - self->entries->len;
    double x = left;

    if (self->entries->len == 0)
        return top;
    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = &g_array_index(self->entries, Entry, i);
        double width = fmin(entry_width(self, entry), scene->width - left);

        if (x > left && x + width > scene->width) {
            x = left;
            top += PF_LINE_HEIGHT;
        }
        draw_entry(scene, entry, x, top + PF_LINE_HEIGHT / 2, width);
        x += width + ENTRY_GAP;
    }
    if (left_out > 0) {
        top += PF_LINE_HEIGHT;
        pf_scene_text(scene, (PfTextStyle){PF_FONT_TITLE, PF_COLOUR_MUTED}, left,
                      top + PF_LINE_HEIGHT / 2,
                      pf_arena_printf(scene->arena, "and %u more", left_out));
    }
    return top + PF_LINE_HEIGHT;
}
