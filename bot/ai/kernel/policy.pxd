cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.dice cimport Dice
from bot.ai.kernel.features cimport Features
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Policy:
    cdef short[::1] weights
    cdef Features features
    cdef short[864] sums
    cdef readonly int[16] ratings
    cdef double[16] shares

    cpdef word candidates(self, Position position, word legal) noexcept nogil
    cpdef int rate(self, Position position, word moves) noexcept nogil
    cdef void share_out(self, Position position, word moves, double temperature) noexcept nogil
    cdef int draw(self, Dice dice) noexcept nogil
    cpdef int favourite(self, Position position) noexcept nogil
    cdef void play_out(self, Position position) noexcept nogil
    @cython.locals(total=short[48], unit=Py_ssize_t, row=Py_ssize_t)
    cdef inline void _add_rows(self, Py_ssize_t into, Py_ssize_t base, int start, int end) noexcept nogil
    @cython.locals(gain=short, loss=short, rating=int, unit=Py_ssize_t)
    cdef inline int _output(self, Py_ssize_t slot) noexcept nogil
