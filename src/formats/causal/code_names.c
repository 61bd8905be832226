#include "formats/causal/code_names.h"

#include <string.h>

/* The profilers' example programs lie in their source trees too, so a folder's name is not enough.
 */
static const char own_code[] =
    /* Coz: its header, its runtime, and the bindings for Rust, Swift and Go */
    "(^|/)coz\\.h:"
    "|(^|/)libcoz/"
    "|(^|/)coz(-rs)?(-[0-9][^/]*|-[0-9a-f]{16}/[0-9a-f]+)?(/rust)?/src/lib\\.rs:"
    "|(^|/)(Coz\\.swift:|Sources/C?Coz/)"
    "|(^|/)cozgo(@[^/]*)?/[^/]*:"
    /* JCoz */
    "|^L?(com[./]vernetperronllc[./])?jcoz[./](agent|client|service)[./]"
    /* rocprof-sys and omnitrace: their headers, libraries and functions */
    "|/(omnitrace|rocprofiler-systems)/(causal|user)\\.h:"
    "|/source/lib/(omnitrace|rocprof-sys)[^/]*/"
    "|^(omnitrace|rocprofsys)(::|_(user|progress|annotated)_?)";

gboolean pf_is_profiler_code(const char *place)
{
    static GRegex *regex;

    if (g_once_init_enter(&regex))
        g_once_init_leave(&regex, g_regex_new(own_code, G_REGEX_RAW, 0, NULL));
    return g_regex_match(regex, place, 0, NULL);
}

const char *pf_plain_location(const char *location)
{
    static const char separator[] = " :: ";

    if (location[0] != '0' || location[1] != 'x')
        return location;

    const char *after_address = location + 2 + strspn(location + 2, "0123456789abcdefABCDEF");
    return g_str_has_prefix(after_address, separator) ? after_address + strlen(separator)
                                                      : location;
}
