#include "core/trace/TraceFile.h"

#include "core/support/Errors.h"
#include "core/trace/Compression.h"
#include "core/trace/NoteTable.h"
#include "core/trace/Publishing.h"
#include "core/trace/Schema.h"
#include "core/trace/Untrusted.h"

namespace passlens {

llvm::Expected<std::shared_ptr<TraceFile>> TraceFile::create(const TraceInfo &info) {
  auto database = Database::openTemporary();
  if (!database)
    return database.takeError();
  if (llvm::Error error = createSchema(*database, info))
    return error;
  return std::make_shared<TraceFile>(std::move(*database));
}

llvm::Expected<std::shared_ptr<TraceFile>> TraceFile::open(Database database) {
  if (llvm::Error error = checkFormat(database))
    return error;
  removeIdleJournal(database);
  if (llvm::Error error = database.execute("PRAGMA query_only = ON"))
    return error;
  return std::make_shared<TraceFile>(std::move(database));
}

llvm::Expected<std::shared_ptr<Trace>> TraceFile::readTrace() const {
  std::lock_guard lock(mutex);
  auto info = readInfo(database);
  if (!info)
    return info.takeError();
  if (llvm::Error error = readNoteTable(database).moveInto(info->notes))
    return error;
  auto trace = std::make_shared<Trace>(std::move(*info), shared_from_this());
  int64_t count = 0;
  auto readSteps = [&](const Database::Row &row) -> llvm::Error {
    std::vector<StepEvent> events = StepRow::decode(row.bytes(1), row.bytes(2));
    if (row.integer(0) != count || events.empty())
      return database.damaged("step " + llvm::Twine(count) + " is unreadable");
    count += events.size();
    for (StepEvent &event : events)
      if (llvm::Error error = trace->append(std::move(event)))
        return database.damaged(llvm::toString(std::move(error)));
    return llvm::Error::success();
  };
  if (llvm::Error error =
          database.query("SELECT id, info, manifest FROM steps ORDER BY id", {}, readSteps))
    return error;
  if (!count)
    return database.damaged("it has no steps");

  // After the steps, since a recorder may be adding both.
  packIds.clear();
  if (llvm::Error error = database.query("SELECT id FROM packs ORDER BY id", {}, [&](auto &row) {
        packIds.push_back(row.integer(0));
        return llvm::Error::success();
      }))
    return error;
  return trace;
}

llvm::Expected<std::shared_ptr<const Pack>> TraceFile::loadPack(BlobId wanted) const {
  auto unreadable = [&](BlobId id) {
    return database.damaged("pack " + llvm::Twine(id) + " is unreadable");
  };
  // Go down the bases to a pack that is at hand or needs none, then decompress back up.
  std::vector<std::pair<BlobId, std::string>> frames;
  std::shared_ptr<const Pack> pack;
  for (BlobId id = wanted; id;) {
    pack = cache.find(id);
    if (pack)
      break;
    int64_t base = -1;
    if (llvm::Error error = database.query("SELECT base, data FROM packs WHERE id = ?",
                                           {int64_t{id}}, [&](const auto &row) {
                                             base = row.integer(0);
                                             frames.emplace_back(id, row.bytes(1));
                                             return llvm::Error::success();
                                           }))
      return error;
    if (base < 0 || base >= id)
      return unreadable(id);
    id = base;
  }
  for (auto &[id, frame] : llvm::reverse(frames)) {
    std::optional<std::string> bytes = decompress(frame, pack ? pack->bytes() : "");
    pack = bytes ? Pack::parse(std::move(*bytes)) : nullptr;
    if (!pack)
      return unreadable(id);
    cache.add(id, pack);
  }
  if (!pack)
    return unreadable(wanted);
  return pack;
}

llvm::Error TraceFile::read(BlobId blob, std::string &appendTo) const {
  std::unique_lock lock(mutex);
  auto after = std::ranges::upper_bound(packIds, blob);
  BlobId id = after == packIds.begin() ? 0 : *std::prev(after);
  auto pack = loadPack(id);
  if (!pack)
    return pack.takeError();
  lock.unlock();
  if ((*pack)->read(blob - id, appendTo))
    return llvm::Error::success();
  lock.lock();
  return database.damaged("blob " + llvm::Twine(blob) + " is missing");
}

llvm::Error TraceFile::append(llvm::ArrayRef<StepEvent> events) {
  // Compress without the lock, so that readers do not wait for it.
  std::vector<PackPlanner::Planned> planned;
  for (const StepEvent &event : events)
    llvm::append_range(planned, planner.plan(event));
  std::vector<std::string> frames;
  for (const PackPlanner::Planned &next : planned) {
    std::shared_ptr<const Pack> pack = Pack::join(next.blobs, next.coding), base;
    {
      std::lock_guard lock(mutex);
      if (next.base)
        if (llvm::Error error = loadPack(next.base).moveInto(base))
          return error;
      cache.add(next.id, pack);
    }
    frames.push_back(compress(pack->bytes(), base ? base->bytes() : "", next.effort));
  }
  StepRow row = lastRow;
  std::vector<std::tuple<int64_t, std::string, std::string>> rows;
  for (const StepEvent &event : events) {
    row.add(event);
    if (row.isFull() || &event == &events.back())
      rows.emplace_back(row.id, row.infoFrame(), row.manifestFrame());
    if (row.isFull())
      row = row.next();
  }

  std::lock_guard lock(mutex);
  auto insert = [&]() -> llvm::Error {
    if (llvm::Error error = database.execute("BEGIN"))
      return error;
    for (const auto &[id, info, manifest] : rows)
      if (llvm::Error error =
              database.query("REPLACE INTO steps VALUES (?, ?, ?)", {id, info, manifest}))
        return error;
    for (auto [pack, frame] : llvm::zip_equal(planned, frames))
      if (llvm::Error error = database.query("INSERT INTO packs VALUES (?, ?, ?)",
                                             {int64_t{pack.id}, int64_t{pack.base}, frame}))
        return error;
    return database.execute("COMMIT");
  };
  if (llvm::Error error = insert()) {
    llvm::consumeError(database.execute("ROLLBACK"));
    return error;
  }
  lastRow = std::move(row);
  for (const PackPlanner::Planned &pack : planned)
    packIds.push_back(pack.id);
  return llvm::Error::success();
}

llvm::Error TraceFile::replaceInfo(const TraceInfo &info) {
  std::lock_guard lock(mutex);
  return writeInfo(database, info);
}

llvm::Error TraceFile::changeNotes(llvm::StringRef path, llvm::ArrayRef<Note> written,
                                   llvm::ArrayRef<int64_t> erased) {
  auto database = Database::open(path, path);
  if (!database)
    return database.takeError();
  if (llvm::Error error = checkFormat(*database))
    return error;
  return changeNoteTable(*database, written, erased);
}

llvm::Error TraceFile::saveAs(llvm::StringRef path, llvm::ArrayRef<std::string> inputs) const {
  return publishCopy(database, mutex, path, inputs).takeError();
}

llvm::Error TraceFile::moveTo(llvm::StringRef path, llvm::ArrayRef<std::string> inputs) {
  if (llvm::Error error = publishCopy(database, mutex, path, inputs).moveInto(claim))
    return error;
  std::lock_guard lock(mutex);
  if (llvm::Error error = Database::open(path, path).moveInto(database))
    return error;
  // The journal alone protects against the death of a process; waiting for the disk would cost
  // more than many a pass.
  return database.execute("PRAGMA synchronous = OFF");
}

} // namespace passlens
