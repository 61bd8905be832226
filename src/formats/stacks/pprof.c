/* pprof's profiles: one protocol-buffer message, usually gzipped. */
#include "formats/formats.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/stacks/pprof_run.h"
#include "formats/stacks/stack_files.h"
#include "io/input.h"
#include "kinds/calltree/kind.h"

#include <string.h>

#define MIB ((size_t)1 << 20)
#define SIZE_LIMIT_MIB 256
#define DECODED_LIMIT_MIB 2048
#define BLOCK_BYTES ((size_t)256 << 10)

/* A profile's fields: how many there are, and a bit for each that may be a number or a block. */
#define FIELD_COUNT 15
#define NUMBER_FIELDS (1U << 7 | 1U << 8 | 1U << 9 | 1U << 10 | 1U << 12 | 7U << 13)
#define BLOCK_FIELDS (0x3fU << 1 | 1U << 11 | 1U << 13)
#define LEAST_FIELDS 3

/* The decoder takes from blocks that are freed together, and gets nothing past the limit. */
typedef struct {
    PfArena *arena;
    char *next;
    size_t room, total;
} Memory;

typedef struct {
    const GPtrArray *files;
    PfCallRun **runs; /* by file */
} Reader;

/* Returns: (nullable): what follows the number at @bytes, or NULL if it does not end by @end. */
static const guchar *take_number(const guchar *bytes, const guchar *end, guint64 *number)
{
    *number = 0;
    for (guint shift = 0; bytes < end && shift < 64; shift += 7) {
        *number |= (guint64)(*bytes & 0x7f) << shift;
        if (*bytes++ < 0x80)
            return bytes;
    }
    return NULL;
}

/* The format has no magic number, so it is known by a row of its own fields. */
static gboolean has_profile_fields(const GString *head)
{
    const guchar *next = (const guchar *)head->str;
    const guchar *end = next + head->len;
    size_t count = 0;

    for (; next != NULL && next < end; count++) {
        guint field = *next >> 3;
        gboolean is_block = (*next & 7) == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
        gboolean is_number = (*next & 7) == PROTOBUF_C_WIRE_TYPE_VARINT;
        guint64 number = 0;

        if (field > FIELD_COUNT || !(is_block || is_number) ||
            ((is_block ? BLOCK_FIELDS : NUMBER_FIELDS) >> field & 1) == 0)
            return FALSE;
        next = take_number(next + 1, end, &number);
        if (next != NULL && is_block)
            next += MIN(number, (guint64)(end - next));
    }
    /* Nearly every message starts with a number in field 1, whose tag no text has. */
    return count >= LEAST_FIELDS && memchr(head->str, 1 << 3, head->len) != NULL;
}

/* What Go writes for ?debug=1, and what gperftools writes. */
static gboolean is_older_profile(const GString *head)
{
    static const guint64 gperftools_header[] = {0, 3, 0};

    return g_regex_match_simple("^(--- (mutex|contention)|(heap|goroutine|threadcreate) profile:)",
                                head->str, G_REGEX_RAW | G_REGEX_ANCHORED, 0) ||
           (head->len >= sizeof gperftools_header &&
            memcmp(head->str, gperftools_header, sizeof gperftools_header) == 0);
}

static gboolean recognise(const PfFile *file, const GString *head)
{
    return has_profile_fields(head) || pf_file_is(file, "*.pprof") ||
           (head->len == 0 && (pf_file_is(file, "*.pb") || pf_file_is(file, "*.prof"))) ||
           (file->origin == PF_FOUND_BY_NAME && is_older_profile(head));
}

static void *allocate(void *data, size_t size)
{
    Memory *memory = data;

    size = (size / sizeof(guint64) + 1) * sizeof(guint64);
    if (size > memory->room) {
        memory->room = MAX(size, BLOCK_BYTES);
        memory->total += memory->room;
        if (memory->total > DECODED_LIMIT_MIB * MIB) {
            memory->room = 0;
            return NULL;
        }
        memory->next = pf_arena_own(memory->arena, g_malloc(memory->room), g_free);
    }
    memory->room -= size;
    memory->next += size;
    return memory->next - size;
}

static void keep(G_GNUC_UNUSED void *data, G_GNUC_UNUSED void *pointer)
{
}

static PfCallRun *decode(const GString *bytes, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    Memory memory = {.arena = arena};
    ProtobufCAllocator allocator = {.alloc = allocate, .free = keep, .allocator_data = &memory};
    const Pprof__Profile *profile =
        pprof__profile__unpack(&allocator, bytes->len, (const guint8 *)bytes->str);

    if (bytes->len == 0)
        pf_fail(error, "the file is empty");
    else if (is_older_profile(bytes))
        pf_fail(error, "this is one of pprof's older formats; `pprof -proto` converts it");
    else if (profile != NULL)
        return pf_pprof_run(profile, error);
    else if (memory.total > DECODED_LIMIT_MIB * MIB)
        pf_fail(error, "decoding it takes more than the limit of %d MiB", DECODED_LIMIT_MIB);
    else
        pf_fail(error, "expected a pprof profile, but it cannot be decoded; was it cut short?");
    return NULL;
}

static gboolean read_file(size_t index, gpointer data, GError **error)
{
    const Reader *reader = data;
    const char *path = ((const PfFile *)reader->files->pdata[index])->path;
    g_autoptr(GString) bytes = pf_read_whole(path, SIZE_LIMIT_MIB, error);

    if (bytes == NULL)
        return FALSE;
    reader->runs[index] = decode(bytes, error);
    return reader->runs[index] != NULL || pf_blame_file(path, error);
}

static gboolean read_pprof(PfSource *source, GError **error)
{
    g_autofree PfCallRun **runs = g_new0(PfCallRun *, source->files->len);
    Reader reader = {.files = source->files, .runs = runs};
    gboolean read = pf_parallel_for(source->files->len, read_file, &reader, error);

    return pf_settle_stack_runs(source, runs, read, error);
}

const PfFormat pf_format_pprof = {
    .name = "pprof",
    .description = "CPU, heap and other profiles in pprof's format",
    .kind = &pf_kind_calltree,
    .patterns = pf_stack_files,
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .names_tell_programs = TRUE,
    .recognise = recognise,
    .select_files = pf_select_stack_files,
    .read = read_pprof,
};
