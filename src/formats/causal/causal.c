/* The two causal formats: their job keys, and which files each reads with which reader. */
#include "formats/formats.h"

#include "formats/causal/line_reader.h"
#include "formats/causal/rocprof_reader.h"
#include "kinds/causal/analysis/analysis.h"
#include "kinds/causal/kind.h"

#include <string.h>

static const char *const sort_orders[] = {
    [PF_SORT_IMPACT] = "impact",
    [PF_SORT_MAX_SPEEDUP] = "max-speedup",
    [PF_SORT_MIN_SPEEDUP] = "min-speedup",
    [PF_SORT_ALPHABETICAL] = "alphabetical",
    [PF_SORT_AREA] = "area",
    [PF_SORT_CONFIDENCE] = "confidence",
    NULL,
};

/* clang-format off */
#define CAUSAL_KEYS(min_visits)                                                                    \
    {"recursive", PF_KEY_BOOLEAN, "no", "also search subfolders"},                                 \
    {"experiments", PF_KEY_REGEX, NULL, "keep the lines or functions that match"},                 \
    {"progress-points", PF_KEY_REGEX, NULL, "keep the progress points that match"},                \
    {"speedups", PF_KEY_NUMBERS, NULL, "keep these levels, and 0", .max = PF_HIGHEST_LEVEL},       \
    {"min-visits", PF_KEY_COUNT, min_visits, "visits that a level needs", .min = 1},               \
    {"min-points", PF_KEY_COUNT, NULL, "levels that a curve needs", .min = 2},                     \
    {"stddev", PF_KEY_NUMBER, "1", "standard deviations in the spread"},                           \
    {"sort", PF_KEY_CHOICE, "impact", "the order of the curves", sort_orders}
/* clang-format on */

static const PfKey coz_keys[] = {CAUSAL_KEYS("5"), {NULL}};

/* An end-to-end experiment is one visit. */
static const PfKey rocprof_keys[] = {CAUSAL_KEYS("1"), {NULL}};

static gboolean read_files(PfSource *source, PfCausalWriter writer, GError **error)
{
    PfCausalProfile *profile = pf_causal_profile_new(source->arena, writer);

    source->model = profile;
    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];
        gboolean is_json = writer == PF_WRITER_ROCPROF && pf_file_is(file, "*.json");

        if (is_json ? !pf_rocprof_read(profile, file->path, error)
                    : !pf_causal_read_lines(source, file->path, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_coz(PfSource *source, GError **error)
{
    return read_files(source, PF_WRITER_COZ, error);
}

static gboolean read_rocprof(PfSource *source, GError **error)
{
    return read_files(source, PF_WRITER_ROCPROF, error);
}

static void select_coz_files(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (file->origin != PF_FOUND_BY_NAME && !pf_file_is(file, "*.coz") &&
            !pf_file_is(file, "*.jsonl"))
            pf_source_skip_file(source, i - 1, NULL);
    }
}

static char *absolute_stem(const PfFile *file)
{
    g_autofree char *stem = pf_file_stem(file);

    return g_canonicalize_filename(stem, NULL);
}

static void select_rocprof_files(PfSource *source)
{
    g_autoptr(GHashTable) json_stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];
        gboolean is_json = pf_file_is(file, "*.json");

        if (file->origin != PF_FOUND_BY_NAME &&
            (is_json ? pf_rocprof_is_other_json(file->path) : !pf_file_is(file, "*.coz")))
            pf_source_skip_file(source, i - 1, NULL);
        else if (is_json)
            g_hash_table_add(json_stems, absolute_stem(file));
    }
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];
        g_autofree char *stem = absolute_stem(file);

        if (pf_file_is(file, "*.coz") && g_hash_table_contains(json_stems, stem))
            pf_source_skip_file(source, i - 1, "its JSON twin holds the same runs");
    }
}

static gboolean recognise_coz(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_causal_lines_recognise(head);
}

/* The two writers' text is alike, but rocprof-sys names its file experiments[-PID].coz. */
static gboolean recognise_rocprof(const PfFile *file, const GString *head)
{
    if (pf_file_is(file, "*.json"))
        return pf_rocprof_recognise(head);
    return pf_file_is(file, "experiments*.coz") && pf_causal_lines_recognise(head);
}

const PfFormat pf_format_rocprof = {
    .name = "rocprof-sys",
    .description = "Causal profiles from rocprof-sys or omnitrace",
    .kind = &pf_kind_causal,
    .keys = rocprof_keys,
    .patterns = (const char *const[]){"*.json", "*.coz", NULL},
    .subfolders = PF_SUBFOLDERS_ON_REQUEST,
    .recognise = recognise_rocprof,
    .select_files = select_rocprof_files,
    .read = read_rocprof,
};

const PfFormat pf_format_coz = {
    .name = "coz",
    .description = "Causal profiles from Coz or JCoz",
    .kind = &pf_kind_causal,
    .keys = coz_keys,
    .patterns = (const char *const[]){"*.coz", "*.jsonl", NULL},
    .subfolders = PF_SUBFOLDERS_ON_REQUEST,
    .names_tell_programs = TRUE,
    .recognise = recognise_coz,
    .select_files = select_coz_files,
    .read = read_coz,
};
