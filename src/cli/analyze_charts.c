#include "cli/analyze_charts.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "kinds/latency/analysis/profile.h"
#include "kinds/latency/charts/curves.h"
#include "output/picture.h"

#include <string.h>

/* With the margins, title, legend and axis, these make a picture of about 640 by 480. */
#define CHART_WIDTH 608
#define PLOT_HEIGHT 350

#define ABBREVIATION_LETTERS 3
#define MOST_CURVES 32
#define MOST_KEY_ENTRIES 60

static const struct {
    const char *extension;
    const char *media_type;
} picture_types[] = {
    [PF_PICTURE_PNG] = {".png", "image/png"},
    [PF_PICTURE_SVG] = {".svg", "image/svg+xml"},
    [PF_PICTURE_PDF] = {".pdf", "application/pdf"},
};

typedef struct {
    PfSceneCache *scenes;
    const char *file; /* (nullable) */
    const char *subject;
    PfPlot *plot;
    PfPictureType type;
    GBytes *content;
} Picture;

typedef struct {
    PfArena *arena;
    GHashTable *owners; /* three letters -> the one name that starts so, or NULL on a clash */
    GHashTable *keyed;  /* names that the key explains */
    PfText *key;
} Abbreviations;

static gboolean find_type(const char *file, PfPictureType *type)
{
    const char *extension = strrchr(file, '.');

    for (size_t i = 0; extension != NULL && i < G_N_ELEMENTS(picture_types); i++) {
        *type = i;
        if (g_ascii_strcasecmp(extension, picture_types[i].extension) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean pf_analyze_check_picture(const char *file, GError **error)
{
    PfPictureType type = PF_PICTURE_PNG;

    return file == NULL || find_type(file, &type) ||
           pf_fail(error, "expected a picture's name to end in .png, .svg or .pdf, found \"%s\"",
                   file);
}

static const GPtrArray *paths_of(const PfSource *source)
{
    return pf_latency_profile(source)->paths;
}

static char *first_letters(const char *name)
{
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), ABBREVIATION_LETTERS));
}

static void claim_letters(Abbreviations *self, const PfLatencyPath *path)
{
    for (size_t i = 0; i < path->hop_count; i++) {
        char *letters = first_letters(path->names[i]);
        gpointer owner = NULL;
        gboolean clashes = g_hash_table_lookup_extended(self->owners, letters, NULL, &owner) &&
                           g_strcmp0(owner, path->names[i]) != 0;

        g_hash_table_insert(self->owners, letters, clashes ? NULL : (gpointer)path->names[i]);
    }
}

static const char *label_path(Abbreviations *self, const char *group, const PfLatencyPath *path)
{
    g_autoptr(GString) label = g_string_new(group);

    for (size_t i = 0; i < path->hop_count; i++) {
        const char *name = path->names[i];
        g_autofree char *letters = first_letters(name);
        gboolean is_short =
            g_hash_table_lookup(self->owners, letters) != NULL && strcmp(letters, name) != 0;

        if (is_short && g_hash_table_size(self->keyed) < MOST_KEY_ENTRIES &&
            g_hash_table_add(self->keyed, (gpointer)name))
            pf_text_append(self->key, "%s%s:\u00A0%s", self->key->spans->len > 0 ? ", " : "",
                           letters, name);
        is_short = is_short && g_hash_table_contains(self->keyed, name);
        g_string_append_printf(label, "%s%s", i == 0 ? "-" : "→ ", is_short ? letters : name);
    }
    return pf_arena_copy(self->arena, label->str);
}

static PfPlot *new_plot(PfArena *arena, const char *title)
{
    PfPlot *plot = pf_cdf_plot_new(arena, title);

    plot->height = PLOT_HEIGHT;
    plot->x.title = "End-to-End Latency";
    plot->y.title = "CDF";
    return plot;
}

static void add_curve(PfPlot *plot, const PfLatencyPath *path, const char *label)
{
    pf_cdf_plot_add(plot, &path->latency, label, PF_COLOUR_SERIES + plot->series->len);
}

static PfPlot *plot_first_paths(PfArena *arena, const GPtrArray *sources)
{
    PfPlot *plot = new_plot(arena, "Latency of the first path of each group");

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        guint drawn = plot->series->len;

        for (guint j = 0; j < paths_of(source)->len && plot->series->len == drawn; j++)
            add_curve(plot, paths_of(source)->pdata[j], source->name);
    }
    return plot;
}

static PfPlot *plot_all_paths(PfArena *arena, const GPtrArray *sources)
{
    PfPlot *plot = new_plot(arena, "Latency of all paths of each group");
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) keyed = g_hash_table_new(g_str_hash, g_str_equal);
    Abbreviations abbreviations = {
        .arena = arena, .owners = owners, .keyed = keyed, .key = pf_text_new(arena)};
    size_t count = 0;

    for (guint i = 0; i < sources->len; i++) {
        for (guint j = 0; j < paths_of(sources->pdata[i])->len; j++)
            claim_letters(&abbreviations, paths_of(sources->pdata[i])->pdata[j]);
    }
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        for (guint j = 0; j < paths_of(source)->len; j++) {
            const PfLatencyPath *path = paths_of(source)->pdata[j];

            if (path->latency.count > 0 && ++count <= MOST_CURVES)
                add_curve(plot, path, label_path(&abbreviations, source->name, path));
        }
    }
    if (count > MOST_CURVES)
        plot->chart.title =
            pf_arena_printf(arena, "Latency of the first %d of %zu paths", MOST_CURVES, count);
    plot->chart.caption = abbreviations.key;
    return plot;
}

static gboolean render(size_t index, gpointer pictures, GError **error)
{
    Picture *picture = (Picture *)pictures + index;

    if (picture->file == NULL || !find_type(picture->file, &picture->type))
        return TRUE;
    picture->content = pf_picture_render(picture->scenes, &picture->plot->chart, CHART_WIDTH,
                                         picture->type, error);
    return picture->content != NULL;
}

gboolean pf_analyze_add_charts(PfAnalyzeOutput *output, PfSceneCache *scenes,
                               const GPtrArray *sources, GError **error)
{
    const PfAnalyzeOptions *options = output->options;
    Picture pictures[] = {
        {.scenes = scenes,
         .file = options->cdf_file,
         .subject = "the first path",
         .plot = plot_first_paths(options->arena, sources)},
        {.scenes = scenes,
         .file = options->paths_cdf_file,
         .subject = "all paths",
         .plot = plot_all_paths(options->arena, sources)},
    };
    gboolean is_drawn = pf_parallel_for(G_N_ELEMENTS(pictures), render, pictures, error);

    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        const Picture *picture = &pictures[i];

        if (picture->content == NULL)
            continue;

        g_autofree char *file = pf_printable(picture->file);
        pf_analyze_add_file(output, picture->file, picture->content);
        g_string_append_printf(output->text,
                               "Saved the CDF curve graph of %s of each group in: %s\n",
                               picture->subject, file);
        if (i == 0)
            pf_analyze_add_ctest(output, "CTestMeasurementFile",
                                 picture_types[picture->type].media_type, "cdf_plot",
                                 picture->file);
    }
    return is_drawn;
}
