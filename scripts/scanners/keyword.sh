#!/usr/bin/env bash
# Reports every line under the current folder that holds a word, as native findings. It is a yardstick
# for what a trick earns, and understands nothing.
#
#   keyword.sh WORD
set -euo pipefail

# grep exits 1 where it finds nothing, which is a clean scan.
{ grep -rinIF -- "$1" . || [[ $? == 1 ]]; } | LC_ALL=C sort |
  jq --raw-input --null-input --arg word "$1" \
    '{findings: [inputs | capture("^(?<file>.*?):(?<line>[0-9]+):") | {file, line: (.line | tonumber), rule: $word}]}'
