from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word

cdef class Contract:
    cdef int min_bid, max_stake
    cdef bint duel, open_auction, dealer_bids, opener_bids, twenty_over_partner, stepped
    cdef bint lays_card, allows_seventh, allows_no_trump, allows_second_bid, allows_single, void_deals, freak_hands
    cdef word[4] hands, first_four
    cdef int[4] seventh, bids, passed_over
    cdef word face_down
    cdef readonly int dealer, phase, seat, passed, passes, bid, target, declarer, trump, stake
    cdef readonly bint by_seventh, single, thrown_in

    cdef void begin_auction(self, int dealer) noexcept nogil
    cdef void copy_contract(self, Contract other) noexcept nogil
    cdef word legal_calls(self) noexcept nogil
    cdef int lowest_bid(self) noexcept nogil
    cdef void call(self, int move) noexcept nogil
    cdef word all_eight(self, int seat) noexcept nogil
    cdef bint _must_bid(self) noexcept nogil
    cdef int _speaker_after(self, int seat) noexcept nogil
    cdef void _speak(self, int move) noexcept nogil
    cdef void _choose_trump(self, int move) noexcept nogil
    cdef void _offer_stake(self) noexcept nogil
    cdef void _second_deal(self) noexcept nogil
    cdef void _bid_again(self, int move) noexcept nogil
    cdef void _offer_single(self) noexcept nogil
    cdef void _begin_tricks(self) noexcept nogil
