/* Powers for senders that interfere, by a local search on the sum of their rewards.
 *
 * Best responses find the least powers when every sender can have its rate, but in a crowd they
 * only drown each other. So the search keeps the best point that they pass, and from there changes
 * one sender at a time if that raises the sum: to its best response, to the best response that pays
 * for the harm it does, to a single band, or to silence. */
#include "core/error.h"
#include "core/vector.h"
#include "wireless/power_receiver.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_RESPONSES = 30, FRUITLESS_RESPONSES = 2, MAX_ASCENTS = 3 };
enum { MAX_WORK = 1 << 16 };         /* resource blocks weighed in the ascent, roughly */
static const double SETTLED = 0.002; /* of the loss */

typedef struct {
    const oco_power_network *net;
    size_t bands, blocks;
    double *power;
    double *heard; /* by each receiver on each resource block, from all, over its noise */
    double *kept;  /* the best powers so far */
    double *gains, *own, *price, *masked, *trial, *best; /* a number for each band */
} search;

static const double *snr_of(const search *s, size_t receiver, size_t sender)
{
    return s->net->snr + (receiver * s->net->senders + sender) * s->blocks;
}

static void send(search *s, size_t sender, const double *power)
{
    double *old = s->power + sender * s->bands;
    const size_t width = s->net->width;
    for (size_t band = 0; band < s->bands; band++) {
        const double change = power[band] - old[band];
        for (size_t r = 0; change != 0 && r < s->net->receivers; r++)
            for (size_t b = band * width; b < (band + 1) * width; b++)
                s->heard[r * s->blocks + b] += change * snr_of(s, r, sender)[b];
        old[band] = power[band];
    }
}

static void send_all(search *s, const double *power)
{
    oco_vector_fill(s->heard, s->net->receivers * s->blocks, 0);
    oco_vector_fill(s->power, s->net->senders * s->bands, 0);
    for (size_t i = 0; i < s->net->senders; i++)
        send(s, i, power + i * s->bands);
}

/* Noise and interference, over noise. */
static double disturbance(const search *s, size_t sender, size_t band, size_t block)
{
    const size_t r = s->net->receiver_of[sender];
    const double others = s->heard[r * s->blocks + block] -
                          snr_of(s, r, sender)[block] * s->power[sender * s->bands + band];
    return others > 0 ? 1 + others : 1;
}

static void sense(const search *s, size_t sender, double *gains)
{
    const double *snr = snr_of(s, s->net->receiver_of[sender], sender);
    const size_t width = s->net->width;
    for (size_t band = 0; band < s->bands; band++) {
        double sum = 0;
        for (size_t b = band * width; b < (band + 1) * width; b++)
            sum += snr[b] / disturbance(s, sender, band, b);
        gains[band] = sum / (double)width;
    }
}

static double total_reward(const search *s)
{
    double total = 0;
    for (size_t i = 0; i < s->net->senders; i++) {
        const double *power = s->power + i * s->bands;
        double rate = 0;
        if (oco_vector_max(power, s->bands) > 0) {
            sense(s, i, s->gains);
            rate = oco_rate_of(&s->net->problems[i], s->gains, power);
        }
        total += oco_reward_of(&s->net->problems[i], power, rate);
    }
    return total;
}

static void keep(search *s)
{
    memcpy(s->kept, s->power, s->net->senders * s->bands * sizeof *s->kept);
}

/* Returns the best sum that it passed, and leaves the powers there. */
static double respond(search *s)
{
    double most = total_reward(s), last = most;
    keep(s);
    for (int pass = 0, fruitless = 0; pass < MAX_RESPONSES && fruitless < FRUITLESS_RESPONSES;
         pass++) {
        for (size_t i = 0; i < s->net->senders; i++) {
            sense(s, i, s->gains);
            oco_best_response(&s->net->problems[i], s->gains, s->trial);
            send(s, i, s->trial);
        }
        const double total = total_reward(s);
        fruitless = total > last ? 0 : fruitless + 1;
        if (total > most) {
            most = total;
            keep(s);
        }
        if (fabs(total - last) <= -SETTLED * total)
            break;
        last = total;
    }
    send_all(s, s->kept);
    return most;
}

