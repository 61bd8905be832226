#include "base/error.h"

#include <errno.h>

GQuark pf_error_quark(void)
{
    return g_quark_from_static_string("perfolio-error");
}

gboolean pf_fail(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PF_ERROR, 0, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean pf_fail_errno(GError **error, const char *action, const char *path)
{
    return pf_fail(error, "cannot %s %s: %s", action, path, g_strerror(errno));
}
