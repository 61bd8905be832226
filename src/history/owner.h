/* Which job a source belongs to. A history may be shared by jobs, and a job may be moved. */
#pragma once

#include "history/database.h"
#include "report/source.h"

/* One run of a job. */
typedef struct {
    const char *job; /* the absolute path of its file */
    const char *date;
    const char *label; /* empty if there is none */
    gboolean skips_recording;
} PfNight;

/* Returns: (nullable): the path of the job file that last recorded @source, if that is not
 * @night's. @arena owns it. */
const char *pf_earlier_owner(PfDatabase *database, const PfNight *night, const PfSource *source,
                             PfArena *arena);

/* Returns: whether the pf_earlier_owner @owner is another job, rather than this one before it was
 * moved or copied. */
gboolean pf_is_another_job(PfDatabase *database, const PfNight *night, const PfSource *source,
                           const char *owner);

/* Makes the recorded @source that of @night's job. */
void pf_take_source(PfDatabase *database, const PfNight *night, const PfSource *source);

/* Appends to @notices, in @arena, each source of the job that has lately left its @sources. */
void pf_notice_lost_sources(PfDatabase *database, const PfNight *night, const GPtrArray *sources,
                            GPtrArray *notices, PfArena *arena);
