/* Job keys are declared as data, so that validation, defaults and `perfolio init` cannot drift. */
#pragma once

#include <glib.h>

typedef enum {
    PF_KEY_TEXT,
    PF_KEY_FREE_TEXT, /* " ;" does not start a comment */
    PF_KEY_REGEX,     /* see base/pattern.h */
    PF_KEY_BOOLEAN,
    PF_KEY_CHOICE,   /* one of `choices`, in any letter case */
    PF_KEY_CHOICES,  /* several, separated by spaces or commas */
    PF_KEY_COUNT,    /* a whole number within the range, or one of `choices` */
    PF_KEY_NUMBER,   /* a number within the range, or one of `choices` */
    PF_KEY_QUANTITY, /* a number, and perhaps a unit after it */
    PF_KEY_PERCENT,  /* a number within the range, with or without "%" */
    PF_KEY_NUMBERS,  /* several within the range, separated by spaces */
    PF_KEY_DURATION, /* 90s, 30m, 26h, 8d, 2w; read as seconds */
    PF_KEY_DATE,     /* read as YYYY-MM-DD */
} PfKeyType;

/* A table of keys ends with {NULL}. */
typedef struct {
    const char *name;
    PfKeyType type;
    const char *fallback; /* (nullable): the default, in its clean spelling */
    const char *help;
    const char *const *choices; /* (nullable): NULL-terminated */
    double min, max;            /* max 0: no upper limit */
    gboolean repeats;
    gboolean is_required;
} PfKey;

/* Returns: (transfer full): @word in lower case, with "-" for "_" and for spaces. */
char *pf_key_spelling(const char *word);

/* Returns: (transfer full) (nullable): @value in the one spelling that the getters of settings.h
 * read, or NULL with @error set if it is not valid for @key. */
char *pf_key_clean_value(const PfKey *key, const char *value, GError **error);
