/* The measurements and watched series of a source of flow logs. */
#pragma once

#include "report/source.h"

gboolean pf_latency_measure(PfSource *source, GError **error);
