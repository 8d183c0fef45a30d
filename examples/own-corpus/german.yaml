run: [german]
corpora:
  my-treebank:
    language: de
    train:
      - {path: german.mrs, texts: german.txt}
    dev: 0.1
    test: 0.1
experiments:
  german:
    corpus: my-treebank
    model: {width: 32, heads: 2, encoder_layers: 2, decoder_layers: 1, feed_forward: 64}
    training: {steps: 120, batch_tokens: 200, shards: 1, warmup_steps: 10}
