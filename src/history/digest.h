/* What a source's older runs left behind: each series' last value and its good level. It spares a
 * night from reading them, and can always be made again. */
#pragma once

#include "history/records.h"

/* Returns: the first run that the digest leaves to be read; 0 if it has none for these @rules. */
gint64 pf_digest_first_run(const PfRecords *records, const char *rules);

/* Fills in the @records. Their runs are numbered so that @first_run is 0. */
void pf_digest_load(const PfRecords *records, gint64 first_run);
void pf_digest_save(const PfRecords *records, gint64 first_run, const char *rules);
