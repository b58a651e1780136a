#include "command.h"

#include <jansson.h>

/* `text` is JSON with ' for ". Every line must parse. */
static void expect_dumped(const char *path, const char *text) {
    char *wanted = strdup(text);
    for (char *at = wanted; (at = strchr(at, '\''));) *at = '"';
    expect_run(text_of("dump %s", path), 0, wanted);
    free(wanted);
    char *printed = read_file("printed");
    for (char *line = strtok(printed, "\n"); line; line = strtok(NULL, "\n")) {
        json_t *record = json_loads(line, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);
        if (!json_is_object(record)) fail_msg("not a JSON object: %s", line);
        json_decref(record);
    }
    free(printed);
}

static void every_kind_of_field_survives(void **unused) {
    (void)unused;
    const char *everything =
        "'Everything':{'flag':true,'i8':-128,'u8':255,'i16':-32768,'u16':65535,'i32':-2147483648,"
        "'u32':4294967295,'i64':'-9223372036854775808','u64':'18446744073709551615',"
        "'f32':['nan:7fc00000','-inf',-0.0],'f64':0.10000000000000001,'name':'Zo\xC3\xAB',"
        "'mood':'angry','corners':[{'x':1.0,'y':2.0},{'x':3.0,'y':4.0}]}";
    expect_dumped("a", everything);
    expect_dumped("a-scene", everything);
}

static void every_kind_of_component_is_there(void **unused) {
    (void)unused;
    expect_dumped("a", "{'file':'snapshot','version':2,'entities':10,'chunk_bytes':32768,"
                       "'metadata':'level one'}\n");
    expect_dumped("a", "{'type':'Opaque','kind':'data','size':4,'alignment':1}\n");
    expect_dumped("a", "'constants':{'calm':0,'angry':-7}");
    expect_dumped("a", "'Opaque':{'hex':'007f80ff'}");
    expect_dumped("a", "'Cache':null");
    expect_dumped("a", "'Team':{'amount':2}");
    expect_dumped("a", "'Bounds':{'amount':40}");
    expect_dumped("a", "'Frozen':false");
    expect_dumped("a", "'Route':[{'target':'1:1','amount':4}]");
    expect_dumped("a", "'Route':[]");
    expect_dumped("a", "'value':{'hex':'636972636c65'}}\n");
    expect_dumped("a", "{'resource':'Score','value':{'amount':1234}}\n");
    expect_dumped("a", "{'message':'Hit','waiting':[{'target':'1:1','amount':11},"
                       "{'target':'2:1','amount':12}]}\n");
    expect_dumped("a", "{'clock':'frame','tick':2,'time':0.625,'remainder':0.0}\n");
    expect_dumped("a", "'row':3,'components':{'Position':{'x':3.0,'y':-3.0}},"
                       "'enabled':{'Position':false}}\n");
}

static void odd_values_and_names_survive(void **unused) {
    (void)unused;
    Everything *value = SHOAL_MODIFY(sample.world, Everything, sample.hero, sample.everything);
    value->i64 = (INT64_C(1) << 53) - 1;
    value->u64 = UINT64_C(1) << 53;
    value->mood = 3;
    memcpy(value->name, "a\0\n\\full", sizeof value->name);
    shoal_add(sample.world, sample.sword, shoal_default(shoal_tag_create(sample.world, "\xFF")));
    shoal_add(sample.world, sample.sword, shoal_default(shoal_tag_create(sample.world, "hex:ff")));
    save_as("b", false);
    expect_dumped("b", "'i64':9007199254740991,'u64':'9007199254740992'");
    expect_dumped("b", "'name':'a\\u0000\\n\\\\full','mood':3");
    expect_dumped("b", "'hex:ff':{}");
    expect_dumped("b", "'hex:6865783a6666':{}");

    value = SHOAL_MODIFY(sample.world, Everything, sample.hero, sample.everything);
    memcpy(value->name, "Zo\xEB\0\0\0\0", sizeof value->name);
    save_as("b", false);
    expect_dumped("b", "'name':{'hex':'5a6feb'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_kind_of_field_survives),
                                       TEST(every_kind_of_component_is_there),
                                       TEST(odd_values_and_names_survive)};
    return cmocka_run_group_tests(tests, enter_scratch_directory, leave_scratch_directory);
}
