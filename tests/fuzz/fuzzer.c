/* libFuzzer's entry points. The variable FUZZ_TARGET names the target; scripts/fuzz sets it. */
#include "fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Drawing costs as much as this many plain trials. */
#define TRIALS_PER_THOROUGH_ONE 32

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
/* NOLINTEND(readability-identifier-naming) */

static const PfFuzzTarget *target;
static char *folder;

static void remove_folder(void)
{
    pf_fuzz_folder_remove(folder);
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    target = pf_fuzz_targets;
    while (target->name != NULL && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (target->name == NULL)
        g_error("FUZZ_TARGET must name a folder of tests/fuzz/inputs");

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    folder = pf_fuzz_folder_new();
    return atexit(remove_folder);
}

/* The input itself decides whether its trial is thorough, so that a crash can be repeated. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    PfFuzzTrial trial = {folder, (const char *)data, size,
                         .is_thorough = g_bytes_hash(bytes) % TRIALS_PER_THOROUGH_ONE == 0};

    target->run(target, &trial);
    return 0;
}

/* Each of these changes @text at or after @at, and leaves its syntax sound. */

static void replace_number(GString *text, size_t at, GRand *dice)
{
    static const char *const extremes[] = {"0",
                                           "1",
                                           "2",
                                           "-1",
                                           "100",
                                           "0.5",
                                           "-0.0",
                                           "1e-9",
                                           "5e-324",
                                           "1e18",
                                           "1.7e308",
                                           "-1.7e308",
                                           "2147483647",
                                           "4294967296",
                                           "9223372036854775807",
                                           "18446744073709551615",
                                           "nan",
                                           "null"};

    at += strcspn(text->str + at, "0123456789");
    while (at > 0 && (g_ascii_isdigit(text->str[at - 1]) || text->str[at - 1] == '.'))
        at--;
    g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789."));
    g_string_insert(text, (gssize)at, extremes[g_rand_int_range(dice, 0, G_N_ELEMENTS(extremes))]);
}

static void drop_or_repeat_line(GString *text, size_t at, GRand *dice)
{
    while (at > 0 && text->str[at - 1] != '\n')
        at--;

    g_autofree char *line = g_strndup(text->str + at, strcspn(text->str + at, "\n") + 1);
    if (g_rand_boolean(dice))
        g_string_erase(text, (gssize)at, (gssize)strlen(line));
    else
        g_string_insert(text, g_rand_boolean(dice) ? (gssize)at : -1, line);
}

/* Changing bytes mostly breaks the syntax, and so seldom reaches the analyses and charts. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    if (size == 0 || g_rand_boolean(dice))
        return LLVMFuzzerMutate(data, size, room);

    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    size_t at = g_rand_int_range(dice, 0, (gint32)size);
    if (g_rand_boolean(dice))
        replace_number(text, at, dice);
    else
        drop_or_repeat_line(text, at, dice);
    size = MIN(text->len, room);
    memcpy(data, text->str, size);
    return size;
}
