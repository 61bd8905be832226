#include "chart/theme.h"

#include "base/error.h"
#include "base/words.h"
#include "chart/typesetter.h"
#include "job/ini_file.h"

#include <gio/gio.h>
#include <pango/pango.h>
#include <string.h>

#define THEME_RESOURCE "/perfolio/styles/theme.ini"
#define PALETTE_SIZE 8
#define COLOUR_COUNT (PF_COLOUR_SERIES + PALETTE_SIZE)

struct PfTheme {
    PfArena *arena;
    const char *font;
    const PfLogo *logo;
    const char *names[COLOUR_COUNT];
    PfRgb colours[PF_MODE_DARK + 1][COLOUR_COUNT];
};

static const char *const role_names[] = {
    [PF_COLOUR_NONE] = "none", [PF_COLOUR_PAPER] = "paper",     [PF_COLOUR_PANEL] = "panel",
    [PF_COLOUR_INK] = "ink",   [PF_COLOUR_MUTED] = "muted",     [PF_COLOUR_FAINT] = "faint",
    [PF_COLOUR_GRID] = "grid", [PF_COLOUR_ACCENT] = "accent",   [PF_COLOUR_GOOD] = "good",
    [PF_COLOUR_BAD] = "bad",   [PF_COLOUR_WARNING] = "warning", [PF_COLOUR_SERIES] = "series",
};

static const char *const mode_names[] = {[PF_MODE_LIGHT] = "light", [PF_MODE_DARK] = "dark"};

static const PfKey theme_keys[] = {
    {"font", PF_KEY_TEXT, NULL, "an installed font family"},
    {"logo", PF_KEY_TEXT, NULL, "a PNG file, relative to the theme"},
    {NULL},
};

/* Sets the colours from @role on to the words of @value: one, or for the series several. */
static gboolean set_colours(PfRgb *colours, PfColour role, const char *value, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("[\\s,]+", value, 0, 0);
    guint most = role == PF_COLOUR_SERIES ? PALETTE_SIZE : 1;

    if (g_strv_length(words) > most)
        return pf_fail(error, "expected at most %u colour%s", most, pf_plural(most));
    for (guint i = 0; words[i] != NULL; i++) {
        PangoColor colour;

        if (!pango_color_parse(&colour, words[i])) {
            g_autofree char *excerpt = pf_excerpt(words[i], -1);
            return pf_fail(error, "expected a colour such as #1f5fa8, found %s", excerpt);
        }
        colours[role + i] = (PfRgb){colour.red >> 8, colour.green >> 8, colour.blue >> 8};
    }
    colours[PF_COLOUR_NONE] = colours[PF_COLOUR_INK];
    return TRUE;
}

/* The theme is compiled in, so a fault in it is a bug. */
static void read_built_in_colours(PfTheme *self, GKeyFile *file, PfMode mode)
{
    for (PfColour role = PF_COLOUR_PAPER; role <= PF_COLOUR_SERIES; role++) {
        g_autofree char *value =
            g_key_file_get_string(file, mode_names[mode], role_names[role], NULL);

        if (value == NULL || !set_colours(self->colours[mode], role, value, NULL))
            g_error("%s lacks a colour", THEME_RESOURCE);
    }
}

PfTheme *pf_theme_new(void)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(THEME_RESOURCE, 0, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (bytes == NULL || !g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, NULL))
        g_error("%s cannot be loaded", THEME_RESOURCE);

    PfTheme *self = g_new0(PfTheme, 1);
    self->arena = pf_arena_new();
    self->font =
        pf_arena_own(self->arena, g_key_file_get_string(file, "theme", "font", NULL), g_free);
    read_built_in_colours(self, file, PF_MODE_LIGHT);
    read_built_in_colours(self, file, PF_MODE_DARK);
    for (int role = 0; role < PF_COLOUR_SERIES; role++)
        self->names[role] = role_names[role];
    for (int i = 0; i < PALETTE_SIZE; i++)
        self->names[PF_COLOUR_SERIES + i] = pf_arena_printf(self->arena, "series-%d", i + 1);
    return self;
}

