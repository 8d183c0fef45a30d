# The whole Redwoods split of Hajdik et al. (2019), and a realizer sized for a large machine.
# It has only been checked by a dry run, and its settings are untuned.
#
#     snakemake [TARGET] --cores 16 --configfile workflow/configs/paper.yaml

run: [mrs-en-large]
threads: 16

corpora:
  redwoods-full:
    source: redwoods-2025
    train: [
      csli, esd, fracas, mrs, trec, ecoc, ecos, hike, jh, tg, ps, rtc000, rtc001, scm,
      vm6, vm13, vm31, peted,
      ws201, ws202, ws203, ws204, ws205, ws206, ws207, ws208, ws209, ws210, ws211,
      wsj00, wsj01, wsj02, wsj03, wsj04, wsj05, wsj06, wsj07, wsj08, wsj09,
      wsj10, wsj11, wsj12, wsj13, wsj14, wsj15, wsj16, wsj17, wsj18, wsj19,
    ]
    dev: [ecpa, ws212, wsj20]
    test: [cb, ecpr, jhk, jhu, tgk, tgu, psk, psu, rondane, bcs, vm32, ws213, ws214, petet, wsj21]
    subsets:
      wsj: [wsj21]
      brown: [bcs]
      wikipedia: [ws213, ws214]

experiments:
  mrs-en-large:
    corpus: redwoods-full
    model:
      width: 512
      heads: 8
      encoder_layers: 6
      feed_forward: 1024
      dropout: 0.2
    training:
      steps: 20000
      batch_tokens: 8000
      shards: 8
    score:
      dev: [mrs]
      test: [mrs, dmrs, eds, mrs-bare, dmrs-bare, eds-bare]
