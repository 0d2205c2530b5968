// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_KERNELS_H
#define OCO_KERNELS_H

/* The inner loops of the channel and the PHY, in C, compiled for each vector width. */

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

    enum
    {
        OCO_LANES = 8,
        OCO_SPAN = 2 * OCO_LANES, /* resource blocks that are summed at once */
        OCO_MAX_BLOCKS = 275      /* resource blocks, as in NR */
    };

    /* Eight complex numbers. */
    typedef struct __attribute__((aligned(64))) OcoLanes
    {
        double re[OCO_LANES];
        double im[OCO_LANES];
    } OcoLanes;

    /* Eight paths. When the two ends have moved by the 6-vector m, a path's length is the norm of
     * (length, 0, 0) + motion m. */
    typedef struct __attribute__((aligned(64))) OcoPathGroup
    {
        double length[OCO_LANES];
        double delay[OCO_LANES]; /* when generated, times the speed of light */
        double motion[3][6][OCO_LANES];
        double shade[OCO_LANES]; /* the fraction of the amplitude that blockers take */
    } OcoPathGroup;

    /* The phasors of eight paths. Path n has coarse[a][n] at the middle of span a. On the b-th
     * block above that middle it has this times fine[n][b], and on the b-th below, times the
     * conjugate. */
    typedef struct OcoPhasorGroup
    {
        OcoLanes fine[OCO_LANES];
        OcoLanes coarse[(OCO_MAX_BLOCKS + OCO_SPAN - 1) / OCO_SPAN];
    } OcoPhasorGroup;

    /* Resource block k is at first + k step, in cycles per metre. */
    void OcoTurnPhasors(const OcoPathGroup* paths,
                        size_t groups,
                        const double moved[6],
                        double first,
                        double step,
                        size_t blocks,
                        OcoPhasorGroup* phasors);

    /* The power gain on each resource block of paths whose gains are from + share (to - from).
     * There is at least one group, and `gains` is padded to whole spans. */
    void OcoSumPaths(const OcoPhasorGroup* phasors,
                     size_t groups,
                     const OcoLanes* from,
                     const OcoLanes* to,
                     double share,
                     size_t blocks,
                     double* gains);

    /* The complex gain of the same paths on one resource block, for `pairs` sets of gains in a row.
     */
    void OcoSumAmplitudes(const OcoPhasorGroup* phasors,
                          size_t groups,
                          const OcoLanes* from,
                          const OcoLanes* to,
                          double share,
                          size_t block,
                          size_t pairs,
                          void* amplitudes);

    /* The sum over x of a function tabulated at 0, 1, ..., last + 1, read at x scale + offset with
     * linear interpolation, and constant past `last`. */
    double OcoSumTable(const double* table,
                       double scale,
                       double offset,
                       double last,
                       const double* x,
                       size_t count);

    /* out += a b */
    void OcoAddProduct(double* out, const double* a, const double* b, size_t count);

    /* out = a / (b + c) */
    void OcoDivideBySum(double* out,
                        const double* a,
                        const double* b,
                        const double* c,
                        size_t count);

    /* The SINR of a layer with `share` of a signal whose SINR would be unit times power, when
     * `residual` of that signal interferes. */
    void OcoLayerSinr(double* out,
                      const double* unit,
                      const double* power,
                      double share,
                      double residual,
                      size_t count);

    /* c = a b, or a times b transposed: column-major and complex, on OpenBLAS. c is rows x columns.
     */
    void OcoMultiply(const void* a,
                     const void* b,
                     int transposeB,
                     size_t rows,
                     size_t inner,
                     size_t columns,
                     void* c);

#ifdef __cplusplus
}
#endif

#endif // OCO_KERNELS_H
