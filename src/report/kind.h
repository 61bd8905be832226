/* What a kind of data and each of its formats give the pipeline. */
#pragma once

#include "report/document.h"
#include "report/source.h"

/* How much of a file a format sees when it is asked to recognise it. */
#define PF_HEAD_BYTES 65536

typedef struct PfKind PfKind;

typedef enum {
    PF_SUBFOLDERS_NEVER,
    PF_SUBFOLDERS_ON_REQUEST, /* the format declares the key "recursive" */
    PF_SUBFOLDERS_ALWAYS,
} PfSubfolders;

/* How a format's profiles may be cut between two records, and still look whole. */
typedef struct {
    gboolean (*applies_to)(const PfFile *file);
    gboolean loses_whole_paths; /* each has one record; otherwise a cut takes some of every path */
    const char *mend;           /* how to write a file in which a cut shows */
} PfOpenEnd;

struct PfFormat {
    const char *name;
    const char *description;
    const PfKind *kind;
    const PfKey *keys;           /* (nullable): beyond those of its kind */
    const char *const *patterns; /* which files of a folder to read; see PfSearch */
    PfSubfolders subfolders;
    /* Files whose names differ in more than digits are unlike runs, which `init` does not pool. */
    gboolean names_tell_programs;
    const char *address_key;   /* (nullable): a key that may stand in for "path" */
    const PfOpenEnd *open_end; /* (nullable) */

    /* Returns: whether @file, which starts with @head, is plainly of this format. */
    gboolean (*recognise)(const PfFile *file, const GString *head);

    /* Optional. Drops the files that are not to be read, such as twins. */
    void (*select_files)(PfSource *source);

    /* Reads the files into source->model, through its kind's builder. It does no analysis. */
    gboolean (*read)(PfSource *source, GError **error);
};

/* Where a kind puts its part of the document. */
typedef struct {
    PfDocument *document;
    PfArena *arena; /* the document's */
    /* The kind's PfSources that were read: the worst verdict first, and mere baselines last. */
    const GPtrArray *sources;
    size_t drawn;   /* so many of the first are drawn, and share the section's room */
    unsigned level; /* of the headings in a source's part */
    size_t top;     /* how many of anything to draw */
    PfBlock *section;
    PfBlock *card;         /* its headline on page one: fill in the text and a small chart */
    gboolean card_is_wide; /* it is the only one, and has the page's width and more height */
    PfBlock *methods;      /* a list: add an item or two on how the figures are computed */
} PfPresentation;

/* The pieces from which pipeline/sections.c builds a kind's section. Choosing and ordering the
 * sources, their headings, the overview and what was left out are the driver's. A change, a verdict
 * word, red and green come only from a series' check. */
typedef struct {
    size_t most_drawn;
    /* (nullable): those after the source and its verdict, ending with {NULL}. An empty column is
     * dropped. */
    const PfColumn *overview_columns;

    /* Optional; without it a source is its own view.
     * Returns: what the functions below need of @source, owned by the presentation's arena. */
    gpointer (*new_view)(const PfPresentation *presentation, const PfSource *source);

    /* Optional. Adds the section's controls, introduction and methods. */
    void (*open)(const PfPresentation *presentation);

    /* @view is the first source's. The card's text already names it, if there are several. */
    void (*fill_card)(const PfPresentation *presentation, gpointer view);
    void (*fill_overview_row)(gpointer view, PfTableRow *row);

    /* A kind has one of these or both. They may set each watched series' anchor; the driver gives
     * the others that of their source. */
    void (*draw)(const PfPresentation *presentation, gpointer view, PfBlock *parent);
    void (*draw_together)(const PfPresentation *presentation);
} PfSectionParts;

struct PfKind {
    const char *title;
    const PfKey *keys; /* (nullable): job keys of all its formats */

    /* Optional, after reading, for `split-by` metadata @names. Appends the new sources to @parts.
     * They may borrow from @whole, which outlives them. */
    gboolean (*split)(PfSource *whole, const char *names, GPtrArray *parts, GError **error);

    /* Optional, as soon as a source is read: the part of the analysis after which its raw data can
     * be freed, so that few sources are in memory at once. */
    gboolean (*condense)(PfSource *source, GError **error);

    /* Adds the model's measurements, and tonight's watched series, to the source. No I/O. */
    gboolean (*analyse)(PfSource *source, GError **error);

    /* Optional, for kinds whose runs are sorted into nights; `baseline = earlier-runs` needs it.
     * Appends to @list the series of the runs that are @newest to @oldest nights old. */
    void (*watch_nights)(PfSource *source, guint newest, guint oldest, GPtrArray *list);

    /* Optional, once the series have their checks: adds measurements that follow from those. */
    void (*measure_changes)(PfSource *source);

    const PfSectionParts *section;
};
