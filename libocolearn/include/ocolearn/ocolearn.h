/* ocolearn: online learners for wireless networks. Rewards are maximised, everywhere. */
#ifndef OCOLEARN_OCOLEARN_H
#define OCOLEARN_OCOLEARN_H

#include <ocolearn/algorithm.h>
#include <ocolearn/domain.h>
#include <ocolearn/experiment.h>
#include <ocolearn/learner.h>
#include <ocolearn/meter.h>
#include <ocolearn/metric.h>
#include <ocolearn/mimo.h>
#include <ocolearn/noma.h>
#include <ocolearn/power.h>
#include <ocolearn/report.h>
#include <ocolearn/search.h>
#include <ocolearn/status.h>

#endif
