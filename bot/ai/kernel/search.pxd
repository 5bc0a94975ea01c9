cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.policy cimport Policy
from bot.ai.kernel.position cimport Position
from bot.ai.kernel.sampler cimport Sampler
from bot.ai.kernel.solver cimport Solver

@cython.final
cdef class Search:
    cdef Sampler sampler
    cdef Policy policy
    cdef Solver solver
    cdef Position trial
    cdef double[(codes.MAX_WORTH + 1) * 6] payoffs
    cdef double prior_worlds, stake_prior, point, confidence, solver_share, heaviest
    cdef readonly double weight, squared_weight
    cdef bint bidding
    cdef int size, open_from
    cdef readonly int alive
    cdef readonly long worlds
    cdef double[3] verdicts
    cdef int[16] moves
    cdef double[16] priors, bonuses, latest, totals, for_score
    cdef readonly double[16] values
    cdef double[256] spreads

    cpdef void run(self, long worlds, double seconds)
    cdef int _best(self) noexcept nogil
    cdef void _run(self, long worlds, double seconds) noexcept nogil
    cdef void _try_each(self, double weight) noexcept nogil
    @cython.locals(left=double, value=double, due=int)
    cdef double _value(self, int move) noexcept nogil
    cdef double _deal_won(self) noexcept nogil
    cdef double _payoff(self, int side, int outcome) noexcept nogil
    cdef void _drop_trailing(self, double most_worlds) noexcept nogil
