#include "core/task.h"
#include "core/error.h"
#include "domain/domain.h"

#include <stdio.h>
#include <string.h>

enum {
    ALL_REQUESTS =
        OCO_REQUEST_TIME | OCO_REQUEST_CONTEXT | OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS,
    ALL_FEEDBACK = OCO_FEEDBACK_REWARD | OCO_FEEDBACK_GRADIENT | OCO_FEEDBACK_REPORT
};

static oco_status check_lists(const oco_task *task)
{
    if ((task->report_count && !task->reports) || (task->fact_count && !task->facts))
        return oco_fail(OCO_ERROR_ARGUMENT, "the task counts %s, but their array is NULL",
                        task->report_count && !task->reports ? "reports" : "facts");
    for (size_t i = 0; i < task->report_count; i++) {
        const oco_report_type *report = &task->reports[i];
        if (!report->name || !*report->name || strlen(report->name) >= OCO_NAME_SIZE ||
            report->length == 0)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "the task's report %zu must have a name of 1 to %d characters, and at "
                            "least one number",
                            i, OCO_NAME_SIZE - 1);
    }
    for (size_t i = 0; i < task->fact_count; i++)
        if (!task->facts[i].name)
            return oco_fail(OCO_ERROR_ARGUMENT, "the task's fact %zu has no name", i);
    return OCO_OK;
}

oco_status oco_task_check(const oco_task *task)
{
    if (!task)
        return OCO_OK;
    if (task->requests & ~(unsigned)ALL_REQUESTS || task->feedback & ~(unsigned)ALL_FEEDBACK)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "the task's requests (%#x) or feedback (%#x) have an unknown bit",
                        task->requests, task->feedback);
    if (task->requests & OCO_REQUEST_CONTEXT)
        OCO_TRY(oco_domain_check_length("the task's context", task->context_length));
    else if (task->context_length > 0)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "the task has a context_length, so its requests need OCO_REQUEST_CONTEXT");
    if (task->picks > 1 && !(task->requests & OCO_REQUEST_PICKS))
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "the task has several picks, so its requests need OCO_REQUEST_PICKS");
    return check_lists(task);
}

oco_status oco_settle_requests(oco_terms *terms, const oco_algorithm *algorithm,
                               const oco_domain *domain, const oco_task *task)
{
    terms->picks = task && task->picks > 1 ? task->picks : 1;
    const unsigned asked =
        (task ? task->requests : 0) & ~(terms->picks > 1 ? 0U : OCO_REQUEST_PICKS);
    const unsigned binding = asked & (OCO_REQUEST_AVAILABLE | OCO_REQUEST_PICKS);
    const unsigned used = algorithm->requests | algorithm->needs;
    if (binding && !(domain->kind & OCO_DOMAINS_FINITE))
        return oco_fail(OCO_ERROR_MISMATCH, "the domain '%s' has no arms to %s", domain->name,
                        binding & OCO_REQUEST_PICKS ? "pick several of" : "make unavailable");
    if (terms->picks > domain->length)
        return oco_fail(OCO_ERROR_ARGUMENT, "the task picks %zu arms, but there are only %zu",
                        terms->picks, domain->length);
    if (binding & ~used & OCO_REQUEST_AVAILABLE)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "%s cannot keep to the available arms, and here not all are available",
                        algorithm->name);
    if (binding & ~used)
        return oco_fail(OCO_ERROR_MISMATCH, "%s picks one arm at a time, but here %zu are picked",
                        algorithm->name, terms->picks);
    const unsigned missing = algorithm->needs & ~asked;
    if (missing)
        return oco_fail(OCO_ERROR_MISMATCH, "%s needs %s, but there is none here", algorithm->name,
                        missing & OCO_REQUEST_CONTEXT ? "a context" : "a time for each choice");
    terms->requests = asked & used;
    terms->context_length =
        task && terms->requests & OCO_REQUEST_CONTEXT ? task->context_length : 0;
    return OCO_OK;
}

/* An algorithm that names no type knows its report only by its length. */
static const oco_report_type *find_offer(const oco_wants *wants, const oco_task *task)
{
    if (!(wants->feedback & OCO_FEEDBACK_REPORT))
        return nullptr;
    for (const char *const *name = wants->reports; name && *name; name++)
        for (size_t i = 0; i < task->report_count; i++)
            if (strcmp(task->reports[i].name, *name) == 0)
                return &task->reports[i];
    for (size_t i = 0; !wants->reports && i < task->report_count; i++)
        if (task->reports[i].length == wants->report_length)
            return &task->reports[i];
    return nullptr;
}

