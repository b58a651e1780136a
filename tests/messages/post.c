#include "post.h"

Inbox inbox, other_inbox;

shoal_component message_type(shoal_world *world, const char *name) {
    inbox.count = inbox.calls = other_inbox.count = other_inbox.calls = 0;
    const shoal_component type =
        SHOAL_COMPONENT(world, Number, .name = name, .kind = SHOAL_MESSAGE);
    assert_true(type.id);
    return type;
}

shoal_component collected_type(shoal_world *world) {
    const shoal_component type = message_type(world, "Hit");
    SYSTEM(world, "collect", collect, &inbox, .handles = type);
    return type;
}

void post(shoal_world *world, shoal_component type, Number number) {
    assert_ok(shoal_send(world, NUMBER(type, number)));
}

void receive(const void *messages, uint32_t count, void *context) {
    Inbox *box = context;
    assert_in_range(count, 1, INBOX_CAPACITY - box->count);
    for (uint32_t i = 0; i < count; i++) box->numbers[box->count++] = ((const Number *)messages)[i];
    box->calls++;
}

void collect(const shoal_batch *batch, void *context) {
    receive(SHOAL_MESSAGES(batch, Number), batch->count, context);
}

void send_context(const shoal_batch *batch, void *context) {
    SHOAL_SEND(batch, Number, 0, *(Number *)context);
}

void send_rows(const shoal_batch *batch, void *context) {
    (void)context;
    const Number *numbers = SHOAL_READ(batch, Number, 1);
    SHOAL_SEND(batch, Number, 0, numbers[0]);
    SHOAL_SEND_ARRAY(batch, Number, 0, numbers + 1, batch->count - 1);
}

void send_indices(const shoal_batch *batch, void *context) {
    (void)context;
    for (uint32_t i = 0; i < batch->count; i++)
        SHOAL_SEND(batch, Number, 0, (Number)(batch->first_row + i));
}

void expect_numbers(Inbox *box, const Number *numbers, uint32_t count) {
    assert_int_equal(box->count, count);
    for (uint32_t i = 0; i < count; i++) assert_int_equal(box->numbers[i], numbers[i]);
    box->count = box->calls = 0;
}

void assert_counted_to(Inbox *box, uint32_t count) {
    assert_int_equal(box->count, count);
    for (uint32_t i = 0; i < count; i++) assert_int_equal(box->numbers[i], i);
    box->count = box->calls = 0;
}
