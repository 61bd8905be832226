#include "chart/scene_cache.h"

#include "chart/layouts.h"

static void (*const layouts[])(PfScene *, const PfChart *) = {
    [PF_CHART_PLOT] = pf_lay_out_plot,         [PF_CHART_BARS] = pf_lay_out_bars,
    [PF_CHART_HEAT_MAP] = pf_lay_out_heat_map, [PF_CHART_GRAPH] = pf_lay_out_graph,
    [PF_CHART_FLAME] = pf_lay_out_flame,
};

/* A chart at one width. Only threads that want this very scene wait while it is laid out. */
typedef struct {
    double width;
    gsize is_laid_out;
    PfScene *scene;
} Slot;

struct PfSceneCache {
    const PfTheme *theme;
    PfTypesetter *typesetter;
    GMutex lock;
    GHashTable *slots; /* PfChart -> GPtrArray of Slot */
};

PfSceneCache *pf_scene_cache_new(const PfTheme *theme, GError **error)
{
    PfTypesetter *typesetter = pf_typesetter_new(pf_theme_font(theme), error);

    if (typesetter == NULL)
        return NULL;

    PfSceneCache *self = g_new0(PfSceneCache, 1);
    self->theme = theme;
    self->typesetter = typesetter;
    g_mutex_init(&self->lock);
    self->slots = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return self;
}

void pf_scene_cache_free(PfSceneCache *self)
{
    g_hash_table_unref(self->slots);
    g_mutex_clear(&self->lock);
    pf_typesetter_free(self->typesetter);
    g_free(self);
}

const PfTheme *pf_scene_cache_theme(const PfSceneCache *self)
{
    return self->theme;
}

PfTypesetter *pf_scene_cache_typesetter(const PfSceneCache *self)
{
    return self->typesetter;
}

static void free_slot(gpointer pointer)
{
    Slot *slot = pointer;

    pf_scene_free(slot->scene);
    g_free(slot);
}

static Slot *find_slot(PfSceneCache *self, const PfChart *chart, double width)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    GPtrArray *slots = g_hash_table_lookup(self->slots, chart);

    (void)locker;
    if (slots == NULL) {
        slots = g_ptr_array_new_with_free_func(free_slot);
        g_hash_table_insert(self->slots, (gpointer)chart, slots);
    }
    for (guint i = 0; i < slots->len; i++) {
        Slot *known = slots->pdata[i];

        if (known->width == width)
            return known;
    }

    Slot *slot = g_new0(Slot, 1);
    slot->width = width;
    g_ptr_array_add(slots, slot);
    return slot;
}

const PfScene *pf_scene_cache_get(PfSceneCache *self, const PfChart *chart, double width)
{
    Slot *slot = find_slot(self, chart, width);

    g_assert(chart->type < G_N_ELEMENTS(layouts) && layouts[chart->type] != NULL);
    if (g_once_init_enter(&slot->is_laid_out)) {
        slot->scene = pf_scene_new(self->theme, self->typesetter, width);
        layouts[chart->type](slot->scene, chart);
        g_once_init_leave(&slot->is_laid_out, TRUE);
    }
    return slot->scene;
}
