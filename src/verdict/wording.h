/* A finding in words: a headline that can be read in one breath, and then its facts. */
#pragma once

#include "report/report.h"

/* Gives each finding of @report its headline, facts and sentence. */
void pf_word_findings(PfReport *report);
