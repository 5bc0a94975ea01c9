cimport cython
from bot.ai.kernel cimport bits, codes, features
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.policy cimport Policy
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Inference:
    cdef Policy policy
    cdef double temperature, doubt, close_temperature, close_doubt, drift
    cdef double[8] at_first, close
    cdef word[::1] keys
    cdef double[::1] verdicts

    cpdef void begin(self) noexcept nogil
    @cython.locals(index=int)
    cpdef double likelihood(self, int turn, Position world, word legal, int move) noexcept nogil
    @cython.locals(if_close=double, if_loose=double, spread=double)
    cdef void _judge(self, int slot, Position world, word legal, int move) noexcept nogil
    cdef double _chance(self, int place, int best, double temperature, double doubt) noexcept nogil

@cython.locals(cards=word, looks=word)
cdef word _knowledge(Position world) noexcept nogil
