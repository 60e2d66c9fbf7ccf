#!/usr/bin/env bash
# every-step.sh SCRATCH MODULE PASS...
# Checks that each step of a recording is, byte for byte, what mlir-opt prints after those passes.
set -euo pipefail
scratch=$1 module=$2
shift 2
plugin=(${PLUGIN:+"--load-pass-plugin=$PLUGIN"})
passes=("$@")
IFS=,

rm -rf "$scratch"
# The last step is always printed whole, so one more pass leaves all that we check to the short cuts.
passlens export "$module" "${plugin[@]}" --pipeline "${passes[*]},symbol-dce" --format mlir -o "$scratch"
for ((step = 0; step <= $#; step++)); do
  mlir-opt "$module" "${plugin[@]}" --allow-unregistered-dialect \
    --pass-pipeline="builtin.module(${passes[*]:0:step})" |
    diff - "$scratch/$(printf %03d "$step")"-*.mlir
done
passlens show "$module" "${plugin[@]}" --pipeline "builtin.module(${passes[*]})" |
  diff - "$scratch/$(printf %03d $#)"-*.mlir
