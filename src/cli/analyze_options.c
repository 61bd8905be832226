/* GOption knows neither flags with several values nor abbreviations, so this is getopt_long. */
#include "cli/analyze_options.h"

#include "base/error.h"
#include "base/values.h"

#include <getopt.h>

const char pf_analyze_help[] =
    "Usage: perfolio analyze -g FILE... [NAME] [-g ...] [OPTION...]\n"
    "\n"
    "Analyses Holoscan flow logs with the flags, text and files of analyze.py.\n"
    "\n"
    "  -g, --group-log-files FILE... [NAME]          a group of logs; repeats\n"
    "  -u, --group-utilization-files FILE... [NAME]  a group of GPU utilisation files; repeats\n"
    "  -m, --max  -a, --avg  --median  --stddev  --min\n"
    "                           print that statistic for every path\n"
    "  --tail, --flatness       print p100 - p95, or p90 - p10\n"
    "  -p, --percentile P...    print these percentiles\n"
    "  --draw-cdf [FILE]        draw each group's first path (cdf_curve.png; also .svg, .pdf)\n"
    "  --draw-cdf-paths [FILE]  draw all paths (cdf_curve_paths.png)\n"
    "  --save-csv               write each statistic of the first paths to NAME_values.csv\n"
    "  --output-csv FILE        write a row of statistics for each group and path\n"
    "  --cdash                  add CTest measurements to the text\n"
    "  --skip-begin N, --discard-last N\n"
    "                           records to drop at each end of a file (default: 10)\n"
    "  --no-display-graphs      ignored: no window is ever opened\n";

enum {
    OPERAND = 1, /* getopt's code for a word that is no flag */
    CDF = 256,
    PATHS_CDF,
    SAVE_CSV,
    OUTPUT_CSV,
    CDASH,
    SKIP_BEGIN,
    DISCARD_LAST,
    NO_DISPLAY,
    STATISTIC, /* plus a PfStatisticType */
};

static const struct option flags[] = {
    {"max", no_argument, NULL, 'm'},
    {"avg", no_argument, NULL, 'a'},
    {"median", no_argument, NULL, STATISTIC + PF_STATISTIC_MEDIAN},
    {"stddev", no_argument, NULL, STATISTIC + PF_STATISTIC_STDDEV},
    {"min", no_argument, NULL, STATISTIC + PF_STATISTIC_MIN},
    {"tail", no_argument, NULL, STATISTIC + PF_STATISTIC_TAIL},
    {"flatness", no_argument, NULL, STATISTIC + PF_STATISTIC_FLATNESS},
    {"percentile", required_argument, NULL, 'p'},
    {"draw-cdf", optional_argument, NULL, CDF},
    {"draw-cdf-paths", optional_argument, NULL, PATHS_CDF},
    {"group-log-files", required_argument, NULL, 'g'},
    {"group-utilization-files", required_argument, NULL, 'u'},
    {"save-csv", no_argument, NULL, SAVE_CSV},
    {"output-csv", required_argument, NULL, OUTPUT_CSV},
    {"cdash", no_argument, NULL, CDASH},
    {"skip-begin", required_argument, NULL, SKIP_BEGIN},
    {"discard-last", required_argument, NULL, DISCARD_LAST},
    {"no-display-graphs", no_argument, NULL, NO_DISPLAY},
    {"help", no_argument, NULL, 'h'},
    {NULL},
};

static void start_flag(PfAnalyzeOptions *self, int flag)
{
    self->saves_csv |= flag == SAVE_CSV;
    self->is_for_cdash |= flag == CDASH;
    self->wants_help |= flag == 'h';
    self->wants[PF_STATISTIC_MAX] |= flag == 'm';
    self->wants[PF_STATISTIC_MEAN] |= flag == 'a';
    if (flag >= STATISTIC)
        self->wants[flag - STATISTIC] = TRUE;
    else if (flag == 'g' || flag == 'u')
        g_ptr_array_add(flag == 'g' ? self->log_groups : self->gpu_groups,
                        pf_arena_list(self->arena));
    else if (flag == 'p')
        g_array_set_size(self->percentiles, 0);
    else if (flag == CDF)
        self->cdf_file = "cdf_curve.png";
    else if (flag == PATHS_CDF)
        self->paths_cdf_file = "cdf_curve_paths.png";
}

static gboolean add_percentile(PfAnalyzeOptions *self, const char *word, GError **error)
{
    double percent = 0;

    if (!pf_parse_number(word, &percent) || percent < 0 || percent > 100)
        return pf_fail(error, "expected a percentile from 0 to 100, found \"%s\"", word);
    g_array_append_val(self->percentiles, percent);
    return TRUE;
}

/* Returns: (nullable): where the value of @flag goes, if it takes just one. */
static const char **single_value(PfAnalyzeOptions *self, int flag)
{
    switch (flag) {
    case CDF:
        return &self->cdf_file;
    case PATHS_CDF:
        return &self->paths_cdf_file;
    case OUTPUT_CSV:
        return &self->summary_file;
    case SKIP_BEGIN:
        return &self->skip_first;
    case DISCARD_LAST:
        return &self->discard_last;
    default:
        return NULL;
    }
}

/* @flag becomes 0 once it can take no further word. */
static gboolean take_word(PfAnalyzeOptions *self, int *flag, char *word, GError **error)
{
    const char **value = single_value(self, *flag);
    gint64 count = 0;

    if (*flag == 'p')
        return add_percentile(self, word, error);
    if (word[0] == '-')
        return pf_fail(error, "expected a value, found \"%s\"", word);
    if (*flag == 'g' || *flag == 'u') {
        const GPtrArray *groups = *flag == 'g' ? self->log_groups : self->gpu_groups;

        g_ptr_array_add(groups->pdata[groups->len - 1], word);
        return TRUE;
    }
    if (value == NULL)
        return pf_fail(error, "\"%s\" belongs to no flag", word);
    if ((*flag == SKIP_BEGIN || *flag == DISCARD_LAST) && !pf_parse_count(word, &count))
        return pf_fail(error, "expected a number of records, found \"%s\"", word);
    *value = word;
    *flag = 0;
    return TRUE;
}

gboolean pf_analyze_options_parse(PfAnalyzeOptions *self, PfArena *arena, int argc, char **argv,
                                  GError **error)
{
    int open_flag = 0;

    self->arena = arena;
    self->percentiles = pf_arena_array(arena, sizeof(double));
    self->log_groups = pf_arena_list(arena);
    self->gpu_groups = pf_arena_list(arena);
    for (;;) {
        const char *word = argv[optind];
        int flag = getopt_long(argc, argv, "-:hmap:g:u:", flags, NULL);

        if (flag == -1)
            break;
        if (flag == '?')
            return pf_fail(error, "unknown or ambiguous option \"%s\"", word);
        if (flag == ':')
            return pf_fail(error, "%s needs a value", word);
        if (flag != OPERAND) {
            open_flag = flag;
            start_flag(self, flag);
        }
        if (optarg != NULL && !take_word(self, &open_flag, optarg, error))
            return FALSE;
    }
    if (optind < argc)
        return pf_fail(error, "\"%s\" belongs to no flag", argv[optind]);
    return self->wants_help || self->log_groups->len > 0 ||
           pf_fail(error, "expected at least one group of logs: -g FILE... [NAME]");
}
