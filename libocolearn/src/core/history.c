#include "core/history.h"
#include "core/options.h"

#include <math.h>

oco_status oco_history_create(oco_history *history, oco_setup *setup, size_t length)
{
    history->rows = (size_t)oco_setup_option(setup, &oco_option_pending);
    history->length = length;
    if (history->rows * length > OCO_MAX_LENGTH)
        return oco_fail(OCO_ERROR_SPEC, "pending is %zu; on this domain it must be at most %zu",
                        history->rows, OCO_MAX_LENGTH / length);
    OCO_TRY(oco_setup_state(setup, "history", history->rows * length, &history->numbers));
    return oco_setup_keep(setup, "place", &history->place);
}

double *oco_history_add(oco_history *history, oco_round *round)
{
    round->memo[0] = ++history->place;
    return oco_history_find(history, round);
}

double *oco_history_find(const oco_history *history, const oco_round *round)
{
    return history->numbers +
           (size_t)fmin(fabs(round->memo[0]), 1e15) % history->rows * history->length;
}
