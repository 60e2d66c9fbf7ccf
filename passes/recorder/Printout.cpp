#include "passes/recorder/Printout.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

/// Takes ops out of a module, and puts them back when it is destroyed.
class Omission {
public:
  Omission(Operation *module, const std::vector<bool> &omitted) {
    if (!llvm::is_contained(omitted, true))
      return;
    body = &module->getRegion(0).front();
    order = llvm::to_vector(llvm::make_pointer_range(*body));
    for (auto [index, op] : llvm::enumerate(order))
      if (omitted[index])
        op->remove();
  }

  ~Omission() {
    Operation *next = nullptr;
    for (Operation *op : llvm::reverse(order)) {
      if (!op->getBlock())
        body->getOperations().insert(next ? next->getIterator() : body->end(), op);
      next = op;
    }
  }

private:
  Block *body = nullptr;
  SmallVector<Operation *> order;
};

} // namespace

Printout::Printout(Operation *module, const std::vector<bool> &omitted, bool generic,
                   FallbackAsmResourceMap &externalResources) {
  Omission omission(module, omitted);
  AsmState state(module, OpPrintingFlags().assumeVerified().printGenericOpForm(generic), &positions,
                 &externalResources);
  llvm::raw_string_ostream stream(printed);
  stream.SetBuffered();
  module->print(stream, state);
  stream << '\n';
  stream.flush();
  hasForeignResources = llvm::any_of(state.getDialectResources(), [](const auto &entry) {
    return entry.first->getNamespace() != "builtin" && !entry.second.empty();
  });

  for (size_t start = 0; start < printed.size(); start = printed.find('\n', start) + 1)
    lineStarts.push_back(start);
  lineStarts.push_back(printed.size());
  correctLines();
}

StringRef Printout::lines(uint32_t begin, uint32_t end) const {
  return text().slice(lineStarts[begin], lineStarts[end]);
}

std::optional<uint32_t> Printout::lineOf(Operation *op) const {
  auto found = positions.find(op);
  return found == positions.end() ? std::nullopt : std::optional(found->second.first - 1);
}

uint32_t Printout::closingLine() const {
  // Only resources follow, and none of their lines starts with a brace that closes.
  uint32_t line = lineCount() - 1;
  while (line && printed[lineStarts[line]] != '}')
    --line;
  return line;
}

bool Printout::startsAt(Operation *op, uint32_t line, unsigned indent) const {
  StringRef whole = lines(line, line + 1), start = whole.ltrim(' ');
  if (whole.size() - start.size() != indent)
    return false;
  if (op->getNumResults())
    return start.starts_with('%');
  return start.starts_with('"') || start.starts_with(op->getName().getStringRef()) ||
         start.starts_with(op->getName().stripDialect());
}

/// The printer counts only the line ends that it makes itself, not those that an op's own printer
/// or an attribute of an unknown dialect writes. Each of those moves all later ops down.
void Printout::correctLines() {
  std::vector<AsmState::LocationMap::value_type *> byLine(lineCount() + 1);
  for (auto &entry : positions)
    byLine[entry.second.first] = &entry;
  uint32_t drift = 0;
  for (auto *entry : byLine) {
    if (!entry)
      continue;
    auto &[number, indent] = entry->second;
    uint32_t line = number - 1 + drift;
    while (line < lineCount() && !startsAt(entry->first, line, indent))
      ++line;
    if (line == lineCount())
      return;
    drift = line - (number - 1);
    number = line + 1;
  }
}

} // namespace passlens::recorder
