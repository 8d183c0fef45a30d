# As cpu.yaml, with PyTorch's own build for CUDA. Unlike conda-forge's, that one also installs on a
# host without a GPU, such as a cluster's login node.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy==2.4.6
  - pip
  - pip:
      - jinja2==3.1.6
      - matplotlib==3.11.2
      - pandas==3.1.2
      - penman==1.3.1
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pydelphin==1.11.0
      - requests==2.34.2
      - sacrebleu==2.6.0
      - sacremoses==0.2.0
      - safetensors==0.8.0
      - tabulate==0.10.0
      - tenacity==9.2.1
      - torch>=2.11
      - tqdm==4.70.2
      - transformers==5.27.1
