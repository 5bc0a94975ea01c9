cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Features:
    cdef readonly int[256] rows
    cdef int[16] moves, own_from
    cdef int[17] ends
    cdef readonly int size, used
    cdef readonly long page
    cdef long offset
    cdef word mine, out, beating
    cdef long trump, we_need, they_need, at_stake, may_ruff, status, ours

    cpdef void describe(self, Position p, word moves) noexcept nogil
    cdef double points_in_prospect(self, Position p) noexcept nogil
    cdef inline void _add(self, int value, int values) noexcept nogil
    cdef void _add_level(self, int bid) noexcept nogil
    @cython.locals(level=int)
    cdef void _add_bids(self, Position p) noexcept nogil
    @cython.locals(knows=bint)
    cdef void _contract(self, Position p) noexcept nogil
    cdef void _call(self, Position p, int move) noexcept nogil
    cdef void _play(self, Position p) noexcept nogil
    cdef inline void _hand(self, Position p) noexcept nogil
    cdef inline void _add_tells(self, Position p, int suit, int status, int statuses) noexcept nogil
    @cython.locals(held=int, suits=int)
    cdef int _likely_trumps(self, Position p) noexcept nogil
    cdef inline void _suit(self, Position p, int suit) noexcept nogil
    @cython.locals(breaks_pair=bint)
    cdef inline void _card(self, Position p, int card) noexcept nogil

cdef int _as_learned(Position p, int bid) noexcept nogil
cdef int look(int holding) noexcept nogil
cdef int _shape(int holding) noexcept nogil
cdef int _honours(int mine, int out) noexcept nogil
cdef int _in_threes(int holding) noexcept nogil
@cython.locals(order=int, left=int)
cdef int _order(int mine, int out, int depth) noexcept nogil
cdef int _status(int trump, int suit) noexcept nogil
cdef int _others(int seats, int seat) noexcept nogil
cdef int _bidders(Position p) noexcept nogil
cdef int _winners(word mine, word out) noexcept nogil
