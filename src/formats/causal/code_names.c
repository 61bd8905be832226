#include "formats/causal/code_names.h"

#include "base/pattern.h"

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

    return g_regex_match(pf_regex_once(&regex, own_code, G_REGEX_RAW), place, 0, NULL);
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
