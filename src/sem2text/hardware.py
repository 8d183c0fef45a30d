"""The machine that a job runs on: its description, and the memory of the process."""

import ctypes
import gc
import os
import platform
import re
import resource
import sys
from pathlib import Path

# From glibc's malloc.h.
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3
_NEW_OBJECTS = 200_000  # between garbage collections; a chunk makes about that many


def describe_hardware(gpus: str = "") -> str:
    """The machine that a figure was measured on, in words."""
    cpuinfo = Path("/proc/cpuinfo")
    details = cpuinfo.read_text(encoding="utf-8") if cpuinfo.exists() else ""
    name = re.search(r"^model name\s*: (.+)$", details, re.MULTILINE)
    processor = name[1] if name else platform.processor() or platform.machine()
    extensions = [flag for flag in ("avx2", "avx512_bf16", "amx_bf16") if flag in details]
    return ", ".join(filter(None, [gpus, processor, f"{os.cpu_count()} cores", *extensions[-1:]]))


def keep_freed_memory() -> None:
    """Stop glibc from returning each step's tensors to the system, and faulting them in again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 32 << 20)
        mallopt(_TRIM_THRESHOLD, 1 << 30)
        mallopt(_TOP_PAD, 64 << 20)


def tune_for_generating() -> None:
    """For a process of our own, once its model is loaded: spend less on managing memory."""
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS, 0, 0)  # or the cycles of earlier chunks would pile up
    keep_freed_memory()


def peak_memory_mb() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)
