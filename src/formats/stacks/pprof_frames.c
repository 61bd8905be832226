#include "formats/stacks/pprof_frames.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/stacks/stack_files.h"

#include <string.h>

/* Inlining lets a short stack stand for any number of frames, each of which takes time. */
#define FRAME_LIMIT 500000000U

/* The patterns come from the file, so that one match may take only so many steps. */
#define PATTERN_FORM "(*LIMIT_MATCH=10000)^(?:%s)$"

/* Go charges this with samples of the loop that it interrupted. */
#define PREEMPTION "runtime.asyncPreempt"

typedef struct {
    guint name;           /* its number in the builder's paths */
    const char *location; /* (nullable) */
    bool is_dropped, stands_for_caller;
} Frame;

/* What a function, a module or a location stands for: frames, the outermost first. */
typedef struct {
    guint64 id;
    const Frame *frames;
    size_t count;
} Code;

struct PfPprofFrames {
    const Pprof__Profile *profile;
    PfCallBuilder *builder;
    PfArena *arena;
    GHashTable *functions, *modules, *locations; /* sets of Code, by id */
    GRegex *drop, *keep;                         /* (nullable) */
    guint64 frame_count;
};

const char *pf_pprof_text(const Pprof__Profile *profile, guint64 index, GError **error)
{
    if (index < profile->n_texts)
        return profile->texts[index];
    if (index == 0)
        return "";
    pf_fail(error, "it refers to string %" G_GUINT64_FORMAT " but has only %zu; was it cut short?",
            index, profile->n_texts);
    return NULL;
}

static gboolean compile(const PfPprofFrames *self, guint64 index, GRegex **regex, GError **error)
{
    const char *pattern = pf_pprof_text(self->profile, index, error);
    if (pattern == NULL || pattern[0] == '\0')
        return pattern != NULL;

    g_autofree char *whole = g_strdup_printf(PATTERN_FORM, pattern);
    *regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    return *regex != NULL ||
           pf_fail(error, "its frames to drop or to keep are no regular expression");
}

/* The patterns are written for names without their arguments. */
static gboolean matches(const GRegex *regex, const char *name)
{
    const char *arguments = strchr(name, '(');

    return regex != NULL && (g_regex_match(regex, name, 0, NULL) ||
                             (arguments != NULL &&
                              g_regex_match_full(regex, name, arguments - name, 0, 0, NULL, NULL)));
}

static Frame frame_called(const PfPprofFrames *self, const char *name)
{
    return (Frame){
        .name = pf_paths_add_name(pf_call_builder_paths(self->builder), name, strlen(name)),
        .is_dropped = matches(self->drop, name) && !matches(self->keep, name),
        .stands_for_caller = strcmp(name, PREEMPTION) == 0,
    };
}

/* Returns: room for the @count frames of the code @id. */
static Frame *add_code(PfPprofFrames *self, GHashTable *table, guint64 id, size_t count)
{
    Code *code = pf_arena_new0(self->arena, Code);
    Frame *frames = pf_arena_own(self->arena, g_new0(Frame, count), g_free);

    *code = (Code){.id = id, .frames = frames, .count = count};
    g_hash_table_add(table, code);
    return frames;
}

static const Code *find_code(GHashTable *table, const char *sort, guint64 id, GError **error)
{
    const Code *code = g_hash_table_lookup(table, &id);

    if (code == NULL)
        pf_fail(error, "it refers to %s %" G_GUINT64_FORMAT ", which it does not have", sort, id);
    return code;
}

static gboolean add_function(PfPprofFrames *self, const Pprof__Function *function, GError **error)
{
    const char *name = pf_pprof_text(
        self->profile, function->name_text != 0 ? function->name_text : function->system_name_text,
        error);
    const char *file =
        name != NULL ? pf_pprof_text(self->profile, function->file_text, error) : NULL;
    if (file == NULL)
        return FALSE;

    PfArena *arena = pf_call_builder_run(self->builder)->arena;
    g_autofree char *shown = pf_printable_label(file);
    Frame *frame = add_code(self, self->functions, function->id, 1);
    *frame = frame_called(self, name[0] != '\0' ? name : PF_UNKNOWN_FRAME);
    if (file[0] != '\0' && function->start_line > 0)
        frame->location =
            pf_arena_printf(arena, "%s:%" G_GINT64_FORMAT, shown, (gint64)function->start_line);
    else if (file[0] != '\0')
        frame->location = pf_arena_copy(arena, shown);
    return TRUE;
}

