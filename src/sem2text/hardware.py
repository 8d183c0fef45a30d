"""The machine that a figure was measured on, in words."""

import os
import platform
import re
from pathlib import Path


def describe_hardware(gpus: str = "") -> str:
    cpuinfo = Path("/proc/cpuinfo")
    details = cpuinfo.read_text(encoding="utf-8") if cpuinfo.exists() else ""
    name = re.search(r"^model name\s*: (.+)$", details, re.MULTILINE)
    processor = name[1] if name else platform.processor() or platform.machine()
    extensions = [flag for flag in ("avx2", "avx512_bf16", "amx_bf16") if flag in details]
    return ", ".join(filter(None, [gpus, processor, f"{os.cpu_count()} cores", *extensions[-1:]]))
