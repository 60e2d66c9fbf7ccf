// A mistake on the command line exits with 2, though it may be a pass that would act on the flag.
// RUN: %{status} 2 passlens run %s --device tpu 2>&1 | FileCheck %s --check-prefix=KIND
// RUN: %{status} 2 passlens steps %s --device cpu,tpu 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: unknown kind 'tpu'; use cpu, vulkan, cuda or gpu

// RUN: %{status} 2 passlens compile %s -o %t --device a=cpu --device a=gpu 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TWICE
// TWICE: --device names "a" twice

// RUN: %{status} 2 passlens run %s --atol=nan 2>&1 | FileCheck %s --check-prefix=TOLERANCE
// TOLERANCE: --atol: 'nan' is not a number of 0 or more

// RUN: passlens record %s --pipeline cse -o %t.lens
// RUN: %{status} 2 passlens verify %t.lens 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: is neither MLIR text nor bytecode; if it is a trace

func.func @main() {
  return
}
