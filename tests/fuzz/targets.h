/* The fuzz targets: one for each parser. libFuzzer and the tests of `make check` share them. */
#pragma once

#include <glib.h>

typedef struct PfFuzzTarget PfFuzzTarget;

typedef struct {
    const char *folder; /* empty or used by an earlier trial of the same target */
    const char *bytes;
    size_t size;
    gboolean is_thorough; /* also judge against a baseline, and draw the page and the PDF */
} PfFuzzTrial;

struct PfFuzzTarget {
    const char *name; /* also that of its folder in inputs/ */
    gboolean (*run)(const PfFuzzTarget *target, const PfFuzzTrial *trial);
    const char *format;    /* (nullable) */
    const char *file_name; /* (nullable) */
    const char *keys;      /* (nullable): more lines for the source's section */
};

/* Ends with a row whose name is NULL. `run` returns whether the input was accepted. */
extern const PfFuzzTarget pf_fuzz_targets[];

/* Returns: (transfer full): a new folder for trials. */
char *pf_fuzz_folder_new(void);

/* Removes @folder with all that trials left in it. */
void pf_fuzz_folder_remove(const char *folder);
