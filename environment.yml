# conda-forge supplies Python. It has no build of these libraries for Python 3.15 yet.
name: isl-notebooks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # micromamba installs the section below with uv, which reads [tool.uv] and so omits torch.
  - uv
  - pip:
      # The pins of pyproject.toml, repeated for conda, which installs this section with pip.
      - jupyterlab==4.7.0
      - matplotlib==3.11.2
      - nbval==0.11.0
      - numpy==2.6.0
      - pandas==3.1.2
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - seaborn==0.13.2
      - statsmodels==0.15.0
      - sympy==1.14.0
      - --editable .[site]
