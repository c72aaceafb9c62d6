ctypedef unsigned char u8
ctypedef unsigned short u16
ctypedef unsigned int u32
ctypedef unsigned long long u64

cdef enum:
    COMPILED = 1

# A cimport of these would make the build depend on Cython's own path, and miss CI's caches.
cdef extern from "Python.h":
    ctypedef struct PyThreadState
    enum: PyBUF_WRITABLE
    int PyObject_GetBuffer(object owner, Py_buffer* view, int flags) except -1
    void PyBuffer_Release(Py_buffer* view)
    PyThreadState* release_gil "PyEval_SaveThread" ()
    void acquire_gil "PyEval_RestoreThread" (PyThreadState* thread)

cdef inline list array(int length):
    return [0] * length

cdef inline char* address(object memory) except NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(memory, &view, PyBUF_WRITABLE)
    cdef char* start = <char*>view.buf
    PyBuffer_Release(&view)
    return start

cdef inline u8* as_u8(object memory) except NULL:
    return <u8*>address(memory)

cdef inline u32* as_u32(object memory) except NULL:
    return <u32*>address(memory)

cdef inline u64* as_u64(object memory) except NULL:
    return <u64*>address(memory)

cdef extern from *:
    """
    #ifdef _MSC_VER
    #define __builtin_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch_address "__builtin_prefetch" (void* address) noexcept nogil

cdef inline void prefetch(u32* numbers, size_t index) noexcept nogil:
    prefetch_address(numbers + index)
