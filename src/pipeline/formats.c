#include "pipeline/formats.h"

#include "base/error.h"
#include "formats/formats.h"
#include "io/input.h"
#include "io/lines.h"

#define ADDRESS_OF(name) &pf_format_##name,
const PfFormat *const pf_formats[] = {PF_EACH_FORMAT(ADDRESS_OF) NULL};

/* Returns: (transfer container): the names, NULL-terminated. */
static const char **format_names(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(pf_formats));

    for (size_t i = 0; pf_formats[i] != NULL; i++)
        names[i] = pf_formats[i]->name;
    return names;
}

const PfFormat *pf_find_format(const char *name, GError **error)
{
    g_autofree const char **names = format_names();
    PfKey key = {.type = PF_KEY_CHOICE, .choices = names};
    g_autofree char *clean = pf_key_clean_value(&key, name, error);

    for (size_t i = 0; clean != NULL && names[i] != NULL; i++) {
        if (g_str_equal(names[i], clean))
            return pf_formats[i];
    }
    return NULL;
}

const PfFormat *pf_recognise(const PfFile *file)
{
    g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);

    for (const PfFormat *const *format = pf_formats; head != NULL && *format != NULL; format++) {
        if ((*format)->recognise(file, head))
            return *format;
    }
    return NULL;
}

/* Returns: (transfer full): why no format knows the file at @path, or else how to find that out. */
static char *explain(const char *path)
{
    g_autoptr(GString) head = pf_read_head(path, 1, NULL);
    g_autoptr(GError) obstacle = NULL;

    if (head != NULL && head->len == 0)
        return g_strdup_printf("%s is empty", path);
    if (!pf_check_lines_readable(path, &obstacle))
        return g_strdup(obstacle->message);

    g_autofree const char **names = format_names();
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return g_strdup_printf("give \"format\" to see why: %s", list);
}

void pf_fail_unrecognised(const GPtrArray *files, const char *place, GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GString) head =
            pf_read_head(((const PfFile *)files->pdata[i])->path, PF_HEAD_BYTES, error);

        if (head == NULL)
            return;
    }

    g_autofree char *cause = files->len > 0 ? explain(((const PfFile *)files->pdata[0])->path)
                                            : g_strdup("it has no files");
    pf_fail(error, "no file of %s is in a known format; %s", place, cause);
}

gboolean pf_format_accept_keys(const PfFormat *format, PfSettings *settings, GError **error)
{
    return (format->keys == NULL || pf_settings_accept(settings, format->keys, error)) &&
           (format->kind->keys == NULL || pf_settings_accept(settings, format->kind->keys, error));
}
