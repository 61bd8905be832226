/* The findings that each of a job's last runs left open. */
#pragma once

#include "history/history.h"

/* Appends to @list, in @arena, the PfOpenFindings of the last run before @night of any of the job
 * files @jobs. Returns: (nullable): the one of them that made that run. */
const char *pf_open_findings_load(PfDatabase *database, const PfNight *night, const GPtrArray *jobs,
                                  GPtrArray *list, PfArena *arena);

void pf_open_findings_store(PfDatabase *database, const PfNight *night, const GPtrArray *open);
