#include "history/fingerprint.h"

#include "io/input.h"

#include <math.h>
#include <string.h>

/* Enough to reach a timestamp, which tells a new run with the very same figures from an old one. */
#define HEAD_BYTES 4096

static void add_number(GChecksum *checksum, double value)
{
    guint64 bits = 0;

    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    g_checksum_update(checksum, (const guchar *)&bits, sizeof bits);
}

char *pf_fingerprint(const PfSource *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

    for (guint i = 0; i < source->measurements->len; i++)
        add_number(checksum, g_array_index(source->measurements, PfMeasurement, i).value);
    for (guint i = 0; i < source->watched->len; i++)
        add_number(checksum, ((const PfWatched *)source->watched->pdata[i])->value);
    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];
        /* Opening a pipe again would wait for ever; its size is 0. */
        g_autoptr(GString) head =
            file->size > 0 ? pf_read_head(file->path, HEAD_BYTES, NULL) : NULL;

        if (head != NULL)
            g_checksum_update(checksum, (const guchar *)head->str, (gssize)head->len);
    }
    return g_strdup(g_checksum_get_string(checksum));
}
