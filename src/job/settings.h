/* One section of a job file. It is validated against the tables of keys that it is handed; after
 * that the getters cannot fail, and asking for a key of no such table is a bug. */
#pragma once

#include "base/arena.h"
#include "job/key.h"

typedef struct {
    PfArena *arena;
    const char *file;
    size_t line;
    const char *type;   /* "source" in [source tonight] */
    const char *name;   /* "tonight"; empty if there is none */
    const char *date;   /* what ${date} stands for */
    GArray *entries;    /* private */
    GHashTable *firsts; /* private */
    GPtrArray *tables;  /* private */
} PfSettings;

/* @line is 0 for a section that no file holds. @arena owns the result. */
PfSettings *pf_settings_new(PfArena *arena, const char *file, size_t line, const char *type,
                            const char *name, const char *iso_date);

/* Adds an entry as it was typed. */
void pf_settings_add(PfSettings *self, size_t line, const char *key, const char *raw_value);

/* Adds an entry whose value is already text, with no quotes, comment or variable. */
void pf_settings_add_literal(PfSettings *self, const char *key, const char *value);

/* Validates the entries that @keys declares; it may be called with several tables. */
gboolean pf_settings_accept(PfSettings *self, const PfKey *keys, GError **error);

/* Refuses an entry that no accepted table declares, and the absence of a required one. */
gboolean pf_settings_finish(const PfSettings *self, GError **error);

/* Sets @error to "FILE:LINE: ...", at @key's line, or the header's if it is absent or NULL.
 * Returns: FALSE. */
gboolean pf_settings_fail(const PfSettings *self, const char *key, GError **error,
                          const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Appends to @text every value of @key as it was typed, variables and all, one a line. */
void pf_settings_append_typed(const PfSettings *self, const char *key, GString *text);

/* Returns: whether the job file gives @key. */
gboolean pf_settings_has(const PfSettings *self, const char *key);

/* Returns: (nullable): the value, else the default. */
const char *pf_settings_text(const PfSettings *self, const char *key);

/* Returns: the value, else the default; NaN if there is neither, or it is a word. */
double pf_settings_number(const PfSettings *self, const char *key);
gboolean pf_settings_flag(const PfSettings *self, const char *key);

typedef struct {
    double value;     /* NaN if the key has none */
    const char *unit; /* as it was typed; may be empty */
} PfQuantity;

PfQuantity pf_settings_quantity(const PfSettings *self, const char *key);

/* Returns: the position of the value among the key's choices. */
guint pf_settings_choice(const PfSettings *self, const char *key);

/* Returns: (transfer container): every value of a repeating key, NULL-terminated. */
const char **pf_settings_all(const PfSettings *self, const char *key);

/* Returns: (transfer full): the doubles of a PF_KEY_NUMBERS; empty if it has no value. */
GArray *pf_settings_numbers(const PfSettings *self, const char *key);
