#include "radios.h"

/* Two parts of the carrier, of which the first is in a deep fade. Each column halves the power. */
static double hear_ack(const test_world *world, const test_choice *choice, double *report)
{
    const size_t levels = oco_domain_columns(world->domain);
    const double power = ldexp(1, -(int)(choice->arm % levels));
    const double margin = power * (choice->arm < levels ? 0.05 : 5);
    report[0] = margin >= 1;
    return fmin(1, log2(1 + margin)) - power;
}

/* A near user and a far one. Each layer needs an SINR of 1. */
static double hear_ack_pair(const test_world *world, const test_choice *choice, double *report)
{
    static const double SNR[] = {1.8, 10};
    const size_t levels = oco_domain_columns(world->domain);
    const double share = oco_noma_share(choice->arm % levels, levels);
    for (size_t user = 0; user < 2; user++) {
        const bool outer = (1 - share) * SNR[user] >= 1 + share * SNR[user];
        report[user] = outer && (choice->arm / levels != user || share * SNR[user] >= 1);
    }
    return report[0] * report[1];
}

static const double GAINS[] = {0.2, 6, 0.05};

static double hear_rate(const test_world *world, const test_choice *choice, double *report)
{
    report[0] = 0;
    for (size_t band = 0; band < world->length; band++)
        report[0] += log1p(GAINS[band % COUNT(GAINS)] * choice->point[band]);
    return report[0];
}

static double hear_gains(const test_world *world, const test_choice *choice, double *report)
{
    for (size_t band = 0; band < world->length; band++)
        report[band] = GAINS[band % COUNT(GAINS)];
    return hear_rate(world, choice, report + world->length);
}

/* The four slowest rates work. */
static double hear_burst(const test_world *world, const test_choice *choice, double *report)
{
    report[0] = choice->arm < 4;
    report[1] = (double)(choice->arm + 1) / (double)world->length;
    return report[0] * report[1];
}

static double hear_burst_airtime(const test_world *world, const test_choice *choice, double *report)
{
    report[2] = 1.0 / 16;
    report[3] = 0.05;
    return hear_burst(world, choice, report);
}

const test_radio RADIOS[] = {
    {OCO_REPORT_ACK, 1, hear_ack},
    {OCO_REPORT_ACK_PAIR, 2, hear_ack_pair},
    {OCO_REPORT_GAINS, 0, hear_gains},
    {OCO_REPORT_RATE, 1, hear_rate},
    {OCO_REPORT_BURST, 2, hear_burst},
    {OCO_REPORT_BURST_AIRTIME, 4, hear_burst_airtime},
    {nullptr, 0, nullptr},
};

const test_radio *radio_for(const char *report)
{
    const test_radio *radio = RADIOS;
    while (radio->report && !(report && strcmp(radio->report, report) == 0))
        radio++;
    if (!radio->report)
        OK(oco_fail(OCO_ERROR_MISMATCH, "no radio gives the report '%s'", report ? report : ""));
    return radio;
}

size_t length_on(const test_radio *radio, const test_world *world)
{
    return radio->length ? radio->length : world->length + 1;
}
