# What the jobs need under `snakemake --sdm conda`. The package itself comes from the checkout.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytorch-cpu>=2.11
  - pip
  - pip:
      - matplotlib>=3.9
      - numpy>=2
      - penman>=1.3
      - pyarrow>=17
      - pydelphin>=1.11
      - requests>=2.32
      - sacrebleu>=2.6
      - sacremoses>=0.1.1
      - safetensors>=0.5
      - tabulate>=0.9
      - tenacity>=9
      - transformers>=5.27
