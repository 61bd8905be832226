#include "base/partition.h"

struct PfPartition {
    guint *parents;
};

PfPartition *pf_partition_new(guint count)
{
    PfPartition *self = g_new(PfPartition, 1);

    self->parents = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        self->parents[i] = i;
    return self;
}

void pf_partition_free(PfPartition *self)
{
    g_free(self->parents);
    g_free(self);
}

void pf_partition_join(PfPartition *self, guint a, guint b)
{
    guint first = pf_partition_find(self, a);
    guint second = pf_partition_find(self, b);

    self->parents[MAX(first, second)] = MIN(first, second);
}

guint pf_partition_find(PfPartition *self, guint member)
{
    guint *parents = self->parents;

    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}
