#include "kinds/calltree/collection.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

static void set_model(PfSource *source, GPtrArray *runs)
{
    PfCollection *collection = pf_arena_new0(source->arena, PfCollection);

    collection->runs = runs;
    source->model = collection;
}

GStrv pf_name_runs(const GPtrArray *files)
{
    GStrv ids = g_new0(char *, files->len + 1);
    size_t shared = 0;

    for (guint i = 0; i < files->len; i++) {
        ids[i] = g_canonicalize_filename(((const PfFile *)files->pdata[i])->plain_path, NULL);
        shared = pf_shared_folder_length(ids[i], ids[0], i > 0 ? shared : strlen(ids[0]));
    }
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = ids[i];

        ids[i] = g_utf8_make_valid(path + shared, -1);
    }
    return ids;
}

/* Refuses a @name that no run has, since that is most likely a typo. */
static gboolean check_metadata_name(const GPtrArray *runs, const char *key, const char *name,
                                    GError **error)
{
    const PfCallRun *last = runs->pdata[runs->len - 1];
    g_autofree const char **names = g_new0(const char *, last->metadata->len + 1);

    for (guint i = 0; i < runs->len; i++) {
        if (pf_call_run_metadata(runs->pdata[i], name) != NULL)
            return TRUE;
    }
    for (guint i = 0; i < last->metadata->len; i++)
        names[i] = g_array_index(last->metadata, PfMetadata, i).name;

    g_autofree char *excerpt = pf_excerpt(name, -1);
    g_autofree char *mend = names[0] != NULL ? pf_suggest(name, names) : g_strdup("they have none");
    return pf_fail(error, "%s: no run has the metadata %s; %s", key, excerpt, mend);
}

static gboolean matches(const PfMetadata *item, const char *pattern)
{
    double number = NAN;

    return item != NULL &&
           (strcmp(pattern, item->text) == 0 || fnmatch(pattern, item->text, 0) == 0 ||
            (pf_parse_number(pattern, &number) && number == item->number));
}

/* Each of @conditions is a name and a pattern. Those of one name are alternatives. */
static gboolean meets_conditions(const PfCallRun *run, const GPtrArray *conditions)
{
    for (guint i = 0; i < conditions->len; i++) {
        const char *name = ((char **)conditions->pdata[i])[0];
        gboolean is_met = FALSE;

        for (guint j = 0; j < conditions->len; j++) {
            char **other = conditions->pdata[j];
            is_met |=
                strcmp(other[0], name) == 0 && matches(pf_call_run_metadata(run, name), other[1]);
        }
        if (!is_met)
            return FALSE;
    }
    return TRUE;
}

static gboolean read_conditions(const PfSource *source, const GPtrArray *runs,
                                GPtrArray *conditions, GError **error)
{
    g_autofree const char **texts = pf_settings_all(source->settings, "where");

    for (const char **text = texts; *text != NULL; text++) {
        char **halves = g_strsplit(*text, "=", 2);

        g_ptr_array_add(conditions, halves);
        if (g_strv_length(halves) != 2)
            return pf_settings_fail(source->settings, "where", error,
                                    "where: expected NAME=VALUE, such as cluster=quartz");
        g_strstrip(halves[1]);
        if (!check_metadata_name(runs, "where", g_strstrip(halves[0]), error))
            return FALSE;
    }
    return TRUE;
}

/* A reader guesses a fixed length from a round duration, which one run can have by chance. So
 * `auto` needs all runs to agree. */
static void settle_length(const PfSource *source, const GPtrArray *runs)
{
    const char *stated = pf_settings_text(source->settings, "fixed-length");
    gboolean is_fixed = strcmp(stated, "no") != 0;

    for (guint i = 0; strcmp(stated, "auto") == 0 && i < runs->len; i++)
        is_fixed &= ((const PfCallRun *)runs->pdata[i])->is_fixed_length;
    for (guint i = 0; i < runs->len; i++)
        ((PfCallRun *)runs->pdata[i])->is_fixed_length = is_fixed;
}

gboolean pf_collection_settle(PfSource *source, GPtrArray *runs, GError **error)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *kept = pf_arena_list(source->arena);

    if (!read_conditions(source, runs, conditions, error))
        return FALSE;
    for (guint i = 0; i < runs->len; i++) {
        PfCallRun *run = runs->pdata[i];

        if (!meets_conditions(run, conditions))
            continue;
        if (g_hash_table_add(ids, (gpointer)run->id))
            g_ptr_array_add(kept, run);
        else
            pf_source_warn(source, "run %s was found twice; the second is left out", run->id);
    }
    if (kept->len == 0)
        return pf_fail(error, "where: none of the %u run%s matches", runs->len,
                       pf_plural(runs->len));
    settle_length(source, kept);
    set_model(source, kept);
    return TRUE;
}

static char *split_value(const PfCallRun *run, const GPtrArray *names)
{
    GString *value = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++) {
        const char *text = pf_call_run_text(run, names->pdata[i]);
        g_string_append_printf(value, "%s%s", i > 0 ? "/" : "", text[0] != '\0' ? text : "none");
    }
    return g_string_free(value, FALSE);
}

static void add_part(const PfSource *whole, const char *value, GPtrArray *runs, GPtrArray *parts)
{
    PfSource *part = pf_source_new_part(whole, value);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);

    set_model(part, pf_arena_own(part->arena, runs, (GDestroyNotify)g_ptr_array_unref));
    for (guint i = 0; i < runs->len; i++)
        g_hash_table_add(files, (gpointer)((const PfCallRun *)runs->pdata[i])->file);

    /* A run that names no file was read from all of them. */
    for (guint i = 0; i < whole->files->len; i++) {
        if (g_hash_table_contains(files, whole->files->pdata[i]) ||
            g_hash_table_contains(files, NULL))
            g_ptr_array_add(part->files, pf_file_copy(whole->files->pdata[i]));
    }
    g_ptr_array_add(parts, part);
}

static int compare_values(gconstpointer a, gconstpointer b)
{
    return strverscmp(a, b);
}

gboolean pf_collection_split(PfSource *whole, const char *names, GPtrArray *parts, GError **error)
{
    const GPtrArray *runs = ((const PfCollection *)whole->model)->runs;
    g_auto(GStrv) words = g_strsplit_set(names, " ,\t", -1);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_autoptr(GHashTable) by_value = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (char **word = words; *word != NULL; word++) {
        if ((*word)[0] == '\0')
            continue;
        if (!check_metadata_name(runs, "split-by", *word, error))
            return FALSE;
        g_ptr_array_add(wanted, *word);
    }
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *value = split_value(runs->pdata[i], wanted);
        GPtrArray *members = g_hash_table_lookup(by_value, value);

        if (members == NULL) {
            members = g_ptr_array_new();
            g_hash_table_insert(by_value, g_steal_pointer(&value), members);
        }
        g_ptr_array_add(members, runs->pdata[i]);
    }

    g_autoptr(GList) values = g_list_sort(g_hash_table_get_keys(by_value), compare_values);
    for (const GList *link = values; link != NULL; link = link->next)
        add_part(whole, link->data, g_hash_table_lookup(by_value, link->data), parts);
    return TRUE;
}
