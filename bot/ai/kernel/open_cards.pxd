cimport cython
from bot.ai.kernel cimport bits
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.position cimport Position

@cython.final
cdef class OpenCards:
    cdef word[4] hands
    cdef int[256] order
    cdef int[32] killers
    cdef word gone, trumps
    cdef int tricks
    cdef bint revealed

    cdef void lay_out(self, Position p) noexcept nogil
    cdef word held(self, Position p, int seat) noexcept nogil
    @cython.locals(tops=word)
    cdef bint is_sure_of(self, Position p, int side, int leader, int points) noexcept nogil
    cdef int order_leads(self, int seat, word cards) noexcept nogil
    cdef int order_follows(
        self, int seat, int played, word led, word cards, word beating, int best, int winner
    ) noexcept nogil
    @cython.locals(won=word)
    cdef inline word _cashable(self, Position p, int leader) noexcept nogil
    @cython.locals(best=word)
    cdef inline word _crossing(self, Position p, int leader) noexcept nogil
    cdef inline int _power(self, int seat, word led) noexcept nogil
    cdef inline int _replies(self, int seat, word led) noexcept nogil
    cdef inline void _insert(self, int seat, int size, int promise, int card) noexcept nogil

cdef word _tops(word mine, word others) noexcept nogil
cdef word _highest(word cards) noexcept nogil
cdef word _lowest(word cards) noexcept nogil
