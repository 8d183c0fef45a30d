"""Starting a process for each GPU of a training job. The GPUs are those of one machine."""


def processes_for(gpus: int | None, shards: int) -> int:
    """Each process takes whole shards of a batch, so further GPUs would have nothing to do."""
    return min(gpus or 1, shards)


def torchrun_options(processes: int) -> list[str]:
    """What comes between `python` and `-m MODULE`."""
    options = "--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={processes}"
    return ["-m", "torch.distributed.run", *options] if processes > 1 else []
