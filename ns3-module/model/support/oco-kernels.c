// SPDX-License-Identifier: GPL-2.0-only

/* Built with -ffast-math, which brings in glibc's vector sine and cosine. */

#include "oco-kernels.h"

#include <math.h>
#include <string.h>

#ifdef OCO_CLONES
#define VECTORISED __attribute__((target_clones(OCO_CLONES)))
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

static inline double
Norm(double re, double im)
{
    return re * re + im * im;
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

        OcoLanes power[OCO_LANES]; /* over b and a half blocks */
        OcoLanes stride[5];        /* over 1, 2, 4, 8 and 16 */
        Delay(&phasor->coarse[0], first + (OCO_LANES - 0.5) * step, delay);
        Delay(&power[0], step / 2, delay);
        EACH_LANE(n)
        {
            phasor->coarse[0].re[n] *= 1 - path->shade[n];
            phasor->coarse[0].im[n] *= 1 - path->shade[n];
        }
        for (int k = 0; k < 5; k++)
        {
            const OcoLanes* half = k ? &stride[k - 1] : &power[0];
            Multiply(&stride[k], half, half);
        }
        for (int b = 1; b < OCO_LANES; b++)
        {
            const int k = b < 2 ? 0 : b < 4 ? 1 : 2;
            Multiply(&power[b], &power[b - (1 << k)], &stride[k]);
        }
        for (int n = 0; n < OCO_LANES; n++)
        {
            for (int b = 0; b < OCO_LANES; b++)
            {
                phasor->fine[n].re[b] = power[b].re[n];
                phasor->fine[n].im[b] = power[b].im[n];
            }
        }
        for (size_t a = 1; a * OCO_SPAN < blocks; a++)
        {
            Multiply(&phasor->coarse[a], &phasor->coarse[a - 1], &stride[4]);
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
        MAX_SPANS = sizeof phasors->coarse / sizeof(OcoLanes)
    };
    const size_t spans = groups > 0 ? (blocks + OCO_SPAN - 1) / OCO_SPAN : 0;
    OcoLanes weight[MAX_SPANS];
    /* Blocks either side of a span's middle share their products: even +- j odd. */
    OcoLanes even[MAX_SPANS];
    OcoLanes odd[MAX_SPANS];
    for (size_t g = 0; g < groups; g++)
    {
        const OcoPhasorGroup* phasor = &phasors[g];
        OcoLanes gain;
        Interpolate(&gain, &from[g], &to[g], share);
        for (size_t a = 0; a < spans; a++)
        {
            Multiply(&weight[a], &gain, &phasor->coarse[a]);
        }
        for (size_t a = 0; a < spans; a++)
        {
            EACH_LANE(b)
            {
                double evenRe = g ? even[a].re[b] : 0;
                double evenIm = g ? even[a].im[b] : 0;
                double oddRe = g ? odd[a].re[b] : 0;
                double oddIm = g ? odd[a].im[b] : 0;
                for (int n = 0; n < OCO_LANES; n++)
                {
                    evenRe += weight[a].re[n] * phasor->fine[n].re[b];
                    evenIm += weight[a].im[n] * phasor->fine[n].re[b];
                    oddRe += weight[a].re[n] * phasor->fine[n].im[b];
                    oddIm += weight[a].im[n] * phasor->fine[n].im[b];
                }
                even[a].re[b] = evenRe;
                even[a].im[b] = evenIm;
                odd[a].re[b] = oddRe;
                odd[a].im[b] = oddIm;
            }
        }
    }
    for (size_t a = 0; a < spans; a++)
    {
        double* middle = gains + a * OCO_SPAN + OCO_LANES;
        EACH_LANE(b)
        {
            middle[b] = Norm(even[a].re[b] - odd[a].im[b], even[a].im[b] + odd[a].re[b]);
            middle[-1 - b] = Norm(even[a].re[b] + odd[a].im[b], even[a].im[b] - odd[a].re[b]);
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
    const int above = (int)(block % OCO_SPAN) - OCO_LANES;
    const int b = above < 0 ? -1 - above : above;
    double* out = memset(amplitudes, 0, 2 * pairs * sizeof *out);
    for (size_t g = 0; g < groups; g++)
    {
        OcoLanes fine;
        OcoLanes phasor;
        for (int n = 0; n < OCO_LANES; n++)
        {
            fine.re[n] = phasors[g].fine[n].re[b];
            fine.im[n] = (above < 0 ? -1 : 1) * phasors[g].fine[n].im[b];
        }
        Multiply(&phasor, &fine, &phasors[g].coarse[block / OCO_SPAN]);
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
