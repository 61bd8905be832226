/* A record is lines: its fields in order, and then "KEY BEFORE AFTER" for each series. */
#include "pipeline/finding_record.h"

#include "base/words.h"
#include "verdict/findings.h"

#include <math.h>
#include <string.h>

#define ACCEPTED "accepted" /* it may be followed by the nights gone */
#define FAILING "failing"

enum {
    LINE_STANDING,
    LINE_HEADLINE,
    LINE_SUBJECT,
    LINE_METRIC,
    LINE_SOURCE_SINCE,
    LINE_SINCE,
    LINE_LABEL_BEFORE,
    LINE_LABEL_AFTER,
    LINE_FIRST_SERIES,
};

/* @text is nullable. */
static void append_line(GString *record, const char *text)
{
    g_autofree char *printable = pf_printable(text != NULL ? text : "");

    g_string_append_printf(record, "\n%s", printable);
}

static gboolean can_be_held_open(const PfCheck *check)
{
    return check->reference == PF_AGAINST_HISTORY && check->outcome == PF_OUTCOME_REGRESSION;
}

/* A baseline may lead the finding, but the history holds it open from its own step. */
static const PfCheck *find_step(const PfFinding *finding)
{
    for (guint i = 0; i < finding->checks->len; i++) {
        if (can_be_held_open(finding->checks->pdata[i]))
            return finding->checks->pdata[i];
    }
    return pf_finding_lead(finding);
}

static void append_series(GString *record, const PfCheck *check)
{
    g_autofree char *key = pf_check_key(check);
    gboolean has_levels = can_be_held_open(check);

    g_string_append_printf(record, "\n%s %.17g %.17g", key, has_levels ? check->before : NAN,
                           has_levels ? check->after : NAN);
}

const char *pf_finding_record_write(const PfFinding *finding, PfArena *arena)
{
    const PfCheck *lead = pf_finding_lead(finding);
    const PfCheck *step = find_step(finding);
    g_autoptr(GString) record =
        g_string_new(finding->outcome == PF_OUTCOME_ACCEPTED ? ACCEPTED : FAILING);
    g_autofree char *headline = pf_text_plain(finding->headline);

    append_line(record, headline);
    append_line(record, lead->subject);
    append_line(record, lead->metric);
    append_line(record, pf_settings_text(lead->source->settings, "since"));
    append_line(record, step->since);
    append_line(record, step->label_before);
    append_line(record, step->label_after);
    for (guint i = 0; i < finding->checks->len; i++)
        append_series(record, finding->checks->pdata[i]);
    return pf_arena_copy(arena, record->str);
}

static PfRecordedSeries read_series(char *line)
{
    PfRecordedSeries series = {.key = line, .before = NAN, .after = NAN};
    char *figures = strchr(line, ' ');

    if (figures != NULL) {
        *figures = '\0';
        series.before = g_ascii_strtod(figures + 1, &figures);
        series.after = g_ascii_strtod(figures, NULL);
    }
    return series;
}

const PfFindingRecord *pf_finding_record_read(const char *text, PfArena *arena)
{
    GStrv lines = pf_arena_own(arena, g_strsplit(text, "\n", -1), (GDestroyNotify)g_strfreev);
    if (g_strv_length(lines) <= LINE_FIRST_SERIES)
        return NULL;

    PfFindingRecord *record = pf_arena_new0(arena, PfFindingRecord);
    gboolean was_accepted = g_str_has_prefix(lines[LINE_STANDING], ACCEPTED);
    *record = (PfFindingRecord){
        .was_accepted = was_accepted,
        .nights_gone =
            was_accepted ? g_ascii_strtoull(lines[LINE_STANDING] + strlen(ACCEPTED), NULL, 10) : 0,
        .headline = lines[LINE_HEADLINE],
        .subject = lines[LINE_SUBJECT],
        .metric = lines[LINE_METRIC],
        .source_since = lines[LINE_SOURCE_SINCE],
        .since = lines[LINE_SINCE],
        .label_before = lines[LINE_LABEL_BEFORE],
        .label_after = lines[LINE_LABEL_AFTER],
        .series = pf_arena_array(arena, sizeof(PfRecordedSeries)),
    };
    for (char **line = lines + LINE_FIRST_SERIES; *line != NULL; line++) {
        PfRecordedSeries series = read_series(*line);

        g_array_append_val(record->series, series);
    }
    return record;
}

const char *pf_finding_record_add_night_gone(const PfFindingRecord *record, const char *text,
                                             PfArena *arena)
{
    return pf_arena_printf(arena, ACCEPTED " %u%s", record->nights_gone + 1, strchr(text, '\n'));
}

gboolean pf_finding_record_is_spent(const PfFindingRecord *record)
{
    return record->nights_gone >= PF_RUNS_TO_SPEND;
}

const PfRecordedSeries *pf_recorded_series(const PfFindingRecord *record, guint index)
{
    return &g_array_index(record->series, PfRecordedSeries, index);
}

gboolean pf_finding_stays_open(const PfFinding *finding)
{
    return pf_outcome_fails(finding->outcome) || finding->outcome == PF_OUTCOME_ACCEPTED;
}

char *pf_series_place(const char *source, const char *key)
{
    return g_strconcat(key, source, NULL);
}

char *pf_check_place(const PfCheck *check)
{
    g_autofree char *key = pf_check_key(check);

    return pf_series_place(check->source->name, key);
}
