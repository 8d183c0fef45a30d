# The published figures: real corpora, and models sized for two cores.
#
#     snakemake [TARGET] --cores 2 --configfile workflow/configs/laptop.yaml
#     snakemake --cores 2 --configfile workflow/configs/laptop.yaml --config 'run=[table-3]'
#
# A target goes first: after --configfile it would be taken for another config file.

run: [hajdik-2019, mrs-en-searches, liu-2021, liu-documents, drs-to-text, jacy]
publish: [hajdik-2019, mrs-en-searches, liu-2021, liu-documents, drs-to-text, jacy]
ship: [mrs-en, drs-order, drs-en]
learning_curves: [mrs-en-base, mrs-en-60min, bilstm, bilstm-stored]
device: cpu  # the published figures are the CPU's

groups:
  # The tables of Hajdik et al. (2019), as far as they need no ACE.
  hajdik-table-1: [mrs-en, mrs-en-base, mrs-en-60min, bilstm, bilstm-stored]
  hajdik-table-2: [realizer-wsj]
  hajdik-table-3: [
    realizer-all-attributes, realizer-no-attributes, realizer-num-tense, realizer-no-edge-features,
  ]
  hajdik-2019: [hajdik-table-1, hajdik-table-2, hajdik-table-3]
  mrs-en-searches: [mrs-en-unchecked, mrs-en-reranked]
  # The tables of Liu, Cohen and Lapata (2021).
  table-2: [
    pmb-counting, pmb-noedges, pmb-fulledges, pmb-sigraph, pmb-bigraph, drs-order,
    gmb-counting, gmb-noedges, gmb-fulledges, gmb-sigraph, gmb-bigraph,
    pmb-counting-mended, gmb-counting-mended,
  ]
  table-3: [seq-ideal, childsum-ideal, nary-ideal, sibling-ideal]
  table-4: [seq, seq-random, sibling, sibling-random]
  table-5: [graph, seq, sibling]
  ablations: [sibling-quarter, sibling-words, sibling-reordered]
  liu-2021: [table-2, table-3, table-4, table-5, ablations]
  # The same on whole documents: Table 2, and Table 5 with Figure 7.
  documents-table-2: [
    doc-counting, doc-counting-mended, doc-noedges, doc-fulledges, doc-sigraph, doc-bigraph,
  ]
  documents-table-5: [doc-graph, doc-seq, doc-sibling, drs-en-gmb]
  liu-documents: [documents-table-2, documents-table-5]
  # Text straight from DRSs.
  drs-data: [drs-gold, drs-releases, drs-swaps, drs-redwoods, drs-distilled]
  drs-shipped: [drs-en, drs-en-pmb5, drs-en-long, drs-en-reranked]
  drs-against-mlm: [drs-mlm, drs-stored, drs-t5, drs-reranked]
  drs-languages: [de-gold, de-silver, de-mixed, it-mixed, nl-mixed]
  drs-to-text: [drs-data, drs-shipped, drs-against-mlm, drs-pmb2, drs-languages]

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
  jacy:
    source: jacy
    train: [tc-008, tc-009, tc-010, tc-011, tc-012, tc-013, tc-014, tc-015]
    dev: [tc-006]
    test: [tc-007]
  pmb-2.2.0:
    source: pmb-2.2.0
  gmb-sentences:
    source: gmb-sentences
  gmb-1.0.0:
    source: gmb-1.0.0
  pmb-4.0.0:
    source: pmb-4.0.0-sbn
  pmb-5.1.0:
    source: pmb-5.1.0
  pmb-5.1.0-long:
    source: pmb-5.1.0
    dev: [pmb-5.0.1/en/test/long.sbn]  # less the texts that share a sentence with test
    test: [pmb-5.1.0/en/test/long.sbn]
  # More English to train on. A training set leaves out whatever its model is scored on.
  pmb-releases:
    source: pmb-4.0.0-sbn
    train: [
      pmb-2.2.0/train.txt, pmb-2.2.0/dev.txt, pmb-2.2.0/test.txt,
      pmb-3.0.0-clf/dev.txt, pmb-4.0.0-clf/dev.txt,
      pmb-5.1.0/en/train/gold.sbn, pmb-5.1.0/en/dev/standard.sbn, pmb-5.1.0/en/test/standard.sbn,
    ]
  pmb-5.1.0-whole:
    source: pmb-4.0.0-sbn
    train: [
      pmb-5.1.0/en/train/gold.sbn, pmb-5.1.0/en/dev/standard.sbn, pmb-5.1.0/en/test/standard.sbn,
    ]
  pmb-5.0.0:
    source: pmb-5.0.0
    train: [pmb-5.0.0/en/train/gold_silver.sbn, pmb-5.0.0/en/train/silver.sbn]
  pmb-5.0.0-bronze:
    source: pmb-5.0.0
    train: [pmb-5.0.0/en/train/bronze.sbn]
  pmb-de: &de
    source: pmb-5.1.0
    train: [pmb-5.1.0/de/train/gold.sbn]
    dev: [pmb-5.1.0/de/dev/standard.sbn]
    test: [pmb-5.1.0/de/test/standard.sbn]
  pmb-de-silver: {<<: *de, train: [pmb-5.1.0/de/train/silver.sbn]}
  pmb-it: &it
    source: pmb-5.1.0
    train: [pmb-5.1.0/it/train/gold.sbn]
    dev: [pmb-5.1.0/it/dev/standard.sbn]
    test: [pmb-5.1.0/it/test/standard.sbn]
  pmb-it-silver: {<<: *it, train: [pmb-5.1.0/it/train/silver.sbn]}
  pmb-nl: &nl
    source: pmb-5.1.0
    train: [pmb-5.1.0/nl/train/gold.sbn]
    dev: [pmb-5.1.0/nl/dev/standard.sbn]
    test: [pmb-5.1.0/nl/test/standard.sbn]
  pmb-nl-silver: {<<: *nl, train: [pmb-5.1.0/nl/train/silver.sbn]}

