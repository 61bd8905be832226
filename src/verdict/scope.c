#include "verdict/scope.h"

#include <fnmatch.h>
#include <string.h>

const PfKey pf_scope_keys[] = {
    {"source", PF_KEY_TEXT, NULL, "a glob for the sources"},
    {"subject", PF_KEY_TEXT, NULL, "a glob for the subjects"},
    {"context", PF_KEY_TEXT, NULL, "a glob for the contexts"},
    {NULL},
};

gboolean pf_scope_matches(const PfSettings *section, const char *key, const char *name)
{
    const char *glob = pf_settings_text(section, key);
    int flags = strcmp(key, "metric") == 0 ? FNM_CASEFOLD : 0;

    return glob == NULL || strcmp(glob, name) == 0 || fnmatch(glob, name, flags) == 0;
}

gboolean pf_scope_has_source(const PfSettings *section, const PfSource *source)
{
    return pf_scope_matches(section, "source", source->name) ||
           pf_scope_matches(section, "source", source->settings->name);
}
