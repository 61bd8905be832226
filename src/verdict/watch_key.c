#include "verdict/watch_key.h"

#include "verdict/baseline.h"
#include "verdict/nearest.h"

#include <fnmatch.h>

static gboolean is_match(gpointer metric, G_GNUC_UNUSED gpointer value, gpointer word)
{
    return fnmatch(word, metric, FNM_CASEFOLD) == 0;
}

static void check_words(const PfSettings *section, GHashTable *metrics, PfReport *report)
{
    g_auto(GStrv) words = g_strsplit_set(pf_settings_text(section, "watch"), " ,\t", -1);

    for (char **word = words; *word != NULL && g_hash_table_size(metrics) > 0; word++) {
        if (**word == '\0' || g_hash_table_find(metrics, is_match, *word) != NULL)
            continue;

        g_autoptr(GError) error = NULL;
        g_autofree char *nearest = pf_list_nearest(*word, metrics);
        pf_settings_fail(section, "watch", &error,
                         "watch: %s has no metric \"%s\" to watch; the nearest are %s",
                         section->name, *word, nearest);
        pf_report_add_error(report, error);
    }
}

static void say_if_all_unwatched(PfSource *source)
{
    if (source->watched->len > 0 && pf_settings_has(source->settings, "unwatch") &&
        pf_count_watched(source) == 0)
        pf_source_unjudged(source, "\"unwatch\" leaves none of its series to judge; narrow it");
}

void pf_check_watch_keys(PfReport *report)
{
    const GPtrArray *sources = report->sources;
    g_autoptr(GHashTable) metrics = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < sources->len; i++) {
        PfSource *source = sources->pdata[i];

        say_if_all_unwatched(source);
        if (!pf_settings_has(source->settings, "watch"))
            continue;

        for (guint j = 0; j < source->watched->len; j++) {
            const PfWatched *series = source->watched->pdata[j];

            if (!series->counts_work)
                g_hash_table_add(metrics, (gpointer)series->metric);
        }
        if (i + 1 == sources->len ||
            ((const PfSource *)sources->pdata[i + 1])->settings != source->settings) {
            check_words(source->settings, metrics, report);
            g_hash_table_remove_all(metrics);
        }
    }
}
