#include "core/runtime/verify/Verification.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::runtime {

std::string Fault::headline() const {
  return llvm::formatv("dispatch {0}, {1}, {2}", number, dispatch,
                       kind == "mismatch" ? "disagrees with the reference"
                       : kind == "nan"    ? "makes a NaN"
                                          : "makes an infinity");
}

std::string Fault::details() const {
  std::string text;
  if (!fusedLines.empty())
    text = llvm::formatv("fused with line{0} {1}\n", fusedLines.size() == 1 ? "" : "s",
                         llvm::iterator_range(fusedLines));
  text += llvm::formatv("element [{0}] of result {1}, a {2}; {3} of {4} elements {5} at fault\n"
                        "{6} on {7}\n{8} on the reference",
                        llvm::iterator_range(element), result, type, count, size,
                        count == 1 ? "is" : "are", actual, device, expected);
  if (kind != "mismatch")
    return text + ", so the cause is in the program or its inputs";
  return text + llvm::formatv(", with a tolerance of {0}", llvm::format("%.2g", tolerance)).str();
}

std::string Verification::str(uint64_t dispatchesRun) const {
  if (!fault) {
    std::string text =
        llvm::formatv("{0} {1} with the reference\n", dispatchesVerified,
                      dispatchesVerified == 1 ? "dispatch agrees" : "dispatches agree");
    if (dispatchesRun > dispatchesVerified)
      text += llvm::formatv("{0} more could not be compared\n", dispatchesRun - dispatchesVerified);
    return dispatchesRun ? text : "no dispatch ran, so nothing was compared\n";
  }
  std::string text;
  if (!fault->file.empty())
    text = llvm::formatv("{0}:{1}:{2}: ", fault->file, fault->line, fault->column);
  text += fault->headline() + "\n";
  if (!fault->source.empty())
    text += llvm::formatv("  {0} | {1}\n", fault->line, fault->source);
  std::string details = fault->details();
  for (llvm::StringRef line : llvm::split(details, '\n'))
    text += "  " + line.str() + "\n";
  if (!fault->scalars.empty())
    text += "  its scalars: " + llvm::join(fault->scalars, ", ") + "\n";
  if (!fault->folder.empty()) {
    text += "  saved in " + fault->folder + ":";
    for (auto [index, type] : llvm::enumerate(fault->inputs))
      text += llvm::formatv(" input{0}.npy ({1}),", index, type);
    text += " actual.npy, expected.npy\n";
  }
  if (!fault->notSaved.empty())
    text += "  its tensors were not saved: " + fault->notSaved + "\n";
  return text;
}

} // namespace passlens::runtime
