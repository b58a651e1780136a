#include "http.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const char address_start[] = "http://127.0.0.1:", token_start[] = "/#token=";

endpoint endpoint_at(const char *address) {
    assert_memory_equal(address, address_start, strlen(address_start));
    char *rest = NULL;
    endpoint server = {.port = (uint16_t)strtoul(address + strlen(address_start), &rest, 10)};
    assert_memory_equal(rest, token_start, strlen(token_start));
    rest += strlen(token_start);
    assert_int_equal(strspn(rest, "0123456789abcdef"), sizeof server.token - 1);
    memcpy(server.token, rest, sizeof server.token - 1);
    return server;
}

endpoint endpoint_of(const process *child) {
    for (;; usleep(5000)) {
        char *text = complaint_so_far(child);
        const char *address = strstr(text, address_start);
        const endpoint server =
            address && strchr(address, '\n') ? endpoint_at(address) : (endpoint){0};
        if (!server.port && waitpid(child->id, NULL, WNOHANG))
            fail_msg("%s: ended with no address\n%s", child->command, text);
        free(text);
        if (server.port) return server;
    }
}

int http_send(const endpoint *server, const char *text) {
    const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(server->port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(connection, text, strlen(text), MSG_NOSIGNAL), strlen(text));
    return connection;
}

int http_start(const endpoint *server, const char *method, const char *path, const char *body) {
    if (!body) body = "";
    const char *token =
        strcmp(method, "POST") == 0 ? text_of("X-Shoal-Token: %s\r\n", server->token) : "";
    return http_send(
        server, text_of("%s %s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n%sContent-Length: %zu\r\n\r\n%s",
                        method, path, server->port, token, strlen(body), body));
}

reply http_receive(int connection) {
    static char text[1 << 21];
    size_t size = 0;
    for (ssize_t count = 1; count > 0; size += count > 0 ? (size_t)count : 0)
        count = recv(connection, text + size, sizeof text - 1 - size, 0);
    close(connection);
    text[size] = 0;
    const char *gap = strstr(text, "\r\n\r\n");
    if (!gap) return (reply){0, text, text + size};
    return (reply){(int)strtol(text + strlen("HTTP/1.1"), NULL, 10), text, gap + 4};
}

void expect_reply(reply answer, int status, const char *text) {
    if (answer.status != status || !strstr(answer.text, text))
        fail_msg("expected %d and '%s' in:\n%.900s", status, text, answer.text);
}

static reply succeed(const endpoint *server, const char *method, const char *path) {
    const reply answer = http_receive(http_start(server, method, path, NULL));
    expect_reply(answer, 200, "");
    return answer;
}

reply http_get(const endpoint *server, const char *path) {
    return succeed(server, "GET", path);
}

reply http_post(const endpoint *server, const char *path) {
    return succeed(server, "POST", path);
}

uint64_t number_in(reply answer, const char *name) {
    const char *key = text_of("\"%s\":", name), *member = strstr(answer.body, key);
    if (!member) fail_msg("no %s in: %.900s", key, answer.body);
    return member ? strtoull(member + strlen(key), NULL, 10) : 0;
}
