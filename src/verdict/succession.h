/* A region that is renamed, or moved to another caller, goes on being judged against what it took
 * before. This finds its new path, where no merge, split or inlining puts that in doubt. */
#pragma once

#include "report/watched.h"

typedef struct PfSuccession PfSuccession;

/* Both are whole breakdowns by call path, in one unit, and must outlive the result. */
PfSuccession *pf_succession_new(const PfPart *before, size_t before_count, const PfPart *after,
                                size_t after_count);
void pf_succession_free(PfSuccession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSuccession, pf_succession_free)

/* @by_key is a table like pf_watched_index. Returns: (nullable): what it holds for @series under
 * the path that has taken the place of its subject. */
gpointer pf_find_successor(const PfSuccession *self, const PfWatched *series, GHashTable *by_key);

/* Adds the subjects that @former has and had to the former_subjects of @successor. */
void pf_note_succession(PfArena *arena, const PfWatched *former, const PfWatched *successor);
