/* Numbers distinct call paths. A parent's number is always below its children's. */
#pragma once

#include <glib.h>

/* The path with no names: the parent of every root. */
#define PF_EMPTY_PATH 0U

typedef struct PfPaths PfPaths;

PfPaths *pf_paths_new(void);
void pf_paths_free(PfPaths *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPaths, pf_paths_free)

/* Returns: the path @parent / @name, which is added if it is new. Invalid UTF-8 is mended. */
guint pf_paths_child(PfPaths *self, guint parent, const char *name);

/* The same for the @length bytes at @name. */
guint pf_paths_child_of_length(PfPaths *self, guint parent, const char *name, size_t length);

/* Distinct names are numbered too, which spares those who meet a name often from comparing it.
 * Returns: the number of the @length bytes at @name, which are added if they are new. */
guint pf_paths_add_name(PfPaths *self, const char *name, size_t length);
guint pf_paths_named_child(PfPaths *self, guint parent, guint name_number);

/* Adds all paths of @other. Returns: (transfer full): the number here of each. */
guint *pf_paths_adopt(PfPaths *self, const PfPaths *other);

/* Returns: the path that is @outer followed by all of @inner. */
guint pf_paths_join(PfPaths *self, guint outer, guint inner);

/* The count includes the empty path. */
guint pf_paths_count(const PfPaths *self);
guint pf_paths_parent(const PfPaths *self, guint path);
const char *pf_paths_name(const PfPaths *self, guint path);
guint pf_paths_name_number(const PfPaths *self, guint path);

/* The count includes the empty name. */
guint pf_paths_name_count(const PfPaths *self);

/* Returns: (transfer full): the paths depth first, parents first, without the empty one. Siblings
 * keep their order in @members, which holds @count paths and every ancestor of each. */
guint *pf_paths_depth_first(const PfPaths *self, const guint *members, guint count);
