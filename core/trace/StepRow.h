// A row of the `steps` table holds a run of steps, since one alone is too short to compress.
#pragma once

#include "core/worker/StepEvent.h"

#include "llvm/ADT/StringRef.h"

namespace passlens {

class StepRow {
public:
  /// The index of its first step.
  int64_t id = 0;

  void add(const StepEvent &event);
  /// The last row is written again with each step, so it must stay short.
  bool isFull() const;
  /// An empty row to follow this one.
  StepRow next() const;

  /// The two columns.
  std::string infoFrame() const;
  std::string manifestFrame() const;
  /// The steps in those columns, without their blobs. None if they are damaged.
  static std::vector<StepEvent> decode(llvm::StringRef infoFrame, llvm::StringRef manifestFrame);

private:
  /// JSON objects, with commas between them.
  std::string infos;
  std::vector<std::string> manifests;
  size_t manifestBytes = 0;
};

} // namespace passlens
