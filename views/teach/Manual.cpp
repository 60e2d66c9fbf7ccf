#include "views/teach/Manual.h"

#include "views/ui/Frame.h"

#include "llvm/Config/llvm-config.h"

#include <future>

namespace passlens::views {
namespace {

bool isOver(const std::future<void> &reading) {
  if (reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    return true;
  ui::keepAnimating();
  return false;
}

} // namespace

bool arePassTextsRead() {
  static const auto reading = std::async(std::launch::async, [] { catalog::findPassText(""); });
  return isOver(reading);
}

bool areIrDocsRead() {
  static const auto reading = std::async(std::launch::async, [] { catalog::findIrDoc(""); });
  return isOver(reading);
}

const catalog::IrDoc *findDocOfWord(const ir::Document &document, uint32_t line,
                                    llvm::StringRef word) {
  word = word.trim('"');
  // Some ops are printed without their dialect, as `return` is.
  if (ir::OpId op = document.opAtLine(line);
      op != ir::kNone && document.ops[op].name.split('.').second == word)
    word = document.ops[op].name;
  return word.contains('.') ? catalog::findIrDoc(word) : nullptr;
}

std::string describeOrigin(catalog::Origin origin, bool isForeign) {
  if (origin == catalog::Origin::Plugin)
    return "From a plugin";
  if (origin == catalog::Origin::Upstream)
    return "From MLIR " + std::to_string(LLVM_VERSION_MAJOR);
  return isForeign ? "As passlens defines it; the compiler that wrote this log may differ"
                   : "From passlens";
}

} // namespace passlens::views
