#include "job/settings.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "job/value.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t line;
    const char *key;
    const char *raw;
    gboolean is_literal;
    const char *value; /* clean; NULL until a table accepts the entry */
} Entry;

PfSettings *pf_settings_new(PfArena *arena, const char *file, size_t line, const char *type,
                            const char *name, const char *iso_date)
{
    PfSettings *self = pf_arena_new0(arena, PfSettings);

    self->arena = arena;
    self->file = pf_arena_copy(arena, file);
    self->line = line;
    self->type = pf_arena_copy(arena, type);
    self->name = pf_arena_copy(arena, name);
    self->date = pf_arena_copy(arena, iso_date);
    self->entries = pf_arena_array(arena, sizeof(Entry));
    self->firsts = pf_arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                (GDestroyNotify)g_hash_table_unref);
    self->tables = pf_arena_list(arena);
    return self;
}

static Entry *entry_at(const PfSettings *self, guint index)
{
    return &g_array_index(self->entries, Entry, index);
}

void pf_settings_add(PfSettings *self, size_t line, const char *key, const char *raw_value)
{
    g_autofree char *spelling = pf_key_spelling(key);
    Entry entry = {line, pf_arena_copy(self->arena, spelling),
                   pf_arena_copy(self->arena, raw_value)};

    if (!g_hash_table_contains(self->firsts, entry.key))
        g_hash_table_insert(self->firsts, (gpointer)entry.key,
                            GUINT_TO_POINTER(self->entries->len));
    g_array_append_val(self->entries, entry);
}

void pf_settings_add_literal(PfSettings *self, const char *key, const char *value)
{
    pf_settings_add(self, self->line, key, value);
    entry_at(self, self->entries->len - 1)->is_literal = TRUE;
}

static const Entry *find_entry(const PfSettings *self, const char *key)
{
    gpointer index = NULL;

    if (key == NULL || !g_hash_table_lookup_extended(self->firsts, key, NULL, &index))
        return NULL;
    return entry_at(self, GPOINTER_TO_UINT(index));
}

static const PfKey *find_in_table(const PfKey *keys, const char *name)
{
    for (const PfKey *key = keys; key->name != NULL; key++) {
        if (strcmp(key->name, name) == 0)
            return key;
    }
    return NULL;
}

static const PfKey *declaration(const PfSettings *self, const char *name)
{
    for (guint i = 0; i < self->tables->len; i++) {
        const PfKey *key = find_in_table(self->tables->pdata[i], name);
        if (key != NULL)
            return key;
    }
    g_error("the key \"%s\" is in no accepted table", name);
}

static gboolean accept_entry(PfSettings *self, Entry *entry, const PfKey *key, GError **error)
{
    const Entry *first = find_entry(self, key->name);
    if (first != entry && !key->repeats)
        return pf_fail(error, "already given on line %zu; keep one of the two", first->line);

    g_autofree char *text = entry->is_literal
                                ? g_strdup(entry->raw)
                                : pf_value_read(entry->raw, key->type, self->date, error);
    if (text == NULL)
        return FALSE;
    if (text[0] == '\0' && key->type != PF_KEY_FREE_TEXT)
        return pf_fail(error, "the value is empty; give one or remove the line");

    g_autofree char *clean = pf_key_clean_value(key, text, error);
    entry->value = pf_arena_copy(self->arena, clean);
    return clean != NULL;
}

static void prefix_place(const PfSettings *self, size_t line, GError **error)
{
    if (line > 0)
        g_prefix_error(error, "%s:%zu: ", self->file, line);
}

