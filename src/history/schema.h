/* The format of a history file. Users keep these files: any change here needs a new version, and
 * code that upgrades the older ones. */
#pragma once

#define PF_HISTORY_APPLICATION_ID 0x5046484c /* "PFHL" */
#define PF_HISTORY_VERSION 1

/* Turns an empty database into an empty history. */
extern const char pf_history_schema[];
