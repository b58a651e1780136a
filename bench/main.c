/* shoal-bench: the command line. */
#include "chart.h"
#include "process.h"
#include "report.h"
#include "run.h"
#include "size_chart.h"

#include <errno.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FEWEST_ENTITIES = 1000, MOST_ENTITIES = 100000000 };
enum {
    OPTION_JSON = 1,
    OPTION_ROUNDS,
    OPTION_ENTITIES,
    OPTION_ONLY,
    OPTION_CHART,
    OPTION_FULL_CHART,
    OPTION_SIZE_CHART,
    OPTION_LIST
};

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, NULL, OPTION_JSON, "print a JSON line per workload and rival", NULL},
    {"rounds", 0, POPT_ARG_STRING, NULL, OPTION_ROUNDS,
     "timed rounds (default: a second's worth, at least 3)", "N"},
    {"entities", 0, POPT_ARG_STRING, NULL, OPTION_ENTITIES,
     "use N in place of a million, and scale other sizes with it", "N"},
    {"only", 0, POPT_ARG_STRING, NULL, OPTION_ONLY, "run one side alone, for a profiler", "SIDE"},
    {"chart", 0, POPT_ARG_STRING, NULL, OPTION_CHART, "draw the ratios to flecs and EnTT as SVG",
     "PATH"},
    {"full-chart", 0, POPT_ARG_STRING, NULL, OPTION_FULL_CHART,
     "the same, but only after a whole standard run with both", "PATH"},
    {"size-chart", 0, POPT_ARG_STRING, NULL, OPTION_SIZE_CHART,
     "run game and frame at six sizes each, and draw the ratios as SVG", "PATH"},
    {"list", 0, POPT_ARG_NONE, NULL, OPTION_LIST, "list the workloads and their sides", NULL},
    POPT_AUTOHELP POPT_TABLEEND};

/* popt's own integers would read a leading zero as octal. */
static int parse_number(const char *option, const char *text, int least, int most) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (*end || number < least || number > most)
        die("%s takes a whole number from %d to %d, not '%s'", option, least, most, text);
    return (int)number;
}

static SideId find_side(const char *name) {
    for (SideId id = SIDE_SHOAL; id < SIDE_COUNT; id++) {
        if (strcmp(sides[id].name, name) != 0) continue;
        if (!sides[id].side) die("%s was not found when this was built", name);
        return id;
    }
    die("there is no side '%s'; --list shows them", name);
}

static _Noreturn void list_workloads(void) {
    for (size_t i = 0; i < workload_count; i++) {
        printf("%-21s", workloads[i].name);
        for (SideId id = SIDE_SHOAL; id < SIDE_COUNT; id++)
            if (workload_has_side(&workloads[i], id))
                printf(" %s%s", sides[id].name, sides[id].side ? "" : "(missing)");
        putchar('\n');
    }
    exit(EXIT_SUCCESS);
}

static Settings parse_options(poptContext context) {
    Settings settings = {.entities = STANDARD_ENTITIES};
    int option = 0;
    while ((option = poptGetNextOpt(context)) > 0) {
        char *text = poptGetOptArg(context);
        switch (option) {
        case OPTION_JSON: settings.json = true; break;
        case OPTION_ROUNDS: settings.rounds = parse_number("--rounds", text, 1, MAX_ROUNDS); break;
        case OPTION_ENTITIES:
            settings.entities =
                (uint32_t)parse_number("--entities", text, FEWEST_ENTITIES, MOST_ENTITIES);
            break;
        case OPTION_ONLY: settings.only = find_side(text); break;
        case OPTION_CHART:
        case OPTION_FULL_CHART:
            free(settings.chart);
            settings.chart = text;
            settings.chart_must_be_full = option == OPTION_FULL_CHART;
            continue;
        case OPTION_SIZE_CHART:
            free(settings.size_chart);
            settings.size_chart = text;
            continue;
        default: list_workloads();
        }
        free(text);
    }
    if (option < -1) die("%s: %s", poptBadOption(context, 0), poptStrerror(option));
    return settings;
}

static bool takes_part(const Workload *workload, const Settings *settings) {
    return !settings->only || workload_has_side(workload, settings->only);
}

/* In a child, so that no workload inherits another's heap or the huge pages in it. */
static bool run_apart(const Workload *workload, const Settings *settings) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        run_workload(workload, settings);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die("cannot run %s: %s", workload->name, strerror(errno));
    if (WIFSIGNALED(status)) die("%s: %s", workload->name, strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* Why a run cannot stand for the whole benchmark, or null. */
static const char *shortfall(const Settings *settings, bool named) {
    if (named || settings->only || settings->size_chart) return "only a part of the benchmark ran";
    if (settings->entities != STANDARD_ENTITIES) return "the sizes were not the standard ones";
    if (settings->rounds && settings->rounds < FEWEST_ROUNDS) return "there were too few rounds";
    if (!sides[SIDE_FLECS].side || !sides[SIDE_ENTT].side) return "it takes both flecs and EnTT";
    return NULL;
}

static void finish_chart(const Settings *settings, bool named, bool succeeded) {
    const char *obstacle = settings->chart_must_be_full ? shortfall(settings, named) : NULL;
    if (!succeeded) obstacle = "a workload failed";
    if (obstacle)
        fprintf(stderr, "shoal-bench: %s is left as it was: %s\n", settings->chart, obstacle);
    else
        chart_write(settings->chart, settings->entities);
}

static bool chart_sizes(const Settings *settings) {
    for (int i = 0; i < SIZE_RUNS; i++)
        if (!run_apart(size_chart_workload(i), settings)) return false;
    size_chart_write(settings);
    return true;
}

int main(int argc, const char **argv) {
    poptContext context = poptGetContext("shoal-bench", argc, argv, options, 0);
    poptSetOtherOptionHelp(context, "[OPTION...] [WORKLOAD...]");
    const Settings settings = parse_options(context);
    const char **names = poptGetArgs(context);
    for (size_t i = 0; names && names[i]; i++)
        if (!takes_part(workload_named(names[i]), &settings))
            die("%s takes no part in %s", sides[settings.only].name, names[i]);

    if (settings.size_chart && (names || settings.only))
        die("--size-chart picks its own workloads and sides, so name none");

    if (!settings.json && !settings.only) report_heading();
    if (settings.chart || settings.size_chart) chart_begin();
    bool succeeded = true;
    if (settings.size_chart) {
        succeeded = chart_sizes(&settings);
    } else if (!names) {
        for (size_t i = 0; i < workload_count; i++)
            if (!workloads[i].small_count && takes_part(&workloads[i], &settings))
                succeeded &= run_apart(&workloads[i], &settings);
    } else if (!names[1]) {
        /* No child for a lone workload, which keeps debuggers and profilers simple. */
        run_workload(workload_named(names[0]), &settings);
    } else {
        for (size_t i = 0; names[i]; i++)
            succeeded &= run_apart(workload_named(names[i]), &settings);
    }
    fflush(stdout);
    if (settings.chart) finish_chart(&settings, names != NULL, succeeded);
    free(settings.chart);
    free(settings.size_chart);
    poptFreeContext(context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
