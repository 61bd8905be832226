#include "output/html/style.h"

static void append_variables(GString *css, const char *selector, const PfTheme *theme, PfMode mode)
{
    g_string_append_printf(css, "%s{color-scheme:%s", selector,
                           mode == PF_MODE_DARK ? "dark" : "light");
    for (PfColour colour = PF_COLOUR_PAPER; colour < pf_theme_colour_limit(theme); colour++)
        g_string_append_printf(css, ";--%s:%s", pf_theme_colour_name(theme, colour),
                               pf_theme_hex_colour(theme, mode, colour).text);
    g_string_append(css, "}\n");
}

/* Nothing in a font's name may end the CSS string or the <style> element. */
static void append_font(GString *css, const char *family)
{
    g_autofree char *valid = g_utf8_make_valid(family, -1);

    g_string_append(css, ":root{--font:\"");
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        if (g_ascii_isalnum(*at) || *at == ' ')
            g_string_append_c(css, *at);
        else
            g_string_append_printf(css, "\\%x ", g_utf8_get_char(at));
    }
    g_string_append(css, "\",Arial,Helvetica,sans-serif}\n");
}

char *pf_html_theme_rules(const PfTheme *theme)
{
    GString *css = g_string_new(NULL);

    append_font(css, pf_theme_font(theme));
    append_variables(css, ":root", theme, PF_MODE_LIGHT);
    g_string_append(css, "@media screen{\n");
    append_variables(css, ":root[data-theme=dark]", theme, PF_MODE_DARK);
    g_string_append(css, "}\n@media screen and (prefers-color-scheme:dark){\n");
    append_variables(css, ":root:not([data-theme])", theme, PF_MODE_DARK);
    g_string_append(css, "}\n");

    for (PfColour colour = PF_COLOUR_PAPER; colour < pf_theme_colour_limit(theme); colour++) {
        const char *role = pf_theme_colour_name(theme, colour);

        g_string_append_printf(css, ".f-%s{fill:var(--%s)}", role, role);
        g_string_append_printf(css, ".s-%s{stroke:var(--%s)}", role, role);
        g_string_append_printf(css, ".c-%s{--tone:var(--%s)}\n", role, role);
    }
    return g_string_free(css, FALSE);
}
