/* Caliper's json-split: rows of values and node indexes, and then the keys that explain them. */
#pragma once

#include "formats/caliper/recorder.h"

gboolean pf_json_split_recognise(const GString *head);

gboolean pf_json_split_read(PfRecorder *recorder, const char *path, GError **error);
