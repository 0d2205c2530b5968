/* The beam searches, against brute force and against counts worked out by hand. */
#include "harness.h"

enum { NARROW = 12, WIDE = 4, PEERS = 2, SLOT_NS = 125000 };

static const uint32_t WIDE_BEAM_OF[NARROW] = {12, 12, 12, 13, 13, 13, 14, 14, 14, 15, 15, 15};

typedef struct {
    oco_search *search;
    double gain[NARROW + WIDE][PEERS];
    int64_t now_ns;
    size_t soundings;
    oco_search_slot last;
} radio_link;

/* A wide beam is half as strong as the best beam inside it. */
static oco_beam_pair draw_gains(radio_link *link)
{
    oco_beam_pair best = {};
    memset(link->gain, 0, sizeof link->gain);
    for (uint32_t beam = 0; beam < NARROW; beam++)
        for (uint32_t peer = 0; peer < PEERS; peer++) {
            const double gain = link->gain[beam][peer] = uniform();
            double *wide = &link->gain[WIDE_BEAM_OF[beam]][peer];
            *wide = fmax(*wide, gain / 2);
            best =
                gain > link->gain[best.beam][best.peer_beam] ? (oco_beam_pair){beam, peer} : best;
        }
    return best;
}

static radio_link open_link(uint32_t wide_beams, int64_t period_ns)
{
    radio_link link = {};
    OK(oco_search_new(&(oco_search_plan){NARROW, PEERS, wide_beams, WIDE_BEAM_OF, period_ns},
                      &link.search));
    return link;
}

static oco_search_slot next_slot(radio_link *link)
{
    OK(oco_search_choose(link->search, link->now_ns, &link->last));
    link->now_ns += SLOT_NS;
    link->soundings += link->last.soundings;
    return link->last;
}

static void report(radio_link *link, const oco_search_slot *slot, double ack)
{
    double gains[OCO_SEARCH_SOUNDINGS];
    for (size_t i = 0; i < slot->soundings; i++)
        gains[i] = link->gain[slot->sounded[i].beam][slot->sounded[i].peer_beam];
    OK(oco_search_observe(link->search, slot, gains, ack));
}

/* Counts the slots in a row that sound, or that carry data, and leaves the next one reported. */
static size_t count_slots(radio_link *link, bool sounding, double ack)
{
    for (size_t count = 0;; count++) {
        next_slot(link);
        report(link, &link->last, ack);
        if ((link->last.soundings > 0) != sounding || count == 1000)
            return count;
    }
}

static bool same_pair(oco_beam_pair a, oco_beam_pair b)
{
    return a.beam == b.beam && a.peer_beam == b.peer_beam;
}

TEST(each_search_finds_the_best_pair_with_late_and_lost_reports)
{
    for (int trial = 0; trial < 200; trial++) {
        radio_link link = open_link(trial % 2 ? WIDE : 0, INT64_MAX);
        const oco_beam_pair best = draw_gains(&link);
        oco_search_slot flying[3];
        size_t lost = 0;
        for (size_t t = 0; t < 100; t++) {
            const oco_search_slot *due = &flying[t % 3];
            if (t >= 3 && lost < 9 && uniform() < 0.3) {
                lost += due->soundings;
                OK(oco_search_miss(link.search, due));
            } else if (t >= 3) {
                report(&link, due, 1);
            }
            flying[t % 3] = next_slot(&link);
        }
        CHECK(same_pair(link.last.in_use, best));
        CHECK(link.soundings == lost + (trial % 2 ? WIDE * PEERS + 3 : NARROW * PEERS));
        oco_search_free(link.search);
    }
}

TEST(a_search_starts_once_a_period_to_the_nanosecond)
{
    for (int64_t extra_ns = 0; extra_ns < 2; extra_ns++) {
        radio_link link = open_link(0, (int64_t)30 * SLOT_NS + extra_ns);
        draw_gains(&link);
        CHECK(count_slots(&link, true, 1) == 8);
        CHECK(count_slots(&link, false, 1) == (size_t)(21 + extra_ns));
        oco_search_free(link.search);
    }
}

