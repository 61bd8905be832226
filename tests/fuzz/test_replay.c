/* Runs every kept input through its target, without libFuzzer. */
#include "fuzz/targets.h"
#include "unit.h"

/* An input whose name starts with this must be refused, and any other accepted. */
#define REFUSED_PREFIX "refused-"

static void replay(const PfFuzzTarget *target, const char *inputs, const char *name)
{
    g_autofree char *path = g_build_filename(inputs, name, NULL);
    g_autofree char *folder = pf_fuzz_folder_new();
    g_autofree char *bytes = NULL;
    gsize size = 0;

    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    /* Check reports the last place that it was told of when a test crashes. */
    tcase_fn_start(name, path, 1);

    gboolean is_accepted = target->run(target, &(PfFuzzTrial){folder, bytes, size, TRUE});
    pf_fuzz_folder_remove(folder);
    ck_assert_msg(is_accepted != g_str_has_prefix(name, REFUSED_PREFIX), "%s was %s", path,
                  is_accepted ? "accepted" : "refused");
}

PF_TEST(fuzz_inputs_are_accepted_or_refused_as_named)
{
    /* `make check` sets srcdir; by hand, run the tests from the top of the source tree. */
    const char *top = g_getenv("srcdir") != NULL ? g_getenv("srcdir") : ".";

    for (const PfFuzzTarget *target = pf_fuzz_targets; target->name != NULL; target++) {
        g_autofree char *inputs = g_build_filename(top, "tests/fuzz/inputs", target->name, NULL);
        g_autoptr(GDir) listing = g_dir_open(inputs, 0, NULL);

        ck_assert_msg(listing != NULL, "%s has no seed", target->name);
        for (const char *name = g_dir_read_name(listing); name != NULL;
             name = g_dir_read_name(listing))
            replay(target, inputs, name);
    }
}
