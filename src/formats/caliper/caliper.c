/* The two call-tree formats: their job keys, and which files each reads with which reader. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/caliper/cali_reader.h"
#include "formats/caliper/json_split_reader.h"
#include "formats/caliper/profile_files.h"
#include "formats/caliper/spot_database.h"
#include "formats/word_list.h"
#include "io/input.h"
#include "kinds/calltree/collection.h"
#include "kinds/calltree/kind.h"

#include <math.h>
#include <string.h>

#define DEFAULT_SERIES "loop.start_iteration"
#define LONGEST_TIMEOUT_S 86400

/* clang-format off */
#define SHARED_KEYS                                                                                \
    {.name = "metric-names", .type = PF_KEY_CHOICE, .fallback = "alias",                           \
     .help = "name metrics by their readable alias, or by Caliper's native name",                  \
     .choices = PF_WORDS("alias", "native")},                                                       \
    {.name = "attribute", .type = PF_KEY_TEXT,                                                     \
     .help = "a text attribute to show as a column of the tree; three are shown",                  \
     .repeats = TRUE},                                                                             \
    {.name = "series", .type = PF_KEY_TEXT, .fallback = DEFAULT_SERIES,                            \
     .help = "the whole-number attribute that numbers iterations, such as `iteration#timestep`"}
/* clang-format on */

static const PfKey caliper_keys[] = {
    SHARED_KEYS,
    {.name = "files",
     .type = PF_KEY_CHOICE,
     .fallback = "runs",
     .help = "whether each file is a run, or the files are the ranks of one run, called `all`",
     .choices = PF_WORDS("runs", "ranks")},
    {NULL},
};

static const PfKey spot_keys[] = {
    SHARED_KEYS,
    {"url", PF_KEY_TEXT, NULL,
     "a MySQL database to read instead of `path`, as `mysql://USER:PASSWORD@HOST/DATABASE`"},
    {"timeout", PF_KEY_DURATION, "30s", "how long to wait for a MySQL server to connect or answer"},
    {"run", PF_KEY_TEXT, NULL,
     "read only this run: its id, or in a database the file that it was loaded from",
     .repeats = TRUE},
    {NULL},
};

static PfLoader new_loader(PfSource *source, gboolean is_spot)
{
    const PfSettings *settings = source->settings;
    g_autofree const char **run_names = is_spot ? pf_settings_all(settings, "run") : NULL;
    PfReadOptions options = {
        .series = pf_settings_text(settings, "series"),
        .labels = pf_arena_own(source->arena, pf_settings_all(settings, "attribute"), g_free),
        .shows_native_names = strcmp(pf_settings_text(settings, "metric-names"), "native") == 0,
        .marks_inclusive = is_spot,
    };

    return (PfLoader){source, options, pf_selection_new(source->arena, run_names),
                      pf_arena_list(source->arena)};
}

static gboolean read_caliper(PfSource *source, GError **error)
{
    PfLoader loader = new_loader(source, FALSE);
    gboolean are_ranks = strcmp(pf_settings_text(source->settings, "files"), "ranks") == 0;

    return (are_ranks ? pf_read_ranks(&loader, source->files, error)
                      : pf_read_runs(&loader, source->files, FALSE, error)) &&
           pf_collection_settle(source, loader.runs, error);
}

static unsigned timeout_of(const PfSource *source)
{
    double seconds = ceil(pf_settings_number(source->settings, "timeout"));

    return (unsigned)CLAMP(seconds, 1, LONGEST_TIMEOUT_S);
}

/* @opened (transfer full) is NULL if @error is set. */
static gboolean read_database(PfLoader *loader, PfSpotDatabase *opened, const PfFile *file,
                              GError **error)
{
    g_autoptr(PfSpotDatabase) database = opened;

    return database != NULL && pf_spot_database_read(loader, database, file, error);
}

static gboolean head_is(const PfFile *file, gboolean (*recognise)(const GString *head))
{
    g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);

    return head != NULL && recognise(head);
}

