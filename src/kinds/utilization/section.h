/* The part of the section about GPU utilisation. */
#pragma once

#include "report/kind.h"

/* Does nothing if no source is of that format. If no other is there, it fills in the card too. */
extern const PfSectionParts pf_utilization_section;
