/* Keeps other runs out, those of other users and of other hosts on a network file system too. */
#pragma once

#include <glib.h>

typedef struct PfLock PfLock;

/* Locks the empty file at @path, which is created if need be and then stays: removing it would let
 * two runs lock two files of one name. @holder names whom it waits for, as for PfWait.
 * Returns: (transfer full) (nullable): the lock, or NULL with @error set. */
PfLock *pf_lock_take(const char *path, const char *holder, GError **error);
void pf_lock_free(PfLock *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLock, pf_lock_free)

/* A file system without locks is no error.
 * Returns: (nullable): in that case, a warning that the lock keeps nobody out. */
const char *pf_lock_warning(const PfLock *self);
