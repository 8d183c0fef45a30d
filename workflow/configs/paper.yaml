# Hajdik et al. (2019) with their appendix C, and a realizer sized for a large machine.
# GMB 2.2.0, and the experiments of Liu, Cohen and Lapata (2021) with their Tables 6 to 9.
# Realizers for DRSs, and pretrained generators for both formalisms.
# Its models have only taken one step each, and the settings that no paper gives are untuned.
#
#     snakemake [TARGET] --cores 16 --configfile workflow/configs/paper.yaml
#     snakemake --cores 16 --configfile workflow/configs/paper.yaml --config 'run=[table-10]'
#
# Groups with silver data need ACE, and a second config file that names your raw text:
#
#     silver: {gigaword: {files: [LDC2011T07/data]}, amr-test: {files: [LDC2015E86/split/test]}}

run: [hajdik-gold, liu-2021, drs-realizers]
learning_curves: [mrs-en-large, paper-bilstm, paper-bilstm-stored]
threads: 16

groups:
  # The tables of Hajdik et al. (2019).
  hajdik-table-1: [
    paper-bilstm-stored, paper-bilstm-stored-silver, paper-bilstm-stored-gold-silver,
    paper-bilstm, paper-bilstm-silver, paper-bilstm-gold-silver,
    mrs-en-large, realizer-silver, realizer-gold-silver,
    paper-ace,
  ]
  hajdik-table-2: [bilstm-wsj, bilstm-wsj-silver]
  hajdik-table-3: [
    paper-bilstm-stored, bilstm-no-attributes, bilstm-num-tense, bilstm-no-edge-features,
  ]
  hajdik-table-4: [amr-gold, amr-gold-silver, amr-bare-gold, amr-bare-gold-silver]
  hajdik-table-5: [paper-bilstm-stored-gold-silver]
  hajdik-2019: [hajdik-table-1, hajdik-table-2, hajdik-table-3, hajdik-table-4, hajdik-table-5]
  # What needs neither ACE nor raw text.
  hajdik-gold: [mrs-en-large, paper-bilstm, bilstm-wsj, hajdik-table-3]
  # The tables of Liu, Cohen and Lapata (2021).
  table-2: [paper-counting, paper-noedges, paper-fulledges, paper-sigraph, paper-bigraph]
  table-3: [paper-seq-ideal, paper-childsum-ideal, paper-nary-ideal, paper-sibling-ideal]
  table-4: [paper-seq, paper-seq-random, paper-sibling, paper-sibling-random]
  table-5: [paper-graph, paper-seq, paper-sibling]
  liu-2021: [table-2, table-3, table-4, table-5]
  # Text straight from DRSs. The pretrained generators need the extra of that name.
  drs-realizers: [gmb-realizer, drs-en-large]
  pretrained: [mrs-t5-large, drs-t5-large, drs-reranked-large]
  drs-to-text: [drs-realizers, paper-drs-mlm, drs-stored-large, drs-t5-large, drs-reranked-large]
  # The sweeps run only when named.
  table-10: [
    paper-bigraph,
    bigraph-embedding-100, bigraph-embedding-150,
    bigraph-width-100, bigraph-width-200,
    bigraph-steps-1, bigraph-steps-3,
    bigraph-dropout-0.2, bigraph-dropout-0.4, bigraph-dropout-0.6,
    bigraph-beam-16, bigraph-beam-32, bigraph-beam-96,
  ]
  table-11: [
    sibling-beam-5,
    sibling-embedding-100, sibling-embedding-200,
    sibling-width-128, sibling-width-256,
    sibling-layers-1, sibling-layers-3,
    sibling-dropout-0.1, sibling-dropout-0.2, sibling-dropout-0.3,
    sibling-dropout-0.4, sibling-dropout-0.6,
    sibling-beam-1, sibling-beam-3, sibling-beam-10,
  ]

silver:
  gigaword: {files: [], format: gigaword, sentences: 1000000, before_year: 2000}
  amr-test: {files: [], format: amr}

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
  amr:
    source: silver
    test: [amr-test]
  gmb-2.2.0:
    source: gmb-2.2.0
  gmb-sentences:
    source: gmb-sentences
  pmb-4.0.0:
    source: pmb-4.0.0-sbn
  pmb-releases:
    source: pmb-4.0.0-sbn
    train: [
      pmb-2.2.0/train.txt, pmb-2.2.0/dev.txt, pmb-2.2.0/test.txt,
      pmb-3.0.0-clf/dev.txt, pmb-4.0.0-clf/dev.txt,
      pmb-5.1.0/en/train/gold.sbn, pmb-5.1.0/en/dev/standard.sbn, pmb-5.1.0/en/test/standard.sbn,
    ]

