/* What the readers of benchmark results share. */
#pragma once

#include "io/json_cursor.h"
#include "kinds/benchmark/model.h"

/* Leaves out the files of a folder or a glob that are of another format; see PfFormat. */
void pf_results_select_files(PfSource *source);

/* Reads the file at @path into source->model, a PfBenchmarkSuite that has begun it. */
typedef gboolean (*PfResultsReader)(PfSource *source, const char *path, GError **error);

/* Makes the source's suite, and has @read_file read each file. There must be some benchmark. */
gboolean pf_results_read(PfSource *source, PfResultsReader read_file, GError **error);

/* Returns: whether @head starts with the bracket @opening, and has each of the NULL-terminated
 * @keys in quotes. */
gboolean pf_results_head_has(const GString *head, char opening, const char *const *keys);

typedef gboolean (*PfResultsHandler)(gpointer reader, json_object *value, GError **error);

/* A member of a file's outer object. A table of them ends with {NULL}. */
typedef struct {
    const char *key;
    PfResultsHandler handle;
    gboolean is_list; /* of results: it must be there, and each of its objects is handled */
} PfResultsMember;

/* Each hands the file's values to their handlers, and puts FILE:LINE before an error. */
gboolean pf_results_read_object(const char *path, const PfResultsMember *members, gpointer reader,
                                GError **error);
gboolean pf_results_read_list(const char *path, PfResultsHandler handle, gpointer reader,
                              GError **error);

/* Returns: an optional member of @object, which may be anything; NaN if there is none. */
double pf_results_number(json_object *object, const char *key);

/* Returns: the member if it is a whole number that fits, and otherwise 0. */
guint pf_results_count(json_object *object, const char *key);

/* Reads a number, or a string that holds one. `null` and a string such as "NaN" give NaN. */
gboolean pf_results_to_number(json_object *value, double *number, GError **error);

/* The same for a member that must be there. */
gboolean pf_results_need_number(json_object *object, const char *key, double *number,
                                GError **error);

/* Adds each number of the array @values as a value like @model. */
gboolean pf_results_add_all(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *values,
                            PfBenchmarkValue model, GError **error);

/* Appends " KEY=VALUE" for each member of @parameters (nullable), in the order of the keys. */
void pf_results_append_parameters(GString *name, json_object *parameters);
