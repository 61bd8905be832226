#include "formats/causal/rocprof_reader.h"

#include "base/error.h"
#include "formats/causal/code_names.h"
#include "io/json_elements.h"

#include <string.h>

typedef struct {
    char *name;
    gint64 visits, arrivals;
} Point;

typedef struct {
    char *subject;
    gint64 level, duration_ns;
    Point *points;
    size_t point_count;
} Experiment;

typedef struct {
    char *location, *function;
    gint64 count;
} Samples;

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

static gboolean parse_point(json_object *element, Point *point, GError **error)
{
    point->name = g_strdup(pf_json_string(element, "name", error));
    return point->name != NULL && pf_json_count(element, "delta", &point->visits, error) &&
           pf_json_count(element, "arrival", &point->arrivals, error);
}

static gboolean parse_experiment(json_object *element, gpointer record, GError **error)
{
    Experiment *experiment = record;

    experiment->subject = subject_of(element, error);
    if (experiment->subject == NULL ||
        !pf_json_count(element, "virtual_speedup", &experiment->level, error) ||
        !pf_json_wrapped(element, "duration", &experiment->duration_ns, error))
        return FALSE;
    if (experiment->level > PF_HIGHEST_LEVEL)
        return pf_fail(error, "expected 0 to 100 for \"virtual_speedup\", found %" G_GINT64_FORMAT,
                       experiment->level);

    json_object *points = pf_json_member(element, "progress_points", json_type_array, error);
    if (points == NULL)
        return FALSE;
    experiment->point_count = json_object_array_length(points);
    experiment->points = g_new0(Point, experiment->point_count);
    for (size_t i = 0; i < experiment->point_count; i++) {
        if (!parse_point(json_object_array_get_idx(points, i), &experiment->points[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_experiment(gconstpointer record, gpointer profile, GError **error)
{
    const Experiment *experiment = record;

    pf_causal_add_experiment(profile, pf_causal_place(profile, experiment->subject),
                             (int)experiment->level, experiment->duration_ns);
    for (size_t i = 0; i < experiment->point_count; i++) {
        guint point = pf_causal_point(profile, experiment->points[i].name);

        pf_causal_add_visits(profile, point, experiment->points[i].visits);
        pf_causal_add_arrivals(profile, point, experiment->points[i].arrivals);
    }
    return pf_causal_check_names(profile, error);
}

static void clear_experiment(gpointer record)
{
    Experiment *experiment = record;

    for (size_t i = 0; i < experiment->point_count; i++)
        g_free(experiment->points[i].name);
    g_free(experiment->points);
    g_free(experiment->subject);
}

static const PfElementReader experiment_reader = {
    .record_size = sizeof(Experiment),
    .parse = parse_experiment,
    .join = add_experiment,
    .clear = clear_experiment,
};

static gboolean parse_samples(json_object *element, gpointer record, GError **error)
{
    Samples *samples = record;
    const char *location = pf_json_string(element, "location", error);
    json_object *info =
        location == NULL ? NULL : pf_json_member(element, "info", json_type_object, error);

    if (info == NULL)
        return FALSE;
    samples->location = g_strdup(pf_plain_location(location));
    samples->function = g_strdup(pf_json_string(info, "dfunc", error));
    return samples->function != NULL && pf_json_count(element, "count", &samples->count, error);
}

static gboolean add_samples(gconstpointer record, gpointer profile, GError **error)
{
    const Samples *samples = record;

    pf_causal_add_samples(profile, pf_causal_place(profile, samples->location), samples->function,
                          (double)samples->count);
    return pf_causal_check_names(profile, error);
}

static void clear_samples(gpointer record)
{
    g_free(((Samples *)record)->location);
    g_free(((Samples *)record)->function);
}

static const PfElementReader samples_reader = {
    .record_size = sizeof(Samples),
    .parse = parse_samples,
    .join = add_samples,
    .clear = clear_samples,
};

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

static void read_run(PfCausalProfile *profile, PfJsonCursor *cursor, PfJsonRepeats *repeats)
{
    gboolean has_runtime = FALSE;
    gboolean has_samples = FALSE;

    if (!pf_json_enter_object(cursor))
        return;
    pf_causal_begin_run(profile);
    for (const char *key = pf_json_next_key(cursor); key != NULL; key = pf_json_next_key(cursor)) {
        if (strcmp(key, "experiments") == 0) {
            pf_json_read_elements(cursor, &experiment_reader, repeats, profile);
        } else if (strcmp(key, "runtime") == 0) {
            read_runtime(profile, cursor);
            has_runtime = TRUE;
        } else if (strcmp(key, "samples") == 0) {
            pf_json_read_elements(cursor, &samples_reader, repeats, profile);
            has_samples = TRUE;
        } else {
            pf_json_skip(cursor);
        }
    }
    if (!has_runtime || !has_samples)
        pf_json_cursor_refuse(cursor, "the run has no \"%s\"", has_runtime ? "samples" : "runtime");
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

    /* Half of a profile, or far more, is the same few line tables over and over. */
    g_autoptr(PfJsonRepeats) repeats = pf_json_repeats_new("dwarf_info");
    pf_json_enter_array(cursor);
    while (pf_json_next_element(cursor))
        read_run(profile, cursor, repeats);
    for (size_t depth = 0; depth < G_N_ELEMENTS(path_to_records); depth++) {
        while (pf_json_next_key(cursor) != NULL)
            pf_json_skip(cursor);
    }
    return pf_json_cursor_finish(cursor, error);
}
