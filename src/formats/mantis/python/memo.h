/* The objects that a pickle may refer to again. Most entries stand for pairs within a stretch and
 * have no object, so the entries are kept in small pages, and only a page in use takes memory. */
#pragma once

#include "formats/mantis/python/object.h"

#define PF_MEMO_PAGE_ENTRIES 32U

typedef struct {
    PfObjectPool *pool;
    PfObject ***pages; /* NULL for one that has no object */
    size_t page_count;
    size_t count; /* of entries; whoever raises it adds entries without an object */
} PfPickleMemo;

/* Returns: (transfer none): an empty memo, which belongs to @pool. */
PfPickleMemo *pf_pickle_memo_new(PfObjectPool *pool);

void pf_pickle_memo_set(PfPickleMemo *self, size_t index, PfObject *object);

/* Adds the next entry. */
void pf_pickle_memo_add(PfPickleMemo *self, PfObject *object);

/* Forgets the entries from @count on. */
void pf_pickle_memo_truncate(PfPickleMemo *self, size_t count);

/* Returns: (nullable): NULL if there is no such entry, or it has no object. */
static inline PfObject *pf_pickle_memo_get(const PfPickleMemo *self, size_t index)
{
    size_t page = index / PF_MEMO_PAGE_ENTRIES;

    if (page >= self->page_count || self->pages[page] == NULL)
        return NULL;
    return self->pages[page][index % PF_MEMO_PAGE_ENTRIES];
}
