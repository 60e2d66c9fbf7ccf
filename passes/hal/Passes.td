include "mlir/Pass/PassBase.td"

def AssignDevicesPass : Pass<"passlens-hal-assign-devices", "mlir::ModuleOp"> {
  let summary = "Declare the devices that --device asks for, or one CPU";
  let description = [{
    Fills `hal.device.targets` with an alias for each device. A module that declares its own devices
    keeps them, and a named device retargets the one of that name.

    **Why:** The choice of devices then stands in the IR, where every later pass can read it.

    **Look for:** `hal.device.targets` among the attributes of the module.
  }];
  let options = [
    Option<"devices", "devices", "std::string", [{""}],
           "Devices as [NAME=]KIND[,KIND...], separated by semicolons; the first is the default">
  ];
  let dependentDialects = ["passlens::hal::HalDialect"];
}

def MaterializeTargetDevicesPass : Pass<"iree-hal-materialize-target-devices", "mlir::ModuleOp"> {
  let summary = "Turn the module's list of target devices into device globals";
  let description = [{
    Creates one `util.global` of `!hal.device` for each entry of `hal.device.targets`, records the
    default device as `stream.affinity.default`, and places the tensor arguments and results of
    public functions on it.

    **Why:** A global has a name, so an op can say where it runs by naming it.

    **Look for:** `util.global` ops at the top of the module, and `#hal.device.affinity` attributes
    that refer to them.
  }];
  let options = [
    Option<"defaultDevice", "defaultDevice", "std::string", [{""}],
           "The default device, by name or ordinal, unless the module has hal.device.default">
  ];
  let dependentDialects = ["passlens::hal::HalDialect", "passlens::util::UtilDialect"];
}

def ResolveTargetsPass : Pass<"passlens-hal-resolve-targets", "mlir::ModuleOp"> {
  let summary = "Expand device aliases, and describe this machine's CPU as a target";
  let description = [{
    Each `#hal.device.alias` becomes a `#hal.device.target`. A "local" target that lists no formats
    gets one with the name, features, triple and vector size of the CPU that the compiler runs on.

    **Why:** Code generation must know the exact processor, above all the width of its vectors.

    **Look for:** `#hal.executable.target`, with `cpu` and `cpu_features`.
  }];
  let dependentDialects = ["passlens::hal::HalDialect"];
}

def SetTargetCpuPass : Pass<"passlens-hal-set-target-cpu", "mlir::ModuleOp"> {
  let summary = "Compile for the CPU that --target-cpu names, instead of this machine's";
  let description = [{
    Replaces every CPU target, and records the new one as `hal.host.target` for the host's own code.

    **Why:** A program that is compiled for this machine may use instructions that another lacks.

    **Look for:** Another `cpu` and `cpu_features` in `#hal.executable.target`.
  }];
  let options = [
    Option<"cpu", "cpu", "std::string", [{"native"}], "A name of LLVM's, such as x86-64-v3">
  ];
  let dependentDialects = ["passlens::hal::HalDialect"];
}

def ResolveAffinitiesPass : Pass<"passlens-hal-resolve-affinities", "mlir::ModuleOp"> {
  let summary = "Point every promise and affinity at one device global";
  let description = [{
    A `#hal.device.promise` becomes an affinity, a `#hal.device.optimal` its first choice, and
    `iree.abi.affinity` becomes `stream.affinity`. Naming a device that does not exist is an error.

    **Why:** Placement can then compare two devices by their names.

    **Look for:** `#hal.device.affinity<@name>` in the place of every other way to name a device.
  }];
  let dependentDialects = ["passlens::hal::HalDialect"];
}

def MaterializeVariantsPass : Pass<"passlens-hal-materialize-variants", "mlir::ModuleOp"> {
  let summary = "Give each executable one variant for each target that it may run on";
  let description = [{
    A `stream.executable` becomes a `hal.executable`. One that nothing dispatches is dropped. A
    dispatch on a device for which no back end can compile is an error.

    **Why:** A CPU and a GPU need different code for the same kernel, and which is present is known
    only at run time.

    **Look for:** A `hal.executable.variant` for each target, all with the same body for now.
  }];
  let dependentDialects = ["passlens::hal::HalDialect"];
}

def ConvertStreamToHalPass : Pass<"passlens-hal-convert-stream", "mlir::ModuleOp"> {
  let summary = "Turn resources into buffers, and affinities into device values";
  let description = [{
    Each stream op becomes the allocations, copies, fills and dispatches that carry it out. A tied
    result is written in place, into the buffer of its operand.

    **Why:** These few ops are all that the runtime offers, on every kind of device.

    **Look for:** `hal.buffer.allocate` before each dispatch, whose result has become one more
    operand.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect", "mlir::memref::MemRefDialect",
    "passlens::hal::HalDialect", "passlens::util::UtilDialect"
  ];
}

def CreateLaunchersPass : Pass<"passlens-hal-create-launchers", "mlir::ModuleOp"> {
  let summary = "Choose each dispatch's variant at run time, with a device switch";
  let description = [{
    Each export gets one launcher function, whose `hal.device.switch` dispatches the variant that
    suits the device. Dispatch sites call the launcher.

    **Why:** With `--device gpu,cpu`, one program runs on whichever device it finds.

    **Look for:** Functions whose names end in `_launch`, with a case for each variant.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::func::FuncDialect",
                           "passlens::hal::HalDialect"];
}

def InitializeDevicesPass : Pass<"passlens-hal-initialize-devices", "mlir::ModuleOp"> {
  let summary = "Search for each device when the program starts";
  let description = [{
    Replaces the initial value of each device global by an initializer that finds the device or
    stops the program. The global keeps the description as `hal.device.wanted`.

    **Why:** The machine that runs the program may not be the one that compiled it.

    **Look for:** `hal.device.find` and `hal.device.require` in a `util.initializer`.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect",
                           "passlens::util::UtilDialect"];
}

defvar OutliningDialects = [
  "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect", "mlir::func::FuncDialect",
  "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect", "mlir::ub::UBDialect",
  "passlens::util::UtilDialect"
];

def OutlineTensorSwitchesPass : Pass<"passlens-hal-outline-tensor-switches", "mlir::ModuleOp"> {
  let summary = "Outline the hand-written device switches that hold tensors";
  let description = [{
    These switches get the treatment of `iree-hal-outline-device-switches` early; all others wait
    for it.

    **Why:** The passes that compile tensors know calls and branches, but not `hal.device.switch`.

    **Look for:** A private function for each case. Only a module with a switch of its own changes.
  }];
  let dependentDialects = OutliningDialects;
}

def OutlineDeviceSwitchesPass : Pass<"iree-hal-outline-device-switches", "mlir::ModuleOp"> {
  let summary = "Turn each device switch into branches that call one function for each case";
  let description = [{
    Each case becomes a private function, and the conditions become a chain of `cf.cond_br`. In a
    region that cannot take more blocks, such as that of `scf.for`, the chain is of `scf.if`.

    **Why:** LLVM has no op for a switch on devices. Branches and calls lower as they are.

    **Look for:** A test of the device before each branch. The Graph panel draws the chain.
  }];
  let dependentDialects = OutliningDialects;
}