TEST(patience_doubles_while_searches_change_nothing)
{
    radio_link link = open_link(0, INT64_MAX);
    draw_gains(&link);
    link.gain[5][1] = 2;
    CHECK(count_slots(&link, true, 0) == 8);
    /* Counting the soundings has used up one slot of data each time. */
    for (size_t patience = 1; patience <= 4; patience *= 2) {
        CHECK(count_slots(&link, false, 0) == 8 * patience - 1);
        link.gain[2][0] = patience == 4 ? 3 : 0;
        CHECK(count_slots(&link, true, 0) == 7);
    }
    CHECK(same_pair(link.last.in_use, (oco_beam_pair){2, 0}));
    CHECK(count_slots(&link, false, 0) == 7);
    oco_search_free(link.search);
}

TEST(an_ack_cancels_a_nack_and_an_old_pairs_nack_counts_for_nothing)
{
    radio_link link = open_link(0, INT64_MAX);
    draw_gains(&link);
    count_slots(&link, true, 1);
    static const double ACKS[] = {0, -1, 1};
    for (size_t t = 0; t < 90; t++) {
        CHECK(next_slot(&link).soundings == 0);
        report(&link, &link.last, ACKS[t % 3]);
    }
    const oco_search_slot old = next_slot(&link);
    CHECK(count_slots(&link, false, 0) == 8);
    count_slots(&link, true, -1);
    report(&link, &old, 0);
    const size_t patience = same_pair(link.last.in_use, old.in_use) ? 2 : 1;
    CHECK(count_slots(&link, false, 0) == 8 * patience);
    oco_search_free(link.search);
}

TEST(a_search_whose_reports_are_all_lost_still_ends)
{
    radio_link link = open_link(0, INT64_MAX);
    for (int t = 0; t < 100; t++) {
        next_slot(&link);
        OK(oco_search_miss(link.search, &link.last));
    }
    CHECK(link.soundings == (size_t)5 * NARROW * PEERS && link.last.searches == 1);
    oco_search_free(link.search);
}

TEST(a_bad_plan_or_slot_is_refused)
{
    oco_search *search;
    REFUSED(oco_search_new(&(oco_search_plan){0, 1, 0, nullptr, 1}, &search), OCO_ERROR_ARGUMENT,
            "0 narrow");
    REFUSED(oco_search_new(&(oco_search_plan){1 << 20, 1 << 20, 0, nullptr, 1}, &search),
            OCO_ERROR_ARGUMENT, "at most");
    REFUSED(oco_search_new(&(oco_search_plan){4, 1, 0, nullptr, -1}, &search), OCO_ERROR_ARGUMENT,
            "period");
    REFUSED(oco_search_new(&(oco_search_plan){4, 1, 1, nullptr, 1}, &search), OCO_ERROR_ARGUMENT,
            "wide_beam_of is NULL");
    REFUSED(oco_search_new(&(oco_search_plan){NARROW, 1, 3, WIDE_BEAM_OF, 1}, &search),
            OCO_ERROR_ARGUMENT, "wide_beam_of[9] is 15");
    radio_link link = open_link(0, 1);
    const oco_search_slot slot = next_slot(&link);
    REFUSED(oco_search_observe(link.search, &slot, (double[]){1, -3, 1}, 1), OCO_ERROR_ARGUMENT,
            "gains[1]");
    REFUSED(oco_search_observe(link.search, &slot, nullptr, 1), OCO_ERROR_ARGUMENT, "NULL");
    report(&link, &slot, 1);
    REFUSED(oco_search_miss(link.search, &slot), OCO_ERROR_TICKET, "not waiting");
    oco_search_free(link.search);
}
