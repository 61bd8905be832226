/* The names that causal profilers give to lines and functions. */
#pragma once

#include <glib.h>

/* Returns: whether @place is in a profiler's runtime, or in its binding for some language. */
gboolean pf_is_profiler_code(const char *place);

/* Returns: @location without the address that early omnitrace put before it. */
const char *pf_plain_location(const char *location);
