# The whole Redwoods split of Hajdik et al. (2019), and a realizer sized for a large machine.
# GMB 2.2.0, and the experiments of Liu, Cohen and Lapata (2021) with their Tables 6 to 9.
# It has only been checked by a dry run, and the realizer's settings are untuned.
#
#     snakemake [TARGET] --cores 16 --configfile workflow/configs/paper.yaml
#     snakemake --cores 16 --configfile workflow/configs/paper.yaml --config 'run=[table-10]'

run: [mrs-en-large, liu-2021]
threads: 16

groups:
  table-2: [paper-counting, paper-noedges, paper-fulledges, paper-sigraph, paper-bigraph]
  table-3: [paper-seq-ideal, paper-childsum-ideal, paper-nary-ideal, paper-sibling-ideal]
  table-4: [paper-seq, paper-seq-random, paper-sibling, paper-sibling-random]
  table-5: [paper-graph, paper-seq, paper-sibling]
  liu-2021: [table-2, table-3, table-4, table-5]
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
  gmb-2.2.0:
    source: gmb-2.2.0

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

  # Table 2, with Tables 6 and 7.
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
