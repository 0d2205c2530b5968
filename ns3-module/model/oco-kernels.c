// SPDX-License-Identifier: GPL-2.0-only

/* Built with -ffast-math, which brings in glibc's vector sine and cosine. */

#include "oco-kernels.h"

#include <math.h>
#include <string.h>

#if defined(__x86_64__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares n */
#define EACH_LANE(n) _Pragma("omp simd") for (int n = 0; n < OCO_LANES; n++)

static inline void
Multiply(OcoLanes* restrict out, const OcoLanes* a, const OcoLanes* b)
{
    EACH_LANE(n)
    {
        out->re[n] = a->re[n] * b->re[n] - a->im[n] * b->im[n];
        out->im[n] = a->re[n] * b->im[n] + a->im[n] * b->re[n];
    }
}

static inline void
Interpolate(OcoLanes* restrict out, const OcoLanes* from, const OcoLanes* to, double share)
{
    EACH_LANE(n)
    {
        out->re[n] = from->re[n] + share * (to->re[n] - from->re[n]);
        out->im[n] = from->im[n] + share * (to->im[n] - from->im[n]);
    }
}

/* exp(-2 pi j frequency delay) */
static inline __attribute__((always_inline)) void
Delay(OcoLanes* restrict out, double frequency, const double* delay)
{
    double angle[OCO_LANES];
    EACH_LANE(n)
    {
        const double cycles = frequency * delay[n];
        angle[n] = 2 * M_PI * (rint(cycles) - cycles);
    }
    /* Apart, or they would merge into a scalar sincos. */
    EACH_LANE(n)
    {
        out->re[n] = cos(angle[n]);
    }
    EACH_LANE(n)
    {
        out->im[n] = sin(angle[n]);
    }
}

VECTORISED void
OcoTurnPhasors(const OcoPathGroup* paths,
               size_t groups,
               const double moved[6],
               double first,
               double step,
               size_t blocks,
               OcoPhasorGroup* phasors)
{
    for (size_t g = 0; g < groups; g++)
    {
        const OcoPathGroup* path = &paths[g];
        OcoPhasorGroup* phasor = &phasors[g];
        double delay[OCO_LANES];
        EACH_LANE(n)
        {
            double x = 0;
            double y = 0;
            double z = 0;
            for (int k = 0; k < 6; k++)
            {
                x += path->motion[0][k][n] * moved[k];
                y += path->motion[1][k][n] * moved[k];
                z += path->motion[2][k][n] * moved[k];
            }
            x += path->length[n];
            delay[n] = path->delay[n] + (sqrt(x * x + y * y + z * z) - path->length[n]);
        }

        OcoLanes power[OCO_LANES + 1];
        Delay(&phasor->coarse[0], first, delay);
        Delay(&power[1], step, delay);
        EACH_LANE(n)
        {
            phasor->coarse[0].re[n] *= 1 - path->shade[n];
            phasor->coarse[0].im[n] *= 1 - path->shade[n];
            power[0].re[n] = 1;
            power[0].im[n] = 0;
        }
        for (int b = 2; b <= OCO_LANES; b++)
        {
            Multiply(&power[b], &power[b / 2], &power[b - b / 2]);
        }
        for (int n = 0; n < OCO_LANES; n++)
        {
            for (int b = 0; b < OCO_LANES; b++)
            {
                phasor->fine[n].re[b] = power[b].re[n];
                phasor->fine[n].im[b] = power[b].im[n];
            }
        }
        for (size_t a = 1; a * OCO_LANES < blocks; a++)
        {
            Multiply(&phasor->coarse[a], &phasor->coarse[a - 1], &power[OCO_LANES]);
        }
    }
}

