#include "core/sources/rebuild/PassTable.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::logs {

PassTable::PassTable()
    : passes{{.name = "input", .description = "The module before any pass"},
             {.name = "unlogged", .description = "Work for which the log has no header"}} {}

uint32_t PassTable::add(const Header &header) {
  llvm::SmallString<256> key({header.name, "\n", header.argument, "\n", header.options});
  auto [entry, isNew] = numbers.try_emplace(key, kUnlogged);
  if (isNew && passes.size() < Event::kMaxPasses) {
    entry->second = passes.size();
    llvm::SmallVector<llvm::StringRef> options;
    header.options.split(options, ' ', -1, /*KeepEmpty=*/false);
    passes.push_back({header.name.str(), header.argument.str(), llvm::join(options, " ")});
  }
  return entry->second;
}

uint32_t PassTable::nest(uint32_t outer, llvm::StringRef opName) {
  auto [entry, isNew] = nestingNumbers.try_emplace({outer, opName}, outer);
  if (isNew && nestings.size() < Event::kMaxNestings) {
    entry->second = nestings.size();
    nestings.push_back(nestings[outer]);
    nestings.back().push_back(opName.str());
  }
  return entry->second;
}

std::shared_ptr<const PassInfo> PassTable::describe(Event event) const {
  std::shared_ptr<PassInfo> &pass = described[{uint32_t(event.pass), uint32_t(event.nesting)}];
  if (!pass) {
    pass = std::make_shared<PassInfo>(passes[event.pass]);
    pass->nesting = nestings[event.nesting];
  }
  return pass;
}

} // namespace passlens::logs
