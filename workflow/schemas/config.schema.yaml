# Written by `python -m sem2text.pipeline.config`, from config_schema.py.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  AceFiles:
    additionalProperties: true
    description: Where ACE is. Its other keys are the limits of sem2text.ace.settings.
    properties:
      executable:
        anyOf:
        - {type: string}
        - {type: 'null'}
        title: Executable
      grammar:
        anyOf:
        - {type: string}
        - {type: 'null'}
        title: Grammar
    title: AceFiles
    type: object
  Column:
    additionalProperties: false
    description: A column that needs more than its text.
    properties:
      text: {description: 'The cell, with fields in braces, as in `{bleu}`.', title: Text, type: string}
      subset: {default: '', description: 'Take metrics from this subset, not the line''s.',
        title: Subset, type: string}
      split: {default: '', description: 'Take metrics from this split, not the line''s.', title: Split,
        type: string}
      against: {default: '', description: Show only the paired test against this experiment.,
        title: Against, type: string}
      once: {default: false, description: Leave out a cell that repeats the one above it., title: Once,
        type: boolean}
      optional: {default: false, description: Leave the column out if it is empty., title: Optional,
        type: boolean}
    required: [text]
    title: Column
    type: object
  Corpus:
    additionalProperties: false
    description: Each split lists profiles or files. A number in place of a list is a share
      of train.
    properties:
      source:
        default: local
        enum: [local, sample, redwoods-2025, jacy, drs-sample, pmb-2.2.0, pmb-3.0.0-clf, pmb-4.0.0-clf,
          pmb-4.0.0-sbn, pmb-5.0.0, pmb-5.0.1, pmb-5.1.0, gmb-sentences, gmb-1.0.0, gmb-2.2.0,
          silver]
        title: Source
        type: string
      format:
        enum: [tsdb, mrs, drs, simplemrs, ace, mrx, mrs-json, simpledmrs, dmrx, dmrs-json, dmrs-penman,
          eds, eds-json, eds-penman, mrp, mrs-prolog, export, gmb-xml, pmb-xml, clauses, sbn,
          sbn-penman, gmb-trees]
        title: Format
        type: string
      language: {pattern: '^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$', title: Language, type: string}
      train:
        items:
          anyOf:
          - {pattern: '^[^{}]+$', type: string}
          - {$ref: '#/$defs/File'}
        minItems: 1
        title: Train
        type: array
      dev:
        anyOf:
        - items:
            anyOf:
            - {pattern: '^[^{}]+$', type: string}
            - {$ref: '#/$defs/File'}
          minItems: 1
          type: array
        - {type: number}
        title: Dev
      test:
        anyOf:
        - items:
            anyOf:
            - {pattern: '^[^{}]+$', type: string}
            - {$ref: '#/$defs/File'}
          minItems: 1
          type: array
        - {type: number}
        title: Test
      subsets:
        patternProperties:
          ^[A-Za-z0-9][A-Za-z0-9._-]*$:
            items: {pattern: '^[^{}]+$', type: string}
            minItems: 1
            type: array
        title: Subsets
        type: object
      seed: {title: Seed, type: integer}
    title: Corpus
    type: object
  Distil:
    additionalProperties: false
    description: The experiment that writes new texts for so many graphs of these corpora.
    properties:
      teacher: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Teacher, type: string}
      corpora:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        minItems: 1
        title: Corpora
        type: array
      items: {minimum: 0, title: Items, type: integer}
    required: [teacher, corpora, items]
    title: Distil
    type: object
  Experiment:
    additionalProperties: false
    description: sem2text.systems has the systems, and says which of these keys each one takes.
    properties:
      corpus: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Corpus, type: string}
      system: {title: System, type: string}
      threads: {exclusiveMinimum: 0, title: Threads, type: integer}
      data:
        anyOf:
        - {$ref: '#/$defs/Sources'}
        - {type: 'null'}
      preparation:
        anyOf:
        - {additionalProperties: true, type: object}
        - {type: 'null'}
        description: Its keys depend on the system.
        title: Preparation
      model:
        anyOf:
        - {additionalProperties: true, type: object}
        - {type: 'null'}
        description: Its keys depend on the system.
        title: Model
      training:
        anyOf:
        - {additionalProperties: true, type: object}
        - {type: 'null'}
        description: Its keys depend on the system.
        title: Training
      search:
        anyOf:
        - {additionalProperties: true, type: object}
        - {type: 'null'}
        description: Its keys depend on the system.
        title: Search
      train_on:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        minItems: 1
        title: Train On
        type: array
      ordering: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Ordering, type: string}
      weights: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Weights, type: string}
      start_from: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Start From, type: string}
      candidates: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', title: Candidates, type: string}
      scorers:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        title: Scorers
        type: array
      texts:
        additionalProperties: {pattern: '^[^{}]+$', type: string}
        minProperties: 1
        propertyNames:
          enum: [dev, test]
        title: Texts
        type: object
      input:
        enum: [scrambled, stored]
        title: Input
        type: string
      note: {title: Note, type: string}
      overlap:
        anyOf:
        - {type: string}
        - {type: 'null'}
        title: Overlap
      error_sheet: {title: Error Sheet, type: boolean}
      compare_with:
        items: {type: string}
        title: Compare With
        type: array
      score:
        anyOf:
        - additionalProperties:
            items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
            minItems: 1
            type: array
          minProperties: 1
          propertyNames:
            enum: [dev, test]
          type: object
        - items:
            enum: [dev, test]
            type: string
          minItems: 1
          type: array
        title: Score
    title: Experiment
    type: object
  File:
    additionalProperties: false
    description: A file of graphs, and a file with the text of each.
    properties:
      path: {pattern: '^[^{}]+$', title: Path, type: string}
      texts: {pattern: '^[^{}]+$', title: Texts, type: string}
      format:
        enum: [simplemrs, ace, mrx, mrs-json, simpledmrs, dmrx, dmrs-json, dmrs-penman, eds,
          eds-json, eds-penman, mrp, mrs-prolog, export, gmb-xml, pmb-xml, clauses, sbn, sbn-penman,
          gmb-trees]
        title: Format
        type: string
    required: [path]
    title: File
    type: object
  Row:
    additionalProperties: false
    description: Some of a table's lines. A line belongs to the first row that it matches.
    properties:
      where:
        additionalProperties:
          anyOf:
          - {type: string}
          - items: {type: string}
            type: array
        default: {}
        description: Which of the table's scores these lines show.
        propertyNames:
          enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
            variables, trained_on]
        title: Where
        type: object
      label: {default: '', description: 'The field `{label}` of these lines, and their key in
          `cited`.', title: Label, type: string}
      mean_of: {default: 0, description: 'Merge an experiment''s inputs into one line of mean
          and variance, and leave it out if they are fewer than this.', minimum: 0, title: Mean
          Of, type: integer}
      best_on:
        additionalProperties:
          anyOf:
          - {type: string}
          - items: {type: string}
            type: array
        default: {}
        description: Keep only the experiment with the highest BLEU among these scores.
        propertyNames:
          enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
            variables, trained_on]
        title: Best On
        type: object
      companion: {default: false, description: Show a line only if another row has one of the
          same system., title: Companion, type: boolean}
    title: Row
    type: object
  Silver:
    additionalProperties: false
    description: Raw text for ACE to parse.
    properties:
      files:
        default: []
        items: {pattern: '^[^{}]+$', type: string}
        title: Files
        type: array
      format:
        default: lines
        enum: [lines, gigaword, amr]
        title: Format
        type: string
      sentences: {default: 0, minimum: 0, title: Sentences, type: integer}
      shards: {exclusiveMinimum: 0, maximum: 1000, title: Shards, type: integer}
      before_year: {default: 0, minimum: 0, title: Before Year, type: integer}
      seed: {default: 0, minimum: 0, title: Seed, type: integer}
    title: Silver
    type: object
  Sources:
    additionalProperties: true
    description: What a training set is drawn from. Its other keys are those of sem2text.data.settings.
    properties:
      profiles:
        items: {type: string}
        minItems: 1
        title: Profiles
        type: array
      silver:
        anyOf:
        - {minLength: 1, type: string}
        - items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
          type: array
        title: Silver
      also:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        title: Also
        type: array
      pretrain_on:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        title: Pretrain On
        type: array
      hold_out:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        title: Hold Out
        type: array
      distil:
        anyOf:
        - {$ref: '#/$defs/Distil'}
        - {type: 'null'}
    title: Sources
    type: object
  Table:
    additionalProperties: false
    description: A table of scores, with a line for each experiment, split, input and subset.
    properties:
      title: {default: '', description: Its heading in the report. The default is its name.,
        title: Title, type: string}
      note: {default: '', description: A remark under that heading., title: Note, type: string}
      report: {default: true, description: 'Whether the report shows it, if it has lines.',
        title: Report, type: boolean}
      per_corpus: {default: false, description: Whether the report has one for each corpus.,
        title: Per Corpus, type: boolean}
      source:
        default: scores
        description: '`errors` reads the error sheets'' counts: what is counted is the `input`,
          the band is the `subset`, and the figure is `{count}`.'
        enum: [scores, errors]
        title: Source
        type: string
      where:
        additionalProperties:
          anyOf:
          - {type: string}
          - items: {type: string}
            type: array
        default: {}
        description: 'Which scores get a line: for each key a name, or a list of them, in which
          `*` stands for any text.'
        propertyNames:
          enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
            variables, trained_on]
        title: Where
        type: object
      unless:
        default: []
        description: Scores that match any of these get no line.
        items:
          additionalProperties:
            anyOf:
            - {type: string}
            - items: {type: string}
              type: array
          propertyNames:
            enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
              variables, trained_on]
          type: object
        title: Unless
        type: array
      rows:
        default:
        - where: {}
          label: ''
          mean_of: 0
          best_on: {}
          companion: false
        description: The lines, group by group.
        items: {$ref: '#/$defs/Row'}
        minItems: 1
        title: Rows
        type: array
      sort:
        default: [row]
        description: What orders the lines. Ties keep the order of the scores.
        items:
          anyOf:
          - enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
              variables, trained_on]
            type: string
          - {const: row, type: string}
        title: Sort
        type: array
      baselines:
        additionalProperties:
          anyOf:
          - {type: string}
          - items: {type: string}
            type: array
        default: {}
        description: Under each line, add those that it is tested against and that match this.
        propertyNames:
          enum: [experiment, system, corpus, split, subset, input, metric, formalism, order,
            variables, trained_on]
        title: Baselines
        type: object
      columns:
        additionalProperties:
          anyOf:
          - {type: string}
          - {$ref: '#/$defs/Column'}
        description: The cell under each heading, with fields in braces. One with a field of
          a paired test is repeated for each test.
        minProperties: 1
        title: Columns
        type: object
      labels: {default: 1, description: 'How many columns are words, and aligned left.', minimum: 0,
        title: Labels, type: integer}
      cited:
        additionalProperties: {type: string}
        default: {}
        description: The field `{cited}`, by the line's label.
        title: Cited
        type: object
      cited_split: {default: '', description: 'The split of those figures. Another split''s
          line gets them, and says so, only if its experiment lacks this one.', title: Cited
          Split, type: string}
      cited_lines:
        default: []
        description: Whole lines to add at the end.
        items:
          items: {type: string}
          type: array
        title: Cited Lines
        type: array
      transpose: {default: false, description: Whether to turn the lines into columns., title: Transpose,
        type: boolean}
    required: [columns]
    title: Table
    type: object
