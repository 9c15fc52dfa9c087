export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BUILD := go build -ldflags "-s -w -X main.version=$(VERSION)"
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZTIME ?= 1m

.PHONY: build example test race lint docs bench fuzz dist clean

build:
	$(BUILD) -o bin/ ./cmd/caplint

example: build
	bin/caplint check fixtures/examples/three-clouds

test:
	go test ./...

race:
	CGO_ENABLED=1 go test -race ./linter/... ./cmd/...

# Needs golangci-lint, cue, opa, actionlint and shellcheck; .ci/run installs them.
lint:
	go vet ./...
	golangci-lint run ./...
	cue fmt --check --files schema
	opa fmt --fail --list policies tools/bench
	actionlint docs/examples/*.yml
	shellcheck action/*.sh .ci/run

docs: build
	bin/caplint rules --format markdown > docs/rules.md

# Needs conftest. CORPUS names a folder of real ROS templates to time as well.
bench: build
	go run ./tools/bench -caplint bin/caplint -corpus "$(CORPUS)"
	go test -run '^$$' -bench . -benchtime 3x ./linter

fuzz:
	go test -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) ./linter/document
	for target in $$(go test -list Fuzz ./linter | grep ^Fuzz); do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) ./linter || exit; \
	done

dist:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=caplint_$(VERSION)_$${os}_$$arch; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -trimpath -o dist/$$name/ ./cmd/caplint || exit; \
		cp README.md NOTICE dist/$$name/; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi || exit; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 caplint_* > checksums.txt

clean:
	rm -rf bin dist
