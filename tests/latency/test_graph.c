#include "chart/scene.h"
#include "chart/scene_cache.h"
#include "report/graph.h"
#include "unit.h"

/* Random edges make cycles, loops, repeats and loose nodes. */
static PfGraph *random_graph(PfArena *arena, GRand *random, int node_count)
{
    PfGraph *graph = pf_graph_new(arena, "graph");

    for (int i = 0; i < node_count; i++) {
        const char *name = i % 3 == 0 ? "an_operator_with_a_very_long_name_indeed" : "short";

        pf_graph_add_node(graph, name)->detail = "1.23 / 45.6 ms";
    }
    for (int i = g_rand_int_range(random, 0, 2 * node_count + 1); i > 0; i--) {
        const PfGraphNode *from = graph->nodes->pdata[g_rand_int_range(random, 0, node_count)];
        const PfGraphNode *to = graph->nodes->pdata[g_rand_int_range(random, 0, node_count)];

        pf_graph_add_edge(graph, from, to)->label = "12.3 µs / 4.56 ms";
    }
    return graph;
}

static void check_apart_and_inside(const PfScene *scene, const GArray *boxes)
{
    for (guint i = 0; i < boxes->len; i++) {
        PfBox box = g_array_index(boxes, PfBox, i);

        ck_assert(box.left >= 0 && box.right <= scene->width);
        ck_assert(box.top >= 0 && box.bottom <= scene->height);
        for (guint j = 0; j < i; j++)
            ck_assert(!pf_boxes_overlap(box, g_array_index(boxes, PfBox, j)));
    }
}

static void check_scene(const PfScene *scene, guint node_count)
{
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(PfBox));
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(PfBox));

    for (guint i = 0; i < scene->items->len; i++) {
        const PfSceneItem *item = &g_array_index(scene->items, PfSceneItem, i);

        if (item->type == PF_ITEM_TEXT)
            g_array_append_val(texts, item->text.box);
        else if (item->type == PF_ITEM_RECTANGLE && item->paint.fill != PF_COLOUR_NONE)
            g_array_append_val(nodes, item->rectangle.box);
    }
    ck_assert_uint_eq(nodes->len, node_count);
    check_apart_and_inside(scene, texts);
    check_apart_and_inside(scene, nodes);
}

PF_TEST(graph_nodes_and_labels_neither_overlap_nor_leave_the_picture)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);

    for (int round = 0; round < 120; round++) {
        const PfGraph *graph = random_graph(arena, random, round % 30);

        check_scene(pf_scene_cache_get(scenes, &graph->chart, PF_CONTENT_WIDTH), graph->nodes->len);
        check_scene(pf_scene_cache_get(scenes, &graph->chart, PF_CONTENT_WIDTH / 2),
                    graph->nodes->len);
    }
}