static gboolean add_module(PfPprofFrames *self, const Pprof__Module *module, GError **error)
{
    const char *file = pf_pprof_text(self->profile, module->file_text, error);
    if (file == NULL)
        return FALSE;

    const char *base = pf_base_name(file);
    g_autofree char *name = base[0] == '[' ? g_strdup(base) : g_strdup_printf("[%s]", base);
    *add_code(self, self->modules, module->id, 1) =
        frame_called(self, base[0] != '\0' ? name : PF_UNKNOWN_FRAME);
    return TRUE;
}

/* Code without a name goes by its module's. */
static gboolean add_location(PfPprofFrames *self, const Pprof__Location *location, GError **error)
{
    size_t count = MAX(location->n_lines, 1);
    Frame *frames = add_code(self, self->locations, location->id, count);
    const Code *module = g_hash_table_lookup(self->modules, &location->module_id);

    for (size_t i = 0; i < count; i++) {
        guint64 id = location->n_lines > 0 ? location->lines[count - 1 - i]->function_id : 0;
        const Code *code = id != 0 ? find_code(self->functions, "function", id, error) : module;

        if (code == NULL && id != 0)
            return FALSE;
        frames[i] = code != NULL ? code->frames[0] : frame_called(self, PF_UNKNOWN_FRAME);
    }
    return TRUE;
}

PfPprofFrames *pf_pprof_frames_new(const Pprof__Profile *profile, PfCallBuilder *builder,
                                   GError **error)
{
    g_autoptr(PfPprofFrames) self = g_new(PfPprofFrames, 1);

    *self = (PfPprofFrames){
        .profile = profile,
        .builder = builder,
        .arena = pf_arena_new(),
        .functions = g_hash_table_new(g_int64_hash, g_int64_equal),
        .modules = g_hash_table_new(g_int64_hash, g_int64_equal),
        .locations = g_hash_table_new(g_int64_hash, g_int64_equal),
    };

    gboolean is_sound = compile(self, profile->drop_frames_text, &self->drop, error) &&
                        compile(self, profile->keep_frames_text, &self->keep, error);
    for (size_t i = 0; is_sound && i < profile->n_functions; i++)
        is_sound = add_function(self, profile->functions[i], error);
    for (size_t i = 0; is_sound && i < profile->n_modules; i++)
        is_sound = add_module(self, profile->modules[i], error);
    for (size_t i = 0; is_sound && i < profile->n_locations; i++)
        is_sound = add_location(self, profile->locations[i], error);
    return is_sound ? g_steal_pointer(&self) : NULL;
}

void pf_pprof_frames_free(PfPprofFrames *self)
{
    g_clear_pointer(&self->drop, g_regex_unref);
    g_clear_pointer(&self->keep, g_regex_unref);
    g_hash_table_unref(self->functions);
    g_hash_table_unref(self->modules);
    g_hash_table_unref(self->locations);
    pf_arena_free(self->arena);
    g_free(self);
}

static guint enter(PfCallBuilder *builder, guint parent, const Frame *frame)
{
    PfPaths *paths = pf_call_builder_paths(builder);
    guint known = pf_paths_count(paths);
    guint path = pf_paths_named_child(paths, parent, frame->name);

    if (path == known) {
        PfCallFrame *described = pf_call_builder_frame(builder, path);

        described->location = frame->location;
        described->stands_for_caller = frame->stands_for_caller;
    }
    return path;
}

/* The stack ends at the first frame to drop. Such frames at its root stay, or nothing would. */
gboolean pf_pprof_frames_path(PfPprofFrames *self, const Pprof__Sample *sample, guint *path,
                              GError **error)
{
    gboolean may_drop = FALSE;

    *path = PF_EMPTY_PATH;
    for (size_t i = sample->n_location_ids; i > 0; i--) {
        const Code *code =
            find_code(self->locations, "location", sample->location_ids[i - 1], error);

        if (code == NULL || !pf_call_builder_check(self->builder, 0, error))
            return FALSE;
        self->frame_count += code->count;
        if (self->frame_count > FRAME_LIMIT)
            return pf_fail(error, "its stacks have more frames than the limit of %u", FRAME_LIMIT);
        for (const Frame *frame = code->frames; frame < code->frames + code->count; frame++) {
            if (frame->is_dropped && may_drop)
                return TRUE;
            may_drop |= !frame->is_dropped;
            *path = enter(self->builder, *path, frame);
        }
    }
    if (*path == PF_EMPTY_PATH)
        *path = pf_paths_child(pf_call_builder_paths(self->builder), *path, PF_UNKNOWN_FRAME);
    return pf_call_builder_check(self->builder, 0, error);
}
