"""Starting a process for each GPU of a training job. The GPUs are those of one machine."""


def torchrun_options(gpus: int | None) -> list[str]:
    """What comes between `python` and `-m MODULE`. One GPU, or none, needs no torchrun."""
    if not gpus or gpus == 1:
        return []
    options = "--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={gpus}"
    return ["-m", "torch.distributed.run", *options]


def threads_each(threads: int, gpus: int | None) -> int:
    return max(threads // (gpus or 1), 1)
