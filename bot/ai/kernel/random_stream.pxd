cimport cython
from bot.ai.kernel cimport bits
from bot.ai.kernel.bits cimport word

@cython.final
cdef class RandomStream:
    cdef word state

    cdef int below(self, int limit) noexcept nogil
    cdef double fraction(self) noexcept nogil
    cdef int one_of(self, word members) noexcept nogil
    cdef word some_of(self, word cards, int number) noexcept nogil
