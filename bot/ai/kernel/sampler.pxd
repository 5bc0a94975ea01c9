cimport cython
from bot.ai.kernel cimport bits, codes
from bot.ai.kernel.bits cimport word
from bot.ai.kernel.random_stream cimport RandomStream
from bot.ai.kernel.position cimport Position
from bot.ai.kernel.inference cimport Inference

@cython.final
cdef class Sampler:
    cdef Inference inference
    cdef RandomStream rng
    cdef readonly Position world
    cdef int dealer, seat, length, judged_from, hider, secret
    cdef readonly long attempts
    cdef word legal
    cdef bint by_seventh
    cdef int[96] turns
    cdef double[96] mass
    cdef word[4] held, barred, first_four, seventh
    cdef readonly word[4] hands
    cdef int[4] room
    cdef double strictness

    cpdef double attempt(self) noexcept nogil
    cpdef void sketch(self) noexcept nogil
    @cython.locals(face_down=word)
    cdef double _deal(self) noexcept nogil
    @cython.locals(barred=word)
    cdef double _share_out(self, word free) noexcept nogil
