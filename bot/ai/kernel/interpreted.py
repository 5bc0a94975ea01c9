"""Stands in for the `cython` module where the kernel is not compiled and Cython is not installed."""

from contextlib import nullcontext

nogil = nullcontext()
