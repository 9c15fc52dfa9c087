name: caplint with code scanning
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  actions: read # only a private repository needs this
  security-events: write
jobs:
  caplint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: caplint
        uses: your-org/caplint@main # wherever you keep this repository
        with:
          paths: |
            templates
            infra/gpu pools
          fail-on: warning
          upload-sarif: "true"
      - if: always()
        env:
          GPUS: ${{ steps.caplint.outputs.gpus }}
        run: echo "These files take $GPUS GPUs."
