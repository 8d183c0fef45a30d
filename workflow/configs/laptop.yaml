# The published figures: real corpora, and models sized for two cores.
#
#     snakemake [TARGET] --cores 2 --configfile workflow/configs/laptop.yaml
#
# A target goes first: after --configfile it would be taken for another config file.

run: [mrs-en]
publish: [mrs-en]
ship: [mrs-en]

corpora:
  # The split of Hajdik et al. (2019) without jh, wsj13 and wsj16, whose results have no pinned
  # checksum, so that the figures come out the same everywhere.
  redwoods:
    source: redwoods-2025
    train: [
      csli, esd, fracas, mrs, trec, ecoc, ecos, hike, tg, ps, rtc000, rtc001, scm,
      vm6, vm13, vm31, peted,
      ws201, ws202, ws203, ws204, ws205, ws206, ws207, ws208, ws209, ws210, ws211,
      wsj00, wsj01, wsj02, wsj03, wsj04, wsj05, wsj06, wsj07, wsj08, wsj09,
      wsj10, wsj11, wsj12, wsj14, wsj15, wsj17, wsj18, wsj19,
    ]
    dev: [ecpa, ws212, wsj20]
    test: [cb, ecpr, jhk, jhu, tgk, tgu, psk, psu, rondane, bcs, vm32, ws213, ws214, petet, wsj21]
    subsets:
      wsj: [wsj21]
      brown: [bcs]
      wikipedia: [ws213, ws214]

experiments:
  mrs-en:
    corpus: redwoods
    score:
      dev: [mrs]
      test: [mrs, dmrs, eds, mrs-bare, dmrs-bare, eds-bare]
