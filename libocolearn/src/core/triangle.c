#include "core/triangle.h"
#include "core/linear_algebra.h"
#include "core/vector.h"

#include <math.h>

enum { WIDE = 64 }; /* from this width, LAPACK's blocks pay */

static inline void add_scaled(double *restrict y, double a, const double *restrict x, size_t first,
                              size_t end)
{
    for (size_t j = first; j < end; j++)
        y[j] += a * x[j];
}

void oco_triangle_clear(const oco_triangle *r)
{
    for (size_t i = 0; i < r->n; i++)
        memset(r->entries + i * (r->stride + 1), 0, (oco_triangle_end(r, i) - i) * sizeof(double));
}

OCO_VECTORISED void oco_triangle_add_outer(const oco_triangle *r, double weight, const double *x,
                                           size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (x[i] != 0)
            add_scaled(r->entries + i * r->stride, weight * x[i], x, i, end);
}

OCO_VECTORISED bool oco_triangle_factorise(const oco_triangle *r)
{
    size_t width = 0;
    for (size_t i = 0; i < r->n; i++)
        width = oco_triangle_end(r, i) - i > width ? oco_triangle_end(r, i) - i : width;
    if (width >= WIDE)
        return oco_band_cholesky(r->entries, r->n, r->stride, width);
    for (size_t i = 0; i < r->n; i++) {
        double *row = r->entries + i * r->stride;
        const size_t end = oco_triangle_end(r, i);
        if (!(row[i] > 0))
            return false;
        const double inverse = 1 / row[i];
        for (size_t k = i + 1; k < end; k++)
            if (row[k] != 0)
                add_scaled(r->entries + k * r->stride, -row[k] * inverse, row, k, end);
        const double scale = sqrt(inverse);
        for (size_t j = i; j < end; j++)
            row[j] *= scale;
    }
    return true;
}

OCO_VECTORISED void oco_triangle_forward(const oco_triangle *r, double *x)
{
    for (size_t i = 0; i < r->n; i++) {
        const double *row = r->entries + i * r->stride;
        x[i] *= 1 / row[i];
        add_scaled(x, -x[i], row, i + 1, oco_triangle_end(r, i));
    }
}

void oco_triangle_backward(const oco_triangle *r, double *x)
{
    for (size_t i = r->n; i-- > 0;) {
        const double *row = r->entries + i * r->stride;
        const size_t end = oco_triangle_end(r, i), far = i + 16 < end ? i + 4 : end;
        /* The newest unknowns come last, so that the long sum need not wait for them. */
        double rest = x[i] - (far < end ? oco_vector_dot(row + far, x + far, end - far) : 0);
        for (size_t j = far; --j > i;)
            rest -= row[j] * x[j];
        x[i] = rest * (1 / row[i]);
    }
}

/* A Givens rotation for each row. */
OCO_VECTORISED double oco_triangle_add_row(const oco_triangle *r, double kept, double *restrict x)
{
    double cosines = 1;
    for (size_t i = 0; i < r->n; i++) {
        double *restrict row = r->entries + i * r->stride;
        const double old = kept * row[i], inverse = 1 / sqrt(old * old + x[i] * x[i]);
        const double c = old * inverse, s = x[i] * inverse, kept_c = kept * c, kept_s = kept * s;
        for (size_t j = i; j < r->stride; j++) {
            const double entry = row[j];
            row[j] = kept_c * entry + s * x[j];
            x[j] = c * x[j] - kept_s * entry;
        }
        cosines *= c;
    }
    for (size_t j = r->n; j < r->stride; j++)
        x[j] *= cosines;
    return cosines * cosines;
}
