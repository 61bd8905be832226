/* Remembers what the series are made of, so that a step can be given a culprit. */
#pragma once

#include "history/store.h"
#include "report/check.h"

/* Keeps the parts that matter most of each breakdown of the series that @source watches. */
void pf_breakdowns_record(PfDatabase *database, const PfSource *source, gint64 source_id,
                          gint64 run);

/* Sets the culprit of @check, which has a trend with a step, from the runs on either side. */
void pf_breakdowns_blame(PfDatabase *database, gint64 source_id, PfCheck *check, PfArena *arena);