const char *oco_preferred_report(const oco_wants *wants, const oco_task *task)
{
    if (!task)
        return wants->feedback & OCO_FEEDBACK_REPORT && wants->reports ? *wants->reports : nullptr;
    const oco_report_type *offer = find_offer(wants, task);
    return offer ? offer->name : nullptr;
}

static void append_offers(const oco_task *task)
{
    const char *separator = "";
    if (task->feedback & OCO_FEEDBACK_REWARD) {
        oco_error_append("one reward");
        separator = " or ";
    }
    if (task->feedback & OCO_FEEDBACK_GRADIENT) {
        oco_error_append("%sa gradient", separator);
        separator = " or ";
    }
    for (size_t i = 0; i < task->report_count; i++) {
        oco_error_append("%sthe report '%s'", separator, task->reports[i].name);
        separator = " or ";
    }
    if (!*separator)
        oco_error_append("nothing");
}

static void append_wanted_report(const oco_wants *wants)
{
    oco_error_append("a report");
    if (!wants->reports)
        oco_error_append(" of length %zu", wants->report_length);
    for (size_t i = 0; wants->reports && wants->reports[i]; i++)
        oco_error_append("%s'%s'", i ? " or " : " of type ", wants->reports[i]);
}

static oco_status refuse_feedback(const char *name, const oco_wants *wants,
                                  const oco_domain *domain, const oco_task *task)
{
    const bool on_arms = domain->kind & OCO_DOMAINS_FINITE;
    const bool wants_gradient = wants->feedback == OCO_FEEDBACK_GRADIENT;
    oco_fail(OCO_ERROR_MISMATCH, "%s needs ", name);
    if (wants->feedback & OCO_FEEDBACK_REPORT)
        append_wanted_report(wants);
    if (wants->feedback != OCO_FEEDBACK_REPORT)
        oco_error_append("%s%s", wants->feedback & OCO_FEEDBACK_REPORT ? " or " : "",
                         wants->feedback & OCO_FEEDBACK_REWARD ? "a reward"
                         : on_arms                             ? "every arm's reward"
                                                               : "a gradient");
    oco_error_append(", but the feedback here is ");
    /* Reports are of no interest to a learner that takes none. */
    oco_task shown = *task;
    if (!(wants->feedback & OCO_FEEDBACK_REPORT) && task->feedback & ~(unsigned)OCO_FEEDBACK_REPORT)
        shown.report_count = 0;
    append_offers(&shown);
    if (wants_gradient && !on_arms && task->feedback & OCO_FEEDBACK_REWARD)
        oco_error_append("; add estimator=callback or estimator=one-point");
    return OCO_ERROR_MISMATCH;
}

oco_status oco_settle_feedback(oco_terms *terms, const char *name, const oco_wants *wants,
                               const oco_domain *domain, const oco_task *task)
{
    const oco_report_type *offer = task ? find_offer(wants, task) : nullptr;
    if (offer && offer->length != wants->report_length)
        return oco_fail(OCO_ERROR_MISMATCH,
                        "%s needs a report '%s' of length %zu, but here it has length %zu", name,
                        offer->name, wants->report_length, offer->length);
    if (!task)
        terms->feedback = wants->feedback;
    else if (offer)
        terms->feedback = OCO_FEEDBACK_REPORT;
    else if (wants->feedback & task->feedback & OCO_FEEDBACK_REWARD)
        terms->feedback = OCO_FEEDBACK_REWARD;
    else if (wants->feedback & task->feedback & OCO_FEEDBACK_GRADIENT)
        terms->feedback = OCO_FEEDBACK_GRADIENT;
    else
        return refuse_feedback(name, wants, domain, task);

    const char *report = oco_preferred_report(wants, task);
    snprintf(terms->report, sizeof terms->report, "%s", report ? report : "");
    terms->report_length = terms->feedback & OCO_FEEDBACK_REPORT ? wants->report_length : 0;
    return OCO_OK;
}

oco_task oco_task_of(const oco_terms *terms, oco_report_type *report)
{
    *report = (oco_report_type){terms->report, terms->report_length};
    return (oco_task){.requests = terms->requests,
                      .context_length = terms->context_length,
                      .picks = terms->picks,
                      .feedback = terms->feedback,
                      .reports = report,
                      .report_count = *terms->report != '\0'};
}
