# The default run: a tiny model on a synthetic sample, offline. Its scores mean nothing.
# `--configfile FILE` merges FILE into this one: mappings are merged, and lists are replaced.
# docs/pipeline.md describes every key.

run: [sample]
publish: []  # experiments whose figures go to results/published
ship: []  # experiments whose models the `ship` target copies into the package

mirror: null  # a folder with copies of the corpus files; SEM2TEXT_MIRROR if null
threads: 2  # for each job that prepares, trains or generates; never more than --cores

corpora:
  sample:
    source: sample
    train: [sample-train]
    dev: [sample-dev]
    test: [sample-test]

experiments:
  sample:
    corpus: sample
    model:
      width: 64
      heads: 4
      encoder_layers: 2
      decoder_layers: 1
      feed_forward: 128
      embedding_width: 32
    training:
      steps: 200
      batch_tokens: 600
      warmup_steps: 20
      evaluations: 2
    score:
      dev: [mrs]
      test: [mrs, eds]
