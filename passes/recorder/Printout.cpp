#include "passes/recorder/Printout.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::recorder {

BodyOrder::BodyOrder(Operation *module)
    : body(&module->getRegion(0).front()), ops(llvm::make_pointer_range(*body)) {}

BodyOrder::~BodyOrder() {
  for (Operation *op : ops) {
    op->remove();
    body->push_back(op);
  }
}

Printout::Printout(Operation *module, size_t opCount, bool generic,
                   FallbackAsmResourceMap *externalResources) {
  constexpr size_t bytesOfOp = 96;
  positions.reserve(opCount);
  printed.reserve(opCount * bytesOfOp);
  AsmState state(module, OpPrintingFlags().assumeVerified().printGenericOpForm(generic), &positions,
                 externalResources);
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
  if (mayHaveDrifted())
    correctLines();
  moduleLine = *lineOf(module);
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

/// False if only closing braces follow the line that the printer gives for the last op.
bool Printout::mayHaveDrifted() const {
  uint32_t last = 0;
  for (const auto &entry : positions)
    last = std::max(last, entry.second.first);
  for (uint32_t line = last, end = closingLine(); line < end; ++line)
    if (!lines(line, line + 1).ltrim(' ').starts_with('}'))
      return true;
  return positions.size() == 1;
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