gboolean pf_settings_accept(PfSettings *self, const PfKey *keys, GError **error)
{
    g_ptr_array_add(self->tables, (gpointer)keys);
    for (guint i = 0; i < self->entries->len; i++) {
        Entry *entry = entry_at(self, i);
        const PfKey *key = find_in_table(keys, entry->key);

        if (key != NULL && !accept_entry(self, entry, key, error)) {
            g_prefix_error(error, "%s: ", key->name);
            prefix_place(self, entry->line, error);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean pf_settings_finish(const PfSettings *self, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const PfKey *missing = NULL;

    for (guint i = 0; i < self->tables->len; i++) {
        for (const PfKey *key = self->tables->pdata[i]; key->name != NULL; key++) {
            g_ptr_array_add(names, (gpointer)key->name);
            if (missing == NULL && key->is_required && !pf_settings_has(self, key->name))
                missing = key;
        }
    }
    g_ptr_array_add(names, NULL);

    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = entry_at(self, i);
        if (entry->value != NULL)
            continue;

        g_autofree char *excerpt = pf_excerpt(entry->key, -1);
        g_autofree char *mend = pf_suggest(entry->key, (const char *const *)names->pdata);
        return pf_settings_fail(self, entry->key, error, "%s is not a key of this [%s]; %s",
                                excerpt, self->type, mend);
    }
    if (missing != NULL)
        return pf_settings_fail(self, NULL, error, "[%s %s] needs \"%s\": %s", self->type,
                                self->name, missing->name, missing->help);
    return TRUE;
}

gboolean pf_settings_fail(const PfSettings *self, const char *key, GError **error,
                          const char *format, ...)
{
    const Entry *entry = find_entry(self, key);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pf_fail(error, "%s", message);
    prefix_place(self, entry != NULL ? entry->line : self->line, error);
    return FALSE;
}

void pf_settings_append_typed(const PfSettings *self, const char *key, GString *text)
{
    for (guint i = 0; i < self->entries->len; i++) {
        if (strcmp(entry_at(self, i)->key, key) == 0)
            g_string_append_printf(text, "%s\n", entry_at(self, i)->raw);
    }
}

gboolean pf_settings_has(const PfSettings *self, const char *key)
{
    return find_entry(self, key) != NULL;
}

const char *pf_settings_text(const PfSettings *self, const char *key)
{
    const Entry *entry = find_entry(self, key);

    return entry != NULL ? entry->value : declaration(self, key)->fallback;
}

double pf_settings_number(const PfSettings *self, const char *key)
{
    const char *text = pf_settings_text(self, key);
    double number = 0;

    return text != NULL && pf_parse_number(text, &number) ? number : NAN;
}

PfQuantity pf_settings_quantity(const PfSettings *self, const char *key)
{
    const char *text = pf_settings_text(self, key);
    char *unit = NULL;

    if (text == NULL)
        return (PfQuantity){.value = NAN, .unit = ""};

    double value = g_ascii_strtod(text, &unit);
    return (PfQuantity){.value = value, .unit = unit};
}

gboolean pf_settings_flag(const PfSettings *self, const char *key)
{
    return g_strcmp0(pf_settings_text(self, key), "yes") == 0;
}

guint pf_settings_choice(const PfSettings *self, const char *key)
{
    const char *const *choices = declaration(self, key)->choices;
    const char *value = pf_settings_text(self, key);
    guint position = 0;

    while (g_strcmp0(choices[position], value) != 0)
        position++;
    return position;
}

const char **pf_settings_all(const PfSettings *self, const char *key)
{
    const char **values = g_new0(const char *, self->entries->len + 1);
    size_t count = 0;

    for (guint i = 0; i < self->entries->len; i++) {
        if (strcmp(entry_at(self, i)->key, key) == 0)
            values[count++] = entry_at(self, i)->value;
    }
    return values;
}

GArray *pf_settings_numbers(const PfSettings *self, const char *key)
{
    const char *text = pf_settings_text(self, key);
    g_auto(GStrv) items = g_strsplit(text == NULL ? "" : text, " ", -1);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));

    for (char **item = items; *item != NULL; item++) {
        double number = g_ascii_strtod(*item, NULL);
        g_array_append_val(numbers, number);
    }
    return numbers;
}
