/* A plain client for an inspector that the test has started, on this machine's loopback. */
#ifndef TESTS_SUPPORT_HTTP_H
#define TESTS_SUPPORT_HTTP_H

#include "process.h"

typedef struct endpoint {
    uint16_t port;
    char token[33];
} endpoint;

/** The text is the whole response, and lives until the next is received. */
typedef struct reply {
    int status;
    const char *text, *body;
} reply;

/** From an address as an inspector gives it. */
endpoint endpoint_at(const char *address);

/** Waits until the program has printed its inspector's address. */
endpoint endpoint_of(const process *child);

/** Connects and sends the text as it is. Returns the socket. */
int http_send(const endpoint *server, const char *text);

/** Sends a proper request, with the token if it is a POST. `body` may be null. */
int http_start(const endpoint *server, const char *method, const char *path, const char *body);

/** Reads to the end, and closes the socket. */
reply http_receive(int connection);

/** These must get status 200. */
reply http_get(const endpoint *server, const char *path);
reply http_post(const endpoint *server, const char *path);

/** The first member of that name, which must be there. */
uint64_t number_in(reply answer, const char *name);
void expect_reply(reply answer, int status, const char *text);

#endif
