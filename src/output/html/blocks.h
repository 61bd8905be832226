/* The document's blocks as markup. */
#pragma once

#include "chart/scene_cache.h"
#include "report/document.h"

#include <libxml/tree.h>

/* Appends @block, with all that it holds, laid out for the whole text column. */
void pf_html_block(xmlNode *parent, const PfBlock *block, PfSceneCache *scenes);
