#include "formats/benchmarks/results.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "io/input.h"
#include "report/kind.h"

#include <math.h>
#include <string.h>

/* An unreadable file, or the empty JSON that a crash leaves, is kept so that it gets its error. */
static gboolean is_of_another_format(const PfSource *source, const PfFile *file)
{
    g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);

    if (head == NULL || (head->len == 0 && pf_file_is(file, "*.json")))
        return FALSE;
    return !source->format->recognise(file, head);
}

void pf_results_select_files(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (file->origin != PF_FOUND_BY_NAME && is_of_another_format(source, file))
            pf_source_skip_file(source, i - 1, "it holds no benchmark results of this format");
    }
}

gboolean pf_results_read(PfSource *source, PfResultsReader read_file, GError **error)
{
    PfBenchmarkSuite *suite = pf_suite_new(source->arena);

    source->model = suite;
    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];

        pf_suite_begin_file(suite, file);
        if (!read_file(source, file->path, error))
            return FALSE;
    }
    return suite->benchmarks->len > 0 || pf_fail(error, "%s: no benchmark has a result",
                                                 ((const PfFile *)source->files->pdata[0])->path);
}

gboolean pf_results_head_has(const GString *head, char opening, const char *const *keys)
{
    if (pf_head_opening(head) != opening)
        return FALSE;
    for (const char *const *key = keys; *key != NULL; key++) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", *key);

        if (strstr(head->str, quoted) == NULL)
            return FALSE;
    }
    return TRUE;
}

static void handle_next(PfJsonCursor *cursor, PfResultsHandler handle, gpointer reader)
{
    g_autoptr(json_object) value = pf_json_take(cursor);
    GError *error = NULL;

    if (value != NULL && !handle(reader, value, &error))
        pf_json_cursor_fail(cursor, error);
}

static void refuse_end(PfJsonCursor *cursor)
{
    if (pf_json_peek(cursor) == '\0')
        pf_json_cursor_refuse(cursor, "the file ends before its results do; the run was cut short");
}

static void handle_each(PfJsonCursor *cursor, PfResultsHandler handle, gpointer reader)
{
    refuse_end(cursor);
    if (!pf_json_enter_array(cursor))
        return;
    refuse_end(cursor);
    while (pf_json_next_element(cursor)) {
        refuse_end(cursor);
        if (pf_json_peek(cursor) != '{')
            pf_json_cursor_refuse(cursor, "expected an object with a benchmark's results");
        handle_next(cursor, handle, reader);
        refuse_end(cursor);
    }
}

gboolean pf_results_read_object(const char *path, const PfResultsMember *members, gpointer reader,
                                GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);
    gboolean has_list = FALSE;
    const char *key = NULL;
    if (cursor == NULL)
        return FALSE;

    refuse_end(cursor);
    pf_json_enter_object(cursor);
    while ((key = pf_json_next_key(cursor)) != NULL) {
        const PfResultsMember *member = members;

        while (member->key != NULL && strcmp(member->key, key) != 0)
            member++;
        has_list |= member->is_list;
        if (member->is_list)
            handle_each(cursor, member->handle, reader);
        else if (member->key != NULL)
            handle_next(cursor, member->handle, reader);
        else
            pf_json_skip(cursor);
    }
    if (!has_list)
        pf_json_cursor_refuse(cursor, "the list of results is missing");
    return pf_json_cursor_finish(cursor, error);
}

gboolean pf_results_read_list(const char *path, PfResultsHandler handle, gpointer reader,
                              GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);

    if (cursor == NULL)
        return FALSE;
    handle_each(cursor, handle, reader);
    return pf_json_cursor_finish(cursor, error);
}

double pf_results_number(json_object *object, const char *key)
{
    double number = NAN;

    return pf_results_to_number(json_object_object_get(object, key), &number, NULL) ? number : NAN;
}

guint pf_results_count(json_object *object, const char *key)
{
    double number = pf_results_number(object, key);

    return number >= 0 && number <= G_MAXUINT ? (guint)number : 0;
}

gboolean pf_results_to_number(json_object *value, double *number, GError **error)
{
    static const char *const not_finite[] = {"NaN", "+INF", "-INF", "Infinity", "-Infinity", NULL};

    *number = pf_json_is_number(value) ? json_object_get_double(value) : NAN;
    if (value == NULL || pf_json_is_number(value))
        return TRUE;

    const char *text = json_object_get_string(value);
    if (g_strv_contains(not_finite, text) || pf_parse_number(text, number))
        return TRUE;

    g_autofree char *excerpt = pf_excerpt(text, -1);
    return pf_fail(error, "expected a number, found %s", excerpt);
}

gboolean pf_results_need_number(json_object *object, const char *key, double *number,
                                GError **error)
{
    json_object *member = NULL;

    if (!json_object_object_get_ex(object, key, &member))
        return pf_fail(error, "\"%s\" is missing", key);
    if (pf_results_to_number(member, number, error))
        return TRUE;
    g_prefix_error(error, "\"%s\": ", key);
    return FALSE;
}

gboolean pf_results_add_all(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *values,
                            PfBenchmarkValue model, GError **error)
{
    if (!json_object_is_type(values, json_type_array))
        return pf_fail(error, "expected an array of numbers");
    for (size_t i = 0; i < json_object_array_length(values); i++) {
        if (!pf_results_to_number(json_object_array_get_idx(values, i), &model.value, error) ||
            !pf_suite_add_value(suite, benchmark, &model, error))
            return FALSE;
    }
    return TRUE;
}

void pf_results_append_parameters(GString *name, json_object *parameters)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    json_object_iter member;

    if (!json_object_is_type(parameters, json_type_object))
        return;
    json_object_object_foreachC(parameters, member) g_ptr_array_add(keys, member.key);
    g_ptr_array_sort(keys, pf_compare_strings);
    for (guint i = 0; i < keys->len; i++) {
        const char *value = pf_json_text(parameters, keys->pdata[i]);

        g_string_append_printf(name, " %s=%s", (const char *)keys->pdata[i],
                               value != NULL ? value : "");
    }
}
