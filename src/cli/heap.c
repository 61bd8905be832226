#include "cli/heap.h"

#ifdef HAVE_MIMALLOC_H

#include <glib.h>
#include <mimalloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define MIB ((size_t)1 << 20)

/* mimalloc gives each thread memory in segments of this size and alignment. */
#define SEGMENT_BYTES (32 * MIB)
#define ARENA_BYTES (8 * SEGMENT_BYTES)

/* Libraries have allocated before main, so this thread has its first segment already. Blocks that
 * fill most of that are advised, and the advice outlives them. */
static void advise_first_segment(void)
{
    size_t size = SEGMENT_BYTES * 7 / 16;
    char *blocks[] = {mi_malloc(size), mi_malloc(size)};

    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        if (blocks[i] != NULL)
            madvise(blocks[i], size, MADV_HUGEPAGE);
        mi_free(blocks[i]);
    }
}

/* mimalloc's own option for large pages would first try the system's reserved pool, which in a
 * container that has no share of it ends in SIGBUS. */
static void add_arena(void)
{
    size_t mapped = ARENA_BYTES + SEGMENT_BYTES;
    char *start = mmap(NULL, mapped, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return;

    start += -GPOINTER_TO_SIZE(start) % SEGMENT_BYTES;
    madvise(start, ARENA_BYTES, MADV_HUGEPAGE);
    mi_manage_os_memory(start, ARENA_BYTES, /* is_committed */ true, /* is_large */ false,
                        /* is_zero */ true, /* numa_node */ -1);
}

/* Under `ulimit -v` or `-d`, memory that is set aside could be what a thread's stack lacks. */
static gboolean is_unlimited(int resource)
{
    struct rlimit limit;

    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

void pf_heap_prefer_huge_pages(void)
{
    if (!is_unlimited(RLIMIT_AS) || !is_unlimited(RLIMIT_DATA))
        return;
    advise_first_segment();
    add_arena();
}

#else

void pf_heap_prefer_huge_pages(void)
{
}

#endif
