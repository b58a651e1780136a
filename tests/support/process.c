#include "process.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "scratch-XXXXXX";

const char *text_of(const char *format, ...) {
    static char texts[8][1024];
    static size_t next;
    char *text = texts[next++ % LENGTH(texts)];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof *texts, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof *texts - 1);
    return text;
}

void expect_reason(const char *reason, const char *cause) {
    if (!strstr(reason, cause)) fail_msg("expected '%s' in: %s", cause, reason);
    const char *line_end = strchr(reason, '\n');
    if (line_end && line_end[1]) fail_msg("more than one line: %s", reason);
}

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
    if (strstr(scratch, "XXXXXX")) return 0; /* the set-up failed before it */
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

/* Each running program has files of its own; they take the usual names when it has ended. */
static void redirect(posix_spawn_file_actions_t *actions, int stream, uint32_t serial) {
    char path[32];
    snprintf(path, sizeof path, "stream-%u-%d", serial, stream);
    posix_spawn_file_actions_addopen(actions, stream, path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
}

static void collect(int stream, uint32_t serial, const char *name, char *start, size_t size) {
    char path[32];
    snprintf(path, sizeof path, "stream-%u-%d", serial, stream);
    assert_int_equal(rename(path, name), 0);
    char *text = read_file(name);
    snprintf(start, size, "%s", text);
    free(text);
}

process start_program(const char *program, const char *arguments) {
    static uint32_t started;
    process child = {.serial = started++};
    snprintf(child.command, sizeof child.command, "%s %s", program, arguments);
    char *copy = strdup(arguments);
    char *words[64] = {(char *)program, strtok(copy, " ")};
    for (size_t i = 1; words[i] && i + 2 < LENGTH(words); i++) words[i + 1] = strtok(NULL, " ");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, STDOUT_FILENO, child.serial);
    redirect(&actions, STDERR_FILENO, child.serial);
    const int failure = posix_spawnp(&child.id, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(copy);
    if (failure) fail_msg("cannot run %s: %s", program, strerror(failure));
    return child;
}

char *printed_so_far(const process *child) {
    return read_file(text_of("stream-%u-%d", child->serial, STDOUT_FILENO));
}

char *complaint_so_far(const process *child) {
    return read_file(text_of("stream-%u-%d", child->serial, STDERR_FILENO));
}

outcome finish_program(const process *child) {
    int status = 0;
    assert_int_equal(waitpid(child->id, &status, 0), child->id);
    outcome result = {.status = WEXITSTATUS(status)};
    collect(STDOUT_FILENO, child->serial, "printed", result.printed, sizeof result.printed);
    collect(STDERR_FILENO, child->serial, "complaint", result.complaint, sizeof result.complaint);
    if (!WIFEXITED(status)) fail_msg("%s: crashed\n%s", child->command, result.complaint);
    return result;
}

outcome run_program(const char *program, const char *arguments) {
    const process child = start_program(program, arguments);
    return finish_program(&child);
}

outcome run_cleanly(const char *program, const char *arguments) {
    const outcome result = run_program(program, arguments);
    if (result.status || result.complaint[0])
        fail_msg("%s %s: status %d\n%s", program, arguments, result.status, result.complaint);
    return result;
}

const char *value_of(const outcome *result, const char *key) {
    const size_t length = strlen(key);
    for (const char *at = result->printed; (at = strstr(at, key)); at++) {
        if ((at != result->printed && at[-1] != '\n') || strncmp(at + length, ": ", 2) != 0)
            continue;
        const char *value = at + length + 2;
        return text_of("%.*s", (int)strcspn(value, "\n"), value);
    }
    fail_msg("no '%s' in:\n%s", key, result->printed);
    return "";
}
