/* The two causal formats: which files each reads with which reader. */
#include "formats/formats.h"

#include "formats/causal/code_names.h"
#include "formats/causal/line_reader.h"
#include "formats/causal/rocprof_reader.h"
#include "formats/word_list.h"
#include "kinds/causal/kind.h"
#include "report/twin_files.h"

static const PfKey keys[] = {
    {.name = "recursive",
     .type = PF_KEY_BOOLEAN,
     .fallback = "no",
     .help = "also search the subfolders of a folder"},
    {NULL},
};

static const char *const rocprof_files[] = {"*.json", "*.coz", NULL};

static const PfProfiler coz = {
    .progress_marker = "COZ_PROGRESS",
    .usual_min_visits = 5,
    .end_point = "end-to-end",
    .owns = pf_is_profiler_code,
};

/* Its end-to-end experiments, of one visit each, have no point of a fixed name. */
static const PfProfiler rocprof = {
    .progress_marker = "ROCPROFSYS_CAUSAL_PROGRESS",
    .usual_min_visits = 1,
    .owns = pf_is_profiler_code,
};

static gboolean read_coz(PfSource *source, GError **error)
{
    source->model = pf_causal_profile_new(source->arena, &coz);
    return pf_causal_read_lines(source, source->files, PF_WRITER_COZ, error);
}

static gboolean read_rocprof(PfSource *source, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();

    source->model = pf_causal_profile_new(source->arena, &rocprof);
    for (guint i = 0; i < source->files->len; i++) {
        PfFile *file = source->files->pdata[i];

        if (!pf_file_is(file, "*.json"))
            g_ptr_array_add(texts, file);
        else if (!pf_rocprof_read(source->model, file->path, error))
            return FALSE;
    }
    return pf_causal_read_lines(source, texts, PF_WRITER_ROCPROF, error);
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

static void select_rocprof_files(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (file->origin != PF_FOUND_BY_NAME &&
            (pf_file_is(file, "*.json") ? pf_rocprof_is_other_json(file->path)
                                        : !pf_file_is(file, "*.coz")))
            pf_source_skip_file(source, i - 1, NULL);
    }
    pf_source_skip_twins(source, rocprof_files);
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
    .keys = keys,
    .patterns = rocprof_files,
    .subfolders = PF_SUBFOLDERS_ON_REQUEST,
    .recognise = recognise_rocprof,
    .select_files = select_rocprof_files,
    .read = read_rocprof,
};

const PfFormat pf_format_coz = {
    .name = "coz",
    .description = "Causal profiles from Coz or JCoz",
    .kind = &pf_kind_causal,
    .keys = keys,
    .patterns = PF_WORDS("*.coz", "*.jsonl"),
    .subfolders = PF_SUBFOLDERS_ON_REQUEST,
    .names_tell_programs = TRUE,
    .recognise = recognise_coz,
    .select_files = select_coz_files,
    .read = read_coz,
};
