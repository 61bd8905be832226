/* Sets up the allocator for a short-lived program. */
#pragma once

/* Asks that the first few hundred megabytes of the heap lie on huge pages: faulting them in 4 KB at
 * a time takes up to a quarter of a job. It changes nothing without mimalloc, or if the system
 * gives no such pages. Call it before any thread starts. */
void pf_heap_prefer_huge_pages(void);
