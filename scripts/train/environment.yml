# PyPI's PyTorch for Linux brings gigabytes of CUDA, so this comes from conda-forge.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - numpy=2.4.6
  - pip
  - pip: [mitsuba==3.9.1, drjit==1.5.0, opencv-python-headless==5.1.0.95, scipy==1.17.1]
