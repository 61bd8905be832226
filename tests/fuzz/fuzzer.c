/* libFuzzer's entry points. The variable FUZZ_TARGET names the target; scripts/fuzz sets it. */
#include "fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

/* Drawing costs as much as this many plain trials. */
#define TRIALS_PER_THOROUGH_ONE 64

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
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
