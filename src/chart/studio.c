#include "chart/studio.h"

#include "chart/layouts.h"

static void (*const layouts[])(PfScene *, const PfChart *) = {
    [PF_CHART_PLOT] = pf_lay_out_plot,         [PF_CHART_BARS] = pf_lay_out_bars,
    [PF_CHART_HEAT_MAP] = pf_lay_out_heat_map, [PF_CHART_GRAPH] = pf_lay_out_graph,
    [PF_CHART_FLAME] = pf_lay_out_flame,
};

struct PfStudio {
    const PfTheme *theme;
    PfTypesetter *typesetter;
    GMutex lock;
    GHashTable *scenes; /* PfChart -> GPtrArray of PfScene, one for each width */
};

PfStudio *pf_studio_new(const PfTheme *theme, GError **error)
{
    PfTypesetter *typesetter = pf_typesetter_new(pf_theme_font(theme), error);

    if (typesetter == NULL)
        return NULL;

    PfStudio *self = g_new0(PfStudio, 1);
    self->theme = theme;
    self->typesetter = typesetter;
    g_mutex_init(&self->lock);
    self->scenes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return self;
}

void pf_studio_free(PfStudio *self)
{
    g_hash_table_unref(self->scenes);
    g_mutex_clear(&self->lock);
    pf_typesetter_free(self->typesetter);
    g_free(self);
}

const PfTheme *pf_studio_theme(const PfStudio *self)
{
    return self->theme;
}

PfTypesetter *pf_studio_typesetter(const PfStudio *self)
{
    return self->typesetter;
}

static const PfScene *find_scene(PfStudio *self, const PfChart *chart, double width)
{
    GPtrArray *scenes = g_hash_table_lookup(self->scenes, chart);

    if (scenes == NULL) {
        scenes = g_ptr_array_new_with_free_func((GDestroyNotify)pf_scene_free);
        g_hash_table_insert(self->scenes, (gpointer)chart, scenes);
    }
    for (guint i = 0; i < scenes->len; i++) {
        const PfScene *known = scenes->pdata[i];

        if (known->width == width)
            return known;
    }

    PfScene *scene = pf_scene_new(self->theme, self->typesetter, width);
    g_assert(chart->type < G_N_ELEMENTS(layouts) && layouts[chart->type] != NULL);
    layouts[chart->type](scene, chart);
    g_ptr_array_add(scenes, scene);
    return scene;
}

const PfScene *pf_studio_scene(PfStudio *self, const PfChart *chart, double width)
{
    g_mutex_lock(&self->lock);
    const PfScene *scene = find_scene(self, chart, width);
    g_mutex_unlock(&self->lock);
    return scene;
}
