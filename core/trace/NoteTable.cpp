#include "core/trace/NoteTable.h"

#include <limits>

namespace passlens {
namespace {

constexpr size_t kMostBytes = 64 << 20;

// A note that was deleted must not stay in the free pages of a file that is then passed on.
constexpr const char *kBegin = R"(
  PRAGMA secure_delete = ON;
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS user_notes(id INTEGER PRIMARY KEY, step INTEGER NOT NULL,
    line INTEGER NOT NULL, text TEXT NOT NULL, pass TEXT NOT NULL, op TEXT NOT NULL);)";

llvm::Error applyChanges(Database &database, llvm::ArrayRef<Note> written,
                         llvm::ArrayRef<int64_t> erased) {
  if (llvm::Error error = database.execute(kBegin))
    return error;
  for (int64_t id : erased)
    if (llvm::Error error = database.query("DELETE FROM user_notes WHERE id = ?", {id}))
      return error;
  for (const Note &note : written)
    if (llvm::Error error = database.query(
            "REPLACE INTO user_notes(id, step, line, text, pass, op) "
            "VALUES (?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))",
            {note.id, static_cast<int64_t>(note.step), note.line ? int64_t{*note.line} + 1 : 0,
             note.text, note.pass, note.op}))
      return error;
  return database.execute("COMMIT");
}

} // namespace

llvm::Expected<std::vector<Note>> readNoteTable(Database &database) {
  bool exists = false;
  if (llvm::Error error = database.query("SELECT 1 FROM sqlite_master WHERE name = 'user_notes'",
                                         {}, [&](const Database::Row &) {
                                           exists = true;
                                           return llvm::Error::success();
                                         }))
    return error;
  std::vector<Note> notes;
  size_t bytes = 0;
  auto readNote = [&](const Database::Row &row) -> llvm::Error {
    int64_t step = row.integer(1), line = row.integer(2);
    if (step < 0 || line < 0 || line > std::numeric_limits<uint32_t>::max())
      return database.damaged("a note has no place");
    bytes += sizeof(Note) + row.bytes(3).size() + row.bytes(4).size() + row.bytes(5).size();
    if (bytes > kMostBytes)
      return database.damaged("its notes are over " + llvm::Twine(kMostBytes >> 20) + " MiB");
    notes.push_back({.id = row.integer(0),
                     .step = static_cast<size_t>(step),
                     .line = line ? std::optional<uint32_t>(line - 1) : std::nullopt,
                     .text = row.bytes(3).str(),
                     .pass = row.bytes(4).str(),
                     .op = row.bytes(5).str()});
    return llvm::Error::success();
  };
  if (exists)
    if (llvm::Error error =
            database.query("SELECT id, step, line, text, pass, op FROM user_notes", {}, readNote))
      return error;
  return notes;
}

llvm::Error changeNoteTable(Database &database, llvm::ArrayRef<Note> written,
                            llvm::ArrayRef<int64_t> erased) {
  if (written.empty() && erased.empty())
    return llvm::Error::success();
  llvm::Error error = applyChanges(database, written, erased);
  if (error)
    llvm::consumeError(database.execute("ROLLBACK"));
  return error;
}

} // namespace passlens
