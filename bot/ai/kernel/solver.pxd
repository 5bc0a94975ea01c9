cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.open_cards cimport OpenCards
from bot.ai.kernel.transpositions cimport TranspositionTable
from bot.ai.kernel.position cimport Position

@cython.final
cdef class Solver:
    cdef OpenCards cards
    cdef TranspositionTable transpositions
    cdef int[32] trick
    cdef readonly word nodes
    cdef word led, shape, ranked, pair, low_trumps
    cdef int side, sides_with_trick, pair_holder, pair_shift
    cdef bint void_will_do

    cpdef int outcome(self, Position p) noexcept nogil
    cdef bint _makes(self, Position p, bint void_will_do) noexcept nogil
    @cython.locals(may_be_void=bint, state=int)
    cdef bint _new_trick(self, Position p, int leader, int need) noexcept nogil
    @cython.locals(wish=bint, size=int)
    cdef bint _lead(self, Position p, int seat, int need) noexcept nogil
    @cython.locals(wish=bint, size=int, ranked=word, duty=word)
    cdef bint _turn(
        self, Position p, int seat, int played, word table, int best, int winner, int need, bint asked
    ) noexcept nogil
    @cython.locals(wish=bint, ranked=word, hopeless=word)
    cdef inline bint _try_each(
        self, Position p, int seat, int size, int played, word table, word beating, int best, int winner, int need
    ) noexcept nogil
    cdef inline bint _after(
        self, Position p, int seat, int card, int played, word table, int best, int winner, int need
    ) noexcept nogil
    cdef inline void _restore_pair(self, int holder) noexcept nogil
    cdef bint _ask(self, Position p, int seat, int played, word table, int best, int winner, int need) noexcept nogil
    cdef inline bint _declares_pair(self, Position p, int seat, int played) noexcept nogil
    cdef inline bint _last_trick(self, int leader, word left) noexcept nogil
