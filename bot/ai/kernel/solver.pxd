cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Solver:
    cdef word[4] hands
    cdef int[32] trick
    cdef int[256] order
    cdef word[::1] table
    cdef readonly word nodes
    cdef word age, trumps, gone, pair
    cdef int side, sides_with_trick, tricks, pair_holder, pair_shift
    cdef bint revealed, void_will_do

    cpdef int outcome(self, Position p) noexcept nogil
    cdef bint _makes(self, Position p, bint void_will_do) noexcept nogil
    @cython.locals(may_be_void=bint, made=bint, enough=int, too_much=int, good_lead=int, least=int)
    cdef bint _new_trick(self, Position p, int leader, int need) noexcept nogil
    @cython.locals(wish=bint, size=int, found=int)
    cdef int _lead(self, Position p, int seat, int need, int good_lead) noexcept nogil
    @cython.locals(wish=bint, may_ask=bint, asks_first=bint, found=bint, size=int)
    cdef bint _turn(self, Position p, int seat, word table, int best, int winner, int need, bint asked) noexcept nogil
    cdef inline bint _after(self, Position p, int seat, int card, word table, int best, int winner, int need) noexcept nogil
    cdef bint _ask(self, Position p, int seat, word table, int best, int winner, int need) noexcept nogil
    cdef inline bint _declares_pair(self, Position p, int seat, int played) noexcept nogil
    cdef inline int _power(self, int seat, word led) noexcept nogil
    cdef inline int _lead_promise(self, int seat, int card) noexcept nogil
    @cython.locals(is_top=bint, size=int)
    cdef inline int _order_follows(self, int seat, int played, word led, word cards, word beating, int best, int winner) noexcept nogil
    cdef inline void _insert(self, int start, int size, int promise, int card) noexcept nogil
