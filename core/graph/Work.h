// Which ops move or compute data, judged by their names and types.
#pragma once

#include "core/ir/SymbolTable.h"

namespace passlens::graph {

/// Whether text names the type of a tensor or a buffer.
bool mentionsData(llvm::StringRef text);
/// An op's name without its dialect. For a call of a wrapper that our host phase makes, it is that
/// of the op which is wrapped.
llvm::StringRef verbOf(const ir::Document &document, ir::OpId op);
/// Whether it makes a buffer and gives it no contents.
bool allocates(llvm::StringRef verb);
bool copies(llvm::StringRef verb);
/// Whether its result tells about its operand, and holds none of its data.
bool isQuery(llvm::StringRef verb);

/// The dispatches, transfers, calls and tensor ops in `function`, in text order. None holds
/// another.
std::vector<ir::OpId> findWork(const ir::Document &document, const ir::SymbolTable &symbols,
                               ir::OpId function);

bool isExecutable(const ir::Op &op);
/// The executable that is or holds an op, or kNone.
ir::OpId executableAround(const ir::Document &document, ir::OpId op);

} // namespace passlens::graph
