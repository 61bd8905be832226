/* Bad input and failed system calls are reported as a GError of this domain. */
#pragma once

#include <glib.h>

#define PF_ERROR (pf_error_quark())
GQuark pf_error_quark(void);

/* Sets @error. Returns: FALSE, so that a caller can `return pf_fail(...)`. */
gboolean pf_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets @error to "cannot ACTION PATH: REASON", the reason taken from errno. Returns: FALSE. */
gboolean pf_fail_errno(GError **error, const char *action, const char *path);
