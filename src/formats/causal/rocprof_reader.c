#include "formats/causal/rocprof_reader.h"

#include "base/error.h"
#include "formats/causal/code_names.h"
#include "io/json_cursor.h"

#include <string.h>

typedef gboolean (*ElementReader)(PfCausalProfile *profile, json_object *element, GError **error);

/* The members that lead from the root to the array of runs; the root has two spellings. */
static const char *const path_to_records[][3] = {
    {"rocprofsys", "omnitrace"}, {"causal"}, {"records"}};

gboolean pf_rocprof_recognise(const GString *head)
{
    return g_regex_match_simple(
        "(?s)\\A\\s*\\{.*?\"(rocprofsys|omnitrace)\"\\s*:\\s*\\{.*?\"causal\"\\s*:\\s*\\{",
        head->str, G_REGEX_RAW, 0);
}

/* Returns: TRUE with the cursor before the array of runs, or FALSE after the value if it has none.
 */
static gboolean find_records(PfJsonCursor *cursor, size_t depth)
{
    if (depth == G_N_ELEMENTS(path_to_records))
        return TRUE;
    if (pf_json_peek(cursor) != '{') {
        pf_json_skip(cursor);
        return FALSE;
    }

    pf_json_enter_object(cursor);
    for (const char *key = pf_json_next_key(cursor); key != NULL; key = pf_json_next_key(cursor)) {
        if (!g_strv_contains(path_to_records[depth], key))
            pf_json_skip(cursor);
        else if (find_records(cursor, depth + 1))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_rocprof_is_other_json(const char *path)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, NULL);

    return cursor != NULL && !find_records(cursor, 0) && pf_json_cursor_finish(cursor, NULL);
}

/* In line mode there is no symbol address, and the subject is FILE:LINE. */
static char *subject_of(json_object *experiment, GError **error)
{
    json_object *selection = pf_json_member(experiment, "selection", json_type_object, error);
    json_object *info =
        selection == NULL ? NULL : pf_json_member(selection, "info", json_type_object, error);
    gint64 symbol_address = 0;
    gint64 line = 0;

    if (info == NULL || !pf_json_wrapped(selection, "symbol_address", &symbol_address, error))
        return NULL;
    if (symbol_address != 0)
        return g_strdup(pf_json_string(info, "dfunc", error));

    const char *file = pf_json_string(info, "file", error);
    if (file == NULL || !pf_json_count(info, "line", &line, error))
        return NULL;
    return g_strdup_printf("%s:%" G_GINT64_FORMAT, file, line);
}

static gboolean read_point(PfCausalProfile *profile, json_object *element, GError **error)
{
    const char *name = pf_json_string(element, "name", error);
    gint64 visits = 0;
    gint64 arrivals = 0;

    if (name == NULL || !pf_json_count(element, "delta", &visits, error) ||
        !pf_json_count(element, "arrival", &arrivals, error))
        return FALSE;

    guint point = pf_causal_point(profile, name);
    pf_causal_add_visits(profile, point, visits);
    pf_causal_add_arrivals(profile, point, arrivals);
    return TRUE;
}

static gboolean read_experiment(PfCausalProfile *profile, json_object *element, GError **error)
{
    g_autofree char *subject = subject_of(element, error);
    gint64 level = 0;
    gint64 duration_ns = 0;

    if (subject == NULL || !pf_json_count(element, "virtual_speedup", &level, error) ||
        !pf_json_wrapped(element, "duration", &duration_ns, error))
        return FALSE;
    if (level > PF_HIGHEST_LEVEL)
        return pf_fail(error, "expected 0 to 100 for \"virtual_speedup\", found %" G_GINT64_FORMAT,
                       level);

    json_object *points = pf_json_member(element, "progress_points", json_type_array, error);
    if (points == NULL)
        return FALSE;
    pf_causal_add_experiment(profile, pf_causal_place(profile, subject), (int)level, duration_ns);
    for (size_t i = 0; i < json_object_array_length(points); i++) {
        if (!read_point(profile, json_object_array_get_idx(points, i), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_sample(PfCausalProfile *profile, json_object *element, GError **error)
{
    const char *location = pf_json_string(element, "location", error);
    json_object *info =
        location == NULL ? NULL : pf_json_member(element, "info", json_type_object, error);
    const char *function = info == NULL ? NULL : pf_json_string(info, "dfunc", error);
    gint64 count = 0;

    if (function == NULL || !pf_json_count(element, "count", &count, error))
        return FALSE;

    pf_causal_add_samples(profile, pf_causal_place(profile, pf_plain_location(location)), function,
                          (double)count);
    return TRUE;
}

static void read_elements(PfCausalProfile *profile, PfJsonCursor *cursor,
                          ElementReader read_element)
{
    if (!pf_json_enter_array(cursor))
        return;
    while (pf_json_next_element(cursor)) {
        g_autoptr(json_object) element = pf_json_take(cursor);
        GError *error = NULL;

        if (!read_element(profile, element, &error) || !pf_causal_check_names(profile, &error))
            pf_json_cursor_fail(cursor, error);
    }
}

static void read_runtime(PfCausalProfile *profile, PfJsonCursor *cursor)
{
    g_autoptr(json_object) holder = json_object_new_object();
    GError *error = NULL;
    gint64 time_ns = 0;

    json_object_object_add(holder, "runtime", pf_json_take(cursor));
    if (pf_json_wrapped(holder, "runtime", &time_ns, &error))
        pf_causal_add_runtime(profile, time_ns);
    else
        pf_json_cursor_fail(cursor, error);
}

static void read_run(PfCausalProfile *profile, PfJsonCursor *cursor)
{
    const char *missing[] = {"runtime", "samples"};

    if (!pf_json_enter_object(cursor))
        return;
    pf_causal_begin_run(profile);
    for (const char *key = pf_json_next_key(cursor); key != NULL; key = pf_json_next_key(cursor)) {
        if (strcmp(key, "experiments") == 0) {
            read_elements(profile, cursor, read_experiment);
        } else if (strcmp(key, "runtime") == 0) {
            read_runtime(profile, cursor);
            missing[0] = NULL;
        } else if (strcmp(key, "samples") == 0) {
            read_elements(profile, cursor, read_sample);
            missing[1] = NULL;
        } else {
            pf_json_skip(cursor);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(missing); i++) {
        if (missing[i] != NULL)
            pf_json_cursor_fail(cursor,
                                g_error_new(PF_ERROR, 0, "the run has no \"%s\"", missing[i]));
    }
}

gboolean pf_rocprof_read(PfCausalProfile *profile, const char *path, GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);
    if (cursor == NULL)
        return FALSE;
    if (!find_records(cursor, 0))
        return pf_json_cursor_finish(cursor, error) &&
               pf_fail(error, "%s: not a causal profile: it has no rocprofsys.causal.records",
                       path);

    pf_json_enter_array(cursor);
    while (pf_json_next_element(cursor))
        read_run(profile, cursor);
    for (size_t depth = 0; depth < G_N_ELEMENTS(path_to_records); depth++) {
        while (pf_json_next_key(cursor) != NULL)
            pf_json_skip(cursor);
    }
    return pf_json_cursor_finish(cursor, error);
}
