#include "verdict/scope.h"

#include <fnmatch.h>
#include <string.h>

#define GLOB_MARKS "*?[]\\"

const PfKey pf_scope_keys[] = {
    {"source", PF_KEY_TEXT, NULL,
     "a glob for the sources; the name of a split source covers all its parts"},
    {"subject", PF_KEY_TEXT, NULL, "a glob for the subjects, or a subject as the report prints it"},
    {"context", PF_KEY_TEXT, NULL, "a glob for the contexts"},
    {NULL},
};

PfGlob pf_glob(const PfSettings *section, const char *key)
{
    PfGlob self = {.text = pf_settings_text(section, key)};

    if (self.text == NULL)
        return self;
    self.length = strlen(self.text);
    self.is_literal = strpbrk(self.text, GLOB_MARKS) == NULL;
    if (strcmp(key, "metric") == 0) {
        self.flags = FNM_CASEFOLD;
        return self;
    }
    self.plain_start = strcspn(self.text, GLOB_MARKS);
    while (self.plain_end < self.length &&
           strchr(GLOB_MARKS, self.text[self.length - self.plain_end - 1]) == NULL)
        self.plain_end++;
    return self;
}

gboolean pf_glob_matches(const PfGlob *self, const char *name)
{
    if (self->text == NULL)
        return TRUE;
    if (self->is_literal)
        return (self->flags != 0 ? g_ascii_strcasecmp : strcmp)(self->text, name) == 0;

    /* Most names differ at an end, which is far quicker to see than fnmatch is. */
    return strncmp(self->text, name, self->plain_start) == 0 &&
           g_str_has_suffix(name, self->text + self->length - self->plain_end) &&
           (strcmp(self->text, name) == 0 || fnmatch(self->text, name, self->flags) == 0);
}

gboolean pf_glob_is_ending(const PfGlob *self, const char *subject)
{
    size_t length = strlen(subject);

    return self->text != NULL && length > self->length && g_str_has_suffix(subject, self->text) &&
           subject[length - self->length - 1] == '/';
}

gboolean pf_glob_has_source(const PfGlob *self, const PfSource *source)
{
    return pf_glob_matches(self, source->name) || pf_glob_matches(self, source->settings->name);
}
