// A pass that writes into a resource changes the ops that use it, though their text stays.
// DEFINE: %{source} = %s --load-pass-plugin %{plugin} --pipeline 'symbol-dce,func.func(test-scribble)'
// RUN: passlens diff %{source} --step 2 | grep -x '1 arith.constant modified'
// RUN: passlens blame %{source} --step 0 --line 3 | grep 'test-scribble  arith.constant modified'
// RUN: passlens until %{source} --changes victim | grep 'Stopped at step 2'
// RUN: %{status} 1 passlens until %{source} --changes bystander

// RUN: passlens-opt %s --load-pass-plugin=%{plugin} --mlir-print-ir-after-all --mlir-disable-threading \
// RUN:   --mlir-print-ir-module-scope --pass-pipeline='builtin.module(symbol-dce,func.func(test-scribble),cse)' \
// RUN:   -o /dev/null 2> %t.log
// RUN: passlens diff %t.log --step test-scribble | grep -x '1 arith.constant modified'

func.func @victim() -> tensor<2xi8> {
  %weights = arith.constant dense_resource<scribbled> : tensor<2xi8>
  return %weights : tensor<2xi8>
}

func.func @bystander() -> tensor<2xi8> {
  %weights = arith.constant dense_resource<kept> : tensor<2xi8>
  return %weights : tensor<2xi8>
}

{-# dialect_resources: {builtin: {scribbled: "0x010000000102", kept: "0x010000000304"}} #-}
