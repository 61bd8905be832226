/* A table of the document as markup. */
#pragma once

#include "chart/theme.h"
#include "report/table.h"

#include <libxml/tree.h>

/* Appends @table without its title and caption. */
void pf_html_table(xmlNode *parent, const PfTable *table, const PfTheme *theme);
