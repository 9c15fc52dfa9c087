version: "2"
run:
  timeout: 20m
linters:
  enable: [errorlint, gocritic, misspell, nilerr, predeclared, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: ["(*os.Root).Close", os.RemoveAll]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
