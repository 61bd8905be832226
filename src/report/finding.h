/* A finding is one or more checks with one cause, worth telling. With a history it has a life. */
#pragma once

#include "report/check.h"

typedef enum {
    PF_STATE_NEW,
    PF_STATE_ONGOING,
    PF_STATE_RESOLVED, /* fixed or accepted tonight */
} PfFindingState;

typedef struct {
    const char *label; /* a word: "Figures", "Since" */
    PfText *text;
} PfFact;

typedef struct {
    PfOutcome outcome;
    GPtrArray *checks; /* PfCheck; the headline is about the first */

    const char *id; /* the same each night; fit for a file's name */
    PfFindingState state;
    const char *first_seen;       /* a date */
    const char *earlier_headline; /* (nullable): of one that is fixed, while it failed */

    PfText *headline;
    GArray *facts;            /* PfFact */
    PfText *sentence;         /* the headline and the facts in a row */
    const char *commit_url;   /* (nullable): of the range in which it started */
    const char *trend_anchor; /* (nullable): of its chart in the history, once that is drawn */
} PfFinding;

const PfCheck *pf_finding_lead(const PfFinding *self);

/* Returns: (nullable): the first of its checks that knows when the change came. */
const PfCheck *pf_finding_start(const PfFinding *self);

/* Returns: "new", "ongoing" or "resolved". */
const char *pf_finding_state_word(const PfFinding *self);

/* Returns: what it is, in lower case: "regression", "unproven", "resolved". */
const char *pf_finding_word(const PfFinding *self);
PfColour pf_finding_colour(const PfFinding *self);