VECTORISED void
OcoSumPaths(const OcoPhasorGroup* phasors,
            size_t groups,
            const OcoLanes* from,
            const OcoLanes* to,
            double share,
            size_t blocks,
            double* gains)
{
    enum
    {
        MAX_ROWS = sizeof phasors->coarse / sizeof(OcoLanes)
    };
    const size_t rows = (blocks + OCO_LANES - 1) / OCO_LANES;
    OcoLanes sum[MAX_ROWS];
    OcoLanes weight[MAX_ROWS];
    for (size_t g = 0; g < groups; g++)
    {
        const OcoPhasorGroup* phasor = &phasors[g];
        OcoLanes gain;
        Interpolate(&gain, &from[g], &to[g], share);
        for (size_t a = 0; a < rows; a++)
        {
            Multiply(&weight[a], &gain, &phasor->coarse[a]);
        }
        for (size_t a = 0; a < rows; a++)
        {
            EACH_LANE(b)
            {
                double re = g ? sum[a].re[b] : 0;
                double im = g ? sum[a].im[b] : 0;
                for (int n = 0; n < OCO_LANES; n++)
                {
                    const OcoLanes* fine = &phasor->fine[n];
                    re += weight[a].re[n] * fine->re[b] - weight[a].im[n] * fine->im[b];
                    im += weight[a].re[n] * fine->im[b] + weight[a].im[n] * fine->re[b];
                }
                sum[a].re[b] = re;
                sum[a].im[b] = im;
                gains[a * OCO_LANES + b] = re * re + im * im;
            }
        }
    }
}

VECTORISED void
OcoSumAmplitudes(const OcoPhasorGroup* phasors,
                 size_t groups,
                 const OcoLanes* from,
                 const OcoLanes* to,
                 double share,
                 size_t block,
                 size_t pairs,
                 void* amplitudes)
{
    double* out = memset(amplitudes, 0, 2 * pairs * sizeof *out);
    for (size_t g = 0; g < groups; g++)
    {
        OcoLanes fine;
        OcoLanes phasor;
        for (int n = 0; n < OCO_LANES; n++)
        {
            fine.re[n] = phasors[g].fine[n].re[block % OCO_LANES];
            fine.im[n] = phasors[g].fine[n].im[block % OCO_LANES];
        }
        Multiply(&phasor, &fine, &phasors[g].coarse[block / OCO_LANES]);
        for (size_t pair = 0; pair < pairs; pair++)
        {
            OcoLanes gain;
            OcoLanes term;
            Interpolate(&gain, &from[pair * groups + g], &to[pair * groups + g], share);
            Multiply(&term, &gain, &phasor);
            for (int n = 0; n < OCO_LANES; n++)
            {
                out[2 * pair] += term.re[n];
                out[2 * pair + 1] += term.im[n];
            }
        }
    }
}

VECTORISED double
OcoSumTable(const double* table,
            double scale,
            double offset,
            double last,
            const double* x,
            size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
    {
        const double place = fmin(x[i] * scale + offset, last);
        const int below = (int)place;
        sum += table[below] + (place - below) * (table[below + 1] - table[below]);
    }
    return sum;
}

VECTORISED void
OcoAddProduct(double* out, const double* a, const double* b, size_t count)
{
    for (size_t i = 0; i < count; i++)
    {
        out[i] += a[i] * b[i];
    }
}

VECTORISED void
OcoDivideBySum(double* out, const double* a, const double* b, const double* c, size_t count)
{
    for (size_t i = 0; i < count; i++)
    {
        out[i] = a[i] / (b[i] + c[i]);
    }
}

VECTORISED void
OcoLayerSinr(double* out,
             const double* unit,
             const double* power,
             double share,
             double residual,
             size_t count)
{
    for (size_t i = 0; i < count; i++)
    {
        const double whole = unit[i] * power[i];
        out[i] = residual > 0 ? share * whole / (1 + residual * whole) : share * whole;
    }
}

/* The Fortran name, since ns-3 links GSL's slow cblas_zgemm ahead of OpenBLAS's. */
void zgemm_(const char* transposeA,
            const char* transposeB,
            const int* m,
            const int* n,
            const int* k,
            const double* alpha,
            const void* a,
            const int* strideA,
            const void* b,
            const int* strideB,
            const double* beta,
            void* c,
            const int* strideC,
            size_t lengthA,
            size_t lengthB);

void
OcoMultiply(const void* a,
            const void* b,
            int transposeB,
            size_t rows,
            size_t inner,
            size_t columns,
            void* c)
{
    static const double one[] = {1, 0};
    static const double zero[] = {0, 0};
    const int m = (int)rows;
    const int n = (int)columns;
    const int k = (int)inner;
    zgemm_("N",
           transposeB ? "T" : "N",
           &m,
           &n,
           &k,
           one,
           a,
           &m,
           b,
           transposeB ? &n : &k,
           zero,
           c,
           &m,
           1,
           1);
}
