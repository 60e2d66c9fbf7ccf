// Decides what each dump of a log is a dump of, and whose messages lie between the dumps.
#pragma once

#include "core/sources/log/Header.h"
#include "core/sources/rebuild/Chronicle.h"

namespace passlens::logs {

/// All text that it is given must lie in `text`'s files.
class Rebuilder {
public:
  explicit Rebuilder(std::shared_ptr<LogText> text);

  /// Where a dump's op lies, if something other than the dump tells that.
  struct Place {
    /// Whether `node` may be the op.
    llvm::function_ref<bool(const Node &node)> allows;
    bool isTop = false;
  };

  void addDump(const Header &header, uint32_t pass, const Dump &dump, const Place *place = nullptr);
  /// Adds a whole module that has no header, as a step called `name`.
  void addModule(llvm::StringRef name, const Dump &dump);
  /// Marks the event of the last dump.
  void remark(RemarkKind kind, llvm::StringRef text = {}) { lastEvent.remark(kind, text); }
  /// Adds what was printed after the last dump, or before the first.
  void addMessages(llvm::StringRef text);

  /// How the compiler ended, if we ran it.
  enum class Ending { Unknown, Succeeded, Failed, Crashed };
  void finish(Ending ending);

  LogText &logText() const { return *text; }

  Chronicle chronicle;

private:
  struct Target {
    Node *node;
    Sighting seen;
    bool isGuess = false;
  };

  bool isTopLevel(const Dump &dump);
  bool holdsTopLevelOps(const PrintedOp &op);
  bool startsCompilation(const Header &header, uint32_t pass, const Dump &dump, bool isTop);
  std::optional<Target> findScoped(const Header &header, uint32_t pass, const ModuleText &module);
  bool isAnotherOp(const Node &node, const PrintedOp &op, uint32_t pass) const;
  Target findNested(const PrintedOp &op, Occasion occasion, const Place *place);
  EventRef apply(const Target &target, Moment moment, uint32_t pass);
  void handOverMessages(std::optional<Moment> next);
  void forgetFailures() { nestedFailure = suspect = std::nullopt; }
  void markFailure(Ending ending);
  void endCompilation(Ending ending);

  std::shared_ptr<LogText> text;
  EventRef lastEvent;
  /// The last pass that failed on a nested op, while its siblings go on.
  std::optional<EventRef> nestedFailure;
  /// In a log of Before dumps, a pass that has reported an error. It has failed if no pass runs on
  /// an op around its own.
  std::optional<EventRef> suspect;
  std::vector<llvm::StringRef> messages;
  /// The last top-level dump.
  const ModuleText *lastTop = &kUnknownModule;

  /// Of the compilation that is being read.
  std::optional<uint32_t> firstPass;
  llvm::StringRef firstText;
  bool hasEnded = false;

  /// Top-level dumps have been seen to end with two blank lines.
  bool blankLinesTell = false;
};

} // namespace passlens::logs
