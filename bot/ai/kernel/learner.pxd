cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.dice cimport Dice
from bot.ai.kernel.policy cimport Policy
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Learner:
    cdef Policy policy
    cdef float[::1] exact
    cdef long long[::1] visits
    cdef Dice dice
    cdef Position deal, trial
    cdef double[16] errors, emphasis
    cdef float[144] steps
    cdef double slip, point, blur
    cdef long earlier

    @cython.locals(slips=bint, studies=bint)
    cpdef void practise(self, int deals, double rate, double temperature, double blur, long earlier) noexcept nogil
    @cython.locals(won=int, scored=int, ours=bint)
    cpdef double share_against(self, Policy rival, int deals) noexcept nogil
    cdef void _shuffle(self) noexcept nogil
    cdef bint _decided(self) noexcept nogil
    cdef void _try_each(self, word moves) noexcept nogil
    @cython.locals(step=float, change=float, active=bint, unit=Py_ssize_t)
    cdef void _correct(self, double rate) noexcept nogil
    @cython.locals(boost=float, row=Py_ssize_t, unit=Py_ssize_t)
    cdef void _shift_rows(self, Py_ssize_t slot, int start, int end) noexcept nogil
