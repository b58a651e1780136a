#include "process.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "life-XXXXXX";

int enter_scratch_directory(void **unused) {
    (void)unused;
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch_directory(void **unused) {
    (void)unused;
    return chdir("..") == 0 ? nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

char *read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream) fail_msg("cannot read %s", path);
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, 0, stream) < 0) {
        free(text);
        text = strdup("");
    }
    fclose(stream);
    return text;
}

void write_file(const char *path, const char *text) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

static void read_start_of(const char *path, char *start, size_t size) {
    char *text = read_file(path);
    snprintf(start, size, "%s", text);
    free(text);
}

outcome run_program(const char *program, const char *arguments) {
    char *copy = strdup(arguments);
    char *words[32] = {(char *)program, strtok(copy, " ")};
    for (size_t i = 1; words[i]; i++) words[i + 1] = strtok(NULL, " ");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "printed", flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "complaint", flags, 0600);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(copy);
    if (failure) fail_msg("cannot run %s: %s", program, strerror(failure));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (!WIFEXITED(status)) fail_msg("%s %s: crashed", program, arguments);
    outcome result = {.status = WEXITSTATUS(status)};
    read_start_of("printed", result.printed, sizeof result.printed);
    read_start_of("complaint", result.complaint, sizeof result.complaint);
    return result;
}

outcome play(const char *arguments) {
    const outcome result = run_program(LIFE_PROGRAM, arguments);
    if (result.status || result.complaint[0]) fail_msg("%s: %s", arguments, result.complaint);
    return result;
}

const char *value_of(const outcome *result, const char *key) {
    const char *line = strstr(result->printed, text_of("%s: ", key));
    if (!line) fail_msg("no '%s' in:\n%s", key, result->printed);
    const char *value = line + strlen(key) + 2;
    return text_of("%.*s", (int)strcspn(value, "\n"), value);
}

char *golly_result(const char *path, uint32_t generation) {
    remove("golly.rle");
    const outcome result =
        run_program("bgolly", text_of("-q -q -m %u -o golly.rle %s", generation, path));
    if (result.status) fail_msg("bgolly refused %s: %s", path, result.complaint);
    return read_file("golly.rle");
}
