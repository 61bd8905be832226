/* The format of a history file. Users keep these files: any change here needs a new version, and
 * code that upgrades the older ones. */
#pragma once

#define PF_HISTORY_APPLICATION_ID 0x5046484c /* "PFHL" */
#define PF_HISTORY_VERSION 2

/* NULL-terminated lists of scripts. The first turns an empty database into an empty history, and
 * the second a history of version 1 into one of this version. */
extern const char *const pf_history_creation[];
extern const char *const pf_history_upgrade[];
