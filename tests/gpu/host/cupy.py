"""Takes the place of CuPy beside driver.cpp: NumPy's arrays, which claim to be on a GPU."""

import contextlib
import ctypes
from types import SimpleNamespace

import numpy as np

CUDA = 2
int64 = np.int64
cuda = SimpleNamespace(get_current_stream=lambda: SimpleNamespace(ptr=0), is_available=lambda: True)

_pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class ndarray(np.ndarray):
    device = contextlib.nullcontext()

    def __dlpack_device__(self):
        return CUDA, 0

    def __dlpack__(self, *, stream):
        assert stream == 1, "DLPack's number for the default stream"
        # NumPy exports no read-only array in this form, and a broadcast one is read-only.
        cells = np.asarray(self)
        cells.flags.writeable = True
        capsule = cells.__dlpack__()
        # The kind of device follows the pointer to the data.
        ctypes.c_int.from_address(_pointer_of(capsule, b"dltensor") + 8).value = CUDA
        return capsule


def array(cells):
    return np.array(cells).view(ndarray)


def asnumpy(cells):
    return np.array(cells)


def broadcast_to(cells, shape):
    return np.broadcast_to(cells, shape, subok=True)


def zeros(shape, dtype):
    return np.zeros(shape, dtype).view(ndarray)


def empty(shape, dtype):
    return np.full(shape, 77, dtype).view(ndarray)
