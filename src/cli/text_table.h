/* A table on standard output, fitted to the terminal and coloured only on one. */
#pragma once

#include "report/table.h"

void pf_print_table(const PfTable *table);
