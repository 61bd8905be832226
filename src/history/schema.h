/* The format of a history file. Users keep these files: any change here needs a new version, and
 * code that upgrades the older ones. */
#pragma once

#define PF_HISTORY_APPLICATION_ID 0x5046484c /* "PFHL" */
#define PF_HISTORY_VERSION 3

/* Returns: the NULL-terminated scripts that turn a history of an older @version into one of this
 * version. Version 0 is an empty database. */
const char *const *pf_history_scripts(int version);
