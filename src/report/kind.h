/* What a kind of data and each of its formats give the pipeline. */
#pragma once

#include "report/document.h"
#include "report/source.h"

/* How much of a file a format sees when it is asked to recognise it. */
#define PF_HEAD_BYTES 65536

typedef enum {
    PF_SUBFOLDERS_NEVER,
    PF_SUBFOLDERS_ON_REQUEST, /* the format declares the key "recursive" */
    PF_SUBFOLDERS_ALWAYS,
} PfSubfolders;

struct PfFormat {
    const char *name;
    const char *description;
    const PfKey *keys;
    const char *const *patterns; /* which files of a folder to read; see PfSearch */
    PfSubfolders subfolders;
    /* Files whose names differ in more than digits are unlike runs, which `init` does not pool. */
    gboolean names_tell_programs;
    gboolean has_run_order;  /* its runs follow each other, so `baseline = earlier-runs` works */
    const char *address_key; /* (nullable): a key that may stand in for "path" */

    /* Returns: whether @file, which starts with @head, is plainly of this format. */
    gboolean (*recognise)(const PfFile *file, const GString *head);

    /* Optional. Drops the files that are not to be read, such as twins. */
    void (*select_files)(PfSource *source);

    /* Reads the files into source->model. */
    gboolean (*read)(PfSource *source, GError **error);

    /* Optional, after read, for `split-by` metadata @names. Appends the new sources to @parts. They
     * may borrow from @whole, which outlives them. */
    gboolean (*split)(PfSource *whole, const char *names, GPtrArray *parts, GError **error);

    /* Adds the model's measurements to the source. It does no I/O. */
    gboolean (*analyse)(PfSource *source, GError **error);
};

/* Where a kind puts its part of the document. */
typedef struct {
    PfDocument *document;
    PfArena *arena;           /* the document's */
    const GPtrArray *sources; /* the kind's PfSources that were read; at least one */
    size_t top;               /* how many of anything to draw */
    PfBlock *section;
    PfBlock *card;         /* its headline on page one: fill in the text and a small chart */
    gboolean card_is_wide; /* it is the only one, and has the page's width and more height */
    PfBlock *methods;      /* a list: add an item or two on how the figures are computed */
} PfPresentation;

typedef struct {
    const char *title;
    const PfFormat *const *formats; /* NULL-terminated; the first to recognise a file has it */
    void (*present)(const PfPresentation *presentation);
} PfKind;
