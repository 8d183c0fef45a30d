run: [dutch]
corpora:
  my-bank:
    language: nl
    train:
      - {path: dutch.sbn, texts: dutch.txt}
    dev: 0.1
    test: 0.1
experiments:
  dutch:
    corpus: my-bank
    model: {width: 32, heads: 2, encoder_layers: 2, decoder_layers: 1, feed_forward: 64}
    training: {steps: 120, batch_tokens: 200, shards: 1, warmup_steps: 10}
