// RUN: passlens show %s --pipeline cse --load-dialect-plugin %{plugin} | FileCheck %s
// RUN: passlens steps %s --pipeline cse | FileCheck %s --check-prefix WITHOUT

// CHECK: module {
// CHECK-NEXT: guest.hello world
// WITHOUT: step 0 (input) failed
guest.hello world
