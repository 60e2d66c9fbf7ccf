// What is hard for a GPU and not for a CPU.
// RUN: %{run} %s --tests
// RUN: passlens run %s --device vulkan --tests | FileCheck %s
// CHECK: 9 of 9 tests passed
// CHECK-NEXT: device: vulkan (llvmpipe{{.*}}, a software device)

func.func @narrow_types() {
  %bytes = util.unfoldable_constant dense<[127, -128, 3]> : tensor<3xi8>
  %doubled = arith.addi %bytes, %bytes : tensor<3xi8>
  check.expect_eq_const(%doubled, dense<[-2, 0, 6]> : tensor<3xi8>) : tensor<3xi8>
  %shorts = arith.extsi %bytes : tensor<3xi8> to tensor<3xi16>
  %squares = arith.muli %shorts, %shorts : tensor<3xi16>
  check.expect_eq_const(%squares, dense<[16129, 16384, 9]> : tensor<3xi16>) : tensor<3xi16>
  %halves = arith.sitofp %bytes : tensor<3xi8> to tensor<3xf16>
  check.expect_eq_const(%halves, dense<[127.0, -128.0, 3.0]> : tensor<3xf16>) : tensor<3xf16>
  %brains = arith.sitofp %bytes : tensor<3xi8> to tensor<3xbf16>
  check.expect_eq_const(%brains, dense<[127.0, -128.0, 3.0]> : tensor<3xbf16>) : tensor<3xbf16>
  return
}

func.func @booleans() {
  %a = util.unfoldable_constant dense<[true, true, false, false, true]> : tensor<5xi1>
  %b = util.unfoldable_constant dense<[true, false, true, false, false]> : tensor<5xi1>
  %c = arith.xori %a, %b : tensor<5xi1>
  check.expect_eq_const(%c, dense<[false, true, true, false, true]> : tensor<5xi1>) : tensor<5xi1>
  return
}

func.func @wide_fills() {
  %number = util.unfoldable_constant 81985529216486895 : i64
  %longs = tensor.splat %number : tensor<3xi64>
  check.expect_eq_const(%longs, dense<81985529216486895> : tensor<3xi64>) : tensor<3xi64>
  %tenth = util.unfoldable_constant 0.1 : f64
  %doubles = tensor.splat %tenth : tensor<3xf64>
  check.expect_eq_const(%doubles, dense<0.1> : tensor<3xf64>) : tensor<3xf64>
  return
}

func.func @unaligned_slices() {
  %bytes = util.unfoldable_constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]> : tensor<11xi8>
  %nines = arith.constant dense<99> : tensor<6xi8>
  %slice = tensor.extract_slice %bytes[7] [3] [1] : tensor<11xi8> to tensor<3xi8>
  %filled = tensor.insert_slice %nines into %bytes[3] [6] [1] : tensor<6xi8> into tensor<11xi8>
  %both = tensor.insert_slice %slice into %filled[1] [3] [1] : tensor<3xi8> into tensor<11xi8>
  check.expect_eq_const(%both, dense<[0, 7, 8, 9, 99, 99, 99, 99, 99, 9, 10]> : tensor<11xi8>)
      : tensor<11xi8>
  return
}

func.func private @count(%size: index) -> tensor<?xi64> {
  %numbers = tensor.generate %size {
  ^bb0(%i: index):
    %number = arith.index_cast %i : index to i64
    tensor.yield %number : i64
  } : tensor<?xi64>
  %kept = util.optimization_barrier %numbers : tensor<?xi64>
  return %kept : tensor<?xi64>
}

func.func private @sum(%numbers: tensor<?xi64>) -> tensor<i64> {
  %zero = arith.constant dense<0> : tensor<i64>
  %sum = linalg.reduce {arith.addi} ins(%numbers : tensor<?xi64>) outs(%zero : tensor<i64>)
      dimensions = [0]
  return %sum : tensor<i64>
}

func.func @dynamic_and_empty() {
  %none = util.unfoldable_constant 0 : index
  %some = util.unfoldable_constant 1001 : index
  %empty = call @count(%none) : (index) -> tensor<?xi64>
  %nothing = call @sum(%empty) : (tensor<?xi64>) -> tensor<i64>
  check.expect_eq_const(%nothing, dense<0> : tensor<i64>) : tensor<i64>
  %numbers = call @count(%some) : (index) -> tensor<?xi64>
  %sum = call @sum(%numbers) : (tensor<?xi64>) -> tensor<i64>
  check.expect_eq_const(%sum, dense<500500> : tensor<i64>) : tensor<i64>
  return
}

// More than 65,535 workgroups of 256 threads, and more than the 128 MiB of one of lavapipe's bindings.
func.func @beyond_one_axis_and_one_binding() {
  %size = arith.constant 17000000 : index
  %numbers = call @count(%size) : (index) -> tensor<?xi64>
  %samples = tensor.extract_slice %numbers[1] [3] [8499999] : tensor<?xi64> to tensor<3xi64>
  check.expect_eq_const(%samples, dense<[1, 8500000, 16999999]> : tensor<3xi64>) : tensor<3xi64>
  return
}

// Each round needs what the other side wrote in the round before.
func.func @host_and_device_take_turns() {
  %first = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 3 : index
  %start = util.unfoldable_constant dense<[1, 0, 0, 0]> : tensor<4xi32>
  %result = scf.for %i = %first to %end step %one iter_args(%x = %start) -> tensor<4xi32> {
    %doubled = arith.addi %x, %x : tensor<4xi32>
    %element = tensor.extract %doubled[%i] : tensor<4xi32>
    %square = arith.muli %element, %element : i32
    %next = arith.addi %i, %one : index
    %y = tensor.insert %square into %doubled[%next] : tensor<4xi32>
    scf.yield %y : tensor<4xi32>
  }
  check.expect_eq_const(%result, dense<[8, 16, 128, 16384]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @a_memref_stays_readable_while_kernels_use_its_tensor() {
  %at = arith.constant 1 : index
  %x = util.unfoldable_constant dense<[1, 2]> : tensor<2xi32>
  %y = arith.addi %x, %x : tensor<2xi32>
  %view = bufferization.to_buffer %y read_only : tensor<2xi32> to memref<2xi32>
  %z = arith.muli %y, %y : tensor<2xi32>
  check.expect_eq_const(%z, dense<[4, 16]> : tensor<2xi32>) : tensor<2xi32>
  %seen = memref.load %view[%at] : memref<2xi32>
  %four = arith.constant 4 : i32
  %same = arith.cmpi eq, %seen, %four : i32
  check.expect_true(%same) : i1
  return
}

func.func @kernels_see_each_write_to_a_memref() {
  %at = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %six = arith.constant 6 : i32
  %x = util.unfoldable_constant dense<[1, 2]> : tensor<2xi32>
  %y = arith.addi %x, %x : tensor<2xi32>
  %view = bufferization.to_buffer %y : tensor<2xi32> to memref<2xi32>
  memref.store %five, %view[%at] : memref<2xi32>
  %first = bufferization.to_tensor %view : memref<2xi32> to tensor<2xi32>
  %squares = arith.muli %first, %first : tensor<2xi32>
  check.expect_eq_const(%squares, dense<[25, 16]> : tensor<2xi32>) : tensor<2xi32>
  memref.store %six, %view[%at] : memref<2xi32>
  %second = bufferization.to_tensor %view : memref<2xi32> to tensor<2xi32>
  %sums = arith.addi %second, %squares : tensor<2xi32>
  check.expect_eq_const(%sums, dense<[31, 20]> : tensor<2xi32>) : tensor<2xi32>
  return
}
