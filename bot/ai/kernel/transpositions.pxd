cimport cython
from bot.ai.kernel cimport bits
from bot.ai.kernel.bits cimport word

@cython.final
cdef class TranspositionTable:
    cdef word[::1] entries
    cdef word salt, ranked

    cdef void forget(self) noexcept nogil
    cdef int recall(self, word key, word left, int need) noexcept nogil
    cdef void note(self, word key, word left, word ranked, int need, bint made) noexcept nogil
