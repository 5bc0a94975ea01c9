cimport cython
from bot.ai.kernel cimport bits, codes, lanes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.random_stream cimport RandomStream
from bot.ai.kernel.features cimport Features
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Policy:
    cdef object owner
    cdef short *weights
    cdef Features features
    cdef short[2432] sums
    cdef int[256] inner
    cdef readonly int[16] ratings
    cdef double[16] shares

    @cython.locals(step=word, steps=word)
    cpdef word candidates(self, Position position, word legal) noexcept nogil
    cpdef int rate(self, Position position, word moves) noexcept nogil
    @cython.locals(spare=double, bid=int)
    cdef int _rate_second_bids(self, Position position) noexcept nogil
    cdef void share_out(self, int best, double temperature) noexcept nogil
    cdef int draw(self, RandomStream rng) noexcept nogil
    cpdef int favourite(self, Position position) noexcept nogil
    cdef void play_out(self, Position position) noexcept nogil
