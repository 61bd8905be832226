/* A rise after a series' first few runs, which those are too few to prove. */
#pragma once

#include "history/jumps.h"

/* Returns: such a rise if the series has not come back from it, else a jump without evidence. Its
 * level after begins with the rise, and has the series' present value. */
PfJump pf_find_early_rise(const PfTrendView *view);
