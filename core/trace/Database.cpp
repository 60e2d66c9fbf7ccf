#include "core/trace/Database.h"

#include "core/support/Errors.h"
#include "core/trace/Untrusted.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <climits>
#include <sqlite3.h>

namespace passlens {
namespace {

/// How long a reader waits for a recorder to finish writing a step, and the reverse.
constexpr int busyMilliseconds = 10'000;

int bindValue(sqlite3_stmt *statement, int position, const Database::Value &value) {
  if (const auto *number = std::get_if<int64_t>(&value))
    return sqlite3_bind_int64(statement, position, *number);
  auto bytes = std::get<llvm::StringRef>(value);
  return sqlite3_bind_blob64(statement, position, bytes.begin(), bytes.size(), SQLITE_STATIC);
}

/// What SQLite's "Defense Against The Dark Arts" advises for a file from a stranger.
int distrust(sqlite3 *handle) {
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  for (int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                      SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION})
    sqlite3_db_config(handle, feature, 0, nullptr);
  sqlite3_drop_modules(handle, nullptr);
  for (auto [limit, value] : {std::pair{SQLITE_LIMIT_SQL_LENGTH, 100'000},
                              {SQLITE_LIMIT_COLUMN, 100},
                              {SQLITE_LIMIT_EXPR_DEPTH, 10},
                              {SQLITE_LIMIT_ATTACHED, 0}})
    sqlite3_limit(handle, limit, value);
  return sqlite3_exec(handle,
                      "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0;"
                      "PRAGMA ignore_check_constraints = ON",
                      nullptr, nullptr, nullptr);
}

/// Ends a statement that does more work than a sound file of this size can need, as happens if the
/// pages of a table refer to one another.
void limitWork(sqlite3 *handle, uint64_t fileBytes) {
  uint64_t instructions = std::min<uint64_t>(10'000'000 + 8 * fileBytes, INT_MAX);
  sqlite3_progress_handler(
      handle, static_cast<int>(instructions), [](void *) { return 1; }, nullptr);
}

} // namespace

int64_t Database::Row::integer(int column) const { return sqlite3_column_int64(statement, column); }

llvm::StringRef Database::Row::bytes(int column) const {
  const auto *data = static_cast<const char *>(sqlite3_column_blob(statement, column));
  return {data, static_cast<size_t>(sqlite3_column_bytes(statement, column))};
}

llvm::Expected<Database> Database::connect(const std::string &path, llvm::StringRef name) {
  // Readers ask to write too: only then can SQLite undo the half step of a killed recorder. It
  // falls back to reading where the file is protected.
  sqlite3 *handle = nullptr;
  int status = sqlite3_open_v2(path.c_str(), &handle, SQLITE_OPEN_READWRITE, nullptr);
  Database database;
  database.connection.reset(handle, sqlite3_close);
  database.shownName = name;
  if (status != SQLITE_OK || sqlite3_busy_timeout(handle, busyMilliseconds) || distrust(handle))
    return database.lastError();
  return database;
}

llvm::Expected<Database> Database::open(llvm::StringRef path, llvm::StringRef name) {
  if (llvm::Error error = checkJournal(path, name))
    return error;
  // SQLite gives relative names such as ":memory:" and "file:x" a meaning.
  auto database = connect((path.starts_with('/') ? "" : "./") + path.str(), name);
  if (uint64_t size = 0; database && !llvm::sys::fs::file_size(path, size))
    limitWork(database->connection.get(), size);
  return database;
}

llvm::Expected<Database> Database::openTemporary() { return connect("", "the temporary trace"); }

llvm::Expected<Database> Database::fromBytes(llvm::StringRef bytes, llvm::StringRef name) {
  auto database = connect(":memory:", name);
  if (!database)
    return database;
  auto *copy = static_cast<unsigned char *>(sqlite3_malloc64(bytes.size()));
  if (!copy)
    return makeError("'{0}' is too large to read from a pipe; give its path", name);
  llvm::copy(bytes, copy);
  if (sqlite3_deserialize(database->connection.get(), "main", copy, bytes.size(), bytes.size(),
                          SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY))
    return database->lastError();
  limitWork(database->connection.get(), bytes.size());
  return database;
}

llvm::Error Database::execute(const std::string &script) {
  if (sqlite3_exec(connection.get(), script.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    return lastError();
  return llvm::Error::success();
}

llvm::Error Database::query(llvm::StringRef text, llvm::ArrayRef<Value> values,
                            llvm::function_ref<llvm::Error(const Row &)> onRow) {
  sqlite3_stmt *statement = nullptr;
  if (sqlite3_prepare_v2(connection.get(), text.data(), text.size(), &statement, nullptr))
    return lastError();
  llvm::scope_exit finalize([&] { sqlite3_finalize(statement); });
  for (auto [index, value] : llvm::enumerate(values))
    if (bindValue(statement, index + 1, value) != SQLITE_OK)
      return lastError();
  int status = sqlite3_step(statement);
  for (; status == SQLITE_ROW; status = sqlite3_step(statement))
    if (llvm::Error error = onRow(Row(statement)))
      return error;
  return status == SQLITE_DONE ? llvm::Error::success() : lastError();
}

llvm::Error Database::copyTo(Database &target) {
  sqlite3_backup *backup =
      sqlite3_backup_init(target.connection.get(), "main", connection.get(), "main");
  if (!backup)
    return target.lastError();
  int status = sqlite3_backup_step(backup, /*nPage=*/-1);
  if (sqlite3_backup_finish(backup) != SQLITE_OK)
    return status == SQLITE_CORRUPT ? damaged(sqlite3_errstr(status)) : target.lastError();
  if (status != SQLITE_DONE)
    return makeError("cannot write '{0}': {1}", target.shownName, sqlite3_errstr(status));
  return llvm::Error::success();
}

llvm::Error Database::damaged(const llvm::Twine &detail) const {
  return makeError("'{0}' is damaged ({1}); copy or record it again", shownName, detail.str());
}

llvm::Error Database::lastError() const {
  const char *message = sqlite3_errmsg(connection.get());
  auto cannotUse = [&](const llvm::Twine &cause) {
    return makeError("cannot use '{0}': {1}", shownName, cause.str());
  };
  int code = sqlite3_extended_errcode(connection.get());
  if (code == SQLITE_READONLY_DBMOVED)
    return cannotUse("it was moved or deleted while it was being written");
  if (code == SQLITE_READONLY_ROLLBACK || code == SQLITE_IOERR_DELETE)
    return cannotUse("its last step was left half written, and cannot be undone in a read-only "
                     "place; copy it and its -journal file to a folder of your own");
  switch (code & 0xFF) {
  case SQLITE_FULL:
    return cannotUse("the disk is full; free some space, or choose another place");
  case SQLITE_READONLY:
    return cannotUse("it or its folder is read-only; copy it to a folder of your own");
  case SQLITE_BUSY:
    return cannotUse("another process has locked it; try again when that has ended");
  case SQLITE_IOERR:
  case SQLITE_CANTOPEN:
    if (int cause = sqlite3_system_errno(connection.get()))
      return cannotUse(llvm::Twine(message) + " (" + llvm::sys::StrError(cause) + ")");
    return cannotUse(message);
  case SQLITE_INTERRUPT:
    return damaged("a table has no end");
  case SQLITE_TOOBIG:
  case SQLITE_CORRUPT:
  case SQLITE_NOTADB:
  case SQLITE_ERROR: // Our statements are right, so a table is not as it should be.
    return damaged(message);
  default:
    return cannotUse(message);
  }
}

} // namespace passlens