/* Reads @file if it leads to a database, and otherwise adds it to @profiles. */
static gboolean read_database_or_list(PfLoader *loader, const PfFile *file, GPtrArray *profiles,
                                      GError **error)
{
    if (pf_file_is(file, "*.cnf"))
        return read_database(
            loader, pf_mysql_open_option_file(file->path, timeout_of(loader->source), error), file,
            error);
    if (!pf_file_is(file, "*.cali") &&
        (pf_file_is(file, "*.sqlite") || head_is(file, pf_sqlite_recognise)))
        return read_database(loader, pf_sqlite_open(file->path, error), file, error);
    g_ptr_array_add(profiles, (gpointer)file);
    return TRUE;
}

static gboolean read_spot(PfSource *source, GError **error)
{
    PfLoader loader = new_loader(source, TRUE);
    const char *url = pf_settings_text(source->settings, "url");
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();

    if (url != NULL &&
        !read_database(&loader, pf_mysql_open_url(url, timeout_of(source), error), NULL, error))
        return FALSE;
    for (guint i = 0; i < source->files->len; i++) {
        if (!read_database_or_list(&loader, source->files->pdata[i], profiles, error))
            return FALSE;
    }
    if (!pf_read_runs(&loader, profiles, TRUE, error) ||
        !pf_selection_finish(loader.selection, error))
        return FALSE;
    if (loader.runs->len == 0)
        return pf_fail(error, "it holds no Spot run; other Caliper files need format = caliper");
    return pf_collection_settle(source, loader.runs, error);
}

static gboolean is_found_json(const PfFile *file)
{
    return file->origin == PF_FOUND_IN_FOLDER && pf_file_is(file, "*.json");
}

static void select_caliper_files(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (is_found_json(file) && !head_is(file, pf_json_split_recognise)) {
            pf_source_warn(source, "%s is left out: it is not json-split", file->path);
            pf_source_skip_file(source, i - 1, NULL);
        }
    }
}

static gboolean is_spot_version_1(const GString *head)
{
    return strstr(head->str, "\"XTics\"") != NULL || strstr(head->str, "\"commits\"") != NULL;
}

static void select_spot_files(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];
        gboolean is_old = pf_file_is(file, "*.json") && head_is(file, is_spot_version_1);

        if (is_old)
            pf_source_warn(source, "%s is left out: Spot version 1 is not supported", file->path);
        if (is_old || is_found_json(file))
            pf_source_skip_file(source, i - 1, NULL);
    }
}

static gboolean recognise_caliper(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_cali_recognise(head) || pf_json_split_recognise(head);
}

/* The metadata comes last, so in a long file the channel has to tell. */
static gboolean recognise_spot(const PfFile *file, const GString *head)
{
    if (pf_sqlite_recognise(head))
        return pf_head_has(head, "TABLE \"Record\"") || pf_head_has(head, "TABLE Record");
    if (pf_file_is(file, "*.cnf"))
        return file->origin == PF_FOUND_BY_NAME && pf_head_has(head, "[client]");
    return pf_cali_recognise(head) &&
           pf_head_has(head, head->len < PF_HEAD_BYTES ? "data=spot.metrics" : "data=spot.channel");
}

const PfFormat pf_format_spot = {
    .name = "spot",
    .description = "Collections of Caliper runs kept for Spot, in files, SQLite or MySQL",
    .kind = &pf_kind_calltree,
    .keys = spot_keys,
    .patterns = PF_WORDS("*.cali", "*.json"),
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .address_key = "url",
    .recognise = recognise_spot,
    .select_files = select_spot_files,
    .read = read_spot,
};

const PfFormat pf_format_caliper = {
    .name = "caliper",
    .description = "Call-tree profiles and traces from Caliper",
    .kind = &pf_kind_calltree,
    .keys = caliper_keys,
    .patterns = PF_WORDS("*.cali", "*.json"),
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .recognise = recognise_caliper,
    .select_files = select_caliper_files,
    .read = read_caliper,
};
