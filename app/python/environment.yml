# What scripts/python installs: the package's own needs, those of its examples, and its checks.
name: meniscus-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - numpy
  - pandas
  - matplotlib-base
  - scipy
  - ipython
  - pip
  - pytest
  - ruff
  - mypy
  - pandas-stubs
  - scipy-stubs
