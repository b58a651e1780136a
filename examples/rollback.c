/* Two peers get each other's inputs late. Each guesses, rolls back when it guessed wrong, and ends
 * with the hash of a world that knew every input in time. */
#include <shoal/shoal.h>

enum { PLAYERS = 2, FRAMES = 200, DELAY = 4 };
enum { LEFT, RIGHT, FIRE, BUTTONS };

typedef struct {
    uint8_t button[PLAYERS];
} Input;

typedef struct {
    int32_t player, x;
} Ship;

typedef struct {
    int32_t x, height;
} Shot;

typedef struct {
    shoal_world *world;
    shoal_component input, shot;
    Input inputs[FRAMES];            /* As known or guessed. */
    shoal_checkpoint before[FRAMES]; /* The world keeps the latest 16. */
    int rollbacks;
} Peer;

/* What a player really presses. */
static uint8_t pressed(int player, int frame) {
    return (uint8_t)((frame / (5 + 2 * player) + player) % BUTTONS);
}

static void steer(const shoal_batch *batch, void *context) {
    const Peer *peer = context;
    Ship *ship = SHOAL_WRITE(batch, Ship, 0);
    const Input *input = SHOAL_READ_RESOURCE(batch, Input, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint8_t button = input->button[ship[i].player];
        ship[i].x += (button == RIGHT) - (button == LEFT);
        if (button != FIRE) continue;
        shoal_defer_create(shoal_batch_commands(batch),
                           &SHOAL_VALUE(peer->shot, Shot, .x = ship[i].x), 1);
    }
}

static void fly(const shoal_batch *batch, void *context) {
    (void)context;
    Shot *shot = SHOAL_WRITE(batch, Shot, 0);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (++shot[i].height > 30)
            shoal_defer_destroy(shoal_batch_commands(batch), batch->entities[i]);
    }
}

static void start(Peer *peer, uint32_t workers) {
    shoal_world *world = peer->world = shoal_world_create(&(shoal_world_desc){.workers = workers});
    shoal_component ship = SHOAL_COMPONENT(world, Ship);
    peer->shot = SHOAL_COMPONENT(world, Shot);
    peer->input = SHOAL_COMPONENT(world, Input, .kind = SHOAL_RESOURCE);
    for (int player = 0; player < PLAYERS; player++)
        shoal_create(world, &SHOAL_VALUE(ship, Ship, .player = player), 1);
    const shoal_system_desc systems[] = {
        {.name = "steer",
         .run = steer,
         .context = peer,
         .query.terms = {shoal_writes(ship), shoal_reads(peer->input)}},
        {.name = "fly", .run = fly, .parallel = true, .query.terms = {shoal_writes(peer->shot)}}};
    for (int i = 0; i < 2; i++) shoal_system_create(world, &systems[i]);
}

static void play(Peer *peer, int frame) {
    peer->before[frame] = shoal_checkpoint_create(peer->world);
    shoal_resource_set(peer->world, SHOAL_VALUE_AT(peer->input, &peer->inputs[frame]));
    shoal_world_update(peer->world, 1.0f / 60);
}

static void replay(Peer *peer, int from, int played) {
    shoal_checkpoint_restore(peer->world, peer->before[from]);
    for (int frame = from; frame < played; frame++) play(peer, frame);
}

/* The guess is that a player goes on pressing the same button. */
static void receive(Peer *peer, int player, int frame, uint8_t button, int played) {
    if (peer->inputs[frame].button[player] == button) return;
    for (int later = frame; later < FRAMES; later++) peer->inputs[later].button[player] = button;
    replay(peer, frame, played);
    peer->rollbacks++;
}

int main(void) {
    static Peer peers[PLAYERS], referee;
    start(&referee, 1);
    for (int frame = 0; frame < FRAMES; frame++) {
        referee.inputs[frame] = (Input){{pressed(0, frame), pressed(1, frame)}};
        play(&referee, frame);
    }

    for (int me = 0; me < PLAYERS; me++) start(&peers[me], (uint32_t)me + 1);
    for (int now = 0; now < FRAMES + DELAY; now++) {
        for (int me = 0; me < PLAYERS; me++) {
            const int other = 1 - me, sent = now - DELAY, played = now < FRAMES ? now : FRAMES;
            if (sent >= 0) receive(&peers[me], other, sent, pressed(other, sent), played);
            if (now >= FRAMES) continue;
            peers[me].inputs[now].button[me] = pressed(me, now);
            play(&peers[me], now);
        }
    }

    const uint64_t hash = shoal_world_hash(referee.world);
    bool right = hash != 0;
    for (int me = 0; me < PLAYERS; me++) {
        right = right && peers[me].rollbacks > 0 && shoal_world_hash(peers[me].world) == hash;
        shoal_world_destroy(peers[me].world);
    }
    shoal_world_destroy(referee.world);
    return right ? 0 : 1;
}
