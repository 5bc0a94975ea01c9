cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.contract cimport Contract
from bot.ai.kernel.random_stream cimport RandomStream

@cython.final
cdef class Position(Contract):
    cdef bint bans_declarer, bans_everyone, must_ask, must_trump, must_overtrump, early_trumps, needs_reveal
    cdef bint allows_pair, pair_after_trick, pair_since_reveal, pair_limits, rout_by_tricks, rout_by_points
    cdef int last_trick_point
    cdef bint revealed, just_asked, pair_declared
    cdef readonly word gone, table
    cdef readonly int tricks, played, led, best, winner, sides_with_trick, voids, leads, discards
    cdef readonly int[2] points
    cdef int[4] latest
    cdef word[4] shown
    cdef word tells
    cdef int shy, asker, takers

    cpdef void give(self, int seat, word hand, word first_four, int seventh) noexcept nogil
    cpdef void begin(self, int dealer) noexcept nogil
    cdef void copy(self, Position other) noexcept nogil
    cpdef bint over(self) noexcept nogil
    cpdef int outcome(self) noexcept nogil
    @cython.locals(worth=int)
    cpdef int worth(self, int outcome) noexcept nogil
    cdef bint _is_rout(self, int outcome) noexcept nogil
    @cython.locals(holds_pair=bint)
    cpdef word legal(self) noexcept nogil
    cdef word beating(self) noexcept nogil
    cdef int target_after_pair(self, int seat) noexcept nogil
    cpdef void play(self, int move) noexcept nogil
    @cython.locals(made=int)
    cpdef int play_at_random(self, Position start, RandomStream rng, int playouts) noexcept nogil
    cdef word _moves_when_void(self, word hand) noexcept nogil
    cdef bint pair_is_due(self, int seat, int sides_with_trick, int played) noexcept nogil
    cdef void _reveal(self) noexcept nogil
    cdef void _play_card(self, int card) noexcept nogil
    cdef inline int _tell(self, int card) noexcept nogil
    cdef void _take_trick(self) noexcept nogil
