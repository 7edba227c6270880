# .github/workflows/names.yml: annotates the names that a change adds.
name: Names

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  names:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/THIS-REPOSITORY@TAG-OR-COMMIT
