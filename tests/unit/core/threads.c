/* CI also runs this suite under ThreadSanitizer. */
#include "worlds.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4 };

typedef struct {
    const char *spec;
    const test_world *world;
    uint64_t seed;
    double earned;
    bool own_message;
} errand;

/* A learner's whole life, on a domain that the threads share. CUnit is not for threads. */
static void *live(void *argument)
{
    errand *self = argument;
    oco_learner *first, *second;
    void *bytes;
    size_t size;
    if (oco_learner_new(self->spec, self->world->domain, self->seed, &first) != OCO_OK)
        abort();
    oco_observe_reward(first, self->seed, 0.5);
    char message[200];
    snprintf(message, sizeof message, "%s", oco_last_error());
    play(first, self->world, 15);
    if (oco_learner_save(first, &bytes, &size) != OCO_OK ||
        oco_learner_load(bytes, size, &second) != OCO_OK)
        abort();
    self->earned = play(second, self->world, 15);
    self->own_message = *message && strcmp(message, oco_last_error()) == 0;
    oco_free(bytes);
    oco_learner_free(first);
    oco_learner_free(second);
    return nullptr;
}

BATTERY(learners_on_threads_do_what_they_do_alone)
{
    errand errands[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        errands[i] = (errand){spec, world, i + 1, 0, false};
        if (pthread_create(&threads[i], nullptr, live, &errands[i]) != 0)
            abort();
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    for (size_t i = 0; i < THREADS; i++) {
        errand alone = errands[i];
        live(&alone);
        CHECK(errands[i].own_message && errands[i].earned == alone.earned);
    }
}
