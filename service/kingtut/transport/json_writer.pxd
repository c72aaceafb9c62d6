cimport cython


@cython.final
cdef class Field:
    cdef long long number
    cdef bytes key, when_absent
    cdef bint is_repeated, is_string
    cdef tuple fields
    cdef dict words


@cython.final
cdef class Writer:
    cdef bytes data
    cdef Py_ssize_t at, size, room
    cdef bytearray out

    @cython.locals(field=Field, empty=bint)
    cdef void message(self, tuple fields, Py_ssize_t end)
    @cython.locals(packed=bint)
    cdef void items(self, Field field, Py_ssize_t end)
    cdef void value(self, Field field)
    cdef void integer(self, long long number)
    @cython.locals(at=Py_ssize_t, byte=cython.uchar)
    cdef void string(self, Py_ssize_t end)
    @cython.locals(byte=cython.uchar)
    cdef inline void put(self, bytes text)
    cdef inline void put_byte(self, unsigned char byte)
    cdef bint take_tag(self, Field field, Py_ssize_t end)
    cdef Py_ssize_t take_length(self)
    @cython.locals(number=cython.longlong, shift=int, byte=cython.longlong)
    cdef long long take_number(self)
