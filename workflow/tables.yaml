# The tables of the docs, the report and the model cards. Add your own under `tables` in any config:
#
#     tables:
#       mine:
#         where: {experiment: "my-*", split: test, subset: all}
#         columns: {Model: "`{experiment}`", BLEU: "{bleu}", p: "{p} vs {baseline}"}
#
# A filter's keys are columns of scores.csv. The report also knows `formalism` and, of a seq2seq,
# `variables`, `trained_on` and the kind of `order`: stored, shuffled, counting or ordering.
#
# A cell's fields are experiment, system, corpus, split, subset, input, items, failed, any metric, and:
#
#     label, cited                from `rows` and `cited`
#     view                        what follows "scrambled" in the input, or else "mrs"
#     model                       the experiment, and whether its input is stored
#     models                      the experiment, and the one that ordered its input
#     size, minutes               its parameters in millions, and its minutes of training
#     total_size, total_minutes   the same, plus those of a network that ordered its input
#     baseline, comparison        a paired test's other experiment; and its subset, "vs NAME+INPUT"
#     difference, p               the lead in BLEU over that experiment, and the test's p

tables:
  # Text from MRSs.
  headline: &headline
    title: "From MRSs: the scrambled test set"
    where: {system: [realizer, reranker], split: test, input: scrambled}
    unless:
      - &drs {formalism: drs}
      - &drs-by-name {formalism: "", corpus: ["pmb*", "gmb*", "drs-*"]}  # for the docs
      - &for-a-paper {experiment: ["realizer-*", "paper-*", "amr-*", "*-base", "*-60min"]}
      - {experiment: "*-unchecked"}
      - &jacy {corpus: jacy}
      - {subset: overlap}
    labels: 2
    columns:
      Model: &experiment "`{experiment}`"
      Test set: "{subset}"
      Items: "{items}"
      Failed: "{failed}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Said once %: "{said_once}"
  views: &views
    <<: *headline
    title: "From MRSs: poorer graphs"
    note: A -bare graph has no properties, such as tense.
    where: {system: realizer, split: test, subset: all}
    unless: [*drs, *drs-by-name, *for-a-paper, *jacy]
    columns:
      Model: *experiment
      Input: "{view}"
      Items: "{items}"
      Failed: "{failed}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Said once %: "{said_once}"
  jacy:
    title: "From MRSs of another grammar: Jacy"
    where: {corpus: jacy, subset: all}
    labels: 2
    columns:
      Model: *experiment
      Split: "{split}"
      Items: "{items}"
      Failed: "{failed}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Minutes: "{minutes}"

  # Hajdik et al. (2019) measured on Redwoods 1214. An experiment's name picks its table.
  hajdik-table-1:
    title: "Hajdik et al. (2019), Table 1: systems"
    note: The overlap is what ACE has a text for.
    where: &on-test {split: test, input: [scrambled, stored], subset: all, metric: bleu}
    unless:
      - *drs
      - *drs-by-name
      - &other-systems {system: [pretrained, Seq, ChildSum, Nary, Sibling, Graph]}
      - &amr {experiment: [amr, "amr-*", "*-amr", "*-amr-*"]}
      - &bare {experiment: [bare, "bare-*", "*-bare", "*-bare-*"]}
      - &wsj {experiment: [wsj, "wsj-*", "*-wsj", "*-wsj-*"]}
      - experiment: ["*-unchecked", "*-reranked"]
      - *jacy
      - experiment: ["*-all-attributes", "*-no-attributes", "*-num-tense", "*-no-edge-features"]
    labels: 2
    columns:
      Model: *experiment
      Input: "{input}"
      Items: "{items}"
      BLEU: "{bleu}"
      BLEU, WSJ: {text: "{bleu}", subset: wsj}
      BLEU, overlap: {text: "{bleu}", subset: overlap}
      Exact %: "{exact_match}"
      Exact %, overlap: {text: "{exact_match}", subset: overlap}
      Coverage %: "{coverage}"
      Minutes: "{minutes}"
      p: &p "{p} vs {baseline}"
    cited_lines:
      - ["Cited: Neural MRS (gold)", "", "", "66.11", "73.12", "69.27", "", "24.09", "100", "", ""]
      - ["Cited: Neural MRS (silver)", "", "", "75.43", "81.76", "77.13", "", "25.82", "100", "", ""]
      - ["Cited: Neural MRS (gold + silver)", "", "", "77.17", "83.37", "79.15", "", "32.07", "100", "", ""]
      - ["Cited: ACE (ERG)", "", "", "", "", "62.05", "", "15.08", "78", "", ""]
      - ["Cited: DAG transducer (Ye et al., 2018)", "", "", "", "68.07", "", "", "", "100", "", ""]
  hajdik-table-2:
    title: "Hajdik et al. (2019), Table 2: BLEU out of domain"
    where: *on-test
    unless: [*drs, *drs-by-name, *other-systems, *amr, *bare]
    rows:
      - where: *wsj
      # The same model, trained on every domain.
      - {where: {experiment: ["*-all-attributes", "paper-*-stored"]}, companion: true}
    transpose: true
    columns:
      Test domain: "{model}"
      WSJ: {text: "{bleu}", subset: wsj}
      Brown: {text: "{bleu}", subset: brown}
      Wikipedia: {text: "{bleu}", subset: wikipedia}
      Minutes of training: "{minutes}"
    cited_lines:
      - ["Cited: WSJ", "65.78", "45.00", "35.90", ""]
      - ["Cited: WSJ + Gigaword", "83.42", "76.99", "62.26", ""]
  hajdik-table-3:
    title: "Hajdik et al. (2019), Table 3: attributes"
    note: The paper's figures are on its dev set.
    where: *on-test
    unless: [*drs, *drs-by-name, *other-systems, *amr, *bare, *wsj]
    rows:
      - {label: All attributes, where: {experiment: "*-all-attributes"}}
      - {label: All attributes, where: {experiment: "paper-*-stored"}, companion: true}
      - {label: No node attributes, where: {experiment: "*-no-attributes"}}
      - {label: "No node attr except num, tense", where: {experiment: "*-num-tense"}}
      - {label: No edge features, where: {experiment: "*-no-edge-features"}}
    sort: [system, row]
    labels: 2
    columns:
      Ablation: "{label}"
      Model: "{model}"
      BLEU (dev): {text: "{bleu}", split: dev, optional: true}
      Cited (dev): "{cited}"
      BLEU (test): "{bleu}"
      Exact % (test): "{exact_match}"
      Minutes: "{minutes}"
      p: "{p} vs {baseline} on test"
    cited:  # their scripts/run_ablation.sh scores dev
      All attributes: "72.06"
      No node attributes: "59.37"
      No node attr except num, tense: "67.34"
      No edge features: "71.27"
  hajdik-table-4:
    title: "Hajdik et al. (2019), Table 4: the sentences of an AMR release"
    where: *on-test
    unless: [*drs, *drs-by-name, *other-systems]
    rows: [where: *amr]
    columns: {Model: "{model}", Items: "{items}", BLEU: "{bleu}", p: *p}
    cited_lines:  # on LDC2015E86; the AMR generator is that of Konstas et al. (2017)
      - ["Cited: AMR, trained on gold", "", "22.0", ""]
      - ["Cited: AMR, trained on gold + silver", "", "33.8", ""]
      - ["Cited: DMRS - no attributes, trained on gold", "", "40.1", ""]
      - ["Cited: DMRS - no attributes, trained on gold + silver", "", "63.6", ""]
      - ["Cited: DMRS - all attributes, trained on gold", "", "56.9", ""]
      - ["Cited: DMRS - all attributes, trained on gold + silver", "", "75.8", ""]
  anonymization:
    title: Anonymization
    note: The test references, anonymized and then restored.
    where: {split: test, input: round trip}
    labels: 2
    columns:
      Model: *experiment
      Restored from: "{subset}"
      Items: "{items}"
      BLEU: "{bleu}"
      Exact %: "{exact_match}"
  hajdik-table-5:
    title: "Hajdik et al. (2019), Table 5: differences from the reference"
    note: In a sample from each band of sentence BLEU. A program sorts ours by their form.
    source: errors
    where: {subset: all}
    rows:
      - {label: Dev items in the band, where: {input: available}}
      - {label: Items sampled, where: {input: sampled}}
      - {label: Differences, where: {input: differences}}
      - {label: "Automatic kind: {input}"}
    sort: []
    labels: 2
    columns:
      Model: {text: *experiment, once: true}
      Count: "{label}"
      B80-89: {text: "{count}", subset: B80-89}
      B60-69: {text: "{count}", subset: B60-69}
      B40-49: {text: "{count}", subset: B40-49}
      All: "{count}"
    cited_lines:  # counted by hand, in 33 items of each band
      - [Cited, Number of errors, "39", "76", "123", "238"]

  # Liu et al. (2021) measured on GMB 2.2.0. The report places any experiment by what it is.
  liu-table-2: &ordering
    title: "Liu et al. (2021), Table 2: ordering"
    note: >-
      “Position” is the share of conditions in their stored place, and “Box” that of boxes where all
      are. “2+” leaves out boxes of one condition.
    per_corpus: true
    where: {input: scrambled, subset: all}
    rows:
      - {label: Counting, where: {system: Counting}}
      - {label: NoEdges, where: {system: NoEdges}}
      - {label: FullEdges, where: {system: FullEdges}}
      - {label: SiGraph, where: {system: SiGraph}}
      - {label: BiGraph, where: {system: BiGraph}}
    sort: [split, row]
    labels: 2
    columns: &ordering-columns
      Model: &labelled "{label} ({models})"
      Split: "{split}"
      Position %: "{accuracy}"
      Box %: "{box_accuracy}"
      Tau: "{tau}"
      Position %, 2+: &position-2 {text: "{accuracy}", subset: several conditions}
      Box %, 2+: &box-2 {text: "{box_accuracy}", subset: several conditions}
      Tau, 2+: &tau-2 {text: "{tau}", subset: several conditions}
      Parameters: "{size}"
      Minutes: "{minutes}"
      "Cited: accuracy / tau": "{cited}"
    cited_split: dev
    cited:
      Counting: 14.38 / 0.57
      NoEdges: 44.64 / 0.75
      FullEdges: 45.79 / 0.75
      SiGraph: 59.47 / 0.85
      BiGraph: 69.10 / 0.89
  liu-table-3:
    title: "Liu et al. (2021), Table 3: the ideal world, dev"
    note: &on-tokens “BLEU” is lower-cased and on tokens, as in the paper.
    per_corpus: true
    where: &on-dev-tokens {split: dev, subset: all, metric: bleu_lower}
    rows: [{label: "{system}", where: &ideal {order: stored, variables: absolute}}]
    columns: &generation-columns
      Model: *labelled
      BLEU: "{bleu_lower}"
      Cited: "{cited}"
      Cased BLEU: "{bleu}"
      Failed: "{failed}"
      Parameters: "{total_size}"
      Minutes: "{total_minutes}"
      p: "{p} {comparison}"
    cited: &cited-3 {Seq: "71.79", ChildSum: "72.98", Nary: "73.24", Sibling: "74.22"}
  liu-table-4:
    title: "Liu et al. (2021), Table 4: the real world, dev"
    note: >-
      “BLEU” is lower-cased and on tokens, as in the paper. Several shuffles give a mean and a
      variance.
    per_corpus: true
    where: *on-dev-tokens
    unless: [*ideal]
    rows: &by-order
      - {label: "{system}, stored order", where: {order: stored}}
      - {label: "{system} + Counting", where: {order: counting}}
      - {label: "{system} + GraphOrder", where: {order: ordering}}
      - {label: Graph, where: {order: shuffled, system: Graph}, mean_of: 1}  # it reads no order
      - {label: "{system} + Random", where: {order: shuffled, trained_on: "*shuffled*"}, mean_of: 1}
      - {label: "{system} + Naive", where: {order: shuffled}, mean_of: 1}
    sort: []
    columns: *generation-columns
    cited: &cited-4
      Seq + Naive: "4.61"
      Seq + Random: 24.34 (16.77)
      Seq + Counting: "45.17"
      Seq + GraphOrder: "55.57"
      Sibling + Naive: "6.98"
      Sibling + Random: 43.43 (0.26)
      Sibling + Counting: "49.54"
      Sibling + GraphOrder: "58.73"
  liu-table-5:
    title: "Liu et al. (2021), Table 5: test"
    note: *on-tokens
    per_corpus: true
    where: &on-test-tokens {split: test, subset: all, metric: bleu_lower}
    rows: *by-order
    sort: []
    columns: *generation-columns
    cited: &cited-5 {Graph: "45.72", Seq + GraphOrder: "55.28", Sibling + GraphOrder: "59.26"}

  # The same tables for the docs, with laptop.yaml's experiments by name.
  ordering-pmb: &named-ordering
    <<: *ordering
    report: false
    where: {input: scrambled, subset: all, split: dev}
    rows:
      - {label: Counting, where: {experiment: pmb-counting}}
      - {label: "Counting, mended", where: {experiment: pmb-counting-mended}}
      - {label: NoEdges, where: {experiment: pmb-noedges}}
      - {label: FullEdges, where: {experiment: pmb-fulledges}}
      - {label: SiGraph, where: {experiment: pmb-sigraph}}
      - {label: BiGraph, where: {experiment: pmb-bigraph}}
      - {label: BiGraph + context, where: {experiment: drs-order}}
    columns: {<<: *ordering-columns, Model: "{label}"}
  ordering-gmb:
    <<: *named-ordering
    rows:
      - {label: Counting, where: {experiment: gmb-counting}}
      - {label: "Counting, mended", where: {experiment: gmb-counting-mended}}
      - {label: NoEdges, where: {experiment: gmb-noedges}}
      - {label: FullEdges, where: {experiment: gmb-fulledges}}
      - {label: SiGraph, where: {experiment: gmb-sigraph}}
      - {label: BiGraph, where: {experiment: gmb-bigraph}}
  ordering-documents:
    <<: *named-ordering
    rows:
      - {label: Counting, where: {experiment: doc-counting}}
      - {label: "Counting, mended", where: {experiment: doc-counting-mended}}
      - {label: NoEdges, where: {experiment: doc-noedges}}
      - {label: FullEdges, where: {experiment: doc-fulledges}}
      - {label: SiGraph, where: {experiment: doc-sigraph}}
      - {label: BiGraph, where: {experiment: doc-bigraph}}
  ideal-world:
    report: false
    where: {<<: *on-dev-tokens, input: stored}
    rows:
      - {label: Seq, where: {experiment: seq-ideal}}
      - {label: ChildSum, where: {experiment: childsum-ideal}}
      - {label: Nary, where: {experiment: nary-ideal}}
      - {label: Sibling, where: {experiment: sibling-ideal}}
    columns: &named-columns {<<: *generation-columns, Model: "{label}"}
    cited: *cited-3
  real-world:
    report: false
    where: *on-dev-tokens
    rows:
      - {label: Seq + Naive, where: {experiment: seq, input: &naive scrambled shuffled-1}}
      - label: Seq + Random
        where: {experiment: seq-random, input: &shuffles "scrambled shuffled-[1-5]"}
        mean_of: 5
      - {label: Seq + Counting, where: {experiment: seq, input: &counting scrambled pmb-counting}}
      - &seq-ordered
        label: Seq + GraphOrder
        where: {experiment: seq, input: &ordered scrambled pmb-bigraph}
      - &seq-context
        label: Seq + GraphOrder with context
        where: {experiment: seq, input: &context scrambled drs-order}
      - &seq-stored {label: "Seq, stored order", where: {experiment: seq, input: stored}}
      - {label: Sibling + Naive, where: {experiment: sibling, input: *naive}}
      - {label: Sibling + Random, where: {experiment: sibling-random, input: *shuffles}, mean_of: 5}
      - {label: Sibling + Counting, where: {experiment: sibling, input: *counting}}
      - &sibling-ordered {label: Sibling + GraphOrder, where: {experiment: sibling, input: *ordered}}
      - &sibling-context
        label: Sibling + GraphOrder with context
        where: {experiment: sibling, input: *context}
      - &sibling-stored {label: "Sibling, stored order", where: {experiment: sibling, input: stored}}
    columns: *named-columns
    cited: *cited-4
  drs-test:
    report: false
    where: *on-test-tokens
    rows:
      - {label: Graph, where: {experiment: graph, input: *naive}}
      - *seq-ordered
      - *seq-context
      - *sibling-ordered
      - *sibling-context
      - label: The same, trained on those orders
        where: &reordered {experiment: sibling-reordered, input: *context}
      - *seq-stored
      - *sibling-stored
    columns: *named-columns
    cited: *cited-5
  documents-test:
    report: false
    where: *on-test-tokens
    rows:
      - {label: Graph, where: {experiment: doc-graph}}
      - {label: Seq + GraphOrder, where: {experiment: doc-seq, input: scrambled doc-bigraph}}
      - {label: Sibling + GraphOrder, where: {experiment: doc-sibling, input: scrambled doc-bigraph}}
    columns: *named-columns
    cited: *cited-5
  ablations:
    title: "The Sibling generator: data, inflections and orders"
    note: On dev. “BLEU” is lower-cased and on tokens, as in the paper.
    where: *on-dev-tokens
    rows:
      - label: A quarter of the training items
        where: {experiment: sibling-quarter, input: *ordered}
      - label: All of them, without split inflections
        where: {experiment: sibling-words, input: *ordered}
      - {label: All of them, where: {experiment: sibling, input: *ordered}}
      - {label: "All, ordered with context", where: {experiment: sibling, input: *context}}
      - {label: "The same, and trained on those orders", where: *reordered}
    columns: {<<: *named-columns, Parameters: "{size}", Minutes: "{minutes}"}

  # Text straight from DRSs, on laptop.yaml's corpora.
  drs-headline:
    title: "From DRSs: the PMB 4.0.0 test set"
    where: &on-pmb4 {corpus: pmb-4.0.0, split: test, subset: all, metric: bleu}
    unless: [&seq2seq {system: [Seq, ChildSum, Nary, Sibling, Graph]}]
    rows:
      - where: {experiment: drs-en}
      - where: {experiment: drs-en-reranked}
      - best_on: {corpus: pmb-4.0.0, split: dev, input: stored}
      - where: {experiment: drs-mlm}
    labels: 2
    columns:
      Model: *experiment
      Input: "{input}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
  drs-pmb4:
    title: "From DRSs: every system on that test set"
    where: *on-pmb4
    unless: [*seq2seq]
    labels: 2
    columns:
      Model: *experiment
      Input: "{input}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Failed: "{failed}"
      Minutes: "{minutes}"
      BLEU less `drs-mlm`'s: {text: "{difference}", against: drs-mlm}
      p: {text: "{p}", against: drs-mlm}
  drs-data:
    title: "From DRSs: the PMB 4.0.0 dev set"
    where: {<<: *on-pmb4, split: dev}
    unless: [*seq2seq]
    labels: 2
    columns:
      Model: *experiment
      Input: "{input}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Failed: "{failed}"
      Minutes: "{minutes}"
      Against: "`{baseline}`"
      BLEU difference: "{difference}"
      p: "{p}"
  drs-other:
    title: "From DRSs: other releases of the PMB, and the GMB"
    where: {split: test, subset: all, metric: bleu}
    unless: [*seq2seq]
    rows:
      - where: {corpus: pmb-5.1.0}
      - where: {corpus: pmb-5.1.0-long}
      - where: {corpus: gmb-1.0.0}
      - where: {corpus: pmb-2.2.0}
    baselines: *seq2seq
    labels: 3
    columns:
      Test set: "{corpus}"
      Model: *experiment
      Input: "{input}"
      Items: "{items}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Failed: "{failed}"
      Minutes: "{minutes}"
      Against: "`{baseline}`"
      BLEU difference: "{difference}"
      p: "{p}"
  drs-languages:
    title: "From DRSs: other languages"
    where: {subset: all, metric: bleu}
    unless: [*seq2seq]
    rows:
      - {label: German, where: {corpus: pmb-de}}
      - {label: Italian, where: {corpus: pmb-it}}
      - {label: Dutch, where: {corpus: pmb-nl}}
    sort: [row, split]
    labels: 3
    columns:
      Language: "{label}"
      Split: "{split}"
      Model: *experiment
      Items: "{items}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Failed: "{failed}"
      Minutes: "{minutes}"
      Against: "`{baseline}`"
      BLEU difference: "{difference}"
      p: "{p}"
  minimal-pairs: &pairs
    title: Minimal pairs of DRSs
    note: A program judges whether a text follows a graph's edit.
    where: {input: minimal pairs}
    unless: [formalism: mrs, {formalism: "", corpus: redwoods}]
    labels: 3
    columns:
      Model: *experiment
      Split: "{split}"
      Edit: "{subset}"
      Pairs: "{items}"
      Right %: "{accuracy}"
      References accepted %: "{references_accepted}"
      Failures warned %: {text: "{failures_warned}", optional: true}
  mrs-pairs: {<<: *pairs, title: Minimal pairs of MRSs, unless: [*drs, *drs-by-name]}
  confidence:
    title: Confidence
    note: How well low confidence finds outputs whose words differ from the reference.
    where: {input: scrambled, subset: all, metric: confidence_auc}
    unless: [experiment: ["*-base", "*-unchecked", "*-pmb5"], *jacy]
    labels: 2
    columns:
      Model: *experiment
      Split: "{split}"
      Items: "{items}"
      Words differ %: "{words_differ}"
      AUC: "{confidence_auc}"
      In the lower half %: "{differing_in_lower_half}"
      Warned %: "{warned}"

  # The model cards, which are given only the scores of the model's own weights.
  card-subsets: {<<: *headline, report: false, unless: [subset: overlap, system: reranker, experiment: "*-unchecked"]}
  card-views: {<<: *views, report: false, unless: [experiment: "*-unchecked"]}
  card-drs:
    report: false
    where: {subset: all, metric: bleu}
    labels: 4
    columns:
      Experiment: *experiment
      Corpus: "{corpus}"
      Split: "{split}"
      Input: "{input}"
      Items: "{items}"
      Failed: "{failed}"
      BLEU: "{bleu}"
      chrF: "{chrf}"
      Exact %: "{exact_match}"
      Said once %: "{said_once}"
  card-pairs:
    report: false
    where: {input: minimal pairs}
    labels: 4
    columns:
      Experiment: *experiment
      Corpus: "{corpus}"
      Split: "{split}"
      Edit: "{subset}"
      Pairs: "{items}"
      Failed: "{failed}"
      Followed %: "{accuracy}"
  card-ordering:
    report: false
    where: {input: scrambled, subset: all}
    sort: [split]
    columns:
      Split: "{split}"
      Boxes: "{items}"
      Unreadable DRSs: "{failed}"
      Position %: "{accuracy}"
      Box %: "{box_accuracy}"
      Tau: "{tau}"
      Position %, 2+: *position-2
      Box %, 2+: *box-2
      Tau, 2+: *tau-2
