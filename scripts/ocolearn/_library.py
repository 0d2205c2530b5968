"""Loads libocolearn. Its own headers are the only declarations."""

import os
import re
from pathlib import Path
from typing import Any

import cffi
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]

PACKAGE = Path(__file__).parent
LIBRARY = PACKAGE / "libocolearn.so"
HEADERS = ("status", "domain", "learner", "algorithm", "experiment", "metric")
# cffi has no preprocessor.
NOT_DECLARATIONS = re.compile(
    r"#ifdef __cplusplus.*?#endif|^#(?:[^\n]*\\\n)*[^\n]*"
    r"|OCO_API|OCO_OPTIONAL|__attribute__\(\(.*?\)\)\)",
    re.DOTALL | re.MULTILINE,
)

if not LIBRARY.exists():
    raise ImportError(f"{LIBRARY} is missing: build, then put build/python on PYTHONPATH")
ffi: Any = cffi.FFI()
_text = "".join((PACKAGE / "include" / f"{name}.h").read_text() for name in HEADERS)
ffi.cdef(NOT_DECLARATIONS.sub("", _text))
lib: Any = ffi.dlopen(str(LIBRARY), ffi.RTLD_GLOBAL)  # plugins look its functions up


class Error(ValueError):
    """A refusal, with the library's message. `status` is its name, such as OCO_ERROR_TICKET."""

    def __init__(self, message: str, status: str = "OCO_ERROR_ARGUMENT") -> None:
        super().__init__(message)
        self.status = status


def text(characters: Any) -> str:
    return str(ffi.string(characters).decode(errors="replace")) if characters else ""


def check(status: int) -> None:
    if status:
        raise Error(text(lib.oco_last_error()), ffi.string(ffi.cast("oco_status", status)))


def create(kind: str, constructor: Any, *arguments: Any) -> Any:
    """An object of type oco_`kind`, which is freed with its last reference."""
    out = ffi.new(f"oco_{kind} **")
    check(constructor(*arguments, out))
    return ffi.gc(out[0], getattr(lib, f"oco_{kind}_free"))


def refuse_masked(values: Any) -> None:
    """NumPy would drop a mask, and use what lies under it."""
    if isinstance(values, np.ma.MaskedArray):
        if values.mask.any():
            raise Error("the array has masked entries; leave them out, or give them a value")
    elif isinstance(values, (list, tuple)) and values and isinstance(values[0], np.ndarray):
        for row in values:
            refuse_masked(row)


def as_array(values: ArrayLike, dtype: DTypeLike = float) -> Array:
    """Refuses what a cast would change: an imaginary part, a fraction, text, a mask."""
    if type(values) is not np.ndarray:
        refuse_masked(values)
    return np.asarray(values).astype(dtype, order="C", casting="same_kind", copy=False)


def doubles(array: Array | None) -> Any:
    return ffi.NULL if array is None else ffi.from_buffer("double[]", array)


def sizes(array: Array | None) -> Any:
    return ffi.NULL if array is None else ffi.from_buffer("size_t[]", array)


def spec_name(spec: str) -> str:
    """Trimmed and in lower case, whether or not a learner has that name."""
    name = ffi.new("char[]", lib.OCO_NAME_SIZE)
    check(lib.oco_spec_name(spec.encode(), name))
    return text(name)


def refuse_options(spec: str) -> None:
    """For the spec of a baseline that has none."""
    check(lib.oco_spec_read(spec.encode(), ffi.NULL, ffi.NULL))


def save_checkpoint(learner: Any) -> bytes:
    data, size = ffi.new("void **"), ffi.new("size_t *")
    check(lib.oco_learner_save(learner, data, size))
    return bytes(ffi.buffer(ffi.gc(data[0], lib.oco_free), size[0]))


def load_checkpoint(checkpoint: bytes) -> Any:
    data = ffi.from_buffer(checkpoint)
    return create("learner", lib.oco_learner_load, data, len(data))


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Adds the learners of a shared object."""
    check(lib.oco_plugin_load(os.fsencode(path)))


__version__ = text(lib.oco_version())
