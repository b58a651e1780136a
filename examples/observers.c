/* Observers: added and removed messages keep an outside mixer in step with the entities. */
#include <shoal/shoal.h>

typedef struct {
    uint32_t channel;
} Voice;

typedef struct {
    shoal_entity entity;
    Voice voice;
} VoiceRemoved;

static void start_voices(const shoal_batch *batch, void *playing) {
    const shoal_entity *entities = SHOAL_MESSAGES(batch, shoal_entity);
    for (uint32_t i = 0; i < batch->count; i++) {
        /* It may have gone again since the message was sent. */
        const Voice *voice = SHOAL_LOOKUP_READ(batch, Voice, 0, entities[i]);
        if (voice) ((bool *)playing)[voice->channel] = true;
    }
}

static void stop_voices(const shoal_batch *batch, void *playing) {
    const VoiceRemoved *removed = SHOAL_MESSAGES(batch, VoiceRemoved);
    for (uint32_t i = 0; i < batch->count; i++) ((bool *)playing)[removed[i].voice.channel] = false;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component voice = SHOAL_COMPONENT(world, Voice);
    bool playing[8] = {false};

    const shoal_system_desc stopping = {
        .name = "stop_voices",
        .handles = SHOAL_REMOVED_MESSAGE(world, VoiceRemoved, voice),
        .run = stop_voices,
        .context = playing,
    };
    const shoal_system_desc starting = {
        .name = "start_voices",
        .handles = shoal_added_message(world, voice),
        .run = start_voices,
        .context = playing,
        .query.terms = {shoal_lookup(shoal_reads(voice))},
    };
    shoal_system_create(world, &stopping);
    shoal_system_create(world, &starting);

    shoal_entity bird = shoal_create(world, &SHOAL_VALUE(voice, Voice, .channel = 3), 1);
    shoal_world_update(world, 1.0f / 60);
    const bool sang = playing[3];
    shoal_destroy(world, bird);
    shoal_world_update(world, 1.0f / 60);
    shoal_world_destroy(world);
    return sang && !playing[3] ? 0 : 1;
}
