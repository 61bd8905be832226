/* What `perfolio history` does to a whole history file. Only importing creates one. */
#pragma once

#include <glib.h>

/* These three append their table to @text. The first two are short, and are printed afterwards so
 * that a slow reader keeps no run waiting. */
gboolean pf_history_list(const char *path, GString *text, GError **error);

/* Lists the confirmed steps of at least @threshold percent, each series judged on its own. */
gboolean pf_history_steps(const char *path, double threshold, GString *text, GError **error);

/* Calls @drain (nullable) now and then, while others may use the history. That is to take the rows
 * out of @text, and returns FALSE to end the export. */
gboolean pf_history_export(const char *path, GString *text, gboolean (*drain)(GString *text),
                           GError **error);

/* Adds all rows of @csv_path or none. A row replaces the value of its series in its run. */
gboolean pf_history_import(const char *path, const char *csv_path, GError **error);

/* Removes the runs of @date; only that of @label, and only @source, unless they are NULL. Fails if
 * there is nothing to remove. */
gboolean pf_history_forget(const char *path, const char *date, const char *label,
                           const char *source, GError **error);

/* Gives the runs of the source @old_name, and of its parts, to @new_name. */
gboolean pf_history_rename(const char *path, const char *old_name, const char *new_name,
                           GError **error);
