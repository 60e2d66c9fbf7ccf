#!/usr/bin/env bash
# Uses the passlens that is installed under PREFIX, in the current folder. Usage: main-job.sh PREFIX
set -euxo pipefail
prefix=$1
passlens=$prefix/bin/passlens

"$passlens" doctor
cp "$prefix/share/passlens/samples/mlp.mlir" .
"$passlens" record mlp.mlir -o mlp.lens
"$passlens" diff mlp.lens --step passlens-flow-form-dispatch-regions >diff.txt
grep -q flow.dispatch.region diff.txt
"$passlens" run mlp.mlir --random-inputs --output=@answer.npy
"$passlens" compile mlp.mlir -o mlp
"$prefix/bin/passlens-run" mlp --random-inputs --expected=@answer.npy
