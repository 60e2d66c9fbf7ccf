// Types followed by their run-time extents, as in `tensor<?x4xf32>{%n}` or `!resource{%bytes}`,
// and results tied to the storage of an operand. The parsers and printers are ODS custom
// directives: name them with `using` in a dialect's namespace.
#pragma once

#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

namespace passlens::util {

/// Marks a type whose one extent is its size in bytes. In ODS: `Util_ByteSized`.
template <typename ConcreteType>
struct ByteSized : mlir::TypeTrait::TraitBase<ConcreteType, ByteSized> {};

/// The entry of `tied_operands` for a result that has storage of its own.
inline constexpr int64_t kUntied = -1;

/// One for each `?` of a ranked tensor, one for a `ByteSized` type, and otherwise none.
unsigned numExtents(mlir::Type type);

/// Splits `extents`, which lists those of all `types` in order, by type.
llvm::SmallVector<mlir::ValueRange> splitExtents(mlir::TypeRange types, mlir::ValueRange extents);

/// The operand that `result` is tied to, or `kUntied`. `tied` may be null.
int64_t tiedOperand(mlir::DenseI64ArrayAttr tied, unsigned result);

/// The dynamic extents of a ranked tensor, from its producer if that can say, else `tensor.dim`.
llvm::SmallVector<mlir::Value> dynamicExtents(mlir::OpBuilder &builder, mlir::Location loc,
                                              mlir::Value tensor);

/// Implements `reifyResultShapes` for an op that lists the `extents` of all its results.
llvm::LogicalResult reifyFromExtents(mlir::Operation *op, mlir::ValueRange extents,
                                     mlir::ReifiedRankedShapedTypeDims &shapes);

/// Checks that `types` need exactly as many extents as there are.
llvm::LogicalResult verifyExtents(mlir::Operation *op, mlir::TypeRange types,
                                  mlir::ValueRange extents);

/// Checks that `tied` (or null) has an entry for each result of `op`, naming distinct `operands`.
llvm::LogicalResult verifyTiedOperands(mlir::Operation *op, mlir::DenseI64ArrayAttr tied,
                                       mlir::ValueRange operands);

using UnresolvedOperand = mlir::OpAsmParser::UnresolvedOperand;
using UnresolvedOperands = llvm::SmallVectorImpl<UnresolvedOperand>;

/// `custom<SizedType>(type($x), $extents)` is `T{%a, %b}`, with no braces if there are no extents.
/// `$extents` is variadic or a single operand.
mlir::ParseResult parseSizedType(mlir::OpAsmParser &parser, mlir::Type &type,
                                 UnresolvedOperands &extents);
mlir::ParseResult parseSizedType(mlir::OpAsmParser &parser, mlir::Type &type,
                                 UnresolvedOperand &size);
void printSizedType(mlir::OpAsmPrinter &printer, mlir::Operation *op, mlir::Type type,
                    mlir::ValueRange extents);

/// `custom<TiedTarget>(ref($target), type($target), $extents)` is `%target as T{...}`.
/// The parser discards the name.
template <typename Extents>
mlir::ParseResult parseTiedTarget(mlir::OpAsmParser &parser, const UnresolvedOperand &target,
                                  mlir::Type &type, Extents &extents) {
  UnresolvedOperand discarded;
  return mlir::failure(parser.parseOperand(discarded) || parser.parseKeyword("as") ||
                       parseSizedType(parser, type, extents));
}
void printTiedTarget(mlir::OpAsmPrinter &printer, mlir::Operation *op, mlir::Value target,
                     mlir::Type type, mlir::ValueRange extents);

/// `custom<SizedResults>(type($results), $result_extents)` is `T{...}, U{...}`, or nothing before
/// a closing parenthesis.
mlir::ParseResult parseSizedResults(mlir::OpAsmParser &parser,
                                    llvm::SmallVectorImpl<mlir::Type> &types,
                                    UnresolvedOperands &extents);
void printSizedResults(mlir::OpAsmPrinter &printer, mlir::Operation *op, mlir::TypeRange types,
                       mlir::ValueRange extents);

/// `custom<SizedSignature>(ref($args), type($args), $arg_extents, type($results), $result_extents,
/// $tied_operands)` is `(T{...}, U) -> (V{...}, %arg{...}, %arg as W{...})`. `$tied_operands` is an
/// `OptionalAttr<DenseI64ArrayAttr>` of positions in `$args`.
mlir::ParseResult parseSizedSignature(mlir::OpAsmParser &parser,
                                      llvm::ArrayRef<UnresolvedOperand> operands,
                                      llvm::SmallVectorImpl<mlir::Type> &operandTypes,
                                      UnresolvedOperands &operandExtents,
                                      llvm::SmallVectorImpl<mlir::Type> &resultTypes,
                                      UnresolvedOperands &resultExtents,
                                      mlir::DenseI64ArrayAttr &tied);
void printSizedSignature(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                         mlir::ValueRange operands, mlir::TypeRange operandTypes,
                         mlir::ValueRange operandExtents, mlir::TypeRange resultTypes,
                         mlir::ValueRange resultExtents, mlir::DenseI64ArrayAttr tied);

} // namespace passlens::util
