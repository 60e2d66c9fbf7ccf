// What passes and ops are for. The texts are those of their ODS definitions, ours and upstream's.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace passlens {
struct SourceOptions;
} // namespace passlens

namespace passlens::catalog {

enum class Origin { Passlens, Upstream, Plugin };

struct Choice {
  std::string value, help;
};

struct PassOption {
  std::string name;
  /// `bool`, `int`, `string`, `enum` and so on, or `list of` one of them.
  std::string type;
  /// As a pipeline spells it. Unknown for the options of a pipeline.
  std::optional<std::string> defaultValue;
  std::string help;
  /// The values of an enum.
  std::vector<Choice> choices;
};

struct PassDoc {
  /// `cse`
  std::string argument;
  std::string summary;
  /// Markdown, for readProse(). Empty for a plugin's pass.
  std::string description;
  /// Markdown, for an upstream pass: what the built-in pipeline uses it for, if it does.
  std::string use;
  Origin origin = Origin::Upstream;
  /// The only op that it runs on, such as `func.func`. Empty if it is not tied to one.
  std::string anchor;
  std::vector<PassOption> options;
  /// It stands for a list of passes.
  bool isPipeline = false;
};

/// An operand, attribute, result, region or successor.
struct OpPart {
  std::string kind, name, constraint;
};

/// Of an op, a type, an attribute or a dialect.
struct IrDoc {
  /// `op`, `type`, `attribute` or `dialect`
  std::string kind;
  /// `arith.addi`, `!llvm.ptr`, `#gpu.address_space` or `arith`
  std::string name;
  std::string summary;
  /// Markdown, for readProse().
  std::string description;
  Origin origin = Origin::Upstream;
  /// Its declarative format. Empty if it is parsed by hand or has only the generic form.
  std::string syntax;
  std::vector<OpPart> parts;

  llvm::StringRef dialect() const { return llvm::StringRef(name).ltrim("!#").split('.').first; }
};

/// Every pass and pipeline that passlens-opt knows with the plugins of `flags`, sorted by argument.
/// Starts passlens-opt and waits for it.
llvm::Expected<std::vector<PassDoc>> listPasses(const SourceOptions &flags,
                                                const std::stop_token &stop = {});

// These start no process. The first call reads installed files, which takes some milliseconds, and
// the results live as long as the program. Any thread may call them.

/// Only the texts: no anchor and no options. Null for a pass that has no ODS definition here.
const PassDoc *findPassText(llvm::StringRef argument);
/// Sorted by name.
llvm::ArrayRef<IrDoc> allIrDocs();
const IrDoc *findIrDoc(llvm::StringRef name);

/// "passlens", "upstream", "plugin"
llvm::StringRef toString(Origin origin);

} // namespace passlens::catalog
