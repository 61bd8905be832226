/* Judges a run that is not recorded, such as a branch's, and so has no later ones to confirm it. */
#pragma once

#include "history/views.h"

/* @view has levels. */
PfChange pf_judge_at_once(const PfTrendView *view);
