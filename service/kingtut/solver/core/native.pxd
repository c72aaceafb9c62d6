from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pystate cimport PyThreadState

ctypedef unsigned char u8
ctypedef unsigned short u16
ctypedef unsigned int u32
ctypedef unsigned long long u64

cdef enum:
    COMPILED = 1
    KING = 13

cdef extern from "Python.h":
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int __builtin_ctzll(unsigned long long mask) {
        unsigned long index;
        _BitScanForward64(&index, mask);
        return index;
    }
    #endif
    """
    int lowest "__builtin_ctzll" (u64 mask) noexcept nogil
    PyThreadState* release_gil "PyEval_SaveThread" ()
    void acquire_gil "PyEval_RestoreThread" (PyThreadState* thread)

cdef inline u64 bit(int index) noexcept nogil:
    return <u64>1 << index

cdef inline int nibble(u64 word, int index) noexcept nogil:
    return word >> 4 * index & 15

cdef inline u64 one(int rank) noexcept nogil:
    return <u64>1 << 4 * rank >> 4

cdef inline int count(u64 tally, int rank) noexcept nogil:
    return tally << 4 >> 4 * rank & 15

cdef inline u64 mix(u64 word) noexcept nogil:
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15ULL

cdef inline char* address(object memory) except NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(memory, &view, PyBUF_WRITABLE)
    cdef char* start = <char*>view.buf
    PyBuffer_Release(&view)
    return start

cdef inline u32* as_u32(object memory) except NULL:
    return <u32*>address(memory)

cdef inline u64* as_u64(object memory) except NULL:
    return <u64*>address(memory)
