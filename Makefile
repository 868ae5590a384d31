# Node (see "engines" in package.json) and make are all that these need.
INSTALLED := node_modules/.package-lock.json
BUILT := dist/.built
SOURCES := $(shell find src migrations -type f ! -name '*.test.ts' ! -name generated.ts) schema.graphql tsconfig.json vite.config.ts
MAPS ?= $(wildcard ../shared/movingai)
MAPF ?= $(wildcard ../shared/mapf)

.DEFAULT_GOAL := help
.PHONY: help start dev build static test test-all lint format chaos bench bench-solver bench-plans bench-maps bench-service check-package clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

start: $(BUILT) ## Install, build and serve
	@exec node dist/src/cli/main.js serve

dev: $(BUILT) ## Serve, and rebuild and reload on every change
	@exec node scripts/dev.js

build: $(BUILT) ## Install and compile into dist/
static: build ## The same as build

test: $(BUILT) ## Run the tests; those that need Postgres, Redis or Chromium run where it is found
	@npm test --silent

test-all: check-package test ## Both check-package and test

lint: $(INSTALLED) ## Check types, lint rules and formatting
	@npm run lint --silent

format: $(INSTALLED) ## Format the code
	@npx prettier --write --log-level warn .

chaos: $(BUILT) ## Run a seeded mix of faults; takes SEED and SECONDS
	@node --import tsx test/faults/chaos.ts --seed $(or $(SEED),1) --seconds $(or $(SECONDS),120)

bench: bench-solver bench-plans bench-maps bench-service ## Run all four benchmarks

bench-solver: $(BUILT) bench/$(INSTALLED) ## Compare the solver with other path finders; MAPS is a folder of Moving AI maps
	@node --import tsx bench/solver.ts $(MAPS)

bench-plans: $(BUILT) ## Measure plans and fleets; MAPF is a folder of the MAPF benchmark, and LACAM0 and LACAM3 name solvers to compare
	@node --import tsx bench/plans.ts $(MAPF)

bench-maps: $(BUILT) ## Measure the readers of map files
	@node --import tsx bench/maps.ts

bench-service: $(BUILT) ## Measure the service; ONLY names one part
	@node --import tsx bench/service.ts $(ONLY)

check-package: $(BUILT) ## Install the package, run the Dockerfile's steps, and check the compose file
	@node --import tsx --test --test-reporter=spec --test-concurrency=2 --test-timeout=900000 test/release/*.check.ts

clean: ## Remove what the build made; boards are kept
	rm -rf dist src/api/generated.ts

$(INSTALLED): package.json package-lock.json
	npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

bench/$(INSTALLED): bench/package.json bench/package-lock.json
	cd bench && npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

$(BUILT): $(INSTALLED) $(SOURCES)
	npm run build --silent
	@touch $@
