#include "chart/theme.h"

#include "io/arena.h"

#include <gio/gio.h>
#include <pango/pango.h>

#define THEME_RESOURCE "/perfolio/styles/theme.ini"
#define PALETTE_SIZE 8
#define COLOUR_COUNT (PF_COLOUR_SERIES + PALETTE_SIZE)

struct PfTheme {
    PfArena *arena;
    const char *font;
    const char *names[COLOUR_COUNT];
    PfRgb colours[PF_MODE_DARK + 1][COLOUR_COUNT];
};

static const char *const role_names[PF_COLOUR_SERIES] = {
    [PF_COLOUR_NONE] = "none", [PF_COLOUR_PAPER] = "paper",     [PF_COLOUR_PANEL] = "panel",
    [PF_COLOUR_INK] = "ink",   [PF_COLOUR_MUTED] = "muted",     [PF_COLOUR_FAINT] = "faint",
    [PF_COLOUR_GRID] = "grid", [PF_COLOUR_ACCENT] = "accent",   [PF_COLOUR_GOOD] = "good",
    [PF_COLOUR_BAD] = "bad",   [PF_COLOUR_WARNING] = "warning",
};

/* The theme is compiled in, so a fault in it is a bug. */
static PfRgb parse_colour(const char *text)
{
    PangoColor colour;

    if (text == NULL || !pango_color_parse(&colour, text))
        g_error("%s lacks a colour", THEME_RESOURCE);
    return (PfRgb){colour.red >> 8, colour.green >> 8, colour.blue >> 8};
}

static void read_colours(GKeyFile *file, const char *group, PfRgb *colours)
{
    gsize count = 0;
    g_auto(GStrv) palette = g_key_file_get_string_list(file, group, "series", &count, NULL);

    g_assert(count == PALETTE_SIZE);
    for (int i = 0; i < PALETTE_SIZE; i++)
        colours[PF_COLOUR_SERIES + i] = parse_colour(palette[i]);
    for (int role = PF_COLOUR_PAPER; role < PF_COLOUR_SERIES; role++) {
        g_autofree char *value = g_key_file_get_string(file, group, role_names[role], NULL);

        colours[role] = parse_colour(value);
    }
    colours[PF_COLOUR_NONE] = colours[PF_COLOUR_INK];
}

PfTheme *pf_theme_new(void)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(THEME_RESOURCE, 0, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_set_list_separator(file, ' ');
    if (bytes == NULL || !g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_NONE, NULL))
        g_error("%s cannot be loaded", THEME_RESOURCE);

    PfTheme *self = g_new0(PfTheme, 1);
    self->arena = pf_arena_new();
    self->font =
        pf_arena_own(self->arena, g_key_file_get_string(file, "theme", "font", NULL), g_free);
    read_colours(file, "light", self->colours[PF_MODE_LIGHT]);
    read_colours(file, "dark", self->colours[PF_MODE_DARK]);
    for (int role = 0; role < PF_COLOUR_SERIES; role++)
        self->names[role] = role_names[role];
    for (int i = 0; i < PALETTE_SIZE; i++)
        self->names[PF_COLOUR_SERIES + i] = pf_arena_printf(self->arena, "series-%d", i + 1);
    return self;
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

PfRgb pf_theme_colour(const PfTheme *self, PfMode mode, PfColour colour)
{
    return self->colours[mode][slot_of(colour)];
}

PfColour pf_theme_colour_limit(const PfTheme *self)
{
    return G_N_ELEMENTS(self->names);
}

const char *pf_theme_colour_name(const PfTheme *self, PfColour colour)
{
    return self->names[slot_of(colour)];
}
