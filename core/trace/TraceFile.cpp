#include "core/trace/TraceFile.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/trace/Compression.h"
#include "core/trace/NoteTable.h"
#include "core/trace/Untrusted.h"
#include "core/worker/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>

namespace passlens {
namespace {

/// "LENS"
constexpr int64_t applicationId = 0x4C454E53;
constexpr int64_t formatVersion = 2;

constexpr const char *schema = R"(
  PRAGMA page_size = 1024;
  PRAGMA application_id = {0};
  PRAGMA user_version = {1};
  CREATE TABLE trace(writer TEXT NOT NULL, info BLOB NOT NULL);
  CREATE TABLE steps(id INTEGER PRIMARY KEY, info BLOB NOT NULL, manifest BLOB NOT NULL);
  CREATE TABLE packs(id INTEGER PRIMARY KEY, base INTEGER NOT NULL, data BLOB NOT NULL);)";

llvm::Expected<int64_t> readPragma(Database &database, llvm::StringRef name) {
  int64_t value = 0;
  if (llvm::Error error = database.query("PRAGMA " + name.str(), {}, [&](const Database::Row &row) {
        value = row.integer(0);
        return llvm::Error::success();
      }))
    return error;
  return value;
}

llvm::Error checkFormat(Database &database) {
  auto application = readPragma(database, "application_id");
  if (!application)
    return application.takeError();
  if (*application != applicationId)
    return makeError("'{0}' is an SQLite database, but not a passlens trace; open a file written "
                     "by 'passlens record'",
                     database.name());
  auto version = readPragma(database, "user_version");
  if (!version)
    return version.takeError();
  if (*version < 1)
    return database.damaged("it has no format version");
  if (*version <= formatVersion)
    return checkTables(database);

  std::string writer = "a later passlens";
  llvm::consumeError(database.query("SELECT writer FROM trace", {}, [&](const Database::Row &row) {
    writer = row.bytes(0);
    return llvm::Error::success();
  }));
  return makeError("'{0}' was written in format {1} by {2}, but this one reads up to format {3}; "
                   "update passlens",
                   database.name(), *version, writer, formatVersion);
}

/// Hands the JSON in a zstd frame to `read`. False if either is damaged.
bool readJson(llvm::StringRef frame, llvm::function_ref<void(const nlohmann::json &)> read) try {
  read(nlohmann::json::parse(decompressListing(frame).value_or("")));
  return true;
} catch (const nlohmann::json::exception &) {
  return false;
}

std::string encodeInfo(const TraceInfo &info) {
  return compress(dumpJson({{"source", info.source},
                            {"pipeline", info.pipeline},
                            {"devices", info.devices},
                            {"plan", info.plan},
                            {"dumps", info.dumps}}));
}

llvm::Expected<TraceInfo> readInfo(Database &database) {
  TraceInfo info;
  if (llvm::Error error = database.query("SELECT info FROM trace", {}, [&](const auto &row) {
        readJson(row.bytes(0), [&](const nlohmann::json &json) {
          json.at("source").get_to(info.source);
          json.at("pipeline").get_to(info.pipeline);
          json.at("devices").get_to(info.devices);
          json.at("plan").get_to(info.plan);
          info.dumps = json.value("dumps", size_t{0});
        });
        return llvm::Error::success();
      }))
    return error;
  if (info.plan.empty())
    return database.damaged("its description is unreadable");
  return info;
}

/// `model.mlir`, for `dir/model.mlir` and for `iree-compile --flag=1.0 model.mlir -o out`.
std::string subjectOf(llvm::StringRef source) {
  for (llvm::StringRef word : llvm::split(source, ' ')) {
    llvm::StringRef name = llvm::sys::path::filename(word);
    if (name.trim('.').contains('.') && !word.starts_with('-') && !word.contains('='))
      return name.str();
  }
  return source.str();
}

/// Gives `copy` the notes of the file that it is to replace, if that is a run of the same source.
llvm::Error inheritNotes(Database &copy, llvm::StringRef path) {
  auto sourceOf = [](Database &database) -> std::optional<std::string> {
    if (llvm::errorToBool(checkFormat(database)))
      return std::nullopt;
    std::optional<TraceInfo> info = llvm::expectedToOptional(readInfo(database));
    return info ? std::optional(subjectOf(info->source)) : std::nullopt;
  };
  std::optional<Database> old = llvm::expectedToOptional(Database::open(path, path));
  if (!old || sourceOf(*old) != sourceOf(copy))
    return llvm::Error::success();
  std::vector<Note> notes =
      llvm::expectedToOptional(readNoteTable(*old)).value_or(std::vector<Note>());
  if (notes.empty())
    return llvm::Error::success();
  auto own = readNoteTable(copy);
  if (!own)
    return own.takeError();
  // Of two versions of a note, the later in the list stays.
  llvm::append_range(notes, *own);
  return changeNoteTable(copy, notes);
}

/// Locks the file at `path`, if there is one, against other writers of traces.
llvm::Expected<Descriptor> claimFile(llvm::StringRef path) {
  Descriptor file(::open(path.str().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // It may have been replaced just before we got the lock.
  if (file && ((flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
               !llvm::sys::fs::equivalent(path, "/proc/self/fd/" + llvm::Twine(file.get()))))
    return makeError("another process is writing to '{0}'; choose another output", path);
  return file;
}

/// Puts a copy of `database` at `path`, and gives the claim on it, which it has from the start.
llvm::Expected<Descriptor> publishCopy(Database &database, std::mutex &mutex, llvm::StringRef path,
                                       llvm::ArrayRef<std::string> inputs) {
  if (path == "-")
    return makeError("a trace cannot go to standard output; name a file");
  Descriptor old, fresh;
  auto fill = [&](llvm::StringRef temporary) -> llvm::Error {
    auto copy = Database::open(temporary, path);
    if (!copy)
      return copy.takeError();
    // A copy that fails is thrown away, and so needs no journal on the disk.
    if (llvm::Error error = copy->execute("PRAGMA journal_mode = MEMORY"))
      return error;
    if (std::lock_guard lock(mutex); llvm::Error error = database.copyTo(*copy))
      return error;
    if (llvm::Error error = inheritNotes(*copy, path))
      return error;
    if (llvm::Error error = claimFile(path).moveInto(old))
      return error;
    // SQLite would apply what a killed writer left to the new file.
    std::error_code ignored;
    for (const char *suffix : {"-journal", "-wal"})
      std::filesystem::remove(companionOf(path, suffix), ignored);
    return claimFile(temporary).moveInto(fresh);
  };
  if (llvm::Error error = replaceFile(path, inputs, fill))
    return error;
  return fresh;
}

} // namespace

llvm::Expected<std::shared_ptr<TraceFile>> TraceFile::create(const TraceInfo &info) {
  auto database = Database::openTemporary();
  if (!database)
    return database.takeError();
  if (llvm::Error error = database->execute(llvm::formatv(schema, applicationId, formatVersion)))
    return error;
  if (llvm::Error error = database->query("INSERT INTO trace VALUES (CAST(? AS TEXT), ?)",
                                          {"passlens " PASSLENS_VERSION, encodeInfo(info)}))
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
  return database.query("UPDATE trace SET info = ?", {encodeInfo(info)});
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
