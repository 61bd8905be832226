#include "formats/mantis/python/memo.h"

#include <string.h>

static void *take_zeroed(PfObjectPool *pool, size_t size)
{
    return memset(pf_object_pool_take(pool, size), 0, size);
}

PfPickleMemo *pf_pickle_memo_new(PfObjectPool *pool)
{
    PfPickleMemo *self = take_zeroed(pool, sizeof *self);

    self->pool = pool;
    return self;
}

static void grow(PfPickleMemo *self, size_t page_count)
{
    PfObject ***pages = take_zeroed(self->pool, page_count * sizeof *pages);

    for (size_t i = 0; i < self->page_count; i++)
        pages[i] = self->pages[i];
    self->pages = pages;
    self->page_count = page_count;
}

void pf_pickle_memo_set(PfPickleMemo *self, size_t index, PfObject *object)
{
    size_t page = index / PF_MEMO_PAGE_ENTRIES;

    if (page >= self->page_count)
        grow(self, 2 * (page + 1));
    if (self->pages[page] == NULL)
        self->pages[page] = take_zeroed(self->pool, PF_MEMO_PAGE_ENTRIES * sizeof(PfObject *));
    self->pages[page][index % PF_MEMO_PAGE_ENTRIES] = object;
}

void pf_pickle_memo_add(PfPickleMemo *self, PfObject *object)
{
    pf_pickle_memo_set(self, self->count++, object);
}

void pf_pickle_memo_truncate(PfPickleMemo *self, size_t count)
{
    while (self->count > count) {
        if (pf_pickle_memo_get(self, --self->count) != NULL)
            pf_pickle_memo_set(self, self->count, NULL);
    }
}
