# Every system, and every kind of table, at the smallest size. The inputs are synthetic.
run: [
  realizer, bilstm, pretrained-mrs, grammar, on-parsed,
  drs-realizer, pretrained, reranker, given, counting, ordering, seq2seq, graph,
]
learning_curves: [realizer, bilstm]
threads: 1
ace: {executable: tools/ace, grammar: tools/erg.dat}
silver:
  news: {files: [news.txt], shards: 1}
  more: {files: [more.txt], shards: 1}
corpora:
  treebank:
    train: [treebank/sample-train]
    dev: [treebank/sample-dev]
    test: [treebank/sample-test]
  parsed: {source: silver, test: [more]}
  bank:
    format: clauses
    train: [{path: bank/train.txt, texts: bank/train.txt.raw}]
    dev: [{path: bank/dev.txt, texts: bank/dev.txt.raw}]
    test: [{path: bank/test.txt, texts: bank/test.txt.raw}]
experiments:
  realizer:
    corpus: treebank
    data: {silver: news}
    model: &realizer
      {width: 16, heads: 2, encoder_layers: 1, decoder_layers: 1, feed_forward: 16, embedding_width: 8}
    training: &training
      {steps: 40, batch_tokens: 100, shards: 1, warmup_steps: 4, evaluations: 1, checkpoint_minutes: 0}
    score: {dev: [mrs], test: [mrs, eds-bare]}
    overlap: grammar
    error_sheet: true
  bilstm:
    corpus: treebank
    system: bilstm
    model: {width: 16, layers: 1, embedding_width: 8, attribute_width: 4}
    training: *training
    score: {test: [mrs, stored, round-trip]}
    compare_with: [realizer]
  pretrained-mrs:
    corpus: treebank
    system: pretrained
    model: {name: tiny-t5, max_pieces: 200}
    training: &tuning {<<: *training, steps: 6, optimizer: adam, batch_size: 4, evaluations: 0}
    search: {beam: 1}
    score: {test: [stored]}
  grammar: {corpus: treebank, system: ace}
  on-parsed: {corpus: parsed, weights: realizer}
  drs-realizer:
    corpus: bank
    data:
      pretrain_on: [treebank]
      swaps: 0.5
      distil: {teacher: pretrained, corpora: [bank], items: 4}
    preparation: {pretraining_steps: 5}
    model: {<<: *realizer, poorer_share: 0}
    training: *training
    score: {test: [scrambled, stored, minimal-pairs]}
  pretrained:
    corpus: bank
    system: pretrained
    model: {name: tiny-t5, max_pieces: 200}
    training: {<<: *tuning, steps: 400, batch_size: 8, learning_rate: 0.02}
    search: {beam: 1}
    score: {test: [scrambled]}
  reranker:
    corpus: bank
    system: reranker
    candidates: drs-realizer
    scorers: [pretrained]
    model: {language_models: [tiny-gpt2], nbest: 3, proposals: false}
    score: {test: [scrambled]}
    compare_with: [drs-realizer]
  given: {corpus: bank, system: given, texts: {test: bank/test.txt.raw}}
  counting: {corpus: bank, system: counting, score: [test]}
  ordering:
    corpus: bank
    system: ordering
    model: {embedding_width: 8, width: 8}
    training: *training
    search: {beam: 4}
    score: [test]
  seq2seq:
    corpus: bank
    system: seq2seq
    ordering: ordering
    model: {embedding_width: 8, width: 16, layers: 1}
    training: *training
    score: {test: [ordering, stored]}
  graph:
    corpus: bank
    system: seq2seq
    model: {encoder: Graph, embedding_width: 8, width: 16, layers: 1}
    training: {<<: *training, steps: 10}
    score: {test: [shuffled-1]}
    compare_with: [seq2seq+stored]
