# What heave_response.py needs. scripts/test --long installs it.
name: capytaine
channels:
  - conda-forge
  - nodefaults
dependencies:
  - capytaine=2.3.1
