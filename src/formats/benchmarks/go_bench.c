/* What `go test -bench` prints. A file may hold several packages, and several runs of each. */
#include "formats/formats.h"

#include "formats/benchmarks/go_lines.h"
#include "formats/benchmarks/go_output.h"
#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "kinds/benchmark/kind.h"

#include <string.h>

/* Go ends a name with -GOMAXPROCS unless that is 1, so "sha-256" may or may not have it. It is
 * taken for that suffix only if all names of the file share it. */
typedef struct {
    char *suffix;
    gboolean is_shared;
} SuffixSearch;

static gboolean compare_suffix(gpointer data, const PfGoLine *line, G_GNUC_UNUSED GError **error)
{
    SuffixSearch *search = data;
    char *name = search->is_shared ? pf_go_find_name(line->text) : NULL;
    if (name == NULL)
        return TRUE;

    char *end = name + pf_go_name_length(name);
    char next = end[strspn(end, " ")];
    if (next != '\t' && !g_ascii_isdigit(next))
        return TRUE;

    *end = '\0';
    const char *hyphen = strrchr(name, '-');
    if (hyphen == NULL || hyphen[1] == '\0' || hyphen[1 + strspn(hyphen + 1, "0123456789")] != '\0')
        search->is_shared = FALSE;
    else if (search->suffix == NULL)
        search->suffix = g_strdup(hyphen);
    else
        search->is_shared = strcmp(search->suffix, hyphen) == 0;
    return TRUE;
}

/* Returns: (transfer full) (nullable). A fault of the file is left for the reading proper. */
static char *find_shared_suffix(const char *path)
{
    SuffixSearch search = {.is_shared = TRUE};

    pf_go_each_line(path, compare_suffix, &search, NULL);
    if (!search.is_shared)
        g_clear_pointer(&search.suffix, g_free);
    return search.suffix;
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    g_autofree char *suffix = find_shared_suffix(path);

    if (suffix != NULL)
        pf_suite_add_condition(source->model, "GOMAXPROCS", suffix + 1);
    return pf_go_read_output(source->model, path, suffix, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean is_from_go_test(char *text)
{
    size_t length = pf_go_name_length(text);
    PfGoResult result;

    if (pf_go_is_event(text))
        return strstr(text, "\"Output\":\"Benchmark") != NULL ||
               strstr(text, "\"Output\":\"goarch: ") != NULL;
    if (length > strlen(PF_GO_NAME_PREFIX) &&
        g_ascii_isdigit(text[length + strspn(text + length, " \t")]))
        return pf_go_parse_result(text + length, &result);
    return g_str_has_prefix(text, "goarch: ") ||
           g_str_has_prefix(text, PF_GO_FAILURE_MARK PF_GO_NAME_PREFIX);
}

static gboolean recognise(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    /* A night whose build failed must not be passed over for an earlier one. */
    if (strstr(head->str, "FAIL\t") != NULL && strstr(head->str, " [build failed]") != NULL)
        return TRUE;
    if (strstr(head->str, "Benchmark") == NULL)
        return FALSE;

    g_auto(GStrv) lines = g_strsplit(head->str, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (is_from_go_test(*line))
            return TRUE;
    }
    return FALSE;
}

const PfFormat pf_format_go_bench = {
    .name = "go-bench",
    .description = "What go test -bench prints, as text or as JSON events",
    .kind = &pf_kind_benchmark,
    /* Its output has no usual name, so the content of each file decides. */
    .patterns = PF_WORDS("*"),
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
