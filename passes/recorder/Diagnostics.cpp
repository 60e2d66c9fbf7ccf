#include "passes/recorder/Diagnostics.h"

#include "mlir/IR/Diagnostics.h"

namespace passlens::recorder {
namespace {

/// Fused locations grow without bound, and their start says what there is to say.
constexpr size_t maxLocationText = 1000;

Severity convertSeverity(mlir::DiagnosticSeverity severity) {
  switch (severity) {
  case mlir::DiagnosticSeverity::Error:
    return Severity::Error;
  case mlir::DiagnosticSeverity::Warning:
    return Severity::Warning;
  case mlir::DiagnosticSeverity::Remark:
    return Severity::Remark;
  case mlir::DiagnosticSeverity::Note:
    return Severity::Note;
  }
  llvm_unreachable("unknown severity");
}

} // namespace

SourceLocation describe(mlir::Location location) {
  SourceLocation described;
  auto place = location->findInstanceOf<mlir::FileLineColRange>();
  if (place)
    described = {place.getFilename().str(), place.getStartLine(), place.getStartColumn()};
  if (mlir::isa<mlir::FileLineColLoc, mlir::UnknownLoc>(location))
    return described;

  std::string text;
  llvm::raw_string_ostream(text) << location;
  llvm::StringRef inner = llvm::StringRef(text).drop_front(strlen("loc(")).drop_back();
  described.full = inner.take_front(maxLocationText);
  if (inner.size() > maxLocationText)
    described.full += "...";
  return described;
}

Diagnostic StepDiagnostics::convert(const mlir::Diagnostic &diagnostic, LocationTags *tags) {
  LocationTags::Resolved location = tags ? tags->resolve(diagnostic.getLocation())
                                         : LocationTags::Resolved{diagnostic.getLocation()};
  subjects.push_back(location.ops.empty() ? 0 : location.ops.front());
  return {convertSeverity(diagnostic.getSeverity()), diagnostic.str(), describe(location.plain)};
}

const Diagnostic &StepDiagnostics::add(const mlir::Diagnostic &diagnostic, LocationTags *tags) {
  Diagnostic &added = diagnostics.emplace_back(convert(diagnostic, tags));
  for (const mlir::Diagnostic &note : diagnostic.getNotes())
    added.notes.push_back(convert(note, tags));
  return added;
}

std::vector<Diagnostic> StepDiagnostics::take(llvm::ArrayRef<PlacedOp> ops) {
  // The ops that a pass makes carry the tag of their origin until the step ends. Of those that
  // share a tag, a message that starts with "'arith.addi' op" means the one of that name.
  llvm::DenseMap<std::pair<OpId, llvm::StringRef>, uint32_t> lines;
  for (OpId PlacedOp::*tag : {&PlacedOp::id, &PlacedOp::origin})
    for (const PlacedOp &op : ops)
      for (llvm::StringRef name : {op.name, llvm::StringRef("")})
        if (op.*tag)
          lines.try_emplace({op.*tag, name}, op.line);

  auto subject = subjects.begin();
  auto place = [&](Diagnostic &diagnostic) {
    OpId op = *subject++;
    llvm::StringRef name = llvm::StringRef(diagnostic.message).split("' op").first.substr(1);
    diagnostic.line = lines.lookup_or({op, name}, lines.lookup({op, ""}));
  };
  for (Diagnostic &diagnostic : diagnostics) {
    place(diagnostic);
    llvm::for_each(diagnostic.notes, place);
  }
  subjects.clear();
  return std::exchange(diagnostics, {});
}

} // namespace passlens::recorder
