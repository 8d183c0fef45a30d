# The default run: tiny models on synthetic samples, offline. Their scores mean nothing.
# `--configfile FILE` merges FILE into this one: mappings are merged, and lists are replaced.
# docs/config.md describes every key.

run: [sample, sample-bilstm, sample-drs-realizer, drs-sample]  # experiments, or groups of them
publish: []  # experiments whose figures go to results/published
ship: []  # experiments whose models the `ship` target copies into the package
learning_curves: [sample, sample-bilstm]  # whose dev BLEU is plotted against training minutes

mirror: null  # a folder with copies of the corpus files; SEM2TEXT_MIRROR if null
threads: 2  # for each job that prepares, trains or generates; never more than --cores
device: auto  # CUDA where a job finds a GPU, and else the CPU; or cpu, cuda, cuda:1, ...

ace: {}  # its executable, grammar and limits; the paths default to those of `fetch_ace`
silver: {}  # raw text for ACE to parse

groups:
  drs-sample: [sample-counting, sample-bigraph, sample-sibling, sample-sibling-greedy]

corpora:
  sample:
    source: sample
    train: [sample-train]
    dev: [sample-dev]
    test: [sample-test]
  drs-sample:
    source: drs-sample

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
      dev: [mrs, minimal-pairs]
      test: [mrs, eds]
  sample-bilstm:
    corpus: sample
    system: bilstm
    threads: 1
    preparation: {split_words: true}
    model: {embedding_width: 32, attribute_width: 8, width: 64, layers: 1, dropout: 0}
    training: {steps: 150, batch_size: 24, shards: 1, warmup_steps: 10, evaluations: 2}
    score:
      dev: [mrs]
      test: [mrs, round-trip]
    compare_with: [sample]
    error_sheet: true

  sample-drs-realizer:
    corpus: drs-sample
    threads: 1
    model:
      poorer_share: 0
      width: 32
      heads: 2
      encoder_layers: 2
      decoder_layers: 1
      feed_forward: 64
      embedding_width: 16
    training: {steps: 80, batch_tokens: 300, shards: 1, warmup_steps: 10, evaluations: 0}
    score:
      test: [scrambled]
  sample-counting:
    corpus: drs-sample
    system: counting
    threads: 1
    score: [test]
  sample-bigraph:
    corpus: drs-sample
    system: ordering
    threads: 1
    model: {embedding_width: 16, width: 32, dropout: 0}
    training: {steps: 80, batch_size: 16, shards: 1, warmup_steps: 10, evaluations: 1}
    search: {beam: 4}
    score: [test]
  sample-sibling:
    corpus: drs-sample
    system: seq2seq
    threads: 1
    ordering: sample-bigraph
    model: {embedding_width: 32, width: 64, layers: 1, dropout: 0}
    training: {steps: 100, batch_size: 16, shards: 1, warmup_steps: 10, evaluations: 1}
    score:
      test: [sample-bigraph]
  sample-sibling-greedy:
    weights: sample-sibling
    search: {beam: 1}
    compare_with: [sample-sibling]
