/* The forest of (attribute, value) nodes that a .cali file defines and its records refer to. */
#pragma once

#include "formats/caliper/cali_line.h"
#include "formats/caliper/recorder.h"

typedef struct {
    const char *name;
    PfAttribute *meaning;
    gboolean is_numeric, is_hidden, is_date;
    gboolean is_plain_metric; /* its numbers are readings, and nothing more */
} PfCaliAttribute;

typedef struct PfCaliNode {
    const struct PfCaliNode *parent;  /* (nullable) */
    const PfCaliAttribute *attribute; /* whose value it is */
    const char *text;
    const PfCaliAttribute *declared; /* (nullable): the attribute that this node is */
    PfContext context;               /* of the chain from its root down to it */
} PfCaliNode;

typedef struct PfCaliNodes PfCaliNodes;

/* Returns: (transfer full): the built-in nodes. @recorder must outlive them. */
PfCaliNodes *pf_cali_nodes_new(PfRecorder *recorder);
void pf_cali_nodes_free(PfCaliNodes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCaliNodes, pf_cali_nodes_free)

/* Reads a `__rec=node` line. */
gboolean pf_cali_nodes_define(PfCaliNodes *self, PfCaliLine *line, GError **error);

/* Returns: how often an id has been given a new meaning, as in files that were joined. */
size_t pf_cali_nodes_redefinitions(const PfCaliNodes *self);

/* Each takes the next id of *@ids. Returns: (nullable): what it stands for, or NULL with @error. */
const PfCaliNode *pf_cali_take_node(const PfCaliNodes *self, char **ids, GError **error);
const PfCaliAttribute *pf_cali_take_attribute(const PfCaliNodes *self, char **ids, GError **error);
