# The functions of bits.py, as inline C.
from cpython.time cimport perf_counter as now
from libc.math cimport exp, sqrt

ctypedef unsigned long long word

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int first_bit(unsigned long long x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static __inline int last_bit(unsigned long long x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #else
    #define first_bit(x) __builtin_ctzll(x)
    #define last_bit(x) (63 - __builtin_clzll(x))
    #endif
    #define LENGTHS2(n) n, n + 1, n + 1, n + 2
    #define LENGTHS4(n) LENGTHS2(n), LENGTHS2(n + 1), LENGTHS2(n + 1), LENGTHS2(n + 2)
    #define LENGTHS6(n) LENGTHS4(n), LENGTHS4(n + 1), LENGTHS4(n + 1), LENGTHS4(n + 2)
    static const unsigned char LENGTHS[256] = {LENGTHS6(0), LENGTHS6(1), LENGTHS6(1), LENGTHS6(2)};
    """
    int first "first_bit"(word members) noexcept nogil
    int last "last_bit"(word members) noexcept nogil
    const unsigned char LENGTHS[256]

cdef inline word bit(int index) noexcept nogil:
    return 1ULL << index

cdef inline word suit(int index) noexcept nogil:
    return 0xFFULL << 8 * index & 0xFFFFFFFFULL

cdef inline int holding(word cards, int index) noexcept nogil:
    return cards >> 8 * index & 0xFF

cdef inline word in_every_suit(int byte) noexcept nogil:
    return byte * 0x01010101ULL

cdef inline word cards_in(word moves) noexcept nogil:
    return moves & 0xFFFFFFFFULL

cdef inline int count(word cards) noexcept nogil:
    return LENGTHS[cards & 0xFF] + LENGTHS[cards >> 8 & 0xFF] + LENGTHS[cards >> 16 & 0xFF] + LENGTHS[cards >> 24 & 0xFF]

cdef inline int length(int byte) noexcept nogil:
    return LENGTHS[byte]

cdef inline int worth(int card) noexcept nogil:
    return 0x1123 >> 4 * (card & 7) & 3

cdef inline int points(word cards) noexcept nogil:
    cdef word ones = 0x01010101ULL
    cdef word by_suit = 3 * (cards & ones) + (cards & ones << 1) + (cards >> 2 & ones) + (cards >> 3 & ones)
    return by_suit * ones >> 24 & 0xFF

cdef inline word above(int card) noexcept nogil:
    return (1ULL << card) - (1ULL << (card & 24))

cdef inline word distinct(word cards, word gone) noexcept nogil:
    cdef word low = cards >> 1 & 0x70707070ULL
    low |= (low & gone) >> 1 & 0x70707070ULL
    low |= (low & gone) >> 1 & 0x70707070ULL
    return cards & ~(low | cards >> 1 & 0x04040404ULL)

cdef inline word stirred(word state) noexcept nogil:
    return state * 6364136223846793005ULL + 1442695040888963407ULL

cdef inline int scaled(word state, int limit) noexcept nogil:
    return (state >> 32) * limit >> 32

cdef inline word scrambled(word number) noexcept nogil:
    cdef word state = stirred(number + 1)
    return stirred(state ^ state >> 29)