additionalProperties: false
description: The sem2text config, after `--configfile` and `--config` are merged into config.yaml.
properties:
  run:
    items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
    minItems: 1
    title: Run
    type: array
  publish:
    items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
    title: Publish
    type: array
  ship:
    items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
    title: Ship
    type: array
  learning_curves:
    default: []
    items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
    title: Learning Curves
    type: array
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    title: Mirror
  threads: {exclusiveMinimum: 0, title: Threads, type: integer}
  device: {pattern: '^(auto|cpu|cuda(:[0-9]+)?)$', title: Device, type: string}
  groups:
    default: {}
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9._-]*$:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9._-]*$', type: string}
        minItems: 1
        type: array
    title: Groups
    type: object
  ace:
    $ref: '#/$defs/AceFiles'
    default: {}
  silver:
    default: {}
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9._-]*$: {$ref: '#/$defs/Silver'}
    title: Silver
    type: object
  corpora:
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9._-]*$: {$ref: '#/$defs/Corpus'}
    title: Corpora
    type: object
  experiments:
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9._-]*$: {$ref: '#/$defs/Experiment'}
    title: Experiments
    type: object
  tables:
    patternProperties:
      ^[A-Za-z0-9][A-Za-z0-9._-]*$: {$ref: '#/$defs/Table'}
    title: Tables
    type: object
required: [run, publish, ship, mirror, threads, corpora, experiments]
title: Config
type: object
