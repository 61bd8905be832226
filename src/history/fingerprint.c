#include "history/fingerprint.h"

#include "base/words.h"
#include "io/input.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Enough to reach a timestamp, which tells a new run with the very same figures from an old one. */
#define HEAD_BYTES 4096
#define END_BYTES 2048

static void add_number(GChecksum *checksum, double value)
{
    guint64 bits = 0;

    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    g_checksum_update(checksum, (const guchar *)&bits, sizeof bits);
}

/* In a collection, the names of tonight's runs tell them from older ones with the same figures. */
static void add_names(GChecksum *checksum, GHashTable *names)
{
    guint count = 0;
    g_autofree gpointer *sorted = g_hash_table_get_keys_as_array(names, &count);

    qsort(sorted, count, sizeof *sorted, pf_compare_strings);
    for (guint i = 0; i < count; i++)
        g_checksum_update(checksum, sorted[i], -1);
}

char *pf_fingerprint(const PfSource *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    gboolean is_collection =
        source->earlier_nights > 0 && g_hash_table_size(source->tonight_contexts) > 0;

    if (is_collection)
        add_names(checksum, source->tonight_contexts);
    for (guint i = 0; !is_collection && i < source->measurements->len; i++)
        add_number(checksum, g_array_index(source->measurements, PfMeasurement, i).value);
    for (guint i = 0; i < source->watched->len; i++)
        add_number(checksum, ((const PfWatched *)source->watched->pdata[i])->value);
    for (guint i = 0; !is_collection && i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];
        /* Opening a pipe again would wait for ever; its size is 0. */
        g_autoptr(GString) head =
            file->size > 0 ? pf_read_head(file->path, HEAD_BYTES, NULL) : NULL;

        if (head != NULL)
            g_checksum_update(checksum, (const guchar *)head->str, (gssize)head->len);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

char *pf_file_digest(const PfFile *file)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    FILE *stream = file->size > 0 ? fopen(file->path, "rbe") : NULL;
    guchar bytes[END_BYTES];

    add_number(checksum, (double)file->size);
    if (stream != NULL) {
        g_checksum_update(checksum, bytes, (gssize)fread(bytes, 1, sizeof bytes, stream));
        if (file->size > END_BYTES && fseek(stream, -END_BYTES, SEEK_END) == 0)
            g_checksum_update(checksum, bytes, (gssize)fread(bytes, 1, sizeof bytes, stream));
        fclose(stream);
    }
    return g_strdup(g_checksum_get_string(checksum));
}
