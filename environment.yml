# Run in this folder: conda env create -f environment.yml
name: cdwork
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  # pyproject.toml is the one list of libraries, and pip installs from it.
  - pip:
      - .
