name: irislab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - pandas>=2.2.2
  - matplotlib-base>=3.9
  - seaborn-base>=0.13.2
  - jupyterlab>=4.2
  - ipywidgets>=8.1.2
  - pytest>=8.2
  - pytest-xdist>=3.6
  - scikit-learn>=1.5
  - openpyxl>=3.1.3
  - hatchling>=1.27
  - pip
  - pip:
      - -e .
      - nbval>=0.11
      - playwright>=1.45
