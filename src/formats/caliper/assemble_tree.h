/* The first half of finishing a recorder: the run's nodes, and what is known about each. */
#pragma once

#include "formats/caliper/recorder.h"

/* Returns: (transfer full): the node of each path; PF_NO_NODE for one that no record needs. */
guint *pf_assemble_tree(PfRecorder *recorder);
