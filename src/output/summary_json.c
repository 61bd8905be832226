#include "output/summary_json.h"

#include "io/json.h"
#include "report/kind.h"

#include <math.h>

#define SCHEMA 1
#define MOST_CHECKS_OF_A_FINDING 20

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

static void add_number(json_object *object, const char *key, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (isfinite(value))
        json_object_object_add(
            object, key,
            json_object_new_double_s(value, g_ascii_formatd(digits, sizeof digits, "%.9g", value)));
}

/* @since is nullable. */
static void describe_check(json_object *object, const PfCheck *check, const char *since)
{
    static const char *const references[] = {[PF_AGAINST_LIMIT] = "limit",
                                             [PF_AGAINST_BASELINE] = "baseline",
                                             [PF_AGAINST_HISTORY] = "history"};

    add_text(object, "outcome", pf_outcome_word(check->outcome));
    add_text(object, "source", check->source->name);
    add_text(object, "subject", check->subject);
    add_text(object, "context", check->context);
    add_text(object, "metric", check->metric);
    add_text(object, "unit", check->unit);
    add_text(object, "reference", references[check->reference]);
    add_text(object, "against", check->against);
    add_number(object, "before", check->before);
    add_number(object, "after", check->after);
    add_number(object, "change_percent", check->change);
    add_number(object, "change_low", check->change_low);
    add_number(object, "change_high", check->change_high);
    add_number(object, "min", check->min);
    add_number(object, "max", check->max);
    add_text(object, "culprit", check->culprit);
    add_text(object, "location", check->location);
    add_text(object, "since", since);
}

static void append_finding(json_object *findings, const PfFinding *finding)
{
    json_object *object = append_object(findings);
    g_autofree char *sentence = pf_text_plain(finding->sentence);
    g_autofree char *headline = pf_text_plain(finding->headline);

    add_text(object, "id", finding->id);
    add_text(object, "state", pf_finding_state_word(finding));
    add_text(object, "first_seen", finding->first_seen);
    json_object_object_add(object, "fails",
                           json_object_new_boolean(pf_outcome_fails(finding->outcome)));
    add_text(object, "headline", headline);
    add_text(object, "message", sentence);
    add_text(object, "commit_url", finding->commit_url);

    const PfCheck *start = pf_finding_start(finding);
    describe_check(object, pf_finding_lead(finding), start != NULL ? start->since : NULL);

    json_object *related = add_array(object, "related");
    for (guint i = 1, listed = 1; i < finding->checks->len && listed < MOST_CHECKS_OF_A_FINDING;
         i++) {
        const PfCheck *check = finding->checks->pdata[i];

        if (!check->is_echo) {
            describe_check(append_object(related), check, check->since);
            listed++;
        }
    }
}

/* @source is NULL for those about the job itself. */
static void append_remarks(json_object *list, const char *source, const GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++) {
        json_object *remark = append_object(list);

        add_text(remark, "source", source);
        add_text(remark, "message", messages->pdata[i]);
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

    json_object *findings = add_array(summary, "findings");
    for (guint i = 0; i < report->findings->len; i++)
        append_finding(findings, report->findings->pdata[i]);

    json_object *errors = add_array(summary, "errors");
    for (guint i = 0; i < report->errors->len; i++)
        json_object_array_add(errors, new_text(report->errors->pdata[i]));

    json_object *unjudged = add_array(summary, "unjudged");
    json_object *warnings = add_array(summary, "warnings");
    json_object *sources = add_array(summary, "sources");
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        append_remarks(unjudged, source->name, source->unjudged);
        append_remarks(warnings, source->name, source->warnings);
        append_source(sources, source);
    }
    append_remarks(warnings, NULL, report->notices);

    int layout = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    GString *text = g_string_new(json_object_to_json_string_ext(summary, layout));
    return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}