experiments:
  # The realizer with its default sizes and budget.
  mrs-en-60min:
    corpus: redwoods
    score: {dev: [mrs], test: [mrs]}
    overlap: ace
  # So many epochs need far more noise, or it learns the sentences by heart.
  mrs-en-base:
    corpus: redwoods
    model: &mrs-en
      width: 192
      heads: 6
      encoder_layers: 5
      feed_forward: 384
      dropout: 0.15
      word_dropout: 0.4
      label_smoothing: 0.1
    training:
      minutes: 120
      weight_decay: 0.07
      average_share: 0.08
    score: {dev: [mrs], test: [mrs]}
  # The shipped one: a third hour, with rewritten verb groups and more graphs as people type them.
  mrs-en:
    corpus: redwoods
    start_from: mrs-en-base
    data: {swaps: 0.3}
    model: {<<: *mrs-en, poorer_share: 0.2}
    training:
      steps: 3900
      matrix_learning_rate: 0.008
      learning_rate: 0.012
      weight_decay: 0.07
      decay_share: 0.9
      average_share: 0.15
      evaluations: 3
    score:
      dev: [mrs, minimal-pairs]
      test: [mrs, dmrs, eds, mrs-bare, dmrs-bare, eds-bare]
    compare_with: [mrs-en-base]
    overlap: ace
    error_sheet: true
  mrs-en-unchecked:
    weights: mrs-en
    search: {checks: false}
    score: {test: [mrs]}
    compare_with: []
  # What `--rerank` does. `ship` copies the tuned weights into the folder of mrs-en.
  mrs-en-reranked:
    corpus: redwoods
    system: reranker
    candidates: mrs-en
    model:
      language_models: [HuggingFaceTB/SmolLM2-135M]
      nbest: 4
      margin: 2
      tuning_items: 1000
    score: {test: [mrs]}
    compare_with: [mrs-en]

  # Hajdik et al.'s Table 1: their generator, on the realizer's data.
  bilstm: &bilstm
    corpus: redwoods
    system: bilstm
    threads: 1
    preparation: &linearization
      split_words: true
      max_words: 3000
    model:
      embedding_width: 96
      attribute_width: 24
      width: 192
      dropout: 0.05
      word_dropout: 0.3
    training: &schedule
      steps: 5000
      batch_tokens: 1200
      shards: 1
      matrix_learning_rate: 0.025
      learning_rate: 0.03
      warmup_steps: 20
      max_gradient_norm: 1
      average_share: 0.08
      evaluations: 10
      patience: 2
      min_gain: 0.3
    search: {length_penalty: 2}
    score:
      dev: [mrs]
      test: [mrs, round-trip]
    compare_with: [mrs-en-60min]
    overlap: ace
    error_sheet: true
  bilstm-stored:
    <<: *bilstm
    preparation: {<<: *linearization, order: stored}
    training: {<<: *schedule, steps: 13000, evaluations: 13}
    score: {dev: [stored], test: [stored, mrs]}
    compare_with: [mrs-en-60min+mrs]
  # It needs ACE, so it runs only when named: --config 'run=[hajdik-table-1,ace]'
  ace:
    corpus: redwoods
    system: ace

  # Their Table 3, with a small realizer and the same short budget for each row.
  realizer-all-attributes: &short
    corpus: redwoods
    threads: 1
    preparation: &one-view {poorer_views: false}
    model:
      poorer_share: 0
      width: 96
      heads: 4
      encoder_layers: 3
      decoder_layers: 2
      feed_forward: 192
      embedding_width: 64
    training:
      steps: 500
      batch_tokens: 1200
      shards: 1
      evaluations: 1
    score: {dev: [mrs], test: [mrs]}  # the paper's table is on dev
  realizer-no-attributes: &ablated
    <<: *short
    preparation: {<<: *one-view, node_attributes: none}
    compare_with: [realizer-all-attributes]
  realizer-num-tense: {<<: *ablated, preparation: {<<: *one-view, node_attributes: num-tense}}
  realizer-no-edge-features: {<<: *ablated, preparation: {<<: *one-view, edge_features: false}}

  # Their Table 2: trained on newswire alone, and scored on each domain.
  realizer-wsj:
    <<: *short
    score: {test: [mrs]}
    data:
      profiles: [
        wsj00, wsj01, wsj02, wsj03, wsj04, wsj05, wsj06, wsj07, wsj08, wsj09,
        wsj10, wsj11, wsj12, wsj14, wsj15, wsj17, wsj18, wsj19,
      ]

  # Another grammar and language, by config alone.
  jacy:
    corpus: jacy
    preparation: {poorer_views: false}
    model:
      poorer_share: 0
      width: 96
      heads: 4
      encoder_layers: 3
      feed_forward: 192
      embedding_width: 64
      dropout: 0.15
      label_smoothing: 0.1
    training: {steps: 900, batch_tokens: 1500, evaluations: 2}
    score: {dev: [mrs], test: [mrs]}

  # Liu et al.'s Table 2. Every DRS experiment has one thread, so that two train at once.
  pmb-counting-mended: &counting
    corpus: pmb-2.2.0
    system: counting
    threads: 1
    score: [dev, test]
  pmb-counting: &as-printed
    <<: *counting
    model: {lemmas: true, unrelated_pairs: false, net_counts: false}
  pmb-bigraph: &pmb-ordering
    <<: *counting
    system: ordering
    model: &orderer
      edges: BiGraph
      embedding_width: 48
      width: 64
      dropout: 0.15
      word_dropout: 0.1
    training: &ordering-training
      steps: 3000
      evaluations: 30
      patience: 4
      batch_size: 128
      shards: 1
      matrix_learning_rate: 0.025
      learning_rate: 0.03
      weight_decay: 0.1
      decay_share: 0
      start_decay_steps: 600
      decay_steps: 200
      decay_rate: 0.7
      average_share: 0.2
  pmb-noedges: {<<: *pmb-ordering, model: {<<: *orderer, edges: NoEdges}}
  pmb-fulledges: {<<: *pmb-ordering, model: {<<: *orderer, edges: FullEdges}}
  pmb-sigraph: {<<: *pmb-ordering, model: {<<: *orderer, edges: SiGraph}}
  # The shipped model goes beyond the paper: its nodes know their surroundings.
  drs-order: {<<: *pmb-ordering, model: {<<: *orderer, context: true, read_states: true}}

  gmb-counting: {<<: *as-printed, corpus: gmb-sentences}
  gmb-counting-mended: {<<: *counting, corpus: gmb-sentences}
  gmb-bigraph: &gmb-ordering
    <<: *pmb-ordering
    corpus: gmb-sentences
    training:
      <<: *ordering-training
      steps: 4500
      patience: 3
      min_gain: 0.3
      batch_size: 96
      start_decay_steps: 1000
  gmb-noedges: {<<: *gmb-ordering, model: {<<: *orderer, edges: NoEdges}}
  gmb-fulledges: {<<: *gmb-ordering, model: {<<: *orderer, edges: FullEdges}}
  gmb-sigraph: {<<: *gmb-ordering, model: {<<: *orderer, edges: SiGraph}}

  # Table 3: the stored order and the stored names of variables.
  seq-ideal: &ideal
    corpus: pmb-2.2.0
    system: seq2seq
    threads: 1
    preparation: &preparation
      variables: absolute
      split_inflections: true
    model: &generator
      encoder: Seq
      embedding_width: 64
      width: 96
      dropout: 0.2
      word_dropout: 0.5
      label_smoothing: 0.1
    training:
      steps: 2500
      evaluations: 25
      patience: 3
      min_gain: 0.2
      batch_size: 40
      shards: 1
      matrix_learning_rate: 0.02
      learning_rate: 0.025
      weight_decay: 0.1
      warmup_steps: 30
      decay_share: 0
      start_decay_steps: 600
      decay_steps: 170
      decay_rate: 0.7
      average_share: 0.15
    score: {dev: [stored]}
  childsum-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: ChildSum}
    compare_with: [seq-ideal]
  nary-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: Nary}
    compare_with: [seq-ideal]
  sibling-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: Sibling}
    compare_with: [seq-ideal]

  # Tables 4 and 5. On dev, shuffled-1 is the paper's Naive and pmb-bigraph is its GraphOrder.
  seq: &real
    <<: *ideal
    preparation: &relative {<<: *preparation, variables: relative}
    ordering: drs-order
    score:
      dev: [pmb-bigraph, drs-order, pmb-counting, shuffled-1, stored]
      test: [pmb-bigraph, drs-order, stored]
  sibling: &best
    <<: *real
    model: &sibling {<<: *generator, encoder: Sibling}
    compare_with: [seq, sibling+pmb-counting, sibling-random+shuffled-1, graph+shuffled-1]
  seq-random: &random
    <<: *ideal
    preparation: *relative
    train_on: &shuffles [shuffled-1, shuffled-2, shuffled-3, shuffled-4, shuffled-5]
    score: {dev: *shuffles}
  sibling-random:
    <<: *random
    model: *sibling
    compare_with: [seq-random]
  graph:
    <<: *ideal
    preparation: *relative
    model: {<<: *generator, encoder: Graph}
    train_on: [shuffled-1]
    score: {dev: [shuffled-1], test: [shuffled-1]}

  # Beyond the paper: what holds Sibling + GraphOrder back.
  sibling-quarter: &ablation
    <<: *best
    preparation: {<<: *relative, share: 0.25}
    score: {dev: [pmb-bigraph]}
    compare_with: [sibling]
  sibling-words: {<<: *ablation, preparation: {<<: *relative, split_inflections: false}}
  sibling-reordered:
    <<: *best
    train_on: [drs-order]
    score: {dev: [drs-order], test: [drs-order]}
    compare_with: [sibling]

  # Tables 2 and 5 on GMB 1.0.0's documents. The rows of a table all get the same number of steps.
  doc-counting: {<<: *as-printed, corpus: gmb-1.0.0, score: [dev]}
  doc-counting-mended: {<<: *counting, corpus: gmb-1.0.0, score: [dev]}
  doc-bigraph: &doc-ordering
    <<: *pmb-ordering
    corpus: gmb-1.0.0
    score: [dev]
    training: &doc-training
      steps: 600
      evaluations: 1
      batch_size: 64
      shards: 1
      matrix_learning_rate: 0.025
      learning_rate: 0.03
      weight_decay: 0.1
      average_share: 0.15
  doc-noedges: {<<: *doc-ordering, model: {<<: *orderer, edges: NoEdges}}
  doc-fulledges: {<<: *doc-ordering, model: {<<: *orderer, edges: FullEdges}}
  doc-sigraph: {<<: *doc-ordering, model: {<<: *orderer, edges: SiGraph}}
  doc-seq: &doc-generator
    <<: *ideal
    corpus: gmb-1.0.0
    preparation: *relative
    model: &doc-model {<<: *generator, layers: 1}
    training: {<<: *doc-training, steps: 700, batch_size: 8, max_gradient_norm: 1}
    ordering: doc-bigraph
    score: {test: [doc-bigraph]}
  doc-sibling:
    <<: *doc-generator
    model: {<<: *doc-model, encoder: Sibling}
    compare_with: [doc-seq, doc-graph+shuffled-1]
  doc-graph:
    <<: *doc-generator
    model: {<<: *doc-model, encoder: Graph}
    train_on: [shuffled-1]
    score: {test: [shuffled-1]}
  drs-en-gmb:
    weights: drs-en
    corpus: gmb-1.0.0
    score: {test: [scrambled]}
    compare_with: [doc-sibling+doc-bigraph]

  # The best of the six outputs that Wang et al. (2023) released.
  drs-mlm:
    corpus: pmb-4.0.0
    system: given
    texts: {test: pmb-4.0.0-sbn/drs-mlm-outputs/mdrs_en_XX_0.4.0}
    input: stored
    note: DRS-MLM, as released by Wang et al. (2023)

  # The realizer on gold DRSs alone, and each way to more data, tried against it on dev.
  drs-gold: &drs
    corpus: pmb-4.0.0
    threads: 1
    data: &held-out {hold_out: [pmb-5.1.0, pmb-5.1.0-long]}
    model: &drs-model
      poorer_share: 0
      width: 96
      heads: 4
      encoder_layers: 3
      decoder_layers: 2
      feed_forward: 192
      embedding_width: 64
      dropout: 0.2
      word_dropout: 0.4
      label_smoothing: 0.15
    training: &drs-training
      steps: 1000
      batch_tokens: 1000
      shards: 1
      weight_decay: 0.1
      average_share: 0.15
      evaluations: 1
    compare_with: [drs-mlm+stored]
  drs-releases: &tried
    <<: *drs
    data: {<<: *held-out, also: [pmb-releases]}
    score: {dev: [scrambled]}
    compare_with: [drs-gold]
  drs-swaps: {<<: *tried, data: {<<: *held-out, swaps: 1}}
  drs-redwoods:
    <<: *tried
    data: {<<: *held-out, pretrain_on: [redwoods], pretraining_max_words: 15}
    preparation: {pretraining_steps: 500}
  drs-distilled:
    <<: *tried
    data: {<<: *held-out, distil: {teacher: drs-t5, corpora: [pmb-de, pmb-it, pmb-nl], items: 2000}}

  drs-en:
    <<: *drs
    data:
      also: [pmb-releases, gmb-sentences, gmb-1.0.0]
      silver: [pmb-5.0.0]
      silver_per_gold: 0.4
      pretrain_on: [redwoods]
      pretraining_max_words: 28
      hold_out: [pmb-5.1.0, pmb-5.1.0-long, gmb-1.0.0]
      swaps: 0.15  # the PMB has few sentences in the future
      logic: 0.35
    preparation: {logic: true, wordnet: true, max_steps: 60, pretraining_steps: 6500}
    model: {<<: *drs-model, width: 128, feed_forward: 256}
    training: &drs-long {<<: *drs-training, steps: 11000, weight_decay: 0.06, evaluations: 4}
    score: {dev: [scrambled, minimal-pairs], test: [scrambled]}
  drs-en-pmb5: {weights: drs-en, corpus: pmb-5.1.0, score: {test: [scrambled]}}
  drs-en-long: {weights: drs-en, corpus: pmb-5.1.0-long, score: {test: [scrambled]}}
  drs-en-reranked:
    corpus: pmb-4.0.0
    system: reranker
    threads: 1
    candidates: drs-en
    model: {language_models: [HuggingFaceTB/SmolLM2-135M], nbest: 16, margin: 5, tuning_items: 600}
    score: {test: [scrambled]}
    compare_with: [drs-en, drs-mlm+stored]

  # In stored order, as DRS-MLM reads its input.
  drs-stored:
    <<: *drs
    data: {also: [pmb-5.1.0-whole], pretrain_on: [redwoods], pretraining_max_words: 18}
    preparation: {order: stored, pretraining_steps: 5000}
    model: {<<: *drs-model, width: 128, feed_forward: 256, dropout: 0.3}
    training: {<<: *drs-long, steps: 6500}
    compare_with: [drs-mlm]
  drs-t5:
    corpus: pmb-4.0.0
    system: pretrained
    threads: 1
    data: {also: [pmb-5.1.0-whole]}
    model:
      name: google/flan-t5-small
      order: stored
    training:
      optimizer: adam
      shards: 1
      steps: 1300
      batch_tokens: 220
      learning_rate: 0.0007
      weight_decay: 0.01
      warmup_steps: 25
      decay_share: 0.9
      average_share: 0.1
      evaluations: 1
      checkpoint_minutes: 1.5
    search: {beam: 1}
    compare_with: [drs-mlm]
  drs-reranked:
    corpus: pmb-4.0.0
    system: reranker
    threads: 1
    candidates: drs-stored
    scorers: [drs-t5]
    model: {language_models: [openai-community/gpt2], nbest: 24, margin: 6, tuning_items: 500}
    compare_with: [drs-mlm, drs-stored]

  # On the data of Sibling + GraphOrder.
  drs-pmb2:
    <<: *drs
    corpus: pmb-2.2.0
    data: null
    model: {<<: *drs-model, dropout: 0.3, word_dropout: 0.5}
    training: {<<: *drs-training, steps: 1700, weight_decay: 0.2, average_share: 0.2}
    compare_with: [sibling+pmb-bigraph]

  # Hajdik et al.'s Table 1 on German, and its best row on Italian and Dutch.
  de-gold: &translating
    <<: *drs
    corpus: pmb-de
    data: {}
    preparation: {translate: true, english_articles: false}
    compare_with: []
  de-silver: {<<: *translating, data: {silver: [pmb-de-silver], gold: false}, compare_with: [de-gold]}
  de-mixed:
    <<: *translating
    data: {silver: [pmb-de-silver], silver_per_gold: 2}
    compare_with: [de-gold, de-silver]
  it-mixed: {<<: *translating, corpus: pmb-it, data: {silver: [pmb-it-silver], silver_per_gold: 2}}
  nl-mixed: {<<: *translating, corpus: pmb-nl, data: {silver: [pmb-nl-silver], silver_per_gold: 2}}
