/* The JSON that rocprof-sys, and omnitrace before it, write in causal mode. */
#pragma once

#include "kinds/causal/model.h"

gboolean pf_rocprof_recognise(const GString *head);

/* Returns: whether @path is valid JSON that holds no causal records. */
gboolean pf_rocprof_is_other_json(const char *path);

gboolean pf_rocprof_read(PfCausalProfile *profile, const char *path, GError **error);
