/* Caliper's native .cali stream. */
#pragma once

#include "formats/caliper/recorder.h"

gboolean pf_cali_recognise(const GString *head);

gboolean pf_cali_read(PfRecorder *recorder, const char *path, GError **error);
