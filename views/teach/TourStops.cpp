#include "views/teach/TourStops.h"

#include "views/teach/TeachCommands.h"

namespace passlens::views {

llvm::ArrayRef<TourStop> tourStops() {
  using enum Command;
  static constexpr auto kStops = std::to_array<TourStop>({
      {"A matmul", "0", ShowIr, "linalg[.]matmul",
       "This is MLIR. Each line is an **op** that computes a value, such as `%2`, from earlier "
       "ones. `linalg.matmul` multiplies two whole matrices: it says what to compute, and nothing "
       "of loops, memory or processors. Rest the mouse on the name of an op to read about it."},
      {"One pass at a time", "passlens-elementwise-to-linalg", ShowDiff, "linalg[.]generic",
       "A compiler is a list of **passes**, shown on the left, and each makes one small change. "
       "This one spelled the ReLU as a `linalg.generic`, whose body says what happens to one "
       "element. The diff shows what went and what came. The arrow keys step, at any time.",
       "timeline"},
      {"Fusion", "passlens-flow-form-dispatch-regions", ShowIr, "flow[.]dispatch[.]region",
       "The fill, the matmul and the ReLU now share a `flow.dispatch.region`. It will become one "
       "**kernel**, so the product is never written to memory only to be read again. The Pass "
       "panel below says of each pass what it does, why, and what to look for.",
       "bottom"},
      {"Kernel and host", "passlens-flow-outline-dispatches", ShowIr,
       "flow[.]executable private|flow[.]dispatch @",
       "From here on there are two programs. The kernel has moved into a `flow.executable`, to be "
       "compiled for a device. What is left in `@matmul`, at the bottom, is **host code**: one "
       "`flow.dispatch` that launches the kernel."},
      {"Where it runs", "passlens-stream-place-ops", ShowDevices, "flow[.]dispatch @",
       "Each dispatch is placed on a device, and the pass records why: this one goes where its "
       "operands are. There is only the CPU here. With a GPU beside it, the next pass would add "
       "transfers between the two."},
      {"Memory", "passlens-hal-convert-stream", ShowIr, "hal[.]buffer[.](allocate|release)",
       "A tensor is a value, but a machine has only memory. The host now allocates 262,144 bytes "
       "for the result, which is 256 × 256 floats of 4 bytes, hands them to the kernel, and "
       "releases each input after its last use."},
      {"Loops", "passlens-emit-loops", ShowIr, "scf[.](parallel|for) ",
       "Here is the matmul of the textbook. `scf.parallel` visits each row and column, in any "
       "order. `scf.for` adds up 128 products, and the ReLU follows before the one store. It is "
       "right, and slow: it makes two loads for each multiplication."},
      {"Tiles", "passlens-cpu-tile-loops", ShowIr, "cpu[.](vectorize|unroll|pack)",
       "The result is cut into **tiles**, each small enough for its sums to stay in your CPU's "
       "registers. The marks after the loops' closing braces are the plan for the next three "
       "passes: what to pack, what to vectorize and what to unroll."},
      {"Packing", "passlens-cpu-pack-operands", ShowIr, "%alloc",
       "A tile reads a few columns of the right matrix, whose rows lie far apart in memory. They "
       "are copied once into `%alloc`, in the order of reading. Many tiles then share that copy, "
       "and find it in the cache."},
      {"Vectors", "passlens-cpu-vectorize-loops", ShowIr, "vector[.]broadcast|arith[.](mul|add)f",
       "One instruction can work on several floats at once. The sum is now a `vector` of "
       "neighbouring columns. One element of the left matrix is copied to all lanes by "
       "`vector.broadcast`, and multiplied with a piece of a row of the right one."},
      {"Unrolling", "passlens-cpu-unroll-and-jam", ShowIr, "iter_args",
       "The loops over a tile are gone: their iterations stand side by side in one loop. Each of "
       "its `iter_args` is a running sum that will live in a register, and each value that is "
       "loaded now feeds several of them."},
      {"Branches", "convert-scf-to-cf", ShowGraph, "cf[.]cond_br",
       "A processor has no loops, only jumps. Each loop has become **blocks**: a test, a body, and "
       "a branch back to the test. This is the kernel's control-flow graph. Drag to move it, and "
       "turn the wheel to zoom."},
      {"The LLVM dialect", "", ShowIr, "llvm[.]f(mul|add) ",
       "After the last pass, only ops of the `llvm` dialect remain, which mirror the "
       "instructions of LLVM IR. Click one of these multiplications, and the History panel traces "
       "it back through all those passes."},
      {"Assembly", "", kShowCode, "fmadd|mulps|fmla",
       "LLVM picks instructions and registers, and this is what your CPU runs. The lit lines are "
       "the matmul: each multiplies two vectors, and on a recent CPU adds the product to a sum as "
       "well. See how few loads stand between them."},
      {"SPIR-V", "", kShowSpirv, "OpFMul|OpControlBarrier",
       "Compiled for Vulkan, the same input ends as **SPIR-V**, which the driver turns into code "
       "for its card. Each of thousands of threads runs this on a few elements. The threads of a "
       "workgroup load a tile together, and wait for one another at `OpControlBarrier`."},
      {"PTX", "", kShowPtx, "fma[.]",
       "For CUDA it ends as **PTX**, where `fma.rn.f32` is the matmul. That is the whole way down. "
       "Now go to any step and press **Y** to see which other passes would change it, or press "
       "**F5** to run the program."},
  });
  return kStops;
}

} // namespace passlens::views
