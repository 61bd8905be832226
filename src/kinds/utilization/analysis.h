/* The measurements and watched series of a GPU's utilisation. */
#pragma once

#include "report/source.h"

gboolean pf_utilization_analyse(PfSource *source, GError **error);
