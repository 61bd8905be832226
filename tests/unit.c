/* Runs every registered test. CK_RUN_CASE=NAME runs one. */
#include "unit.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define TIME_LIMIT_S 60

static GPtrArray *tests;
static GPtrArray *scratch_files;

void pf_test_register(const TTest *test)
{
    if (tests == NULL)
        tests = g_ptr_array_new();
    g_ptr_array_add(tests, (gpointer)test);
}

const char *pf_test_file(const char *content)
{
    char *path = NULL;

    ck_assert(g_close(g_file_open_tmp("perfolio-test-XXXXXX", &path, NULL), NULL));
    ck_assert(g_file_set_contents(path, content, -1, NULL));
    g_ptr_array_add(scratch_files, path);
    return path;
}

static void remove_file(gpointer path)
{
    g_unlink(path);
    g_free(path);
}

static void begin_test(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    scratch_files = g_ptr_array_new_with_free_func(remove_file);
}

static void end_test(void)
{
    g_clear_pointer(&scratch_files, g_ptr_array_unref);
}

int main(void)
{
    Suite *suite = suite_create("perfolio");

    for (guint i = 0; i < tests->len; i++) {
        const TTest *test = tests->pdata[i];
        TCase *test_case = tcase_create(test->name);

        tcase_set_timeout(test_case, TIME_LIMIT_S);
        tcase_add_checked_fixture(test_case, begin_test, end_test);
        tcase_add_test(test_case, test);
        suite_add_tcase(suite, test_case);
    }

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
