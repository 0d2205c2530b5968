#include "worlds.h"

#include <stdio.h>
#include <zlib.h>

static oco_status try_load(const unsigned char *bytes, size_t size)
{
    oco_learner *learner = nullptr;
    const oco_status status = oco_learner_load(bytes, size, &learner);
    oco_learner_free(learner);
    return status;
}

static void mend_checksum(test_checkpoint saved)
{
    const uLong crc = crc32_z(0, saved.bytes, saved.size - 8);
    for (size_t i = 0; i < 8; i++)
        saved.bytes[saved.size - 8 + i] = (unsigned char)(crc >> 8 * i);
}

BATTERY(a_loaded_learner_continues_bit_for_bit_and_shares_nothing)
{
    for (int rounds = 0; rounds <= 140; rounds += 70) {
        oco_learner *original = make(spec, world->domain, 3);
        play(original, world, rounds);
        const test_choice open[] = {choose(original, world), choose(original, world),
                                    choose(original, world)};
        OK(answer(original, world, &open[1]));
        const test_checkpoint saved = save(original);
        oco_learner *copy = load(saved), *idle = load(saved);
        CHECK(oco_domain_equal(oco_learner_domain(copy), world->domain));
        REFUSED(answer(copy, world, &open[1]), OCO_ERROR_TICKET, "already");
        for (int k = 2; k >= 0; k -= 2) {
            OK(answer(original, world, &open[k]));
            OK(answer(copy, world, &open[k]));
        }
        CHECK(in_step(original, copy, world, 60));
        const test_checkpoint a = save(original), b = save(copy), untouched = save(idle);
        CHECK(same_bytes(a, b));
        CHECK(same_bytes(untouched, saved));
    }
}

TEST(every_cut_and_every_flipped_bit_is_refused)
{
    const test_world *world = all_worlds() + 5;
    oco_learner *learner = make("omd:estimator=callback", world->domain, 1);
    choose(learner, world);
    const test_checkpoint saved = save(learner);
    for (size_t size = 0; size < saved.size; size++)
        REFUSED(try_load(saved.bytes, size), OCO_ERROR_CHECKPOINT, "cut short");
    REFUSED(try_load(saved.bytes, saved.size + 1), OCO_ERROR_CHECKPOINT, "damaged");
    for (size_t bit = 0; bit < 8 * saved.size; bit++) {
        saved.bytes[bit / 8] ^= 1 << bit % 8;
        REFUSED(try_load(saved.bytes, saved.size), OCO_ERROR_CHECKPOINT, "checkpoint");
        saved.bytes[bit / 8] ^= 1 << bit % 8;
    }
    saved.bytes[8] = 2;
    mend_checksum(saved);
    REFUSED(try_load(saved.bytes, saved.size), OCO_ERROR_CHECKPOINT, "has format 2");
    saved.bytes[8] = 4;
    mend_checksum(saved);
    REFUSED(try_load(saved.bytes, saved.size), OCO_ERROR_CHECKPOINT, "has format 4");
}

static void forge(const oco_learner *learner, const test_world *world, const test_choice *open)
{
    for (int trial = 0; trial < (world->contains ? 6 : 150); trial++) {
        const test_checkpoint forged = save(learner);
        const size_t word = 3 + (size_t)(uniform() * (double)(forged.size - 32)) / 8;
        forged.bytes[8 * word + (trial % 2 ? 7 : 0)] = (unsigned char)(256 * uniform());
        mend_checksum(forged);
        oco_learner *loaded = nullptr;
        if (oco_learner_load(forged.bytes, forged.size, &loaded) != OCO_OK) {
            CHECK(loaded == nullptr);
            continue;
        }
        if (oco_domain_equal(oco_learner_domain(loaded), world->domain)) {
            answer(loaded, world, open);
            for (int t = 0; t < 10; t++) {
                test_question question;
                test_choice choices[MAX_LENGTH];
                draw_question(loaded, world, t, &question);
                OK(ask(loaded, world, &question.request, choices));
                CHECK(choices[0].arm < world->length);
                answer(loaded, world, &choices[0]);
            }
        }
        oco_learner_free(loaded);
    }
}

BATTERY(a_forged_checkpoint_is_refused_or_harmless)
{
    oco_learner *const learners[] = {make(spec, world->domain, 3), make_asking(spec, world, 3)};
    for (size_t i = 0; i < (oco_learner_requests(learners[1]) ? 2 : 1); i++) {
        play_asking(learners[i], world, 10, 1);
        const test_choice open = choose(learners[i], world);
        forge(learners[i], world, &open);
    }
}

TEST(a_reseeded_learner_keeps_what_it_learnt)
{
    const test_world *world = all_worlds();
    oco_learner *learner = make("thompson", world->domain, 1);
    play(learner, world, 30);
    oco_learner *a = load(save(learner)), *b = load(save(learner));
    oco_learner_reseed(b, 2);
    CHECK(!in_step(a, b, world, 300));
    play(learner, world, 2000);
    oco_learner_reseed(learner, 2);
    CHECK_AT_LEAST(play(learner, world, 20), 0.85);
}

TEST(the_spec_is_kept_with_its_defaults_written_out)
{
    CHECK(strcmp(oco_learner_spec(load(save(make(" UCB:discount=.99", arms(2), 1)))),
                 "ucb:alpha=2.5,discount=0.99,low=0,high=1,pending=1024") == 0);
}

/* The feedback with which the file's averages were made: a reward wherever one is taken. */
static void play_as_recorded(oco_learner *learner, const test_world *world)
{
    for (int t = 0; t < 50; t++) {
        const test_choice choice = choose(learner, world);
        const double reward = reward_of(world, &choice);
        if (oco_learner_feedback(learner) & OCO_FEEDBACK_REWARD)
            OK(oco_observe_reward(learner, choice.ticket, reward));
        else if (oco_learner_feedback(learner) == OCO_FEEDBACK_REPORT)
            OK(oco_observe_report(learner, choice.ticket, (double[]){reward, 1},
                                  oco_learner_report_length(learner)));
        else
            OK(answer(learner, world, &choice));
    }
}

/* format-1.bin holds checkpoints that the first release wrote, one for each learner and each kind
 * of domain. Each follows its size, and precedes the average of its choices 50 rounds later. It is
 * never rewritten: a later format adds a file. */
TEST(checkpoints_of_format_1_open_and_continue)
{
    FILE *file = fopen(TEST_DATA "/format-1.bin", "rb");
    if (!file)
        abort();
    const test_world *worlds = all_worlds();
    size_t count = 0;
    for (uint64_t size; fread(&size, sizeof size, 1, file) == 1; count++) {
        const test_checkpoint saved = {(unsigned char *)numbers(size / 8), size};
        if (fread(saved.bytes, 1, size, file) != size)
            abort();
        oco_learner *learner = load(saved);
        context("%s", oco_learner_spec(learner));
        const bool linear = oco_domain_kind_of(oco_learner_domain(learner)) >= OCO_DOMAIN_POLYTOPE;
        const test_world *world = linear ? linear_worlds() : worlds;
        while (!oco_domain_equal(world->domain, oco_learner_domain(learner)))
            world++;
        double expected[MAX_LENGTH], average[MAX_LENGTH];
        if (fread(expected, sizeof *expected, world->length, file) != world->length)
            abort();
        play_as_recorded(learner, world);
        OK(oco_learner_average(learner, average, world->length));
        CHECK_AT_MOST(distance(average, expected, world->length), 1e-6);
    }
    fclose(file);
    CHECK(count == 38);
}
