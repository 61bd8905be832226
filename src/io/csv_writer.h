/* Cells of a CSV file that a spreadsheet can open safely. */
#pragma once

#include <glib.h>

/* Appends @text and then @separator. Text that a spreadsheet would run gets a leading apostrophe.
 */
void pf_csv_append_text(GString *csv, const char *text, char separator);

/* Appends the finite @value to 15 significant digits, and then @separator. */
void pf_csv_append_number(GString *csv, double value, char separator);

/* Returns: @cell without the apostrophe that pf_csv_append_text adds. */
const char *pf_csv_unguard(const char *cell);
