#include "formats/caliper/cali_nodes.h"

#include "base/error.h"
#include "base/values.h"

#include <math.h>
#include <string.h>

/* The ids of the built-in nodes. */
enum {
    TYPE_INT = 1,
    TYPE_STRING = 3,
    TYPE_TYPE = 7,
    NAME_ATTRIBUTE = 8,
    TYPE_ATTRIBUTE = 9,
    PROPERTIES_ATTRIBUTE = 10,
    TYPE_POINTER = 11,
};

/* Bits of an attribute's properties. */
enum {
    AS_VALUE = 1,
    HIDDEN = 128,
    NESTED = 256,
    GLOBAL = 512,
};

#define NODES_PER_BLOCK 256

/* Ids may be any numbers, but Caliper counts them up from 0. */
#define SMALL_IDS 65536U

/* An attribute's properties are looked for among this many ancestors. Real ones have a handful. */
#define MOST_PROPERTIES 256

struct PfCaliNodes {
    PfArena *arena;
    PfRecorder *recorder;
    GPtrArray *by_small_id;
    GHashTable *by_large_id;
    size_t redefinitions;
    PfCaliNode *block;
    guint room_in_block;
    const PfCaliAttribute *naming; /* a node of this attribute declares another */
};

static const PfCaliNode *find_node(const PfCaliNodes *self, gsize id)
{
    if (id >= SMALL_IDS)
        return g_hash_table_lookup(self->by_large_id, GSIZE_TO_POINTER(id));
    return id < self->by_small_id->len ? self->by_small_id->pdata[id] : NULL;
}

static void set_node(PfCaliNodes *self, gsize id, PfCaliNode *node)
{
    self->redefinitions += find_node(self, id) != NULL;
    if (id >= SMALL_IDS) {
        g_hash_table_insert(self->by_large_id, GSIZE_TO_POINTER(id), node);
        return;
    }
    if (id >= self->by_small_id->len)
        g_ptr_array_set_size(self->by_small_id, (gint)(id + NODES_PER_BLOCK));
    self->by_small_id->pdata[id] = node;
}

static PfCaliNode *add_node(PfCaliNodes *self, gsize id, const PfCaliNode *parent,
                            const PfCaliAttribute *attribute, const char *text)
{
    if (self->room_in_block == 0) {
        self->block = pf_arena_own(self->arena, g_new(PfCaliNode, NODES_PER_BLOCK), g_free);
        self->room_in_block = NODES_PER_BLOCK;
    }

    PfCaliNode *node = &self->block[--self->room_in_block];
    *node = (PfCaliNode){parent, attribute, pf_arena_copy(self->arena, text)};
    if (parent != NULL)
        node->context = parent->context;
    set_node(self, id, node);
    return node;
}

/* Returns: (nullable): the value of the attribute @name in the nearest ancestor that has one. */
static const char *property(const PfCaliNode *node, const char *name)
{
    for (guint i = 0; node->parent != NULL && i < MOST_PROPERTIES; i++) {
        node = node->parent;
        if (strcmp(node->attribute->name, name) == 0)
            return node->text;
    }
    return NULL;
}

static void declare(PfCaliNodes *self, PfCaliNode *node, PfCaliAttribute *attribute)
{
    static const char *const numeric_types[] = {"int", "uint", "double", NULL};
    const char *type = property(node, "cali.attribute.type");
    const char *bits_text = property(node, "cali.attribute.prop");
    const char *unit = property(node, "attribute.unit");
    gint64 bits = 0;

    if (bits_text != NULL)
        pf_parse_wrapped(bits_text, &bits);
    attribute->name = node->text;
    attribute->is_numeric = type != NULL && g_strv_contains(numeric_types, type);
    attribute->is_hidden = (bits & HIDDEN) != 0;
    attribute->is_date = g_strcmp0(property(node, "adiak.type"), "date") == 0;

    PfDeclaration declaration = {
        .name = node->text,
        .alias = property(node, "attribute.alias"),
        .unit = unit != NULL ? unit : property(node, "time.unit"),
        .is_nested = (bits & NESTED) != 0,
        .is_measured = attribute->is_numeric && (bits & (AS_VALUE | GLOBAL)) == AS_VALUE,
    };
    attribute->meaning = pf_recorder_declare(self->recorder, &declaration);
    attribute->is_plain_metric = pf_attribute_is_plain_metric(attribute->meaning);
    node->declared = attribute;
}

