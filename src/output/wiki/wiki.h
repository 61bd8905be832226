/* The document as the page of a wiki, with its charts as picture files. */
#pragma once

#include "output/images.h"

typedef struct PfDialect PfDialect;

extern const PfDialect pf_markdown;   /* GitHub's and GitLab's */
extern const PfDialect pf_mediawiki;  /* wikitext */
extern const PfDialect pf_confluence; /* storage format */

/* The page opens with a summary of text alone, which ends at the first horizontal rule.
 * Returns: (transfer full): the page. */
GBytes *pf_wiki_render(const PfDocument *document, const PfImages *images,
                       const PfDialect *dialect);

/* Each returns (transfer full) the text alone: of that summary, and of one block. */
GBytes *pf_wiki_render_summary(const PfDocument *document, const PfDialect *dialect);
char *pf_wiki_render_block(const PfBlock *block, const PfDialect *dialect);
