/* A mirror keeps a mixer in step with the world's voices, also through a rollback. */
#include <shoal/shoal.h>

typedef struct {
    uint32_t channel;
    float volume;
} Voice;

typedef SHOAL_CHANGE_OF(Voice) VoiceChange;

static float volumes[8];
static int starts;

static void update_mixer(shoal_world *world, shoal_mirror voices) {
    uint32_t count;
    const VoiceChange *changes = SHOAL_MIRROR_POLL(world, VoiceChange, voices, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (changes[i].kind != SHOAL_ADDED) volumes[changes[i].before.channel] = 0;
        if (changes[i].kind != SHOAL_REMOVED)
            volumes[changes[i].after.channel] = changes[i].after.volume;
        starts += changes[i].kind == SHOAL_ADDED;
    }
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component voice = SHOAL_COMPONENT(world, Voice);
    shoal_mirror voices =
        shoal_mirror_create(world, &(shoal_query_desc){.terms = {shoal_reads(voice)}});

    shoal_entity bird = SHOAL_CREATE(world, SHOAL_VALUE(voice, Voice, 3, 0.5f));
    const shoal_checkpoint calm = shoal_checkpoint_create(world);
    SHOAL_CREATE(world, SHOAL_VALUE(voice, Voice, 5, 1));
    SHOAL_MODIFY(world, Voice, bird, voice)->volume = 1;
    update_mixer(world, voices);

    /* The second voice stops, and the bird sings on more softly without starting again. */
    shoal_checkpoint_restore(world, calm);
    update_mixer(world, voices);
    shoal_world_destroy(world);
    return volumes[3] == 0.5f && volumes[5] == 0 && starts == 2 ? 0 : 1;
}
