#include "cli/history.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/values.h"
#include "base/words.h"
#include "cli/arguments.h"
#include "cli/terminal.h"
#include "history/tables.h"
#include "report/report.h"

#include <string.h>

#define DEFAULT_THRESHOLD 3

static const char summary[] =
    "Works on the file that a job's `history` names.\n\n"
    "  list DB              the runs, and the sources in each\n"
    "  steps DB             the confirmed steps of every series, as CSV\n"
    "  export DB            every value, as CSV\n"
    "  import DB FILE.csv   add values: date,source,subject,context,metric,value,unit[,label]\n"
    "  forget DB DATE       remove the runs of a date\n"
    "  rename DB OLD NEW    give the runs of a source its new name";

typedef struct {
    char **operands; /* the database, and what follows it */
    char *threshold, *label, *source;
} Request;

static void clear_request(Request *request)
{
    g_free(request->threshold);
    g_free(request->label);
    g_free(request->source);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static gboolean run_list(const Request *request, GString *text, GError **error)
{
    return pf_history_list(request->operands[0], text, error);
}

static gboolean run_steps(const Request *request, GString *text, GError **error)
{
    double threshold = DEFAULT_THRESHOLD;

    if (request->threshold != NULL) {
        size_t length = strlen(request->threshold) - g_str_has_suffix(request->threshold, "%");
        g_autofree char *number = g_strndup(request->threshold, length);

        if (!pf_parse_number(number, &threshold) || threshold < 0)
            return pf_fail(error, "--threshold: expected a percentage, found \"%s\"",
                           request->threshold);
    }
    pf_parallel_set_threads(pf_parallel_default_threads());
    return pf_history_steps(request->operands[0], threshold, text, error);
}

static gboolean print_rows(GString *text)
{
    fwrite(text->str, 1, text->len, stdout);
    g_string_truncate(text, 0);
    return !ferror(stdout);
}

static gboolean run_export(const Request *request, GString *text, GError **error)
{
    return pf_history_export(request->operands[0], text, print_rows, error);
}

static gboolean run_import(const Request *request, G_GNUC_UNUSED GString *text, GError **error)
{
    return pf_history_import(request->operands[0], request->operands[1], error);
}

static gboolean run_forget(const Request *request, G_GNUC_UNUSED GString *text, GError **error)
{
    PfIsoDate date;

    return pf_parse_date(request->operands[1], &date, error) &&
           pf_history_forget(request->operands[0], date.text, request->label, request->source,
                             error);
}

static gboolean run_rename(const Request *request, G_GNUC_UNUSED GString *text, GError **error)
{
    return pf_history_rename(request->operands[0], request->operands[1], request->operands[2],
                             error);
}

typedef struct {
    const char *name;
    const char *operands;
    int operand_count;
    gboolean (*run)(const Request *request, GString *text, GError **error);
} Action;

static const Action actions[] = {
    {"list", "DB", 1, run_list},          {"steps", "DB", 1, run_steps},
    {"export", "DB", 1, run_export},      {"import", "DB FILE.csv", 2, run_import},
    {"forget", "DB DATE", 2, run_forget}, {"rename", "DB OLD NEW", 3, run_rename},
};

static const Action *find_action(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(actions) + 1] = {NULL};

    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (strcmp(name, actions[i].name) == 0)
            return &actions[i];
        names[i] = actions[i].name;
    }

    g_autofree char *mend = pf_suggest(name, names);
    pf_fail(error, "unknown history command \"%s\"; %s", name, mend);
    return NULL;
}

int pf_command_history(int argc, char **argv)
{
    g_auto(Request) request = {0};
    const GOptionEntry entries[] = {
        {"threshold", 0, 0, G_OPTION_ARG_FILENAME, &request.threshold,
         "steps: the smallest to list (default: " G_STRINGIFY(DEFAULT_THRESHOLD) "%)", "PERCENT"},
        {"label", 0, 0, G_OPTION_ARG_FILENAME, &request.label,
         "forget: only the run with this label", "TEXT"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &request.source, "forget: only this source",
         "NAME"},
        {NULL},
    };
    g_autoptr(GError) error = NULL;

    if (!pf_parse_arguments(&argc, &argv, entries, "COMMAND DB ...", summary, &error))
        return pf_complain("%s; see perfolio history --help", error->message);
    if (argc < 2)
        return pf_complain(
            "expected list, steps, export, import, forget or rename; see perfolio history --help");

    const Action *action = find_action(argv[1], &error);
    if (action == NULL)
        return pf_complain("%s", error->message);
    if (argc - 2 != action->operand_count)
        return pf_complain("expected perfolio history %s %s", action->name, action->operands);
    if (request.threshold != NULL && action->run != run_steps)
        return pf_complain("--threshold is only for perfolio history steps");
    if ((request.label != NULL || request.source != NULL) && action->run != run_forget)
        return pf_complain("--label and --source are only for perfolio history forget");

    g_autoptr(GString) text = g_string_new(NULL);
    request.operands = argv + 2;
    if (!action->run(&request, text, &error))
        return pf_complain("%s", error->message);
    print_rows(text);
    return PF_STATUS_OK;
}
