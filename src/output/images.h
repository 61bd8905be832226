/* The charts of a document as picture files: what each is called, and how wide it is drawn. */
#pragma once

#include "report/document.h"

#define PF_IMAGE_FOLDER "charts"

typedef struct {
    const PfChart *chart;
    const char *name; /* of the file: lower-case ASCII letters, digits, hyphens and ".png" */
    const char *path; /* from the output folder */
    double width;     /* in CSS pixels */
    gboolean is_printed;
} PfImage;

typedef struct {
    PfArena *arena;
    GPtrArray *list;      /* PfImage, in the document's order */
    GHashTable *by_block; /* a chart's or card's PfBlock -> PfImage */
} PfImages;

/* A name is @prefix, words of the chart's title, and a digest of the title and of where the chart
 * stands. So it does not change when other charts come and go.
 * Returns: (transfer full): the images, which borrows from @document. */
PfImages *pf_images_new(const PfDocument *document, const char *prefix);
void pf_images_free(PfImages *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfImages, pf_images_free)
