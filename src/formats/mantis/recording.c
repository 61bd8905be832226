#include "formats/mantis/recording.h"

#include "base/error.h"
#include "base/values.h"
#include "formats/mantis/python/pairs.h"
#include "formats/mantis/python/scalar.h"

#include <math.h>
#include <string.h>

#define MICROSECOND_DIGITS 6
#define LEAP_SECOND 60
#define PAIRS_AT_ONCE 128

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

/* A series' times are either all numbers or all stamps, like its first. */
typedef struct {
    PfRecording *recording;
    size_t index; /* of the next item */
    gboolean has_stamps;
    gint64 first_stamp;
    double earliest_us; /* after the first stamp */
    const char *minute; /* (nullable): the latest stamp in text, and the start of its minute */
    gint64 minute_us;
} SeriesReader;

static gboolean read_minute(const char *text, gint64 *microseconds)
{
    PfClockTime time = {
        .year = read_field(text, 4),
        .month = read_field(text + 5, 2),
        .day = read_field(text + 8, 2),
        .hour = read_field(text + 11, 2),
        .minute = read_field(text + 14, 2),
    };

    return text[4] == '/' && text[7] == '/' && text[10] == ' ' && text[13] == ':' &&
           pf_clock_time_count(&time, microseconds);
}

/* Reads nvidia-smi's "YYYY/MM/DD HH:MM:SS.mmm", whose fraction may have up to six digits. */
static gboolean read_stamp(SeriesReader *self, const char *text, size_t length,
                           gint64 *microseconds)
{
    static const int microseconds_in_last_digit[] = {0, 100000, 10000, 1000, 100, 10, 1};
    const size_t colon = strlen("YYYY/MM/DD HH:MM");
    const size_t point = strlen("YYYY/MM/DD HH:MM:SS");
    size_t decimals = length > point ? length - point - 1 : 0;

    if (length < point || decimals > MICROSECOND_DIGITS || text[colon] != ':' ||
        (length > point && text[point] != '.'))
        return FALSE;
    if ((self->minute == NULL || memcmp(self->minute, text, colon) != 0) &&
        !read_minute(text, &self->minute_us))
        return FALSE;
    self->minute = text;

    int second = read_field(text + colon + 1, 2);
    int fraction = read_field(text + length - decimals, decimals);
    *microseconds = self->minute_us + second * G_TIME_SPAN_SECOND +
                    (gint64)fraction * microseconds_in_last_digit[decimals];
    return second >= 0 && second <= LEAP_SECOND && fraction >= 0;
}

/* A stamp is given in microseconds after the first, which a double holds exactly. */
static gboolean read_time(SeriesReader *self, const PfObject *object, double *time, GError **error)
{
    gint64 stamp = object->microseconds;
    gboolean is_stamp =
        object->type == PF_OBJECT_STAMP ||
        (object->type == PF_OBJECT_TEXT && read_stamp(self, object->text, object->length, &stamp));

    if (!is_stamp && (object->type != PF_OBJECT_NUMBER || !isfinite(object->number)))
        return fail_at_item(error, self->index, "seconds or a time stamp", object);
    if (self->index == 0) {
        self->has_stamps = is_stamp;
        self->first_stamp = stamp;
    }
    if (is_stamp != self->has_stamps)
        return pf_fail(error, "item %zu: the series mixes seconds and time stamps",
                       self->index + 1);
    *time = is_stamp ? (double)(stamp - self->first_stamp) : object->number;
    self->earliest_us = MIN(self->earliest_us, *time);
    return TRUE;
}

/* @pair holds plain values. */
static inline gboolean read_sample(SeriesReader *self, const PfObject pair[2], GError **error)
{
    PfRecording *recording = self->recording;
    const PfObject *value = &pair[1];
    double time = 0;

    if (!read_time(self, &pair[0], &time, error))
        return FALSE;
    if (value->type == PF_OBJECT_NUMBER && isfinite(value->number))
        recording->samples[recording->count++] =
            (PfTimedSample){.time_s = time, .value = value->number};
    else if (value->type == PF_OBJECT_NUMBER || value->type == PF_OBJECT_NONE)
        recording->missing_samples++;
    else
        return fail_at_item(error, self->index, "a number or None as the value", value);
    self->index++;
    return TRUE;
}

__attribute__((flatten)) static gboolean read_stretch(SeriesReader *self, const PfObject *stretch,
                                                      GError **error)
{
    PfPairs left = *stretch->pairs;
    PfObject pairs[PAIRS_AT_ONCE][2];

    for (size_t done = 0; done < stretch->length; done += PAIRS_AT_ONCE) {
        size_t count = MIN(stretch->length - done, PAIRS_AT_ONCE);

        pf_pairs_decode(&left, pairs, count);
        for (size_t i = 0; i < count; i++) {
            if (!read_sample(self, pairs[i], error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_item(SeriesReader *self, const PfObject *item, GError **error)
{
    if (item->type == PF_OBJECT_PAIRS)
        return read_stretch(self, item, error);
    if (item->type != PF_OBJECT_LIST || item->length != 2)
        return fail_at_item(error, self->index, "a pair of time and value", item);

    const PfObject pair[] = {pf_plain_value(item->items[0]), pf_plain_value(item->items[1])};
    return read_sample(self, pair, error);
}

static gboolean read_series(PfRecording *recording, const PfObject *list, GError **error)
{
    SeriesReader reader = {.recording = recording};

    for (size_t i = 0; i < list->length; i++) {
        if (!read_item(&reader, list->items[i], error))
            return FALSE;
    }
    for (size_t i = 0; reader.has_stamps && i < recording->count; i++)
        recording->samples[i].time_s =
            (recording->samples[i].time_s - reader.earliest_us) / G_USEC_PER_SEC;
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

static size_t count_items(const PfObject *list)
{
    size_t count = 0;

    for (size_t i = 0; i < list->length; i++)
        count += list->items[i]->type == PF_OBJECT_PAIRS ? list->items[i]->length : 1;
    return count;
}

size_t pf_recording_cost(const PfObject *list, size_t enough)
{
    size_t cost = sizeof(PfRecording) + count_items(list) * sizeof(PfTimedSample);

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
    PfRecording *self =
        pf_timed_run_record(run, arena, column, holds_summary(list), count_items(list));

    if (!self->is_summary)
        return read_series(self, list, error) ? self : NULL;
    for (; self->count < list->length; self->count++) {
        size_t i = self->count;

        if (!read_entry(&self->entries[i], names, i, list->items[i], error))
            return NULL;
    }
    return self;
}
