# Shows what a pull request does to the published figures.
# If one moves, the job fails until a maintainer adds the label `figures-approved`.
# The label approves the commit that it was added to. After a later push, remove it and add it again.
name: Review

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  check-and-diff:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          # A submodule's history is needed too, to see its results as the base had them.
          fetch-depth: 0
          submodules: recursive
      - run: rustup update stable
      - name: Install codesecbench
        run: cargo install --locked --path .
      - name: Check the workspace
        run: |
          echo '```' >> "$GITHUB_STEP_SUMMARY"
          trap 'echo "\`\`\`" >> "$GITHUB_STEP_SUMMARY"' EXIT
          codesecbench check --deny-warnings 2>&1 | tee -a "$GITHUB_STEP_SUMMARY"
      # The checkout is the merge with the base branch, whose tip is its first parent.
      - name: Show what changed
        run: codesecbench diff HEAD^1 --markdown >> "$GITHUB_STEP_SUMMARY"
      # Only the act of adding the label counts, since the label itself stays on through later pushes.
      - name: Ask for a sign-off if a figure moved
        if: github.event.action != 'labeled' || github.event.label.name != 'figures-approved'
        run: codesecbench diff HEAD^1 --fail-on-change
