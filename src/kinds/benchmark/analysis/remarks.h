/* What a reader must know before trusting a suite's verdict. */
#pragma once

#include "report/source.h"

/* Gives the analysed @source tonight's conditions, and says what keeps it from being judged. */
void pf_benchmark_remark(PfSource *source);
