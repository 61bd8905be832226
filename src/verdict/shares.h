/* Shares add up to a whole, so one that moves makes all the others move the other way. */
#pragma once

#include <glib.h>

/* Takes the verdict from the PfChecks of shares that were only displaced, and gives one to a share
 * that is new and displaced the others. The rise of their whole is only told. The checks of a
 * source and reference stand together. */
void pf_allow_for_displacement(const GPtrArray *checks);
