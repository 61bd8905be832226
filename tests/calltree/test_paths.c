#include "kinds/calltree/paths.h"
#include "unit.h"

PF_TEST(call_paths_are_told_apart_by_parent_and_name)
{
    g_autoptr(PfPaths) paths = pf_paths_new();
    guint outer = pf_paths_child(paths, PF_EMPTY_PATH, "step");
    guint inner = pf_paths_child(paths, outer, "step");

    ck_assert_uint_ne(outer, inner);
    ck_assert_uint_eq(pf_paths_child(paths, outer, "step"), inner);
    ck_assert_str_eq(pf_paths_name(paths, pf_paths_child(paths, outer, "a\xff")), "a\uFFFD");
}

PF_TEST(call_paths_join_under_each_outer_path)
{
    g_autoptr(PfPaths) paths = pf_paths_new();
    guint inner = pf_paths_child(paths, pf_paths_child(paths, PF_EMPTY_PATH, "x"), "y");

    for (int i = 0; i < 4; i++) {
        guint outer = pf_paths_child(paths, PF_EMPTY_PATH, i % 2 == 0 ? "a" : "b");
        guint joined = pf_paths_join(paths, outer, inner);

        ck_assert_uint_eq(joined, pf_paths_child(paths, pf_paths_child(paths, outer, "x"), "y"));
    }
}

PF_TEST(call_paths_are_walked_depth_first_in_the_members_order)
{
    g_autoptr(PfPaths) paths = pf_paths_new();
    guint first = pf_paths_child(paths, PF_EMPTY_PATH, "first");
    guint second = pf_paths_child(paths, PF_EMPTY_PATH, "second");
    guint child = pf_paths_child(paths, second, "child");
    const guint members[] = {child, second, first};
    const guint expected[] = {second, child, first};
    g_autofree guint *order = pf_paths_depth_first(paths, members, G_N_ELEMENTS(members));

    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        ck_assert_uint_eq(order[i], expected[i]);
}
