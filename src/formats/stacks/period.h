/* A weight need not be a number of samples. But where rare stacks were caught just once or twice,
 * their weights give the period away. */
#pragma once

#include "kinds/calltree/model.h"

/* Gives the only column of @run its counts of samples, if it has none and shows a period. */
void pf_count_samples_by_period(PfCallRun *run);
