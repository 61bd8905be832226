#include "history/history.h"
#include "unit.h"

/* Runs a job that leaves the finding @left (nullable) open.
 * Returns: the id of the one that it found open; "" if there was none. */
static const char *report(const char *path, const PfNight *night, const char *left, PfArena *arena)
{
    g_autoptr(PfHistory) history = pf_history_open(path, night, NULL);
    const GPtrArray *before = pf_history_open_findings(history, arena);
    PfOpenFinding finding = {.source = "app", .id = left, .first_seen = night->date, .record = "r"};
    GPtrArray *after = pf_arena_list(arena);

    if (left != NULL)
        g_ptr_array_add(after, &finding);
    pf_history_keep_findings(history, after);
    ck_assert(pf_history_commit(history, NULL));
    ck_assert_uint_le(before->len, 1);
    return before->len > 0 ? ((const PfOpenFinding *)before->pdata[0])->id : "";
}

PF_TEST(history_gives_the_findings_that_were_open_before_a_run)
{
    static const struct {
        PfNight night;
        const char *found, *left;
    } runs[] = {
        {{"/a.ini", "2027-01-01", ""}, "", "one"},
        {{"/a.ini", "2027-01-01", ""}, "", "two"},
        {{"/b.ini", "2027-01-02", ""}, "", "other"},
        {{"/a.ini", "2027-01-02", "zulu"}, "two", "three"},
        {{"/a.ini", "2027-01-02", "alpha"}, "three", NULL},
        {{"/a.ini", "2027-01-02", "alpha"}, "three", NULL},
        {{"/a.ini", "2027-01-03", "", .skips_recording = TRUE}, "", "branch"},
        {{"/a.ini", "2027-01-04", ""}, "", NULL},
    };
    g_autoptr(PfArena) arena = pf_arena_new();
    const char *path = pf_test_file("");

    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        ck_assert_str_eq(report(path, &runs[i].night, runs[i].left, arena), runs[i].found);
}
