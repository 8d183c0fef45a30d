$schema: https://json-schema.org/draft/2020-12/schema
description: The sem2text config, after `--configfile` and `--config` are merged into config.yaml.
type: object
additionalProperties: false
required: [run, publish, ship, mirror, threads, corpora, experiments]
properties:
  run: {$ref: "#/$defs/names", minItems: 1}
  publish: {$ref: "#/$defs/names"}
  ship: {$ref: "#/$defs/names"}
  mirror: {type: [string, "null"]}
  threads: {type: integer, minimum: 1}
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
    description: It becomes part of file names.
    type: string
    pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$"
  names:
    type: array
    uniqueItems: true
    items: {$ref: "#/$defs/name"}
  profiles:
    description: Snakemake would read braces in a path as a wildcard.
    type: array
    minItems: 1
    items: {type: string, pattern: "^[^{}]+$"}

  corpus:
    type: object
    additionalProperties: false
    required: [train, dev, test]
    properties:
      source: {enum: [local, sample, redwoods-2025], default: local}
      format: {enum: [tsdb], default: tsdb}
      train: {$ref: "#/$defs/profiles"}
      dev: {$ref: "#/$defs/profiles"}
      test: {$ref: "#/$defs/profiles"}
      subsets:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/profiles"}
        default: {}
      seed: {type: integer, default: 0}

  experiment:
    type: object
    additionalProperties: false
    required: [corpus]
    properties:
      corpus: {$ref: "#/$defs/name"}
      system: {enum: [realizer], default: realizer}
      preparation: {$ref: "#/$defs/settings"}
      model: {$ref: "#/$defs/settings"}
      training: {$ref: "#/$defs/settings"}
      search: {$ref: "#/$defs/settings"}
      score:
        description: The views of the input that each split is scored on.
        type: object
        additionalProperties: false
        minProperties: 1
        properties:
          dev: {$ref: "#/$defs/names", minItems: 1}
          test: {$ref: "#/$defs/names", minItems: 1}
        default: {dev: [mrs], test: [mrs]}
  settings:
    description: Checked against the section's dataclass by sem2text.pipeline.sections.
    type: [object, "null"]
