/* Where files pile up in one folder, the history knows which of them are not tonight's. */
#pragma once

#include "history/owner.h"

/* The files that a source found tonight, and the run in which each was new. */
typedef struct PfInputs PfInputs;

/* Call it before @source is read. If it has new files, it marks those of earlier runs as recorded,
 * for a kind that sorts runs into nights, or else skips them. If files have only left, it fails
 * @source as stale. @database is (nullable) if there is no history yet.
 * Returns: the files as they were found. The source's arena owns them. */
PfInputs *pf_inputs_sort_out(PfDatabase *database, const PfNight *night, PfSource *source);

/* Returns: the name of their source, before any split by metadata. */
const char *pf_inputs_source(const PfInputs *self);

/* Call it once the run of @night is recorded. */
void pf_inputs_record(const PfInputs *self, PfDatabase *database, const PfNight *night);
