/* What the site serves and refuses, without a socket. */
#include "page.h"
#include "site.h"
#include "support/process.h"

#define TOKEN "0123456789abcdef0123456789abcdef"
#define HOST \
    { "Host", "127.0.0.1:8000" }

static int asked;

static route_answer count_question(void *context, const route_request *request) {
    (void)context, (void)request;
    asked++;
    return (route_answer){200, json_object()};
}

static const web_site site = {.token = TOKEN, .ask = count_question};

typedef struct trial {
    int status;
    const char *method, *path;
    site_header headers[3];
    size_t body_size;
} trial;

/* What is refused must never reach the world. */
static void run_trials(const trial *trials, size_t count) {
    static const char body[SITE_MOST_BODY + 1];
    for (const trial *at = trials; at < trials + count; at++) {
        site_request request = {{at->method, at->path, NULL, body, at->body_size}, at->headers};
        while (request.header_count < LENGTH(at->headers) && at->headers[request.header_count].name)
            request.header_count++;
        asked = 0;
        const site_response response = shoal_site_respond_(&site, &request);
        if (response.status != at->status)
            fail_msg("trial %td gave %d", at - trials, response.status);
        assert_int_equal(asked, at->status == 200);
        json_t *json = json_loadb(response.body, response.size, 0, NULL);
        assert_int_equal(json_is_string(json_object_get(json, "error")), at->status != 200);
        json_decref(json);
        free(response.owned);
    }
}

static void the_host_must_be_loopback(void **unused) {
    (void)unused;
    static const trial trials[] = {
        {200, "GET", "/api/world", {HOST}},
        {200, "GET", "/api/world", {{"host", "LocalHost:9"}}},
        {200, "GET", "/api/world", {{"Host", "localhost"}}},
        {403, "GET", "/api/world"},
        {403, "GET", "/api/world", {{"Host", ""}}},
        {403, "GET", "/api/world", {{"Host", "local"}}},
        {403, "GET", "/api/world", {{"Host", "localhost.example:8000"}}},
        {403, "GET", "/api/world", {{"Host", "127.0.0.1:80@other.example"}}},
        {403, "GET", "/api/world", {{"Host", "other.example"}, HOST}},
        {403, "GET", "/", {{"Host", "a.example:8000"}}},
    };
    run_trials(trials, LENGTH(trials));
}

static void other_sites_are_refused(void **unused) {
    (void)unused;
    static const trial trials[] = {
        {200, "GET", "/api/world", {HOST, {"Origin", "http://127.0.0.1:8000"}}},
        {403, "GET", "/api/world", {HOST, {"Origin", "http://127.0.0.1:8001"}}},
        {403, "GET", "/api/world", {HOST, {"Origin", "https://127.0.0.1:8000"}}},
        {403, "GET", "/api/world", {HOST, {"Origin", "null"}}},
        {403,
         "POST",
         "/api/step",
         {HOST, {"Origin", "http://a.example"}, {"X-Shoal-Token", TOKEN}}},
        {200, "GET", "/api/world", {HOST, {"Sec-Fetch-Site", "same-origin"}}},
        {200, "GET", "/api/world", {HOST, {"Sec-Fetch-Site", "none"}}},
        {403, "GET", "/api/world", {HOST, {"Sec-Fetch-Site", "cross-site"}}},
    };
    run_trials(trials, LENGTH(trials));
}

static void a_change_needs_the_token_and_a_small_body(void **unused) {
    (void)unused;
    static const trial trials[] = {
        {200, "POST", "/api/edit", {HOST, {"x-shoal-token", TOKEN}}, SITE_MOST_BODY},
        {413, "POST", "/api/edit", {HOST, {"X-Shoal-Token", TOKEN}}, SITE_MOST_BODY + 1},
        {403, "POST", "/api/edit", {HOST}},
        {403, "POST", "/api/edit", {HOST, {"X-Shoal-Token", "0123"}}},
        {403, "POST", "/api/edit", {HOST, {"X-Shoal-Token", TOKEN "0"}}},
        {403, "POST", "/api/edit", {HOST, {"X-Shoal-Token", "0123456789abcdef0123456789abcdee"}}},
        {405, "PUT", "/api/edit", {HOST, {"X-Shoal-Token", TOKEN}}},
        {405, "OPTIONS", "/api/edit", {HOST}},
        {405, "POST", "/", {HOST, {"X-Shoal-Token", TOKEN}}},
    };
    run_trials(trials, LENGTH(trials));
}

static void nothing_but_the_page_is_served(void **unused) {
    (void)unused;
    static const trial trials[] = {
        {404, "GET", "/../CMakeLists.txt", {HOST}},
        {404, "GET", PAGE_FOLDER "/index.html", {HOST}},
        {404, "GET", "", {HOST}},
    };
    run_trials(trials, LENGTH(trials));
}

static void expect_file(const char *path, const char *name, const char *media_type) {
    const site_response response =
        shoal_site_respond_(&site, &(site_request){{"GET", path}, &(site_header)HOST, 1});
    assert_int_equal(response.status, 200);
    assert_non_null(strstr(response.media_type, media_type));
    FILE *stream = fopen(text_of("%s%s", PAGE_FOLDER, name), "rb");
    assert_non_null(stream);
    for (size_t i = 0; i < response.size; i++)
        assert_int_equal(((const unsigned char *)response.body)[i], fgetc(stream));
    assert_int_equal(fgetc(stream), EOF);
    fclose(stream);
}

static void the_page_is_served_as_it_was_written(void **unused) {
    (void)unused;
    expect_file("/", "/index.html", "text/html");
    for (const page_file *file = shoal_page_files_; file->path; file++)
        expect_file(file->path, file->path,
                    strcmp(strrchr(file->path, '.'), ".js") == 0 ? "text/javascript" : "/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_must_be_loopback),
        cmocka_unit_test(other_sites_are_refused),
        cmocka_unit_test(a_change_needs_the_token_and_a_small_body),
        cmocka_unit_test(nothing_but_the_page_is_served),
        cmocka_unit_test(the_page_is_served_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
