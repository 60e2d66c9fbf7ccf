// RUN: passlens-opt %s --split-input-file --verify-diagnostics

func.func @unknown_condition(%device: !hal.device) {
  // expected-error @+1 {{has the unknown condition "local"}}
  hal.device.switch(%device : !hal.device) #hal.match.any<[#hal.match.all<["local"]>]>() { hal.return }
  return
}

// -----

func.func @too_few_results(%device: !hal.device, %x: i32) {
  %r:2 = hal.device.switch(%device : !hal.device) -> (i32, i32) #hal.match.always(%p = %x : i32) {
    // expected-error @+1 {{returns ('i32'), but the switch has results ('i32', 'i32')}}
    hal.return %p : i32
  }
  return
}

// -----

func.func @too_few_captures(%device: !hal.device) {
  // expected-error @+1 {{captures (), but its cases take ('i32')}}
  "hal.device.switch"(%device) <{conditions = [#hal.match.always]}> ({
  ^bb0(%p: i32):
    hal.return
  }) : (!hal.device) -> ()
  return
}

// -----

func.func @no_case(%device: !hal.device) {
  // expected-error @+1 {{needs at least one case}}
  "hal.device.switch"(%device) <{conditions = []}> : (!hal.device) -> ()
  return
}

// -----

func.func @no_region(%device: !hal.device) {
  // expected-error @+1 {{has 1 conditions but 0 regions}}
  "hal.device.switch"(%device) <{conditions = [#hal.match.always]}> : (!hal.device) -> ()
  return
}

// -----

func.func @not_isolated(%device: !hal.device, %x: i32) {
  %r = hal.device.switch(%device : !hal.device) -> i32 #hal.match.always() {
    // expected-error @+1 {{use of undeclared SSA value name}}
    hal.return %x : i32
  }
  return
}

// -----

func.func @no_export(%device: !hal.device) {
  // expected-error @+1 {{@e::@k is not a hal.executable.export}}
  hal.device.dispatch %device, @e::@k() bindings()
  return
}

// -----

func.func @strided_view(%buffer: !hal.buffer, %at: index) {
  // expected-error @+1 {{needs a memref with the identity layout}}
  %view = hal.buffer.map %buffer[%at] : memref<4xf32, strided<[2]>>
  return
}

// -----

// expected-error @+1 {{needs at least one device}}
util.global private @a = #hal.device.select<[]>

// -----

// expected-error @+1 {{"local" is not one}}
util.global private @a = #hal.device.select<["local"]>

// -----

// expected-error @+1 {{a device ordinal cannot be negative}}
util.global private @a = #hal.device.alias<"local"[-1]>

// -----

// expected-error @+1 {{a device ordinal must be an integer}}
util.global private @a = #hal.device.target<"local", {ordinal = "first"}>

// -----

// expected-error @+1 {{expected a list of #hal.executable.target}}
util.global private @a = #hal.device.target<"local", ["elf"]>

// -----

// expected-error @+1 {{a device has the type !hal.device, not 'i32'}}
module attributes {x.y = #hal.device.ordinal<0> : i32} {}

// -----

// expected-error @+1 {{queue 64 is not between 0 and 63}}
module attributes {x.y = #hal.device.affinity<@a, [64]>} {}

// -----

// expected-error @+1 {{needs a non-empty list of affinities or promises}}
module attributes {x.y = #hal.device.optimal<[]>} {}
