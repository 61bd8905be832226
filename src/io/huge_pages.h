/* Touching fresh memory 4 KiB at a time can cost more than parsing what goes into it. */
#pragma once

#include <glib.h>

/* Asks the kernel to back the @size bytes at @memory with huge pages, where it has them. It is for
 * memory that will be filled from its start. Returns: @memory. */
void *pf_prefer_huge_pages(void *memory, size_t size);
