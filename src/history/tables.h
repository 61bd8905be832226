/* What `perfolio history` does to a whole history file. Only importing creates one. */
#pragma once

#include <glib.h>

/* These three append their table to @text, so that a slow reader of it keeps no run waiting. */
gboolean pf_history_list(const char *path, GString *text, GError **error);
gboolean pf_history_export(const char *path, GString *text, GError **error);

/* Lists the confirmed steps of at least @threshold percent, each series judged on its own. */
gboolean pf_history_steps(const char *path, double threshold, GString *text, GError **error);

/* Adds all rows of @csv_path or none. A row replaces the value of its series in its run. */
gboolean pf_history_import(const char *path, const char *csv_path, GError **error);

/* Removes the runs of @date; only that of @label, and only @source, unless they are NULL. Fails if
 * there is nothing to remove. */
gboolean pf_history_forget(const char *path, const char *date, const char *label,
                           const char *source, GError **error);
