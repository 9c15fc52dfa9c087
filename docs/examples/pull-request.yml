name: caplint
on: pull_request
permissions:
  contents: read
jobs:
  caplint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: your-org/caplint@main # wherever you keep this repository
