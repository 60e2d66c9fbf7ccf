// What a name in the text stands for, and where else it is used.
#pragma once

#include "core/ir/SymbolTable.h"

#include <optional>

namespace passlens::ir {

struct Name {
  /// ValueUse, Successor, Alias or Symbol, also where the name is being defined.
  RefKind kind = RefKind::ValueUse;
  /// A ValueId, BlockId, DefinitionId or OpId.
  uint32_t target = kNone;
  uint32_t element = 0;
  std::string spelling;
  /// The line that defines it.
  uint32_t line = 0;
};

/// The name that a token of a line spells, or the line's first name if `token` is empty. Nothing if
/// the document does not define it.
std::optional<Name> findName(const Document &document, const SymbolTable &symbols, uint32_t line,
                             llvm::StringRef token);

/// The lines that use it, in order.
std::vector<uint32_t> linesUsing(const Document &document, const SymbolTable &symbols,
                                 const Name &name);

} // namespace passlens::ir
