/* A checkpoint, with its size and checksum mended so that the reader goes past them. */
#include "play.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint64_t *words = memcpy(calloc(size + 1, 1), data, size);
    if (size >= 32 && size % 8 == 0) {
        words[2] = htole64(size);
        words[size / 8 - 1] = htole64(crc32_z(0, (const Bytef *)words, size - 8));
    }
    oco_learner *learner;
    if (oco_learner_load(words, size, &learner) == OCO_OK) {
        oco_learner *warm;
        if (oco_learner_new(oco_learner_spec(learner), oco_learner_domain(learner), 1, &warm) ==
            OCO_OK) {
            oco_learner_warm_start(warm, words, size);
            play_and_free(warm, 1);
        }
        play_and_free(learner, 1);
    }
    free(words);
    return 0;
}
