#include "output/summary_json.h"

#include "io/json.h"
#include "report/kind.h"

#define SCHEMA 1

static json_object *new_text(const char *text)
{
    if (text == NULL)
        return json_object_new_null();

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_object_new_string(valid);
}

static void add_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, new_text(text));
}

static json_object *add_array(json_object *object, const char *key)
{
    json_object *array = json_object_new_array();

    json_object_object_add(object, key, array);
    return array;
}

static json_object *append_object(json_object *array)
{
    json_object *object = json_object_new_object();

    json_object_array_add(array, object);
    return object;
}

static void append_warnings(json_object *warnings, const PfSource *source)
{
    for (guint i = 0; i < source->warnings->len; i++) {
        json_object *warning = append_object(warnings);

        add_text(warning, "source", source->name);
        add_text(warning, "message", source->warnings->pdata[i]);
    }
}

static void append_source(json_object *sources, const PfSource *source)
{
    json_object *object = append_object(sources);

    add_text(object, "name", source->name);
    add_text(object, "format", source->format != NULL ? source->format->name : NULL);
    add_text(object, "error", source->failure);

    json_object *files = add_array(object, "files");
    for (guint i = 0; i < source->files->len; i++)
        json_object_array_add(files, new_text(((const PfFile *)source->files->pdata[i])->path));
}

GBytes *pf_summary_json_render(const PfReport *report)
{
    static const char *const statuses[] = {"ok", "regression", "error"};
    const PfDocument *document = report->document;
    g_autoptr(json_object) summary = json_object_new_object();

    json_object_object_add(summary, "schema", json_object_new_int(SCHEMA));
    add_text(summary, "status", statuses[report->status]);
    add_text(summary, "verdict", document->verdict->title);
    add_text(summary, "title", document->title);
    add_text(summary, "date", document->date);
    add_text(summary, "label", document->label);
    add_array(summary, "findings");

    json_object *warnings = add_array(summary, "warnings");
    json_object *sources = add_array(summary, "sources");
    for (guint i = 0; i < report->sources->len; i++) {
        append_warnings(warnings, report->sources->pdata[i]);
        append_source(sources, report->sources->pdata[i]);
    }

    int layout = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    GString *text = g_string_new(json_object_to_json_string_ext(summary, layout));
    return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}
