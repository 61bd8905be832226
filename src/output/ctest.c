#include "output/ctest.h"

#include "base/words.h"

#include <math.h>

/* CDash stores each of them for every night. */
#define MOST_MEASUREMENTS 500
#define MOST_PICTURES 40
/* In characters. CDash before 4.0 cuts off the rest. */
#define LONGEST_NAME 70
#define LONGEST_METRIC 36

typedef struct {
    GString *lines;
    GHashTable *keys; /* of the measurements so far */
} Printer;

char *pf_ctest_printable(const char *text)
{
    g_autofree char *printable = pf_printable(text);
    GString *line = g_string_new(printable);

    g_string_replace(line, "<CTest", "< CTest", 0);
    g_string_replace(line, "<Dart", "< Dart", 0);
    return g_string_free(line, FALSE);
}

void pf_ctest_print_tag(GString *lines, const char *tag, const char *type, const char *name,
                        const char *value)
{
    g_autofree char *printable_name = pf_printable(name);
    g_autofree char *printable_value = pf_printable(value);
    g_autofree char *line = g_markup_printf_escaped("<%s type=\"%s\" name=\"%s\">%s</%s>\n", tag,
                                                    type, printable_name, printable_value, tag);

    g_string_append(lines, line);
}

/* Returns: (transfer full): "tonight: a -> b ". A context that names a run would change every
 * night, so it is left out. */
static char *name_subject(const PfSource *source, const PfMeasurement *row)
{
    g_autoptr(GString) name = g_string_new(source->name);

    g_string_append(name, ": ");
    if (row->subject[0] != '\0')
        g_string_append_printf(name, "%s ", row->subject);
    if (row->context[0] != '\0' && !g_hash_table_contains(source->tonight_contexts, row->context))
        g_string_append_printf(name, "[%s] ", row->context);
    return pf_printable(name->str);
}

/* Returns: (transfer full): "p99 (ms)". */
static char *name_metric(const PfMeasurement *row)
{
    g_autoptr(GString) name = g_string_new(row->metric);

    if (row->unit != NULL && row->unit[0] != '\0')
        g_string_append_printf(name, " (%s)", row->unit);
    return pf_printable(name->str);
}

/* Returns: (transfer full): a name that CDash stores whole. In a long one the subject gives way to
 * the metric, and a digest keeps the names apart. */
static char *name_measurement(const PfSource *source, const PfMeasurement *row)
{
    g_autofree char *subject = name_subject(source, row);
    g_autofree char *metric = name_metric(row);
    g_autofree char *whole = g_strconcat(subject, metric, NULL);

    if (g_utf8_strlen(whole, -1) <= LONGEST_NAME)
        return g_steal_pointer(&whole);

    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    g_autofree char *brief_metric = pf_abridge(metric, LONGEST_METRIC);
    g_autofree char *end = g_strdup_printf("#%.6s %s", digest, brief_metric);
    /* The ellipsis comes on top of the characters that are kept. */
    g_autofree char *start = pf_abridge(subject, LONGEST_NAME - g_utf8_strlen(end, -1) - 1);
    return g_strconcat(start, end, NULL);
}

static void print_measurement(const Printer *self, const PfSource *source, PfMeasurement row)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (!isfinite(row.value))
        return;

    g_autofree char *name = name_measurement(source, &row);
    if (!g_hash_table_add(self->keys, g_strdup(name)) ||
        g_hash_table_size(self->keys) > MOST_MEASUREMENTS)
        return;

    pf_ctest_print_tag(self->lines, "CTestMeasurement", "numeric/double", name,
                       g_ascii_formatd(digits, sizeof digits, "%.12g", row.value));
}

static void print_watched(const Printer *self, const PfSource *source)
{
    for (guint i = 0; source->failure == NULL && i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];

        if (!watched->counts_work && pf_source_watches(source, watched))
            print_measurement(self, source,
                              (PfMeasurement){watched->subject, watched->context, watched->metric,
                                              watched->unit, watched->value});
    }
}

static void print_measurements(GString *lines, const PfReport *report)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Printer printer = {lines, keys};

    for (guint i = 0; i < report->checks->len; i++) {
        const PfCheck *check = report->checks->pdata[i];

        if (check->reference == PF_AGAINST_LIMIT)
            print_measurement(&printer, check->source,
                              (PfMeasurement){check->subject, check->context, check->metric,
                                              check->unit, check->after});
    }
    for (guint i = 0; i < report->sources->len; i++)
        print_watched(&printer, report->sources->pdata[i]);

    if (g_hash_table_size(keys) > MOST_MEASUREMENTS) {
        g_autofree char *note = g_strdup_printf("%u more figures are in measurements.csv",
                                                g_hash_table_size(keys) - MOST_MEASUREMENTS);
        pf_ctest_print_tag(lines, "CTestMeasurement", "text/string", "left out", note);
    }
}

static void print_file(GString *lines, const char *type, const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    g_autofree char *name = g_path_get_basename(relative);

    pf_ctest_print_tag(lines, "CTestMeasurementFile", type, name, path);
}

void pf_ctest_print(GString *lines, const PfReport *report, const PfImages *images,
                    const char *folder, const char *pdf_name)
{
    const PfBlock *verdict = report->document->verdict;
    g_autofree char *sentence = pf_text_plain(verdict->text);
    g_autofree char *details =
        g_markup_printf_escaped("<CTestDetails>%s</CTestDetails>\n", verdict->title);
    guint pictures = 0;

    g_string_append(lines, details);
    pf_ctest_print_tag(lines, "CTestMeasurement", "text/string", "verdict", sentence);
    print_measurements(lines, report);
    for (guint i = 0; i < images->list->len && pictures < MOST_PICTURES; i++) {
        const PfImage *image = images->list->pdata[i];

        if (image->is_printed) {
            print_file(lines, "image/png", folder, image->path);
            pictures++;
        }
    }
    print_file(lines, "file", folder, pdf_name);
}
