/* Which of a profile's series are judged, what they are made of, and how much work each run did. */
#pragma once

#include "report/source.h"

void pf_latency_watch(PfSource *source);
