#include "passes/reduce/CrashPlace.h"

#include "llvm/ADT/STLExtras.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <link.h>

namespace passlens::reduce {
namespace {

/// Enough to get past the helpers that many faults end in, and few enough to leave out how the
/// pass came upon the op.
constexpr size_t comparedFrames = 5;
constexpr long runsOfCycle = 8;

const link_map *libraryOf(const void *address) {
  dl_find_object found{};
  return _dl_find_object(const_cast<void *>(address), &found) == 0 ? found.dlfo_link_map : nullptr;
}

} // namespace

CrashPlace::CrashPlace(llvm::ArrayRef<void *> stack) {
  static const link_map *libc = libraryOf(gnu_get_libc_version());
  auto isInLibc = [](void *frame) { return libraryOf(frame) == libc; };
  if (stack.size() == mostFrames)
    llvm::copy_if(stack, std::back_inserter(cycle),
                  [&](void *frame) { return llvm::count(stack, frame) >= runsOfCycle; });
  // The handler comes first, and then the C library: its way into the handler, and `abort`.
  for (void *frame : stack.drop_until(isInLibc).drop_while(isInLibc))
    if (innermost.size() < comparedFrames && !llvm::is_contained(innermost, frame))
      innermost.push_back(frame);
}

bool CrashPlace::isSame(const CrashPlace &other) const {
  return innermost == other.innermost ||
         std::ranges::find_first_of(cycle, other.cycle) != cycle.end();
}

} // namespace passlens::reduce
