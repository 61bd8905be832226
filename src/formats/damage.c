#include "formats/damage.h"

#include "base/error.h"

void pf_warn_of_cut_line(PfSource *source, const char *path, size_t line)
{
    pf_source_warn(source, "%s:%zu: the last line is cut off, and was left out", path, line);
}

gboolean pf_fail_for_lack_of(PfSource *source, const char *thing, GError **error)
{
    const PfFile *first = source->files->pdata[0];

    g_ptr_array_set_size(source->warnings, 0);
    return pf_fail(error, "%s holds no %s%s", first->path, thing,
                   source->files->len > 1 ? ", nor does any other file of the source" : "");
}
