#include "formats/mantis/recording.h"

#include "base/error.h"
#include "base/values.h"
#include "formats/mantis/python/scalar.h"

#include <math.h>
#include <string.h>

#define MICROSECOND_DIGITS 6

const char *pf_intern_text(PfNames *names, const PfObject *text)
{
    g_autofree char *name = g_utf8_make_valid(text->text, text->length);

    return pf_names_get(names, pf_names_add(names, name));
}

gboolean pf_read_cell_number(const PfObject *cell, double *number)
{
    char spelling[G_ASCII_DTOSTR_BUF_SIZE] = "";

    if (cell->type == PF_OBJECT_NUMBER) {
        *number = cell->number;
        return isfinite(*number);
    }
    if (cell->type != PF_OBJECT_TEXT || cell->length >= sizeof spelling)
        return FALSE;
    memcpy(spelling, cell->text, cell->length);
    return strlen(spelling) == cell->length && pf_parse_number(g_strstrip(spelling), number);
}

static gboolean fail_at_item(GError **error, size_t index, const char *expected,
                             const PfObject *found)
{
    pf_fail_expecting(error, expected, found);
    g_prefix_error(error, "item %zu: ", index + 1);
    return FALSE;
}

/* Returns: the number in @count digits at @text; -1 if they are not all digits. */
static int read_field(const char *text, size_t count)
{
    int field = 0;

    for (size_t i = 0; i < count; i++) {
        if (text[i] < '0' || text[i] > '9')
            return -1;
        field = 10 * field + (text[i] - '0');
    }
    return field;
}

/* Reads nvidia-smi's "YYYY/MM/DD HH:MM:SS.mmm", whose fraction may have up to six digits. */
static gboolean read_stamp(const char *text, size_t length, gint64 *microseconds)
{
    static const int microseconds_in_last_digit[] = {0, 100000, 10000, 1000, 100, 10, 1};
    const size_t point = strlen("YYYY/MM/DD HH:MM:SS");
    size_t decimals = length > point ? length - point - 1 : 0;

    if (length < point || decimals > MICROSECOND_DIGITS || text[4] != '/' || text[7] != '/' ||
        text[10] != ' ' || text[13] != ':' || text[16] != ':' ||
        (length > point && text[point] != '.'))
        return FALSE;

    PfClockTime time = {
        .year = read_field(text, 4),
        .month = read_field(text + 5, 2),
        .day = read_field(text + 8, 2),
        .hour = read_field(text + 11, 2),
        .minute = read_field(text + 14, 2),
        .second = read_field(text + 17, 2),
        .microsecond =
            read_field(text + length - decimals, decimals) * microseconds_in_last_digit[decimals],
    };
    return pf_clock_time_count(&time, microseconds);
}

/* A series' times are either all numbers or all stamps, like its first. */
typedef struct {
    gboolean has_stamps;
    gint64 first_stamp;
    double earliest_us; /* after the first stamp */
} Clock;

/* A stamp is given in microseconds after the first, which a double holds exactly. */
static gboolean read_time(Clock *clock, size_t index, const PfObject *object, double *time,
                          GError **error)
{
    PfObject plain = pf_plain_value(object);
    gint64 stamp = plain.microseconds;
    gboolean is_stamp =
        plain.type == PF_OBJECT_STAMP ||
        (plain.type == PF_OBJECT_TEXT && read_stamp(plain.text, plain.length, &stamp));

    if (!is_stamp && (plain.type != PF_OBJECT_NUMBER || !isfinite(plain.number)))
        return fail_at_item(error, index, "seconds or a time stamp", object);
    if (index == 0)
        *clock = (Clock){.has_stamps = is_stamp, .first_stamp = stamp};
    if (is_stamp != clock->has_stamps)
        return pf_fail(error, "item %zu: the series mixes seconds and time stamps", index + 1);
    *time = is_stamp ? (double)(stamp - clock->first_stamp) : plain.number;
    clock->earliest_us = MIN(clock->earliest_us, *time);
    return TRUE;
}

