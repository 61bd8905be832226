/* What a check says, in one sentence. */
#pragma once

#include "report/finding.h"

/* Returns: the headline of @finding, starting with its source. */
PfText *pf_headline(const PfFinding *finding, PfArena *arena);

/* Appends @name from the data, shortened for a sentence. */
void pf_text_append_name(PfText *text, const char *name);

void pf_text_append_subject(PfText *text, const PfCheck *check);

/* Returns: whether its metric only says "time", so that "`solve` is slower" needs none. */
gboolean pf_check_is_plain_time(const PfCheck *check, PfArena *arena);

/* Appends "p99 of `a -> b`". */
void pf_text_append_series(PfText *text, const PfCheck *check);

/* Returns: whether the culprit of @check is something other than its subject. */
gboolean pf_check_blames_other(const PfCheck *check);