static gboolean take_colours(PfTheme *self, PfSettings *section, PfMode mode, GError **error)
{
    PfKey *keys = pf_arena_own(self->arena, g_new0(PfKey, G_N_ELEMENTS(role_names)), g_free);

    for (PfColour role = PF_COLOUR_PAPER; role <= PF_COLOUR_SERIES; role++)
        keys[role - PF_COLOUR_PAPER] = (PfKey){role_names[role], PF_KEY_TEXT};
    if (!pf_settings_accept(section, keys, error) || !pf_settings_finish(section, error))
        return FALSE;

    for (PfColour role = PF_COLOUR_PAPER; role <= PF_COLOUR_SERIES; role++) {
        const char *key = role_names[role];
        const char *value = pf_settings_text(section, key);
        g_autoptr(GError) failure = NULL;

        if (value != NULL && !set_colours(self->colours[mode], role, value, &failure))
            return pf_settings_fail(section, key, error, "%s: %s", key, failure->message);
    }
    return TRUE;
}

static gboolean take_font(PfTheme *self, const PfSettings *section, GError **error)
{
    g_autoptr(GError) failure = NULL;

    self->font = pf_settings_text(section, "font");
    return pf_font_check(self->font, &failure) ||
           pf_settings_fail(section, "font", error, "font: %s", failure->message);
}

static gboolean take_logo(PfTheme *self, const PfSettings *section, GError **error)
{
    const char *name = pf_settings_text(section, "logo");
    g_autofree char *folder = g_path_get_dirname(section->file);
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    g_autoptr(GError) failure = NULL;

    self->logo = pf_logo_load(self->arena, path, &failure);
    return self->logo != NULL ||
           pf_settings_fail(section, "logo", error, "logo: %s", failure->message);
}

static gboolean take_section(PfTheme *self, PfSettings *section, GError **error)
{
    gboolean is_nameless = section->name[0] == '\0';

    for (PfMode mode = PF_MODE_LIGHT; mode <= PF_MODE_DARK; mode++) {
        if (is_nameless && strcmp(section->type, mode_names[mode]) == 0)
            return take_colours(self, section, mode, error);
    }
    if (!is_nameless || strcmp(section->type, "theme") != 0)
        return pf_settings_fail(section, NULL, error, "expected [theme], [light] or [dark]");
    return pf_settings_accept(section, theme_keys, error) && pf_settings_finish(section, error) &&
           (!pf_settings_has(section, "font") || take_font(self, section, error)) &&
           (!pf_settings_has(section, "logo") || take_logo(self, section, error));
}

gboolean pf_theme_load(PfTheme *self, const char *path, const char *iso_date, GError **error)
{
    GPtrArray *sections = pf_ini_file_read(self->arena, path, iso_date, error);

    for (guint i = 0; sections != NULL && i < sections->len; i++) {
        if (!take_section(self, sections->pdata[i], error))
            return FALSE;
    }
    return sections != NULL;
}

void pf_theme_free(PfTheme *self)
{
    pf_arena_free(self->arena);
    g_free(self);
}

static size_t slot_of(PfColour colour)
{
    if (colour < PF_COLOUR_SERIES)
        return colour;
    return PF_COLOUR_SERIES + (colour - PF_COLOUR_SERIES) % PALETTE_SIZE;
}

const char *pf_theme_font(const PfTheme *self)
{
    return self->font;
}

const PfLogo *pf_theme_logo(const PfTheme *self)
{
    return self->logo;
}

PfRgb pf_theme_colour(const PfTheme *self, PfMode mode, PfColour colour)
{
    return self->colours[mode][slot_of(colour)];
}

PfHexColour pf_theme_hex_colour(const PfTheme *self, PfMode mode, PfColour colour)
{
    PfRgb rgb = pf_theme_colour(self, mode, colour);
    PfHexColour hex;

    g_snprintf(hex.text, sizeof hex.text, "#%02x%02x%02x", rgb.red, rgb.green, rgb.blue);
    return hex;
}

PfColour pf_theme_colour_limit(const PfTheme *self)
{
    return G_N_ELEMENTS(self->names);
}

const char *pf_theme_colour_name(const PfTheme *self, PfColour colour)
{
    return self->names[slot_of(colour)];
}
