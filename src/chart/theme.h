/* The font, the logo and the value of each colour role: styles/theme.ini, and a team's changes. */
#pragma once

#include "chart/logo.h"
#include "report/colour.h"

#include <glib.h>

typedef struct PfTheme PfTheme;

typedef enum {
    PF_MODE_LIGHT,
    PF_MODE_DARK,
} PfMode;

typedef struct {
    guint8 red, green, blue;
} PfRgb;

typedef struct {
    char text[sizeof "#rrggbb"];
} PfHexColour;

/* Returns: (transfer full): the built-in theme. */
PfTheme *pf_theme_new(void);
void pf_theme_free(PfTheme *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTheme, pf_theme_free)

/* Replaces what the theme file at @path sets. Its values expand as a job's do. */
gboolean pf_theme_load(PfTheme *self, const char *path, const char *iso_date, GError **error);

const char *pf_theme_font(const PfTheme *self);
const PfLogo *pf_theme_logo(const PfTheme *self); /* (nullable) */
PfRgb pf_theme_colour(const PfTheme *self, PfMode mode, PfColour colour);
PfHexColour pf_theme_hex_colour(const PfTheme *self, PfMode mode, PfColour colour);

/* Series colours repeat from this one on. */
PfColour pf_theme_colour_limit(const PfTheme *self);

/* Returns: the role's name in style sheets ("ink", "series-3"), valid as long as the theme. */
const char *pf_theme_colour_name(const PfTheme *self, PfColour colour);
