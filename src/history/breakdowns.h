/* Remembers what the series are made of, so that a change can be given a culprit. */
#pragma once

#include "history/window.h"

/* Keeps the parts that matter most of each breakdown of the series that @source watches. */
void pf_breakdowns_record(PfDatabase *database, const PfSource *source, gint64 source_id,
                          gint64 run);

/* The breakdowns of a window's earlier runs. */
typedef struct PfBreakdowns PfBreakdowns;

/* The arena of the window's records owns the result, and all the parts that come from it. */
PfBreakdowns *pf_breakdowns_new(const PfWindow *window);

/* Returns: the PfParts of the whole breakdown of @series in @run; empty if they are not known. */
const GArray *pf_breakdowns_in_run(PfBreakdowns *self, const PfWatched *series,
                                   const PfPastRun *run);

/* Gives @check, which has the figures of @change, its parts_before, and a culprit if it is told. */
void pf_breakdowns_blame(PfBreakdowns *self, PfCheck *check, const PfChange *change);
