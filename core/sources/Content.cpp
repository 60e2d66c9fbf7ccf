#include "core/sources/Content.h"

#include "core/sources/log/Cleaning.h"
#include "core/sources/log/Dump.h"
#include "core/sources/log/Header.h"
#include "core/sources/log/Lines.h"
#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

using llvm::StringRef;

constexpr size_t kSampleBytes = 1 << 20, kShownLines = 5, kShownColumns = 160;

constexpr const char *kHowToCapture =
    "To capture a log, add --mlir-print-ir-after-all to the compiler's flags and keep its "
    "stderr:\n"
    "  TOOL ARGS --mlir-print-ir-after-all 2> dumps.log\n"
    "or let passlens run it:\n"
    "  passlens record -o run.lens -- TOOL ARGS";

bool isBinary(StringRef text) { return text.take_front(4096).contains('\0'); }

/// Whether a module can start so: with a definition, or with an op of any dialect.
bool startsModule(StringRef line) {
  if (line.starts_with("{-#") || (line.find_first_of("#!%") == 0 && line.contains('=')))
    return true;
  StringRef name = line.ltrim('"').take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$'; });
  StringRef rest = line.ltrim('"').drop_front(name.size());
  if (name == "module" || name == "func")
    return !rest.starts_with(':');
  return name.rtrim('.').contains('.') && llvm::isAlpha(name.front()) &&
         (rest.empty() || StringRef(" \t\"({<").contains(rest.front())) && !rest.starts_with(" : ");
}

} // namespace

bool looksLikeModule(StringRef text) {
  if (isBinary(text))
    return false;
  text.consume_front(logs::kByteOrderMark);
  bool isFirst = true, hasComment = false;
  for (StringRef rest = text; !rest.empty();) {
    StringRef line = logs::takeLine(rest).take_front(kSampleBytes), code = line.trim();
    hasComment |= code.starts_with("//");
    if (code.empty() || code.starts_with("//"))
      continue;
    // A later line must be an op's own, since diagnostics quote IR.
    if (isFirst ? startsModule(code) : logs::startsDump(line.rtrim()))
      return true;
    if (std::exchange(isFirst, false) && (code.starts_with(';') || code.contains(": error: ")))
      return false;
  }
  return isFirst && hasComment;
}

llvm::Error explainMissingIr(StringRef name, StringRef text) {
  if (text.ltrim().empty())
    return makeError(
        "'{0}' is empty. MLIR prints its dumps to stderr, which '>' does not keep.\n{1}", name,
        kHowToCapture);
  if (isBinary(text))
    return makeError("'{0}' is not MLIR text, MLIR bytecode, a log or a passlens trace: it is "
                     "binary data that starts with the bytes {1}.\n{2}",
                     name, llvm::toHex(text.take_front(8)), kHowToCapture);
  if (logs::hasQuotedHeader(text))
    return makeError("'{0}' has dumps inside quoted strings, as a notebook or other JSON does. "
                     "Unquote them first:\n  jq -j '.. | strings' FILE | passlens -",
                     name);
  if (logs::hasLlvmHeader(text))
    return makeError("'{0}' is a log of LLVM IR, and passlens reads only MLIR's dumps.\n{1}", name,
                     kHowToCapture);

  std::string shown;
  size_t lines = 0;
  logs::forEachCleanLine(text.take_front(kSampleBytes), "", [&](StringRef line) {
    if (!line.trim().empty() && lines++ < kShownLines)
      shown += llvm::formatv("  | {0}{1}\n", line.take_front(kShownColumns),
                             line.size() > kShownColumns ? "..." : "");
  });
  return makeError("'{0}' has no MLIR in it. It starts:\n{1}{2}", name, shown, kHowToCapture);
}

} // namespace passlens
