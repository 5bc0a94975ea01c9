cimport cython
from bot.ai.kernel cimport bits, codes, lanes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.random_stream cimport RandomStream
from bot.ai.kernel.policy cimport Policy
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Learner:
    cdef Policy policy, player
    cdef object owner
    cdef float *exact
    cdef long long[::1] visits
    cdef RandomStream rng
    cdef Position deal, trial
    cdef int[17] endings
    cdef double[16] errors, emphasis
    cdef float[512] steps
    cdef double slip, point, inner_rate
    cdef double rate, temperature, blur
    cdef long earlier

    cpdef void practise(self, int deals, double rate, double temperature, double blur, long earlier)
    @cython.locals(won=int, scored=int, ours=bint)
    cpdef double share_against(self, Policy rival, int deals) noexcept nogil
    cdef void _shuffle(self) noexcept nogil
    cdef bint _decided(self) noexcept nogil
    @cython.locals(slips=bint)
    cdef int _study(self, word moves) noexcept nogil
    @cython.locals(tried=int)
    cdef bint _try_some(self, int favourite) noexcept nogil
    cdef int _play_out(self, int move) noexcept nogil
    cdef double _result(self, int ending) noexcept nogil
    @cython.locals(unit=Py_ssize_t)
    cdef void _correct(self) noexcept nogil
    @cython.locals(unit=Py_ssize_t, change=float)
    cdef void _propagate(self, Py_ssize_t place, float step) noexcept nogil
    cdef void _shift_rows(self, int slot, int start, int end) noexcept nogil
    cdef inline void _shift(self, int row, int slot, float scale) noexcept nogil

@cython.locals(share=float, index=Py_ssize_t)
cpdef void blend(float[::1] one, float[::1] other, float kept) noexcept
