/* Sorts the numbers below a count into groups, by joining them pair by pair (union-find). */
#pragma once

#include <glib.h>

typedef struct PfPartition PfPartition;

/* At first each number is a group of its own. */
PfPartition *pf_partition_new(guint count);
void pf_partition_free(PfPartition *self);

void pf_partition_join(PfPartition *self, guint a, guint b);

/* Returns: the lowest number in the group of @member. */
guint pf_partition_find(PfPartition *self, guint member);
