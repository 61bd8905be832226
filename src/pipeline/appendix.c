#include "pipeline/appendix.h"

#include "report/kind.h"

#include <math.h>

#define MOST_SOURCES 40
#define MOST_FILES_OF_A_SOURCE 4
#define MOST_REMARKS 20

static void add_file_row(PfTable *table, const PfSource *source, gboolean is_first,
                         const char *what, double size)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_cell_name(row, is_first ? source->name : "", NULL);
    pf_cell_text(row, is_first && source->format != NULL ? source->format->name : "");
    pf_cell_name(row, what, NULL)->colour =
        source->failure != NULL ? PF_COLOUR_MUTED : PF_COLOUR_NONE;
    pf_cell_quantity(row, size, "bytes");
}

static void add_file_rows(PfTable *table, const PfSource *source)
{
    const GPtrArray *files = source->files;
    guint listed = files->len <= MOST_FILES_OF_A_SOURCE ? files->len : MOST_FILES_OF_A_SOURCE - 1;
    double unlisted_size = 0;

    if (source->failure != NULL || files->len == 0) {
        add_file_row(table, source, TRUE,
                     source->failure != NULL ? "not read" : "a database server", NAN);
        return;
    }
    for (guint i = 0; i < files->len; i++) {
        const PfFile *file = files->pdata[i];

        if (i < listed)
            add_file_row(table, source, i == 0, file->path, file->size);
        else
            unlisted_size += file->size;
    }
    if (listed < files->len)
        add_file_row(
            table, source, FALSE,
            pf_arena_printf(table->arena, "and %s more", pf_count(files->len - listed).text),
            unlisted_size);
}

static void add_files(PfBlock *section, const GPtrArray *sources)
{
    PfTable *table = pf_table_new(section->arena, NULL);

    table->keeps_order = TRUE;
    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Format");
    pf_table_add_column(table, PF_COLUMN_NAME, "File");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Size");
    for (guint i = 0; i < MIN(sources->len, MOST_SOURCES); i++)
        add_file_rows(table, sources->pdata[i]);
    if (sources->len > MOST_SOURCES)
        table->caption = pf_text(section->arena, "%u more sources are listed in summary.json.",
                                 sources->len - MOST_SOURCES);
    pf_add_heading(section, 1, "Files read");
    pf_add_table(section, table);
}

static void add_remarks(PfBlock *section, const char *title, const GPtrArray *remarks)
{
    if (remarks->len == 0)
        return;
    pf_add_heading(section, 1, title);

    PfBlock *list = pf_add_list(section);
    for (guint i = 0; i < MIN(remarks->len, MOST_REMARKS); i++)
        pf_list_add(list, remarks->pdata[i]);
    if (remarks->len > MOST_REMARKS)
        pf_list_add(list, pf_text(section->arena, "And %s more.",
                                  pf_count(remarks->len - MOST_REMARKS).text));
}

PfBlock *pf_add_appendix(PfDocument *document, const GPtrArray *sources)
{
    PfArena *arena = document->arena;
    PfBlock *section = pf_document_add_section(document, "Sources and methods");
    GPtrArray *skipped = pf_arena_list(arena);
    GPtrArray *warnings = pf_arena_list(arena);

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        for (guint j = 0; j < source->skipped->len; j++) {
            const PfSkippedFile *file = &g_array_index(source->skipped, PfSkippedFile, j);
            g_ptr_array_add(
                skipped, pf_text(arena, "*%s*: `%s`: %s", source->name, file->path, file->reason));
        }
        for (guint j = 0; j < source->warnings->len; j++)
            g_ptr_array_add(warnings, pf_text(arena, "*%s*: %s", source->name,
                                              (const char *)source->warnings->pdata[j]));
    }
    add_files(section, sources);
    add_remarks(section, "Files skipped", skipped);
    add_remarks(section, "Warnings", warnings);

    pf_add_heading(section, 1, "Methods");
    PfBlock *methods = pf_add_list(section);
    pf_list_add(methods,
                pf_text(arena,
                        "*Figures.* Written by perfolio %s. Charts and tables show the most "
                        "important rows; measurements.csv holds every figure in full.",
                        PACKAGE_VERSION));
    return methods;
}
