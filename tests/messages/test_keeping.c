/* Messengers that keep their messages through a pause. */
#include "post.h"

TEST(messages_wait_while_it_or_its_group_is_disabled) {
    const shoal_system game = GROUP(world, "game");
    const shoal_system keeper =
        MESSENGER(world, "keeper", .place.group = game, .keeps_messages = true);
    const shoal_component kept = message_type(world, "Kept");
    SYSTEM(world, "collect", .run = collect, .context = &inbox, .handles = kept,
           .place.group = keeper);
    shoal_sender *sender = shoal_sender_create(world, kept);
    const shoal_system paused[] = {game, keeper, shoal_group_builtin(world, SHOAL_GROUP_FRAME)};
    for (uint32_t i = 0; i < LENGTH(paused); i++) {
        post(world, kept, 1);
        assert_ok(shoal_system_enable(world, paused[i], false));
        run_frame(world);
        post(world, kept, 2);
        assert_ok(shoal_sender_send(sender, &(Number){3}, 1, sizeof(Number)));
        run_frame(world);
        assert_empty(&inbox);
        assert_ok(shoal_system_enable(world, paused[i], true));
        run_frame(world);
        assert_received(&inbox, 1, 2, 3);
    }
    assert_int_equal(world_info(world).messages_dropped, 0);
}

TEST(the_default_messenger_can_keep_them_but_not_for_nobody) {
    const shoal_system messenger = MESSENGER(world, "shoal.messages", .keeps_messages = true);
    const shoal_component unheard = message_type(world, "Unheard"), heard = collected_type(world);
    assert_ok(shoal_system_enable(world, messenger, false));
    post(world, heard, 1);
    post(world, unheard, 2);
    run_frame(world);
    assert_int_equal(world_info(world).messages_dropped, 1);
    assert_ok(shoal_system_enable(world, messenger, true));
    run_frame(world);
    assert_received(&inbox, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(messages_wait_while_it_or_its_group_is_disabled),
        CASE(the_default_messenger_can_keep_them_but_not_for_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
