title: "spacy-msi"
description: >-
  Tags parallel text with WordNet senses and scores each method against the most frequent sense.
  To use your own NTUMC files: spacy project run evaluate . --vars.gold=DIR

vars:
  gold: "assets/gold"
  train: "assets/gold"
  dev: "assets/gold"

directories: ["assets", "corpus", "output", "metrics", "training"]

assets:
  - dest: "assets/gold/sample.xml"
    description: "Sixteen sentences in four languages, with model-labelled senses"

workflows:
  all:
    - convert
    - annotate
    - evaluate
  training:
    - train
    - evaluate-trained

commands:
  - name: "convert"
    help: "Convert the gold corpus to a DocBin"
    script:
      - 'python -m spacy_msi convert "${vars.gold}" -o corpus/gold.spacy'
    deps: ["${vars.gold}"]
    outputs: ["corpus/gold.spacy"]

  - name: "annotate"
    help: "Annotate the DocBin with the default method, as NTUMC XML"
    script:
      - "python -m spacy_msi annotate corpus/gold.spacy -o output/annotated.xml"
    deps: ["corpus/gold.spacy"]
    outputs: ["output/annotated.xml"]

  # `spacy project run` runs no earlier command, so this one repeats them.
  - name: "evaluate"
    help: "Convert, annotate, and print each method against the baseline, per file and language"
    script:
      - 'python -m spacy_msi convert "${vars.gold}" -o corpus/gold.spacy'
      - "python -m spacy_msi annotate corpus/gold.spacy -o output/annotated.xml"
      - 'python -m spacy_msi evaluate "${vars.gold}" -m msi -m joint -o metrics/scores.json'
    deps: ["${vars.gold}"]
    outputs: ["metrics/scores.json"]
    no_skip: true

  - name: "train"
    help: "Train on the tagged corpus in vars.train, and keep the model that is best on vars.dev"
    script:
      - 'python -m spacy train configs/train.cfg -o training --paths.train "${vars.train}" --paths.dev "${vars.dev}"'
    deps: ["configs/train.cfg"]
    outputs: ["training/model-best"]
    no_skip: true

  - name: "evaluate-trained"
    help: "Score the trained pipeline on vars.dev"
    script:
      - 'python -m spacy_msi evaluate "${vars.dev}" --load training/model-best -o metrics/trained.json'
    deps: ["training/model-best"]
    outputs: ["metrics/trained.json"]
    no_skip: true
