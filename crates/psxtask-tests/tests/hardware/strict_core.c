// A libretro core that relies on libretro.h's promise: every callback is set before it runs.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static void (*callbacks[6])(int16_t, int16_t);
static char ram[2 << 20];

void retro_set_audio_sample(void* callback) { callbacks[0] = callback; }
void retro_set_audio_sample_batch(void* callback) { callbacks[1] = callback; }
void retro_set_environment(void* callback) { callbacks[2] = callback; }
void retro_set_video_refresh(void* callback) { callbacks[3] = callback; }
void retro_set_input_poll(void* callback) { callbacks[4] = callback; }
void retro_set_input_state(void* callback) { callbacks[5] = callback; }

void retro_run(void) {
    for (int i = 0; i < 6; ++i) {
        if (!callbacks[i]) abort();
    }
    callbacks[0](-3, 4);
}

void retro_init(void) {}
bool retro_load_game(void) { return true; }
void retro_set_controller_port_device(void) {}
void retro_get_system_av_info(void) {}
void* retro_get_memory_data(void) { return ram; }
size_t retro_get_memory_size(void) { return sizeof ram; }
size_t retro_serialize_size(void) { return 0; }
bool retro_serialize(void) { return false; }
bool retro_unserialize(void) { return false; }
