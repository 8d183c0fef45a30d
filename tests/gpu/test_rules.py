"""What the workflow would start, read from a dry run."""

import json
import shlex
import subprocess
import sys

from torch.distributed.run import parse_args

RUN = "run=[sample, sample-bigraph, sample-sibling]"


def test_jobs_get_the_device_and_a_process_for_each_gpu_that_has_a_shard(tmp_path):
    gpus = ("train_model:gpu=4", "train_ordering:gpu=2")  # for 2 shards, and for 1
    options = ("--cores", "2", "--config", RUN, "device=cuda", "--set-resources", *gpus)
    plan = subprocess.run(
        [sys.executable, "-m", "sem2text", "run", "generate", "--dry-run", "-p", *options],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=True,
    ).stdout
    jobs = {}
    for words in (shlex.split(line) for line in plan.splitlines() if "pipeline.job" in line):
        start = words.index("sem2text.pipeline.job")
        call, context = map(json.loads, words[start + 1 : start + 3])
        if "device" in context:
            assert context["device"] == "cuda"
            jobs[call["function"].removeprefix("sem2text.")] = words[: start + 3], context
    trainers = {f"baselines.{name}.train.train" for name in ("liu", "liu.ordering")}
    decoders = {
        f"{name}.generate_split" for name in ("pipeline.generating", "baselines.liu.generator")
    }
    words, context = jobs.pop("realizer.train.train")
    assert set(jobs) == trainers | decoders | {"baselines.liu.ordering.orderer.order_split"}
    assert not any("torch.distributed.run" in others for others, _ in jobs.values())

    torchrun = parse_args(words[words.index("torch.distributed.run") + 1 :])
    assert (torchrun.nproc_per_node, torchrun.standalone, context["threads"]) == ("2", True, 1)
    assert (torchrun.module, torchrun.training_script) == (True, "sem2text.pipeline.job")
    assert json.loads(torchrun.training_script_args[1]) == context
