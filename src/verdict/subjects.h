/* A source's measurements by subject, so that many limits cost no more than their matches. */
#pragma once

#include "verdict/scope.h"

typedef struct {
    const char *name;
    GPtrArray *rows; /* PfMeasurement: those listed, those unlisted, and the gaps */
} PfSubjectRows;

typedef struct {
    const PfSource *source;
    GPtrArray *subjects;            /* PfSubjectRows, in order of appearance */
    GPtrArray *metrics;             /* PfMeasurement: the first of each metric */
    GHashTable *watched;            /* its pf_watched_index */
    GHashTable *by_name, *by_label; /* private */
} PfSubjectIndex;

/* @arena owns the result. */
PfSubjectIndex *pf_subject_index_new(PfArena *arena, const PfSource *source);

/* Returns: (transfer container): the PfSubjectRows that @glob matches; if there is none, those that
 * the report would print so. */
GPtrArray *pf_subject_index_find(const PfSubjectIndex *self, const PfGlob *glob);
