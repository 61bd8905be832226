/* Runs independent tasks on a shared pool of threads. */
#pragma once

#include <glib.h>

/* Returns: FALSE with @error set if task number @index failed. */
typedef gboolean (*PfTask)(size_t index, gpointer data, GError **error);

/* How many tasks may run at once; 1 until it is set. Call it before any task runs. */
void pf_parallel_set_threads(unsigned count);
unsigned pf_parallel_threads(void);

/* Runs @task for each index below @count and waits. A task may call this again. After a failure no
 * further task starts, and @error is that of the lowest index, however many threads there are. */
gboolean pf_parallel_for(size_t count, PfTask task, gpointer data, GError **error);

/* A login node has hundreds of processors and a limit on processes, and more threads gain little.
 */
#define PF_MOST_DEFAULT_THREADS 8

/* Returns: one for each processor, up to that. */
unsigned pf_parallel_default_threads(void);
