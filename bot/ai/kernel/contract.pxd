from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word

cdef class Contract:
    cdef int min_bid, max_stake
    cdef bint duel, dealer_bids, lays_card, allows_seventh, allows_no_trump, allows_single, void_deals
    cdef word[4] hands, first_four
    cdef int[4] seventh, bids, passed_over
    cdef word face_down
    cdef readonly int dealer, phase, seat, passed, bid, target, declarer, trump, stake
    cdef readonly bint by_seventh, single, thrown_in

    cdef void begin_auction(self, int dealer) noexcept nogil
    cdef void copy_contract(self, Contract other) noexcept nogil
    cdef word legal_calls(self) noexcept nogil
    cdef int lowest_bid(self) noexcept nogil
    cdef void call(self, int move) noexcept nogil
    cdef int _speaker_after(self, int seat) noexcept nogil
    cdef void _speak(self, int move) noexcept nogil
    cdef void _choose_trump(self, int move) noexcept nogil
    cdef void _offer_stake(self) noexcept nogil
    cdef void _second_deal(self) noexcept nogil
    cdef void _begin_tricks(self) noexcept nogil
