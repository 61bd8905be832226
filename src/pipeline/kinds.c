#include "pipeline/kinds.h"

#include "calltree/calltree.h"
#include "causal/causal.h"
#include "io/input.h"
#include "latency/latency.h"
#include "overhead/overhead.h"

const PfKind *const pf_kinds[] = {
    &pf_kind_causal, &pf_kind_latency, &pf_kind_overhead, &pf_kind_calltree, NULL,
};

const PfFormat **pf_all_formats(void)
{
    GPtrArray *formats = g_ptr_array_new();

    for (const PfKind *const *kind = pf_kinds; *kind != NULL; kind++) {
        for (const PfFormat *const *format = (*kind)->formats; *format != NULL; format++)
            g_ptr_array_add(formats, (gpointer)*format);
    }
    g_ptr_array_add(formats, NULL);
    return (const PfFormat **)g_ptr_array_free(formats, FALSE);
}

const PfFormat *pf_find_format(const char *name, GError **error)
{
    g_autofree const PfFormat **formats = pf_all_formats();
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const PfFormat **format = formats; *format != NULL; format++)
        g_ptr_array_add(names, (gpointer)(*format)->name);
    g_ptr_array_add(names, NULL);

    PfKey key = {.type = PF_KEY_CHOICE, .choices = (const char *const *)names->pdata};
    g_autofree char *clean = pf_key_clean_value(&key, name, error);
    guint index = 0;
    if (clean == NULL || !g_ptr_array_find_with_equal_func(names, clean, g_str_equal, &index))
        return NULL;
    return formats[index];
}

const PfFormat *pf_recognise(const PfFile *file)
{
    g_autofree const PfFormat **formats = pf_all_formats();
    g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);

    for (const PfFormat **format = formats; head != NULL && *format != NULL; format++) {
        if ((*format)->recognise(file, head))
            return *format;
    }
    return NULL;
}

const PfKind *pf_kind_of(const PfFormat *format)
{
    for (const PfKind *const *kind = pf_kinds; *kind != NULL; kind++) {
        for (const PfFormat *const *member = (*kind)->formats; *member != NULL; member++) {
            if (*member == format)
                return *kind;
        }
    }
    return NULL;
}
