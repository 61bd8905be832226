/* Prints the program's tables of job keys, formats and outputs as JSON, for lists.py. */
#include "pipeline/formats.h"
#include "pipeline/outputs.h"
#include "verdict/acceptance.h"
#include "verdict/limit.h"
#include "verdict/scope.h"

#include <json.h>
#include <stdio.h>

/* Returns: (nullable): what stands for the value in the manual; NULL if the choices do. */
static const char *placeholder(PfKeyType type)
{
    switch (type) {
    case PF_KEY_TEXT:
    case PF_KEY_FREE_TEXT:
        return "TEXT";
    case PF_KEY_REGEX:
        return "REGEX";
    case PF_KEY_BOOLEAN:
    case PF_KEY_CHOICE:
        return NULL;
    case PF_KEY_CHOICES:
        return "NAME...";
    case PF_KEY_COUNT:
        return "N";
    case PF_KEY_NUMBER:
        return "NUMBER";
    case PF_KEY_QUANTITY:
        return "QUANTITY";
    case PF_KEY_PERCENT:
        return "PERCENT";
    case PF_KEY_NUMBERS:
        return "NUMBER...";
    case PF_KEY_DURATION:
        return "DURATION";
    case PF_KEY_DATE:
        return "DATE";
    }
    g_assert_not_reached();
}

/* @text is nullable. */
static void set_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, json_object_new_string(text != NULL ? text : ""));
}

static json_object *add_list(json_object *object, const char *name)
{
    json_object *list = json_object_new_array();

    json_object_object_add(object, name, list);
    return list;
}

static json_object *add_row(json_object *list, const char *name)
{
    json_object *row = json_object_new_object();

    json_object_array_add(list, row);
    set_text(row, "name", name);
    return row;
}

static const char *const *choices_of(const PfKey *key)
{
    static const char *const booleans[] = {"yes", "no", NULL};

    if (key->type == PF_KEY_BOOLEAN)
        return booleans;
    return key->type == PF_KEY_CHOICES ? NULL : key->choices;
}

/* @keys is nullable. */
static void add_keys(json_object *list, const PfKey *keys)
{
    for (const PfKey *key = keys; key != NULL && key->name != NULL; key++) {
        json_object *row = add_row(list, key->name);
        json_object *choices = add_list(row, "choices");

        for (const char *const *word = choices_of(key); word != NULL && *word != NULL; word++)
            json_object_array_add(choices, json_object_new_string(*word));
        set_text(row, "placeholder", placeholder(key->type));
        set_text(row, "fallback", key->fallback);
        set_text(row, "help", key->help);
        json_object_object_add(row, "most", json_object_new_double(key->max));
        json_object_object_add(row, "repeats", json_object_new_boolean(key->repeats));
        json_object_object_add(row, "is_required", json_object_new_boolean(key->is_required));
    }
}

static json_object *add_keyed_row(json_object *list, const char *name, const PfKey *keys,
                                  const PfKey *more_keys)
{
    json_object *row = add_row(list, name);
    json_object *all = add_list(row, "keys");

    add_keys(all, keys);
    add_keys(all, more_keys);
    return row;
}

int main(void)
{
    json_object *tables = json_object_new_object();
    json_object *sections = add_list(tables, "sections");
    json_object *formats = add_list(tables, "formats");
    json_object *outputs = add_list(tables, "outputs");

    add_keyed_row(sections, "report", pf_report_keys, pf_output_keys);
    add_keyed_row(sections, "source", pf_source_keys, NULL);
    add_keyed_row(sections, "limit", pf_limit_keys, pf_scope_keys);
    add_keyed_row(sections, "accept", pf_acceptance_keys, pf_scope_keys);

    for (size_t i = 0; pf_formats[i] != NULL; i++) {
        const PfFormat *format = pf_formats[i];
        json_object *row = add_keyed_row(formats, format->name, format->kind->keys, format->keys);

        set_text(row, "help", format->description);
        set_text(row, "kind", format->kind->title);
    }
    for (size_t i = 0; pf_output_help(i).name != NULL; i++) {
        PfOutputHelp output = pf_output_help(i);
        json_object *row = add_row(outputs, output.name);

        set_text(row, "file", output.file);
        set_text(row, "help", output.help);
    }

    int written = puts(json_object_to_json_string(tables));
    json_object_put(tables);
    return written < 0;
}
