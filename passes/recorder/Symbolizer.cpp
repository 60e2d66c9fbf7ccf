#include "passes/recorder/Symbolizer.h"

#include "core/support/Errors.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <iostream>

namespace passlens::recorder {
namespace {

using llvm::StringRef;

/// What lies outside this function is the same for every pass.
constexpr llvm::StringLiteral passRunner = "mlir::detail::OpToOpPassAdaptor::run";

/// Without parameters, and without the arguments of templates where they would fill the screen.
std::string shortName(const std::string &mangled) {
  constexpr size_t longest = 100;
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
    return llvm::demangle(mangled);
  std::unique_ptr<char, decltype(&std::free)> buffer(demangler.getFunctionName(nullptr, nullptr),
                                                     &std::free);
  StringRef name = buffer.get();
  name.consume_front("(anonymous namespace)::");
  if (name.size() <= longest || name.contains("operator<") || name.contains("operator>") ||
      name.contains("operator->"))
    return name.str();
  std::string shortened;
  size_t depth = 0;
  for (char next : name) {
    depth -= next == '>' && depth;
    if (!depth)
      shortened += next == '<' ? "<..." : std::string(1, next);
    depth += next == '<';
  }
  return shortened;
}

/// One address stands for several functions if some were inlined.
void describeFrame(llvm::symbolize::LLVMSymbolizer &symbolizer, uint64_t address, StringRef file,
                   std::vector<std::string> &lines) {
  llvm::DIInliningInfo functions =
      llvm::expectedToOptional(symbolizer.symbolizeInlinedCode(file, {address}))
          .value_or(llvm::DIInliningInfo());
  StringRef library = llvm::sys::path::filename(file);
  size_t before = lines.size();
  for (uint32_t index = 0; index < functions.getNumberOfFrames(); ++index) {
    const llvm::DILineInfo &place = functions.getFrame(index);
    if (place.FunctionName == llvm::DILineInfo::BadString)
      continue;
    lines.push_back(shortName(place.FunctionName) +
                    (place.Line ? llvm::formatv(" at {0}:{1}", place.FileName, place.Line).str()
                                : " in " + library.str()));
  }
  if (lines.size() == before)
    lines.push_back(llvm::formatv("{0:x} in {1}", address, library));
}

/// How many of the lines that follow the first `period` say the same again, in whole rounds.
size_t countRepeats(llvm::ArrayRef<std::string> lines, size_t period) {
  size_t end = period;
  while (end < lines.size() && lines[end] == lines[end - period])
    ++end;
  return (end - period) / period * period;
}

void printFolded(llvm::ArrayRef<std::string> lines) {
  constexpr size_t longestPeriod = 64, leastFolded = 8;
  for (size_t at = 0; at < lines.size();) {
    size_t period = 1, repeats = 0;
    for (size_t tried = 1; tried <= longestPeriod && !repeats; ++tried)
      if (size_t count = countRepeats(lines.drop_front(at), tried); count >= leastFolded)
        std::tie(period, repeats) = std::pair(tried, count);
    for (size_t end = at + period; at < end; ++at)
      llvm::outs() << llvm::formatv("  #{0} {1}\n", at, lines[at]);
    if (repeats)
      llvm::outs() << llvm::formatv("     ... and {0} more frames of this recursion\n", repeats);
    at += repeats;
  }
}

} // namespace

int symbolizeMain() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.Demangle = false;
  llvm::symbolize::LLVMSymbolizer symbolizer(options);
  std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  std::vector<std::string> lines;
  for (std::string frame; std::getline(std::cin, frame);) {
    auto [digits, file] = StringRef(frame).split(' ');
    if (uint64_t address = 0; !digits.getAsInteger(16, address))
      describeFrame(symbolizer, address, file.empty() ? self : file, lines);
  }
  auto isRunner = [](StringRef line) { return line.starts_with(passRunner); };
  if (auto runner = llvm::find_if(lines, isRunner); runner != lines.end())
    lines.erase(std::next(runner), lines.end());
  printFolded(lines);
  return exitSuccess;
}

} // namespace passlens::recorder