static gboolean read_series(PfRecording *self, const PfObject *list, GError **error)
{
    Clock clock = {0};

    for (size_t i = 0; i < list->length; i++) {
        const PfObject *pair = list->items[i];
        double time = 0;

        if (pair->type != PF_OBJECT_LIST || pair->length != 2)
            return fail_at_item(error, i, "a pair of time and value", pair);
        if (!read_time(&clock, i, pair->items[0], &time, error))
            return FALSE;

        PfObject value = pf_plain_value(pair->items[1]);
        if (value.type == PF_OBJECT_NUMBER && isfinite(value.number))
            self->samples[self->count++] = (PfTimedSample){time, value.number};
        else if (value.type == PF_OBJECT_NUMBER || value.type == PF_OBJECT_NONE)
            self->missing_samples++;
        else
            return fail_at_item(error, i, "a number or None as the value", pair->items[1]);
    }
    for (size_t i = 0; clock.has_stamps && i < self->count; i++)
        self->samples[i].time_s = (self->samples[i].time_s - clock.earliest_us) / G_USEC_PER_SEC;
    return TRUE;
}

/* Returns: (nullable): the value of the first of the NULL-terminated @keys that @dict has. */
static const PfObject *first_present(const PfObject *dict, const char *const *keys)
{
    const PfObject *value = NULL;

    for (; value == NULL && *keys != NULL; keys++)
        value = pf_dict_value(dict, *keys);
    return value;
}

static gboolean is_opaque(const PfObject *value)
{
    return value->type == PF_OBJECT_CALL || value->type == PF_OBJECT_NAME;
}

static gboolean read_entry(PfSummaryEntry *entry, PfNames *names, size_t index,
                           const PfObject *dict, GError **error)
{
    static const char *const name_keys[] = {"Name", "Operation", "Range", NULL};
    static const char *const figure_keys[PF_SUMMARY_FIGURE_COUNT][4] = {
        [PF_TIME_PERCENT] = {"Time (%)", "Time(%)"},
        [PF_TOTAL_TIME_NS] = {"Total Time (ns)"},
        [PF_TOTAL_SIZE_MB] = {"Total (MB)"},
        [PF_CALLS] = {"Num Calls", "Instances", "Count"},
    };

    if (dict->type != PF_OBJECT_DICT || dict->length == 0)
        return fail_at_item(error, index, "a dict with the figures of one name", dict);

    const PfObject *stated = first_present(dict, name_keys);
    PfObject name = pf_plain_value(stated != NULL ? stated : dict->items[dict->length - 1]);
    if (is_opaque(&name))
        return fail_at_item(error, index, "a name", &name);

    g_autofree char *spelt = name.type == PF_OBJECT_TEXT ? NULL : pf_object_describe(&name);
    entry->name = spelt != NULL ? pf_names_get(names, pf_names_add(names, spelt))
                                : pf_intern_text(names, &name);
    for (int i = 0; i < PF_SUMMARY_FIGURE_COUNT; i++) {
        const PfObject *figure = first_present(dict, figure_keys[i]);
        PfObject plain = figure != NULL ? pf_plain_value(figure) : (PfObject){0};

        if (is_opaque(&plain))
            return fail_at_item(error, index, "a number", &plain);
        if (!pf_read_cell_number(&plain, &entry->figures[i]))
            entry->figures[i] = NAN;
    }
    return TRUE;
}

static gboolean holds_summary(const PfObject *list)
{
    return list->items[0]->type == PF_OBJECT_DICT;
}

size_t pf_recording_cost(const PfObject *list, size_t enough)
{
    size_t cost = sizeof(PfRecording) + list->length * sizeof(PfTimedSample);

    for (size_t i = 0; holds_summary(list) && i < list->length && cost <= enough; i++) {
        const PfObject *dict = list->items[i];

        cost += sizeof(PfSummaryEntry);
        for (size_t j = 1; dict->type == PF_OBJECT_DICT && j < dict->length; j += 2)
            cost += sizeof(PfObject) + dict->items[j]->length;
    }
    return cost;
}

PfRecording *pf_recording_read(PfTimedRun *run, PfArena *arena, const char *column, PfNames *names,
                               const PfObject *list, GError **error)
{
    PfRecording *self = pf_timed_run_record(run, arena, column, holds_summary(list), list->length);

    if (!self->is_summary)
        return read_series(self, list, error) ? self : NULL;
    for (; self->count < list->length; self->count++) {
        size_t i = self->count;

        if (!read_entry(&self->entries[i], names, i, list->items[i], error))
            return NULL;
    }
    return self;
}
