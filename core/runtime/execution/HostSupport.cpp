#include "core/runtime/execution/HostSupport.h"

#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace passlens::runtime {

using llvm::StringRef;

namespace {

/// x86 features that generated code has no use for, such as those of security and power, often
/// differ between machines and must not keep a program from running. These are the others.
bool affectsX86Code(StringRef feature) {
  constexpr llvm::StringLiteral families[] = {
      "adx",   "amx",  "avx",   "bmi",   "ccmp",    "cf",  "cx16",   "egpr",   "f16c",
      "fma",   "gfni", "lzcnt", "movbe", "ndd",     "nf",  "pclmul", "popcnt", "ppx",
      "push2", "sse",  "ssse3", "tbm",   "vpclmul", "xop", "zu"};
  return llvm::any_of(families, [&](StringRef family) { return feature.starts_with(family); });
}

} // namespace

Machine Machine::host() { return {llvm::sys::getProcessTriple(), llvm::sys::getHostCPUFeatures()}; }

Machine Machine::target(StringRef triple, StringRef cpu, StringRef changes) {
  Machine machine{triple.str()};
  bool isX86 = llvm::Triple(triple).isX86();
  llvm::SmallVector<StringRef> implied;
  if (isX86 && llvm::X86::parseArchX86(cpu) != llvm::X86::CK_None)
    llvm::X86::getFeaturesForCPU(cpu, implied);
  for (StringRef feature : implied)
    machine.features[feature] = true;
  for (StringRef change : llvm::split(changes, ',')) {
    bool enabled = !change.starts_with("-");
    StringRef feature = change.ltrim("+-");
    machine.features[feature] = enabled;
    if (isX86)
      llvm::X86::updateImpliedFeatures(feature, enabled, machine.features);
  }
  return machine;
}

llvm::Error checkCanExecute(const Machine &host, const Machine &target) {
  llvm::Triple triple(target.triple);
  if (triple.getArch() != llvm::Triple(host.triple).getArch())
    return makeError("the program was compiled for {0}, and this machine is {1}; compile it here",
                     target.triple, host.triple);
  std::vector<StringRef> missing;
  for (const auto &[feature, present] : host.features)
    if (!present && target.features.lookup(feature) && (!triple.isX86() || affectsX86Code(feature)))
      missing.push_back(feature);
  if (missing.empty())
    return llvm::Error::success();
  llvm::sort(missing);
  return makeError("the program needs CPU features that this machine lacks: {0}; compile it here, "
                   "or for an older CPU with --target-cpu",
                   llvm::join(missing, ", "));
}

} // namespace passlens::runtime
