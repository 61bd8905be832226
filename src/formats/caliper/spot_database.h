/* Spot's runs in SQL: one JSON document a row, in the table that LLNL Sina calls Record. */
#pragma once

#include "formats/caliper/database.h"
#include "formats/caliper/loader.h"

/* Adds the selected runs of @database, which @file (nullable) leads to. */
gboolean pf_spot_database_read(PfLoader *loader, PfSpotDatabase *database, const PfFile *file,
                               GError **error);
