// The `.lens` store. docs/trace-format.md describes the format, which every later release must
// read.
#pragma once

#include "core/support/Descriptor.h"
#include "core/trace/Database.h"
#include "core/trace/Pack.h"
#include "core/trace/StepRow.h"
#include "core/trace/Trace.h"

namespace passlens {

/// One thread appends, while any other reads blobs or saves a copy.
class TraceFile : public BlobStore, public std::enable_shared_from_this<TraceFile> {
public:
  /// How every SQLite database starts.
  static constexpr llvm::StringLiteral magic = "SQLite format 3";

  /// An empty trace in a temporary file.
  static llvm::Expected<std::shared_ptr<TraceFile>> create(const TraceInfo &info);
  /// Refuses a database that is not a trace, or is of a later format. The result takes no steps.
  static llvm::Expected<std::shared_ptr<TraceFile>> open(Database database);
  explicit TraceFile(Database database) : database(std::move(database)) {}

  /// Lists the steps. Their text stays in the file.
  llvm::Expected<std::shared_ptr<Trace>> readTrace() const;
  llvm::Error read(BlobId blob, std::string &appendTo) const override;

  /// Once this returns, the steps survive the death of our process.
  llvm::Error append(llvm::ArrayRef<StepEvent> events);
  llvm::Error replaceInfo(const TraceInfo &info);

  /// Adds or replaces notes by their ids, and removes others, in the trace at `path`.
  static llvm::Error changeNotes(llvm::StringRef path, llvm::ArrayRef<Note> written,
                                 llvm::ArrayRef<int64_t> erased);

  /// Writes a copy to `path`, unless that is one of `inputs` or is being recorded to. If it
  /// replaces a trace of the same source, it keeps that one's notes too.
  llvm::Error saveAs(llvm::StringRef path, llvm::ArrayRef<std::string> inputs) const;
  /// The same, and later steps go to the copy.
  llvm::Error moveTo(llvm::StringRef path, llvm::ArrayRef<std::string> inputs);

private:
  llvm::Expected<std::shared_ptr<const Pack>> loadPack(BlobId id) const;

  /// Keeps other recorders away. It outlives `database`, since closing it drops SQLite's locks.
  Descriptor claim;
  mutable std::mutex mutex;
  mutable Database database;
  mutable PackCache cache;
  mutable std::vector<BlobId> packIds;

  PackPlanner planner;
  StepRow lastRow;
};

} // namespace passlens
