cimport cython


@cython.final
cdef class Field:
    cdef long long number
    cdef bytes key, when_absent
    cdef bint is_repeated, is_string
    cdef tuple fields
    cdef dict words


# A method that returns nothing is declared `int`, since `void` is slow to check for errors.
@cython.final
cdef class Writer:
    cdef bytes data
    cdef Py_ssize_t at, size, room
    cdef bytearray out

    @cython.locals(field=Field, empty=bint)
    cdef int message(self, tuple fields, Py_ssize_t end) except -1
    @cython.locals(packed=bint)
    cdef int items(self, Field field, Py_ssize_t end) except -1
    cdef int value(self, Field field) except -1
    cdef int integer(self, long long number) except -1
    @cython.locals(at=Py_ssize_t, byte=cython.uchar)
    cdef int string(self, Py_ssize_t end) except -1
    @cython.locals(size=Py_ssize_t, index=Py_ssize_t, out=bytearray)
    cdef inline int put(self, bytes text) except -1
    cdef inline int put_byte(self, unsigned char byte) except -1
    cdef inline int extend(self, Py_ssize_t count) except -1
    cdef bint take_tag(self, Field field, Py_ssize_t end)
    cdef Py_ssize_t take_length(self)
    @cython.locals(number=cython.longlong, shift=int, byte=cython.longlong)
    cdef long long take_number(self)
