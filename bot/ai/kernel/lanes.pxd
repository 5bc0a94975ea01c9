# The functions of lanes.py, as C. Where the compiler can, it builds each for several widths of vector, and the
# widest that the processor has is picked on import. The policy's sums are integers, so all give the same answers.
cdef extern from *:
    """
    #define WIDTH 128
    #define INNER 16
    #define INNER_SCALE 1024
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
    #define WIDE static __attribute__((unused, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
    #else
    #define WIDE static __inline
    #endif
    #define EACH_UNIT for (int unit = 0; unit < WIDTH; unit++)

    WIDE void sum_rows(short *sums, int into, int base, const short *weights, const int *rows, int start, int end) {
        short total[WIDTH], *target = sums + into * WIDTH;
        const short *source = sums + base * WIDTH;
        EACH_UNIT total[unit] = source[unit];
        for (int index = start; index < end; index++) {
            const short *row = weights + rows[index] * WIDTH;
            EACH_UNIT total[unit] += row[unit];
        }
        EACH_UNIT target[unit] = total[unit];
    }

    WIDE int output(const short *sums, int slot, const short *weights, int layer, int *inner) {
        short outer[WIDTH];
        int rating = 0;
        sums += slot * WIDTH;
        EACH_UNIT outer[unit] = sums[unit] > 0 ? sums[unit] : 0;
        for (int unit = 0; unit < WIDTH / 2; unit++) rating += (short)(outer[unit] - outer[WIDTH / 2 + unit]);
        for (int each = 0; each < INNER; each++) {
            const short *row = weights + (layer + each) * WIDTH;
            int total = 0;
            EACH_UNIT total += outer[unit] * row[unit];
            total = inner[slot * INNER + each] = (total > 0 ? total : 0) / INNER_SCALE;
            rating += each < INNER / 2 ? total : -total;
        }
        return rating;
    }

    WIDE void add_scaled(float *__restrict target, int row, const float *__restrict source, int from, float scale) {
        target += row * WIDTH;
        source += from * WIDTH;
        EACH_UNIT target[unit] += scale * source[unit];
    }

    WIDE void round_row(short *__restrict weights, const float *__restrict exact, int row) {
        weights += row * WIDTH;
        exact += row * WIDTH;
        EACH_UNIT weights[unit] = (short)exact[unit];
    }
    #undef WIDTH
    #undef INNER
    """
    void sum_rows(short *sums, int into, int base, short *weights, int *rows, int start, int end) noexcept nogil
    int output(short *sums, int slot, short *weights, int layer, int *inner) noexcept nogil
    void add_scaled(float *target, int row, float *source, int source_row, float scale) noexcept nogil
    void round_row(short *weights, float *exact, int row) noexcept nogil

cdef inline short *shorts(short[::1] numbers) noexcept:
    return &numbers[0]

cdef inline float *floats(float[::1] numbers) noexcept:
    return &numbers[0]
