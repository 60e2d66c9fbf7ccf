// Follows the inside of a pass through MLIR's actions. See core/worker/Replay.h.
#pragma once

#include "core/worker/Channel.h"
#include "passes/recorder/Footprint.h"

#include "mlir/IR/Action.h"
#include "llvm/ADT/DenseMap.h"

namespace passlens::recorder {

/// Sends each Rewrite or, if the job names moments, the text at each of those. The pass must run on
/// one thread.
class RewriteWatcher {
public:
  RewriteWatcher(const Job &job, Channel &channel) : job(job), channel(channel) {}

  /// Handles the actions of `root`'s context from now on.
  void watch(mlir::Operation *root);

private:
  struct Frame {
    Rewrite rewrite;
    /// The op directly in the module that holds the action's op. Null for the whole module.
    mlir::Operation *part = nullptr;
    /// It only runs a nested pass on each of its ops.
    bool isAdaptor = false;
    /// Set if only the action's own op is watched, until a change to it has been sent.
    std::optional<Footprint> footprint;
  };

  void onAction(llvm::function_ref<void()> perform, const mlir::tracing::Action &action);
  Frame describe(const mlir::tracing::Action &action) const;
  /// Whether `frame` only tries the next pattern on the op that the last one left alone.
  bool triesNextPattern(const Frame &frame, mlir::Operation *op);
  /// Counts a moment. What changed in `part` since the last one is the innermost action's doing.
  void advance(mlir::Operation *part, bool mayHaveChanged = true);
  /// The same for an action of which only its own op is watched.
  void performQuickly(llvm::function_ref<void()> perform, Frame frame);
  void checkFootprint();
  void send(uint64_t from);
  bool findChange(mlir::Operation *part);
  void sendText();

  const Job &job;
  Channel &channel;
  mlir::Operation *module = nullptr;
  std::vector<Frame> frames;
  uint64_t moment = 0, lastChange = 0;
  size_t textsSent = 0;

  /// The last action's part, and its op if it was a pattern that changed nothing.
  mlir::Operation *lastPart = nullptr, *untouched = nullptr;
  /// The first of the patterns that were tried in a row. If it comes again, so has the driver.
  Rewrite firstTried;
  uint64_t outlineHash = 0;
  struct Part {
    uint64_t hash = 0;
    /// Its number of ops when it was first seen.
    uint64_t size = 0;
  };
  llvm::DenseMap<mlir::Operation *, Part> parts;
  /// The number of ops that were hashed, and whether that has become too many.
  uint64_t work = 0;
  bool isQuick = false;
};

} // namespace passlens::recorder
