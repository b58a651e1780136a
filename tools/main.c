/* The `shoal` command: looks into snapshots and scenes without the game's code. */
#include "commands.h"
#include "text.h"

#include <errno.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LIMIT = 20, MOST_FILES = 2 };
enum { HELP = 1, LIMIT };

typedef struct Command {
    const char *name, *operands, *summary;
    const struct poptOption *options;
    uint32_t file_count;
    ExitCode (*run)(const Save *saves, uint32_t limit);
} Command;

static ExitCode run_info(const Save *saves, uint32_t limit) {
    (void)limit;
    print_info(saves);
    return EXIT_FINE;
}

/* Opening the save has made every check. */
static ExitCode run_verify(const Save *saves, uint32_t limit) {
    (void)limit;
    printf("ok: %s, version %u, entities: %u\n", save_kind(saves), saves->file.version,
           saves->file.entity_count);
    return EXIT_FINE;
}

static ExitCode run_dump(const Save *saves, uint32_t limit) {
    (void)limit;
    print_dump(saves);
    return EXIT_FINE;
}

static ExitCode run_diff(const Save *saves, uint32_t limit) {
    return print_diff(&saves[0], &saves[1], limit);
}

/* The limit comes as a string because popt would read 010 as eight. */
static const struct poptOption diff_options[] = {
    {"limit", 'n', POPT_ARG_STRING, NULL, LIMIT, "differences to print (default: 20)", "N"},
    {"help", 'h', POPT_ARG_NONE, NULL, HELP, "show this help", NULL},
    POPT_TABLEEND};
#define HELP_ONLY (&diff_options[1])

static const Command commands[] = {
    {"info", "FILE", "Lists types, archetypes and chunk utilisation.", HELP_ONLY, 1, run_info},
    {"verify", "FILE", "Checks every checksum, loads the file and audits the result.", HELP_ONLY, 1,
     run_verify},
    {"dump", "FILE", "Prints the contents as JSON, one object a line.", HELP_ONLY, 1, run_dump},
    {"diff", "A B", "Names the first entities and fields that differ.", diff_options, 2, run_diff},
    {0}};

static const char exit_codes[] = "Exits with 0 on success, 1 if files differ and 2 on failure.\n";

static void print_commands(FILE *stream) {
    fputs("Usage: shoal COMMAND [OPTION...] FILE...\nLooks into Shoal snapshots and scenes.\n\n",
          stream);
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-6s %-4s  %s\n", command->name, command->operands, command->summary);
    fprintf(stream, "\nEach takes --help. %s", exit_codes);
}

static bool parse_limit(poptContext context, uint32_t *limit) {
    char *text = poptGetOptArg(context), *end = NULL;
    const long long number = strtoll(text, &end, 10);
    const bool valid = !*end && number >= 1 && number <= UINT32_MAX;
    if (valid)
        *limit = (uint32_t)number;
    else
        fprintf(stderr, "shoal: --limit takes a whole number from 1 to %u, not '%s'\n", UINT32_MAX,
                text);
    free(text);
    return valid;
}

static ExitCode run_on_files(const Command *command, const char **paths, uint32_t limit) {
    uint32_t count = 0;
    while (paths && paths[count]) count++;
    if (count != command->file_count) {
        fprintf(stderr, "shoal: %s takes %s, but got %u; see --help\n", command->name,
                command->file_count == 1 ? "one file" : "two files", count);
        return EXIT_TROUBLE;
    }
    Save saves[MOST_FILES] = {0};
    bool opened = true;
    for (uint32_t i = 0; i < count; i++) opened &= save_open(&saves[i], paths[i]);
    const ExitCode code = opened ? command->run(saves, limit) : EXIT_TROUBLE;
    for (uint32_t i = 0; i < count; i++) save_close(&saves[i]);
    return code;
}

static ExitCode parse_and_run(const Command *command, poptContext context) {
    uint32_t limit = DEFAULT_LIMIT;
    int option = 0;
    while ((option = poptGetNextOpt(context)) == LIMIT)
        if (!parse_limit(context, &limit)) return EXIT_TROUBLE;
    if (option == HELP) {
        poptPrintHelp(context, stdout, 0);
        printf("\n%s\n%s", command->summary, exit_codes);
        return EXIT_FINE;
    }
    if (option == -1) return run_on_files(command, poptGetArgs(context), limit);
    fprintf(stderr, "shoal: %s: %s; see --help\n", poptBadOption(context, POPT_BADOPTION_NOALIAS),
            poptStrerror(option));
    return EXIT_TROUBLE;
}

/* `arguments` starts at the command's name. */
static ExitCode run_command(const Command *command, int count, const char **arguments) {
    char usage[64];
    snprintf(usage, sizeof usage, "%s [OPTION...] %s", command->name, command->operands);
    arguments[0] = "shoal";
    poptContext context = poptGetContext("shoal", count, arguments, command->options, 0);
    if (!context) {
        fputs("shoal: out of memory\n", stderr);
        return EXIT_TROUBLE;
    }
    poptSetOtherOptionHelp(context, usage);
    const ExitCode code = parse_and_run(command, context);
    poptFreeContext(context);
    return code;
}

static ExitCode dispatch(int count, const char **arguments) {
    if (count < 2) {
        print_commands(stderr);
        return EXIT_TROUBLE;
    }
    if (strcmp(arguments[1], "--help") == 0 || strcmp(arguments[1], "-h") == 0) {
        print_commands(stdout);
        return EXIT_FINE;
    }
    for (const Command *command = commands; command->name; command++)
        if (strcmp(arguments[1], command->name) == 0)
            return run_command(command, count - 1, arguments + 1);
    fprintf(stderr, "shoal: there is no command '%s'; see --help\n", arguments[1]);
    return EXIT_TROUBLE;
}

int main(int count, const char **arguments) {
    json_set_alloc_funcs(allocate_or_exit, free);
    const ExitCode code = dispatch(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)code;
    fprintf(stderr, "shoal: cannot write the output: %s\n", strerror(errno));
    return EXIT_TROUBLE;
}
