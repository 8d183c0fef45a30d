$schema: https://json-schema.org/draft/2020-12/schema
description: The sem2text config, after `--configfile` and `--config` are merged into config.yaml.
type: object
additionalProperties: false
required: [run, publish, ship, mirror, threads, corpora, experiments]
properties:
  run: {$ref: "#/$defs/names", minItems: 1}
  publish: {$ref: "#/$defs/names"}
  ship: {$ref: "#/$defs/names"}
  learning_curves: {$ref: "#/$defs/names"}
  mirror: {type: [string, "null"]}
  threads: {type: integer, minimum: 1}
  device: {type: string, pattern: "^(auto|cpu|cuda(:[0-9]+)?)$"}
  tables: {type: object}
  groups:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/names", minItems: 1}
  ace:
    description: Its other keys are checked against a dataclass, as those of `settings` are.
    type: object
    properties:
      executable: {type: [string, "null"]}
      grammar: {type: [string, "null"]}
  silver:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      description: sem2text.pipeline.silver_entries checks its other keys.
      type: object
      properties:
        files: {type: array, items: {$ref: "#/$defs/path"}}
  corpora:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/corpus"}
  experiments:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/experiment"}

$defs:
  name:
    title: a name, which has only the letters A to Z, digits, and . _ - after the first
    description: It becomes part of file names.
    type: string
    pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$"
  names:
    type: array
    uniqueItems: true
    items: {$ref: "#/$defs/name"}
  path:
    title: a path without braces
    description: Snakemake would read braces in a path as a wildcard.
    type: string
    pattern: "^[^{}]+$"
  files:
    description: Profiles or files by their paths, or files with their texts as mappings.
    type: array
    minItems: 1
    items: {$ref: "#/$defs/file"}
  files_or_share:
    description: A number is a share of train. --config gives nested values as strings.
    type: [array, number, string]
    minItems: 1
    items: {$ref: "#/$defs/file"}
  file:
    title: a path without braces
    type: [string, object]
    pattern: "^[^{}]+$"
    additionalProperties: false
    required: [path]
    properties:
      path: {$ref: "#/$defs/path"}
      texts: {$ref: "#/$defs/path"}
      format:
        enum: [
          simplemrs, ace, mrx, mrs-json, simpledmrs, dmrx, dmrs-json, dmrs-penman, eds, eds-json,
          eds-penman, gmb-xml, clauses, sbn, gmb-trees,
        ]

  corpus:
    description: sem2text.pipeline.corpus_entries has the defaults, which depend on the source.
    type: object
    additionalProperties: false
    properties:
      source:
        enum: [
          local, sample, redwoods-2025, drs-sample, pmb-2.2.0, pmb-3.0.0-clf, pmb-4.0.0-clf,
          pmb-4.0.0-sbn, pmb-5.1.0, gmb-sentences, gmb-2.2.0, silver,
        ]
      format:
        enum: [
          tsdb, mrs, simplemrs, ace, mrx, mrs-json, simpledmrs, dmrx, dmrs-json, dmrs-penman, eds,
          eds-json, eds-penman, drs, gmb-xml, clauses, sbn, gmb-trees,
        ]
      language:
        title: a language code, such as de, zh or pt-BR
        type: string
        pattern: "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"
      train: {$ref: "#/$defs/files"}
      dev: {$ref: "#/$defs/files_or_share"}
      test: {$ref: "#/$defs/files_or_share"}
      subsets:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {type: array, minItems: 1, items: {$ref: "#/$defs/path"}}
      seed: {title: a whole number, type: [integer, string], pattern: "^-?[0-9]+$"}

  experiment:
    description: sem2text.pipeline.experiment_entries checks which keys go with which system.
    type: object
    additionalProperties: false
    properties:
      corpus: {$ref: "#/$defs/name"}
      system: {enum: [realizer, bilstm, pretrained, reranker, given, ace, counting, ordering, seq2seq]}
      threads:
        description: --config gives nested values as strings.
        type: [integer, string]
        minimum: 1
        pattern: "^[1-9][0-9]*$"
      data:
        description: Its other keys are checked against a dataclass, as those of `settings` are.
        type: [object, "null"]
        properties:
          profiles: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
          silver:
            description: An entry of `silver` on MRSs, and a list of corpora on DRSs.
            type: [string, array]
            minLength: 1
            uniqueItems: true
            items: {$ref: "#/$defs/name"}
          also: {$ref: "#/$defs/names"}
          pretrain_on: {$ref: "#/$defs/names"}
          hold_out: {$ref: "#/$defs/names"}
          distil:
            type: [object, "null"]
            additionalProperties: false
            required: [teacher, corpora, items]
            properties:
              teacher: {$ref: "#/$defs/name"}
              corpora: {$ref: "#/$defs/names", minItems: 1}
              items: {type: [integer, string], minimum: 0, pattern: "^[0-9]+$"}
      preparation: {$ref: "#/$defs/settings"}
      model: {$ref: "#/$defs/settings"}
      training: {$ref: "#/$defs/settings"}
      search: {$ref: "#/$defs/settings"}
      train_on: {$ref: "#/$defs/names", minItems: 1}
      ordering: {$ref: "#/$defs/name"}
      weights: {$ref: "#/$defs/name"}
      candidates: {$ref: "#/$defs/name"}
      scorers: {$ref: "#/$defs/names"}
      texts:
        description: For each split, a file of the manifest or a path.
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          dev: {$ref: "#/$defs/path"}
          test: {$ref: "#/$defs/path"}
      input: {enum: [scrambled, stored]}
      note: {type: string}
      overlap: {type: [string, "null"]}
      error_sheet: {enum: [true, false, "true", "false", "True", "False"]}
      compare_with: {type: array, uniqueItems: true, items: {type: string}}
      score:
        description: The views or orders that each split is scored on, or a plain list of splits.
        type: [object, array]
        additionalProperties: false
        minProperties: 1
        properties:
          dev: {$ref: "#/$defs/names", minItems: 1}
          test: {$ref: "#/$defs/names", minItems: 1}
        items: {enum: [dev, test]}
        minItems: 1
        uniqueItems: true
  settings:
    description: Checked against the section's dataclass by sem2text.pipeline.sections.
    type: [object, "null"]
