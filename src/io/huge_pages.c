#include "io/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

void *pf_prefer_huge_pages(void *memory, G_GNUC_UNUSED size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t before_first = (HUGE_PAGE_BYTES - (uintptr_t)memory % HUGE_PAGE_BYTES) % HUGE_PAGE_BYTES;
    size_t pages = size > before_first ? (size - before_first) / HUGE_PAGE_BYTES : 0;

    if (pages > 0)
        madvise((char *)memory + before_first, pages * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
    return memory;
}
