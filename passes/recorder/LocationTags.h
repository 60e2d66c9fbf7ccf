// A location is the one thing that passes hand on from an op to those they make of it, so it is
// what carries identity. But passes also read locations, and must see what a plain run would. A tag
// is therefore a location of the same kind and spelling that is not the same object: its file or
// name is a string with a type, and that type is never printed.
#pragma once

#include "core/worker/StepInfo.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/DenseMap.h"

namespace passlens::recorder {

class LocationTags {
public:
  /// What a location would be without tags, and the ops whose tags are in it, the main one first.
  struct Resolved {
    mlir::Location plain;
    llvm::SmallVector<OpId, 2> ops;
  };

  explicit LocationTags(mlir::MLIRContext *context);

  /// A location that looks like `plain` and stands for `op`.
  mlir::Location make(mlir::Location plain, OpId op);
  /// The op for which make() gave exactly this location, or 0.
  OpId owner(mlir::Location location) const;
  Resolved resolve(mlir::Location location);

  /// Whether printed IR may hold a tag, which a pass has copied into an attribute.
  static bool mayHaveLeaked(llvm::StringRef text);
  /// Makes those plain. False if there were none.
  bool removeLeaked(mlir::Operation *root);

private:
  struct Tag {
    OpId op;
    mlir::Location plain;
  };

  mlir::Location respell(mlir::Location plain, OpId op);
  mlir::StringAttr respell(mlir::StringAttr string, mlir::Location in);
  Resolved resolveParts(mlir::Location location);

  mlir::Type marker;
  llvm::DenseMap<mlir::Location, Tag> tags;
  /// Locations that passes have built of tags. Their parts are shared, so each is resolved once.
  llvm::DenseMap<mlir::Location, Resolved> composites;
  llvm::DenseMap<mlir::Location, unsigned> spellingCounts;
  llvm::DenseMap<std::pair<mlir::Attribute, unsigned>, mlir::StringAttr> spellings;
};

} // namespace passlens::recorder
