/* A picture as a list of shapes and text in CSS pixels, with y growing downwards. Layouts add to a
 * scene; painters read its items in order. A scene copies the strings that it is given. */
#pragma once

#include "chart/theme.h"
#include "chart/typesetter.h"

typedef struct {
    double x, y;
} PfPosition;

typedef struct {
    double left, top, right, bottom;
} PfBox;

typedef enum {
    PF_DASH_NONE,
    PF_DASH_LONG,
    PF_DASH_DOTS,
    PF_DASH_SHORT,
} PfDash;

#define PF_DASH_COUNT (PF_DASH_SHORT + 1)

typedef struct {
    PfColour fill, stroke; /* PF_COLOUR_NONE paints nothing */
    double opacity;        /* of both; a tint of a role suits the light and the dark theme alike */
    double line_width;
    PfDash dash;
} PfPaint;

typedef enum {
    PF_ANCHOR_START,
    PF_ANCHOR_MIDDLE,
    PF_ANCHOR_END,
} PfAnchor;

typedef struct {
    PfFont font;
    PfColour colour;
    PfAnchor anchor;
} PfTextStyle;

typedef enum {
    PF_STEP_MOVE,
    PF_STEP_LINE,
    PF_STEP_CURVE, /* three in a row: two control points and the end */
    PF_STEP_CLOSE,
} PfStepType;

typedef struct {
    PfStepType type;
    PfPosition to;
} PfStep;

typedef enum {
    PF_ITEM_PATH,
    PF_ITEM_RECTANGLE,
    PF_ITEM_CIRCLE,
    PF_ITEM_TEXT,
    PF_ITEM_GROUP,
    PF_ITEM_GROUP_END,
} PfItemType;

/* What the page's script is told about a group: in SVG, the attribute data-KEY. */
typedef struct {
    const char *key, *value;
} PfAnnotation;

#define PF_MOST_ANNOTATIONS 4

typedef struct {
    PfItemType type;
    PfPaint paint;
    const char *tooltip; /* (nullable) */
    union {
        struct {
            guint first_step, step_count;
        } path;
        struct {
            PfBox box;
            double radius;
        } rectangle;
        struct {
            PfPosition centre;
            double radius;
        } circle;
        struct {
            const char *content;
            PfFont font;
            PfAnchor anchor;
            PfPosition at; /* the anchor's place on the baseline */
            PfBox box;
        } text;
        struct {
            guint count;
            PfAnnotation annotations[PF_MOST_ANNOTATIONS];
        } group;
    };
} PfSceneItem;

typedef struct {
    double width, height; /* the layout sets the height */
    const PfTheme *theme;
    PfTypesetter *typesetter;
    PfArena *arena; /* also for whatever a layout needs while it works */
    GArray *items;  /* PfSceneItem */
    GArray *steps;  /* PfStep, of all paths */
} PfScene;

PfScene *pf_scene_new(const PfTheme *theme, PfTypesetter *typesetter, double width);
void pf_scene_free(PfScene *self);

PfPaint pf_fill(PfColour colour);
PfPaint pf_tint(PfColour colour, double opacity);
PfPaint pf_stroke(PfColour colour, double line_width);

/* Returns: @colour, or @fallback if it is unset. */
PfColour pf_colour_or(PfColour colour, PfColour fallback);

/* Returns: the lengths of a dash and of the gap after it. */
const double *pf_dash_pattern(PfDash dash);

/* Returns: the nearest coordinate at which a line one pixel wide is sharp. */
double pf_crisp(double coordinate);

/* Starts a path; the steps that follow extend it. One without steps paints nothing. */
void pf_scene_path(PfScene *self, PfPaint paint);
void pf_scene_move_to(PfScene *self, double x, double y);
void pf_scene_line_to(PfScene *self, double x, double y);
void pf_scene_curve_to(PfScene *self, PfPosition first, PfPosition second, PfPosition end);
void pf_scene_close_path(PfScene *self);
/* A move and a line. */
void pf_scene_segment(PfScene *self, double x1, double y1, double x2, double y2);

void pf_scene_rectangle(PfScene *self, PfPaint paint, PfBox box, double corner_radius);
void pf_scene_circle(PfScene *self, PfPaint paint, PfPosition centre, double radius);

double pf_scene_measure(const PfScene *self, PfFont font, const char *text);

/* Adds one line of text whose capitals are centred on @y. */
void pf_scene_text(PfScene *self, PfTextStyle style, double x, double y, const char *text);

/* The same, elided to @width if need be, with the whole in a tooltip. Returns: the width taken. */
double pf_scene_fitted_text(PfScene *self, PfTextStyle style, double x, double y, const char *text,
                            double width);

/* Sets the tooltip of the latest item, which may be a group just begun. NULL changes nothing. */
void pf_scene_tooltip(PfScene *self, const char *tooltip);

/* Groups nest. In SVG a group has the attribute data-@key="@value", unless @value is NULL. */
void pf_scene_begin_group(PfScene *self, const char *key, const char *value);
void pf_scene_end_group(PfScene *self);

/* Gives the group just begun one more attribute. @key is a literal, and @value is printable and
 * lasts as long as the scene. */
void pf_scene_annotate(PfScene *self, const char *key, const char *value);

/* Begins a group for all that lies between @top and @bottom, which the page moves up when it hides
 * a strip above it. */
void pf_scene_begin_strip(PfScene *self, double top, double bottom);

/* Makes the strip just begun a row, which the page's controls find by the @count @names. Any of
 * them may be NULL. */
void pf_scene_name_row(PfScene *self, const char *const *names, size_t count);

gboolean pf_boxes_overlap(PfBox a, PfBox b);