experiments:
  mrs-en-large: &realizer
    corpus: redwoods-full
    model:
      width: 512
      heads: 8
      encoder_layers: 6
      feed_forward: 1024
      dropout: 0.2
    training: &realizer-training
      steps: 20000
      batch_tokens: 8000
      shards: 8
    score:
      dev: [mrs]
      test: [mrs, dmrs, eds, mrs-bare, dmrs-bare, eds-bare]
    overlap: paper-ace
  realizer-gold-silver: &realizer-mixed
    <<: *realizer
    data: &gold-silver {silver: gigaword, silver_per_gold: 2}
    training: {<<: *realizer-training, steps: 100000}
    compare_with: [mrs-en-large]
  realizer-silver: {<<: *realizer-mixed, data: &silver-only {silver: gigaword, gold: false}}

  # Hajdik et al.'s Table 1. They fed edges in stored order; the three runs after those do not.
  # Every `steps` is about 30 epochs, as in the authors' scripts: of 76,000 gold items, of 897,000
  # silver ones, or of that silver with half as much gold.
  paper-bilstm-stored: &stored
    corpus: redwoods-full
    system: bilstm
    data: {}  # all the gold items, less any sentence of the AMR test set
    preparation: &as-stored {order: stored, split_words: false}
    model:
      layers: 2
      width: 800
      embedding_width: 500
      attribute_width: 25
      dropout: 0.3
    training: &appendix-c
      optimizer: adam
      learning_rate: 0.001
      beta1: 0.9
      beta2: 0.999
      max_gradient_norm: 5
      batch_size: 64
      steps: 35700
      # The paper has no warmup, weight decay, averaging of weights or decay of the rate.
      warmup_steps: 0
      weight_decay: 0
      average_share: 0
      decay_share: 0
      # A dev score for each epoch. This patience never ends training, and keeps the best weights.
      evaluations: 30
      patience: 30
    search: {beam: 5}
    overlap: paper-ace
  paper-bilstm-stored-silver:
    <<: *stored
    data: *silver-only
    training: &on-silver {<<: *appendix-c, steps: 420500}
    compare_with: [paper-bilstm-stored]
  paper-bilstm-stored-gold-silver:
    <<: &mixed
      <<: *stored
      data: *gold-silver
      training: {<<: *appendix-c, steps: 630700}
    compare_with: [paper-bilstm-stored, paper-bilstm-stored-silver]
    error_sheet: true  # Table 5
  paper-bilstm:
    <<: *stored
    preparation: &scrambled {<<: *as-stored, order: scrambled}
    score: {dev: [mrs], test: [mrs, round-trip]}
    compare_with: [mrs-en-large]
  paper-bilstm-silver:
    <<: *stored
    preparation: *scrambled
    data: *silver-only
    training: *on-silver
    compare_with: [realizer-silver]
  paper-bilstm-gold-silver:
    <<: *mixed
    preparation: *scrambled
    compare_with: [realizer-gold-silver]
  paper-ace:
    corpus: redwoods-full
    system: ace

  # Their Table 2. These sections have about 37,000 items.
  bilstm-wsj:
    <<: *stored
    data: &wsj
      profiles: [
        wsj00, wsj01, wsj02, wsj03, wsj04, wsj05, wsj06, wsj07, wsj08, wsj09,
        wsj10, wsj11, wsj12, wsj13, wsj14, wsj15, wsj16, wsj17, wsj18, wsj19,
      ]
    training: {<<: *appendix-c, steps: 17300}
  bilstm-wsj-silver:
    <<: *mixed
    data: {<<: [*wsj, *gold-silver]}
    compare_with: [bilstm-wsj]

  # Their Table 3.
  bilstm-no-attributes: &ablated
    <<: *stored
    preparation: {<<: *as-stored, node_attributes: none}
    compare_with: [paper-bilstm-stored]
  bilstm-num-tense: {<<: *ablated, preparation: {<<: *as-stored, node_attributes: num-tense}}
  bilstm-no-edge-features: {<<: *ablated, preparation: {<<: *as-stored, edge_features: false}}

  # Their Table 4: ACE's parses of an AMR test set, with all attributes and with none.
  bilstm-bare:
    <<: *stored
    preparation: &bare {<<: *as-stored, node_attributes: none, edge_features: false}
  bilstm-bare-gold-silver: {<<: *mixed, preparation: *bare}
  amr-gold: {corpus: amr, weights: paper-bilstm-stored}
  amr-gold-silver: {corpus: amr, weights: paper-bilstm-stored-gold-silver}
  amr-bare-gold: {corpus: amr, weights: bilstm-bare, compare_with: [amr-gold]}
  amr-bare-gold-silver:
    corpus: amr
    weights: bilstm-bare-gold-silver
    compare_with: [amr-gold-silver]

  # Liu et al.'s Table 2, with Tables 6 and 7.
  paper-counting: &counting
    corpus: gmb-2.2.0
    system: counting
    score: [dev, test]
  paper-bigraph: &ordering
    <<: *counting
    system: ordering
    model: &orderer
      edges: BiGraph
      embedding_width: 50
      width: 300
      graph_steps: 2
      dropout: 0.5
    training:
      <<: &adam
        optimizer: adam
        learning_rate: 0.001
        beta1: 0.9
        beta2: 0.999
        max_gradient_norm: 5
        # The paper has no weight decay, averaging of weights or linear decay.
        weight_decay: 0
        average_share: 0
        decay_share: 0
        evaluations: 20
      batch_size: 32
      steps: 400000
      decay_rate: 0.3
      start_decay_steps: 200000
      decay_steps: 20000
      warmup_steps: 40000
    search: {beam: 64}
  paper-noedges: {<<: *ordering, model: {<<: *orderer, edges: NoEdges}}
  paper-fulledges: {<<: *ordering, model: {<<: *orderer, edges: FullEdges}}
  paper-sigraph: {<<: *ordering, model: {<<: *orderer, edges: SiGraph}}

  # Table 3, with Tables 8 and 9: the stored order and the stored names of variables.
  paper-seq-ideal: &ideal
    corpus: gmb-2.2.0
    system: seq2seq
    preparation: &preparation
      variables: absolute
      split_inflections: false
    model: &generator
      encoder: Seq
      embedding_width: 300
      width: 512
      layers: 2
      dropout: 0.5
    training:
      <<: *adam
      batch_tokens: 30000
      shards: 6  # parts of a batch, to bound memory; each has room for a 4,000-node document
      steps: 30000
      decay_rate: 0.5
      start_decay_steps: 8000
      decay_steps: 1000
      warmup_steps: 4000
    search: {beam: 5}
    score: {dev: [stored]}
  paper-childsum-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: ChildSum}
    compare_with: [paper-seq-ideal]
  paper-nary-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: Nary}
    compare_with: [paper-seq-ideal]
  paper-sibling-ideal:
    <<: *ideal
    model: {<<: *generator, encoder: Sibling}
    compare_with: [paper-seq-ideal]

  # Tables 4 and 5. On dev, shuffled-1 is the paper's Naive and paper-bigraph is its GraphOrder.
  paper-seq: &real
    <<: *ideal
    preparation: &relative {<<: *preparation, variables: relative}
    ordering: paper-bigraph
    score:
      dev: [stored, shuffled-1, paper-counting, paper-bigraph]
      test: [paper-bigraph, stored]
  paper-sibling:
    <<: *real
    model: &sibling {<<: *generator, encoder: Sibling}
    compare_with: [paper-seq]
  paper-seq-random: &random
    <<: *ideal
    preparation: *relative
    train_on: &shuffles [shuffled-1, shuffled-2, shuffled-3, shuffled-4, shuffled-5]
    score: {dev: *shuffles}
  paper-sibling-random:
    <<: *random
    model: *sibling
    compare_with: [paper-seq-random]
  paper-graph:
    <<: *ideal
    preparation: *relative
    model: {<<: *generator, encoder: Graph}
    train_on: [shuffled-1]
    score: {dev: [shuffled-1], test: [shuffled-1]}

  # The realizer on Liu et al.'s documents, and against DRS-MLM (Wang et al. 2023) on the PMB.
  gmb-realizer: &drs-realizer
    corpus: gmb-2.2.0
    preparation: {max_steps: 90}  # longer texts are cut into sentences, as they are to generate
    model:
      poorer_share: 0
      width: 384
      heads: 8
      encoder_layers: 6
      feed_forward: 768
      dropout: 0.2
    training: *realizer-training
    compare_with: [paper-sibling+paper-bigraph]
  paper-drs-mlm:
    corpus: pmb-4.0.0
    system: given
    texts: {test: pmb-4.0.0-sbn/drs-mlm-outputs/mdrs_en_XX_0.4.0}
    input: stored
    note: DRS-MLM, as released by Wang et al. (2023)
  drs-en-large: &on-pmb
    <<: *drs-realizer
    corpus: pmb-4.0.0
    data: {also: [pmb-releases, gmb-sentences], pretrain_on: [redwoods-full], swaps: 1}
    preparation: &pretraining {pretraining_steps: 10000}
    score: {dev: [scrambled, minimal-pairs], test: [scrambled]}
    compare_with: [paper-drs-mlm+stored]
  drs-stored-large:
    <<: *on-pmb
    preparation: {<<: *pretraining, order: stored}
    score: {dev: [stored], test: [stored]}
  drs-t5-large:
    corpus: pmb-4.0.0
    system: pretrained
    data: {also: [pmb-releases]}
    model: {name: google/flan-t5-large, order: stored}
    training: &fine-tuning
      optimizer: adam
      learning_rate: 0.0002
      weight_decay: 0.01
      steps: 5000
      batch_tokens: 1000
      warmup_steps: 200
      shards: 1
    compare_with: [paper-drs-mlm]
  drs-reranked-large:
    corpus: pmb-4.0.0
    system: reranker
    candidates: drs-stored-large
    scorers: [drs-t5-large]
    compare_with: [paper-drs-mlm, drs-stored-large]
  mrs-t5-large:
    corpus: redwoods-full
    system: pretrained
    model: {name: google/flan-t5-large, max_pieces: 1024}
    training: {<<: *fine-tuning, steps: 30000}
    compare_with: [mrs-en-large]

  # Table 10
  bigraph-embedding-100: {<<: *ordering, model: {<<: *orderer, embedding_width: 100}}
  bigraph-embedding-150: {<<: *ordering, model: {<<: *orderer, embedding_width: 150}}
  bigraph-width-100: {<<: *ordering, model: {<<: *orderer, width: 100}}
  bigraph-width-200: {<<: *ordering, model: {<<: *orderer, width: 200}}
  bigraph-steps-1: {<<: *ordering, model: {<<: *orderer, graph_steps: 1}}
  bigraph-steps-3: {<<: *ordering, model: {<<: *orderer, graph_steps: 3}}
  bigraph-dropout-0.2: {<<: *ordering, model: {<<: *orderer, dropout: 0.2}}
  bigraph-dropout-0.4: {<<: *ordering, model: {<<: *orderer, dropout: 0.4}}
  bigraph-dropout-0.6: {<<: *ordering, model: {<<: *orderer, dropout: 0.6}}
  bigraph-beam-16: {weights: paper-bigraph, search: {beam: 16}, score: [dev]}
  bigraph-beam-32: {weights: paper-bigraph, search: {beam: 32}, score: [dev]}
  bigraph-beam-96: {weights: paper-bigraph, search: {beam: 96}, score: [dev]}

  # Table 11
  sibling-embedding-100: &sweep
    <<: *real
    model: {<<: *sibling, embedding_width: 100}
    score: &on-dev {dev: [paper-bigraph]}
  sibling-embedding-200: {<<: *sweep, model: {<<: *sibling, embedding_width: 200}}
  sibling-width-128: {<<: *sweep, model: {<<: *sibling, width: 128}}
  sibling-width-256: {<<: *sweep, model: {<<: *sibling, width: 256}}
  sibling-layers-1: {<<: *sweep, model: {<<: *sibling, layers: 1}}
  sibling-layers-3: {<<: *sweep, model: {<<: *sibling, layers: 3}}
  sibling-dropout-0.1: {<<: *sweep, model: {<<: *sibling, dropout: 0.1}}
  sibling-dropout-0.2: {<<: *sweep, model: {<<: *sibling, dropout: 0.2}}
  sibling-dropout-0.3: {<<: *sweep, model: {<<: *sibling, dropout: 0.3}}
  sibling-dropout-0.4: {<<: *sweep, model: {<<: *sibling, dropout: 0.4}}
  sibling-dropout-0.6: {<<: *sweep, model: {<<: *sibling, dropout: 0.6}}
  sibling-beam-1: {weights: paper-sibling, search: {beam: 1}, score: *on-dev, compare_with: []}
  sibling-beam-3: {weights: paper-sibling, search: {beam: 3}, score: *on-dev, compare_with: []}
  sibling-beam-5: {weights: paper-sibling, search: {beam: 5}, score: *on-dev, compare_with: []}
  sibling-beam-10: {weights: paper-sibling, search: {beam: 10}, score: *on-dev, compare_with: []}
