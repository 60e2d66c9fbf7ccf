// RUN: mlir-opt %s --cse > %t.expected

// A byte-order mark, CRLF and no final newline.
// RUN: printf '\xEF\xBB\xBF' > %t.windows
// RUN: sed 's/$/\r/' %s | head -c -2 >> %t.windows
// RUN: passlens show %t.windows --pipeline cse | diff %t.expected -
// RUN: passlens-opt %t.windows --cse | diff %t.expected -
// RUN: iconv -t UTF-16 %s | passlens show - --pipeline cse | diff %t.expected -

// Content decides, not the name.
// RUN: mlir-opt %s --emit-bytecode -o %t.txt
// RUN: passlens show - --pipeline cse < %t.txt | diff %t.expected -
// RUN: head -c 60 %t.txt | passlens steps - | FileCheck %s --check-prefix CUT
// CUT: 0 failed

// What does not parse is step 0, with the error at its line.
// RUN: sed 's/^  return/  retrun/' %s > %t.typo
// RUN: passlens show %t.typo | diff %t.typo -
// RUN: %{status} 1 passlens record %t.typo -o %t.lens --json | FileCheck %s --check-prefix TYPO
// TYPO: "line": [[#@LINE+6]],
// TYPO: "message": "custom op 'retrun' is unknown
// TYPO: "status": "failed"

func.func @f(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}
