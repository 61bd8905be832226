#include "pipeline/formats.h"

#include "formats/formats.h"
#include "io/input.h"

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

char *pf_list_formats(void)
{
    g_autofree const char **names = format_names();

    return g_strjoinv(", ", (char **)names);
}

gboolean pf_format_accept_keys(const PfFormat *format, PfSettings *settings, GError **error)
{
    return (format->keys == NULL || pf_settings_accept(settings, format->keys, error)) &&
           (format->kind->keys == NULL || pf_settings_accept(settings, format->kind->keys, error));
}
