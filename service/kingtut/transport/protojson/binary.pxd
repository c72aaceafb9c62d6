cimport cython


@cython.final
cdef class Field:
    cdef long long tag
    cdef bint is_number, is_repeated, has_presence
    cdef dict fields, enum_numbers
    cdef object time_type


# A method that returns nothing is declared `int`, since `void` is slow to check for errors.
@cython.final
cdef class Writer:
    cdef readonly Py_ssize_t size
    cdef readonly bytearray out
    cdef Py_ssize_t room

    @cython.locals(field=Field, number=int)
    cpdef int message(self, dict fields, dict values) except -1
    cdef int repeated(self, Field field, values) except -1
    cdef int number_of(self, Field field, value) except? -1
    cdef int delimited(self, Field field, value) except -1
    cdef inline Py_ssize_t open(self, Field field) except -1
    cdef inline int close(self, Py_ssize_t start) except -1
    @cython.locals(bits=cython.ulonglong)
    cdef inline int varint(self, long long number) except -1
    @cython.locals(size=Py_ssize_t, index=Py_ssize_t, out=bytearray)
    cdef inline int put(self, bytes data) except -1
    cdef inline int put_byte(self, unsigned char byte) except -1
    cdef inline int extend(self, Py_ssize_t count) except -1
