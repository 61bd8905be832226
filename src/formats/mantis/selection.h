/* Which files of a source are read. */
#pragma once

#include "report/source.h"

/* The kinds of file of one table, the one that is preferred first. */
extern const char *const pf_mantis_files[];

/* Keeps one file of each table, and no checkpoint of a table that was finished. */
void pf_mantis_select_files(PfSource *source);