/* On each band, the power that the others would need to make up for a unit of this sender's. */
static void find_prices(search *s, size_t sender)
{
    const size_t width = s->net->width;
    oco_vector_fill(s->price, s->bands, 0);
    for (size_t i = 0; i < s->net->senders; i++) {
        const double *snr = snr_of(s, s->net->receiver_of[i], sender);
        for (size_t band = 0; i != sender && band < s->bands; band++) {
            const double power = s->power[i * s->bands + band] / (double)width;
            for (size_t b = band * width; power > 0 && b < (band + 1) * width; b++)
                s->price[band] += power * snr[b] / disturbance(s, i, band, b);
        }
    }
}

static void try_out(search *s, size_t sender, double *most)
{
    if (memcmp(s->trial, s->best, s->bands * sizeof *s->best) == 0)
        return;
    send(s, sender, s->trial);
    const double total = total_reward(s);
    if (total > *most) {
        *most = total;
        memcpy(s->best, s->trial, s->bands * sizeof *s->best);
    }
}

static void improve(search *s, size_t sender, double *most)
{
    const oco_power_problem *problem = &s->net->problems[sender];
    const size_t bands = s->bands;
    memcpy(s->best, s->power + sender * bands, bands * sizeof *s->best);
    sense(s, sender, s->own);
    find_prices(s, sender);

    oco_best_response(problem, s->own, s->trial);
    try_out(s, sender, most);

    size_t cheapest = 0;
    for (size_t band = 0; band < bands; band++) {
        s->masked[band] = s->own[band] / (1 + s->price[band]);
        cheapest = s->masked[band] > s->masked[cheapest] ? band : cheapest;
    }
    oco_best_response(problem, s->masked, s->trial);
    for (size_t band = 0; band < bands; band++)
        s->trial[band] /= 1 + s->price[band];
    try_out(s, sender, most);

    oco_vector_fill(s->masked, bands, 0);
    s->masked[cheapest] = s->own[cheapest];
    oco_best_response(problem, s->masked, s->trial);
    try_out(s, sender, most);

    oco_vector_fill(s->trial, bands, 0);
    try_out(s, sender, most);
    send(s, sender, s->best);
}

static void ascend(search *s, size_t first, double most)
{
    const size_t senders = s->net->senders;
    const size_t visits = 1 + MAX_WORK / (4 * senders * s->blocks);
    double before = most;
    for (size_t visit = 1; visit <= visits && visit <= MAX_ASCENTS * senders; visit++) {
        improve(s, (first + visit) % senders, &most);
        if (visit % senders == 0) {
            if (most - before <= -SETTLED * most)
                return;
            before = most;
        }
    }
}

static oco_status check_network(const oco_power_network *net, const double *power)
{
    OCO_REQUIRE(net);
    OCO_REQUIRE(net->problems);
    OCO_REQUIRE(net->receiver_of);
    OCO_REQUIRE(power);
    const double sizes[] = {(double)net->senders, (double)net->receivers, (double)net->width};
    OCO_TRY(oco_check_values("senders, receivers and width", sizes, 3, 1, 4096));
    for (size_t i = 0; i < net->senders; i++) {
        const oco_power_problem *problem = &net->problems[i];
        if (problem->bands != net->problems[0].bands || net->receiver_of[i] >= net->receivers)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "sender %zu needs the first one's bands, and a receiver below %zu", i,
                            net->receivers);
        if (i == 0)
            OCO_TRY(oco_power_check(problem, net->snr, net->receivers * net->senders * net->width));
        OCO_TRY(oco_power_check(problem, net->snr, 1));
        OCO_TRY(oco_check_values("power", power + i * problem->bands, problem->bands, 0,
                                 problem->budget * (1 + 1e-9)));
    }
    return OCO_OK;
}

oco_status oco_power_joint(const oco_power_network *network, size_t first, double *power)
{
    OCO_TRY(check_network(network, power));
    const oco_power_network *net = network;
    const size_t bands = net->problems[0].bands, blocks = bands * net->width;
    double *memory =
        malloc((net->receivers * blocks + (net->senders + 6) * bands) * sizeof *memory);
    if (!memory)
        return oco_out_of_memory();
    search s = {.net = net, .bands = bands, .blocks = blocks, .power = power, .heard = memory};
    s.kept = s.heard + net->receivers * blocks;
    s.gains = s.kept + net->senders * bands;
    s.own = s.gains + bands;
    s.price = s.own + bands;
    s.masked = s.price + bands;
    s.trial = s.masked + bands;
    s.best = s.trial + bands;
    keep(&s);
    send_all(&s, s.kept);
    const double most = respond(&s);
    if (net->senders > 1)
        ascend(&s, first % net->senders, most);
    free(memory);
    return OCO_OK;
}
