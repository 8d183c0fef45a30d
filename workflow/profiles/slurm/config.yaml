# Submits the jobs to SLURM. See docs/scale.md. A job's CPUs are the `threads` of the config.
__use_yte__: true  # a value that starts with ? is Python
__definitions__:
  - import os
  - gpus = int(os.environ.get("SEM2TEXT_GPUS") or 0)  # for each training

executor: slurm
jobs: 50
# A training that is cancelled or runs out of time goes on from its checkpoint.
retries: 5
keep-going: true
latency-wait: 60  # seconds for a shared file system to show a job's outputs

# Memory is in MB and run time in minutes. A retry gets more of what may have run out.
default-resources:
  mem_mb: 4000 * min(attempt, 2)
  runtime: 60 * min(attempt, 4)
  nodes: 1  # or SLURM may spread the GPUs of one job over several
  # slurm_account: NAME
  # slurm_partition: NAME

set-resources:
  train_model: &training
    gpu: ?gpus
    mem_mb: 16000 * min(attempt, 2)
    runtime: 1440
    # slurm_partition: NAME
  fine_tune: *training
  train_ordering: *training
  train_seq2seq: *training

  generate_split: &decoding
    gpu: ?min(gpus, 1)
    mem_mb: 16000 * min(attempt, 2)
    runtime: 240 * min(attempt, 4)
    # slurm_partition: NAME
  distil: *decoding
  generate_from_trees: *decoding
  order_split: *decoding
  tune_reranker: *decoding

  prepare_inputs: &whole-corpus
    mem_mb: 16000 * min(attempt, 2)
    runtime: 240 * min(attempt, 4)
  read_meaning_bank: *whole-corpus
  sample_sentences: *whole-corpus
  score_minimal_pairs: *whole-corpus
  write_drs_training_set: *whole-corpus
  write_training_set: *whole-corpus

  parse_shard: &ace
    runtime: 720 * min(attempt, 2)
  generate_with_ace: *ace