PfCaliNodes *pf_cali_nodes_new(PfRecorder *recorder)
{
    static const char *const types[] = {"usr",  "int",    "uint", "string",
                                        "addr", "double", "bool", "type"};
    PfCaliNodes *self = g_new0(PfCaliNodes, 1);
    const PfCaliNode *type_nodes[G_N_ELEMENTS(types)];

    self->arena = pf_arena_new();
    self->recorder = recorder;
    self->by_small_id = pf_arena_list(self->arena);
    self->by_large_id = g_hash_table_new(NULL, NULL);

    PfCaliAttribute *naming = pf_arena_new0(self->arena, PfCaliAttribute);
    PfCaliAttribute *typing = pf_arena_new0(self->arena, PfCaliAttribute);
    self->naming = naming;
    typing->name = "cali.attribute.type";
    for (gsize id = 0; id < G_N_ELEMENTS(types); id++)
        type_nodes[id] = add_node(self, id, NULL, typing, types[id]);
    add_node(self, TYPE_POINTER, NULL, typing, "ptr");

    declare(self,
            add_node(self, NAME_ATTRIBUTE, type_nodes[TYPE_STRING], naming, "cali.attribute.name"),
            naming);
    declare(self, add_node(self, TYPE_ATTRIBUTE, type_nodes[TYPE_TYPE], naming, typing->name),
            typing);
    declare(
        self,
        add_node(self, PROPERTIES_ATTRIBUTE, type_nodes[TYPE_INT], naming, "cali.attribute.prop"),
        pf_arena_new0(self->arena, PfCaliAttribute));
    return self;
}

void pf_cali_nodes_free(PfCaliNodes *self)
{
    g_hash_table_unref(self->by_large_id);
    pf_arena_free(self->arena);
    g_free(self);
}

size_t pf_cali_nodes_redefinitions(const PfCaliNodes *self)
{
    return self->redefinitions;
}

const PfCaliNode *pf_cali_take_node(const PfCaliNodes *self, char **ids, GError **error)
{
    gsize id = 0;

    if (!pf_cali_take_id(ids, &id, error))
        return NULL;

    const PfCaliNode *node = find_node(self, id);
    if (node == NULL)
        pf_fail(error, "node %" G_GSIZE_FORMAT " is used before it is defined", id);
    return node;
}

const PfCaliAttribute *pf_cali_take_attribute(const PfCaliNodes *self, char **ids, GError **error)
{
    gsize id = 0;

    if (!pf_cali_take_id(ids, &id, error))
        return NULL;

    const PfCaliNode *node = find_node(self, id);
    if (node != NULL && node->declared != NULL)
        return node->declared;
    pf_fail(error, "attribute %" G_GSIZE_FORMAT " is used before it is defined", id);
    return NULL;
}

gboolean pf_cali_nodes_define(PfCaliNodes *self, PfCaliLine *line, GError **error)
{
    const PfCaliNode *parent = NULL;
    double number = NAN;
    gsize id = 0;

    if (line->id == NULL || line->attr == NULL || line->data == NULL)
        return pf_fail(error, "a node needs \"id\", \"attr\" and \"data\"");
    if (!pf_cali_take_id(&line->id, &id, error))
        return FALSE;
    if (id <= PROPERTIES_ATTRIBUTE)
        return TRUE;
    if (line->parent != NULL) {
        parent = pf_cali_take_node(self, &line->parent, error);
        if (parent == NULL)
            return FALSE;
    }

    const PfCaliAttribute *attribute = pf_cali_take_attribute(self, &line->attr, error);
    const char *text = pf_cali_whole_text(line->data);
    if (attribute == NULL || (attribute->is_numeric && !pf_cali_number(text, &number, error)))
        return FALSE;

    PfCaliNode *node = add_node(self, id, parent, attribute, text);
    if (attribute == self->naming)
        declare(self, node, pf_arena_new0(self->arena, PfCaliAttribute));
    else if (!attribute->is_hidden)
        pf_recorder_enter(self->recorder, &node->context, attribute->meaning, text, number);
    return TRUE;
}
