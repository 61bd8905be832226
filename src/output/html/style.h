/* The part of the page's style sheet that comes from the theme. */
#pragma once

#include "chart/theme.h"

/* Returns: (transfer full): CSS that defines --font and, for each colour role, the variable --ROLE
 * and the classes f-ROLE (fill), s-ROLE (stroke) and c-ROLE (which sets --tone). */
char *pf_html_theme_rules(const PfTheme *theme);
