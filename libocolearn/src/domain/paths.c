/* Source-to-sink paths of a directed acyclic graph. */
#include "domain/paths.h"
#include "core/error.h"
#include "core/vector.h"

#include <stdint.h>
#include <stdlib.h>

enum { MAX_COUNT = 1 << 20 };
static const size_t NONE = SIZE_MAX;

static void sample(const oco_domain *domain, oco_rng *rng, double *x)
{
    const oco_graph *graph = oco_graph_of(domain);
    oco_vector_fill(domain->work, graph->edges, 0);
    oco_graph_push(graph, domain->work, domain->work + graph->edges);
    oco_graph_walk(graph, domain->work, rng, x);
}

static double find_best(const oco_domain *domain, const double *rewards, double *point)
{
    const oco_graph *graph = oco_graph_of(domain);
    oco_graph_gather(graph, rewards, domain->work);
    return oco_graph_best(graph, domain->work, point, domain->work + graph->edges);
}

static double support(const oco_domain *domain, const double *gradient)
{
    return find_best(domain, gradient, nullptr);
}

static const oco_geometry geometry = {.sample = sample, .support = support};

oco_status oco_domain_best_path(const oco_domain *domain, const double *rewards, double *point,
                                size_t length)
{
    OCO_REQUIRE(domain);
    OCO_REQUIRE(point);
    if (domain->kind != OCO_DOMAIN_PATHS || length != domain->length)
        return oco_fail(OCO_ERROR_MISMATCH, "the domain must be of paths, over %zu edges", length);
    OCO_TRY(oco_check_values("rewards", rewards, length, -OCO_MAX_VALUE, OCO_MAX_VALUE));
    find_best(domain, rewards, point);
    return OCO_OK;
}

typedef struct {
    size_t nodes, edges;
    const size_t *from, *to;
    size_t *first, *next; /* lists of the edges out of each node */
    size_t *order, *mark, *number;
} builder;

/* Kahn's algorithm. */
static oco_status sort_nodes(builder *b)
{
    size_t *waiting = b->mark, sorted = 0;
    for (size_t v = 0; v < b->nodes; v++)
        b->first[v] = NONE;
    for (size_t e = b->edges; e-- > 0;) {
        b->next[e] = b->first[b->from[e]];
        b->first[b->from[e]] = e;
        waiting[b->to[e]]++;
    }
    for (size_t v = 0; v < b->nodes; v++)
        if (waiting[v] == 0)
            b->order[sorted++] = v;
    for (size_t i = 0; i < sorted; i++)
        for (size_t e = b->first[b->order[i]]; e != NONE; e = b->next[e])
            if (--waiting[b->to[e]] == 0)
                b->order[sorted++] = b->to[e];
    for (size_t v = 0; v < b->nodes; v++)
        if (waiting[v] > 0)
            return oco_fail(
                OCO_ERROR_ARGUMENT,
                "paths: node %zu is on a cycle, or comes after one; the graph must have none", v);
    return OCO_OK;
}

static oco_status keep_useful(builder *b, size_t source, size_t sink, oco_graph *graph)
{
    enum { REACHED = 1, LEADS_ON = 2, USEFUL = REACHED | LEADS_ON };
    b->mark[source] |= REACHED;
    b->mark[sink] |= LEADS_ON;
    for (size_t i = 0; i < b->nodes; i++) {
        for (size_t e = b->first[b->order[i]]; e != NONE; e = b->next[e])
            b->mark[b->to[e]] |= b->mark[b->from[e]] & REACHED;
        for (size_t e = b->first[b->order[b->nodes - 1 - i]]; e != NONE; e = b->next[e])
            b->mark[b->from[e]] |= b->mark[b->to[e]] & LEADS_ON;
    }
    if (b->mark[sink] != USEFUL)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "paths: the sink, %zu, cannot be reached from the source, %zu", sink,
                        source);
    for (size_t i = 0; i < b->nodes; i++)
        if (b->mark[b->order[i]] == USEFUL)
            b->number[b->order[i]] = graph->nodes++;
    for (size_t i = 0; i < b->nodes; i++)
        for (size_t e = b->first[b->order[i]]; e != NONE; e = b->next[e])
            if ((b->mark[b->from[e]] & b->mark[b->to[e]]) == USEFUL)
                graph->edge[graph->edges++] =
                    (oco_edge){b->number[b->from[e]], b->number[b->to[e]], e};
    graph->length = b->edges;
    return OCO_OK;
}

static oco_status check(size_t nodes, size_t edges, const size_t *from, const size_t *to,
                        size_t source, size_t sink)
{
    if (nodes > MAX_COUNT || edges == 0 || edges > MAX_COUNT)
        return oco_fail(OCO_ERROR_ARGUMENT,
                        "paths: %zu nodes and %zu edges; there must be 1 to %d of each", nodes,
                        edges, MAX_COUNT);
    OCO_REQUIRE(from);
    OCO_REQUIRE(to);
    if (source >= nodes || sink >= nodes || source == sink)
        return oco_fail(
            OCO_ERROR_ARGUMENT,
            "paths: the source is %zu and the sink %zu; they must differ, and be less than %zu",
            source, sink, nodes);
    for (size_t e = 0; e < edges; e++)
        if (from[e] >= nodes || to[e] >= nodes)
            return oco_fail(OCO_ERROR_ARGUMENT,
                            "paths: edge %zu goes from %zu to %zu; nodes must be less than %zu", e,
                            from[e], to[e], nodes);
    return OCO_OK;
}

oco_status oco_domain_paths(size_t nodes, size_t edges, const size_t *from, const size_t *to,
                            size_t source, size_t sink, oco_domain **out)
{
    OCO_TRY(check(nodes, edges, from, to, source, sink));
    const size_t graph_bytes = sizeof(oco_graph) + edges * sizeof(oco_edge);
    size_t *lists = calloc(4 * nodes + edges, sizeof *lists);
    oco_graph *graph = calloc(1, graph_bytes);
    oco_status status = lists && graph ? OCO_OK : oco_out_of_memory();
    if (status == OCO_OK) {
        builder b = {nodes,
                     edges,
                     from,
                     to,
                     lists,
                     lists + 4 * nodes,
                     lists + nodes,
                     lists + 2 * nodes,
                     lists + 3 * nodes};
        status = sort_nodes(&b);
        status = status == OCO_OK ? keep_useful(&b, source, sink, graph) : status;
    }
    if (status == OCO_OK) {
        const oco_domain domain = {
            .kind = OCO_DOMAIN_PATHS,
            .nodes = nodes,
            .source = source,
            .sink = sink,
            .from = from,
            .to = to,
            .name = "paths",
            .length = edges,
            .geometry = &geometry,
            .dimension = graph->edges - graph->nodes + 1,
            .constraints = graph->edges,
            .data = graph,
            .data_length = graph_bytes / sizeof(double),
            .work_length = graph->edges + 2 * graph->nodes,
        };
        status = oco_domain_new(&domain, out);
    }
    free(lists);
    free(graph);
    return status;
}
