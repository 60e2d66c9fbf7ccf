#include "core/trace/Untrusted.h"

#include "core/support/Errors.h"

#include <array>
#include <filesystem>
#include <fstream>

namespace passlens {

std::string companionOf(llvm::StringRef path, llvm::StringRef suffix) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path.str(), ignored).string() + suffix.str();
}

llvm::Error checkJournal(llvm::StringRef path, llvm::StringRef name) {
  std::string journal = companionOf(path, "-journal");
  std::error_code ignored;
  std::filesystem::file_status status = std::filesystem::status(journal, ignored);
  if (!exists(status))
    return llvm::Error::success();
  // A journal that ends in the magic number names a "super-journal", which SQLite would delete. We
  // never write one. And SQLite would wait for ever for a named pipe.
  constexpr llvm::StringLiteral kMagic = "\xD9\xD5\x05\xF9\x20\xA1\x63\xD7";
  std::array<char, kMagic.size()> end{};
  if (is_regular_file(status)) {
    std::ifstream(journal, std::ios::binary)
        .seekg(-std::ssize(end), std::ios::end)
        .read(end.data(), end.size());
    if (kMagic != llvm::StringRef(end.data(), end.size()))
      return llvm::Error::success();
  }
  return makeError("'{0}' has a journal that passlens did not write; remove '{1}'", name, journal);
}

void removeIdleJournal(Database &database) {
  std::error_code ignored;
  // Leaving this mode deletes the journal, under the lock that proves that nobody is using it.
  if (std::filesystem::file_size(companionOf(database.name(), "-journal"), ignored) == 0)
    llvm::consumeError(
        database.execute("PRAGMA journal_mode = TRUNCATE; PRAGMA journal_mode = DELETE"));
}

llvm::Error checkTables(Database &database) {
  if (llvm::Error error = database.query(
          "SELECT t.name FROM sqlite_master t, pragma_table_xinfo(t.name) c "
          "WHERE t.type = 'table' AND c.hidden",
          {}, [&](const Database::Row &row) {
            return database.damaged("the table '" + row.bytes(0) + "' has a computed column");
          }))
    return error;
  // Checking the packs would read the whole file. They have checksums, and a lost one is missed.
  return database.query("SELECT t.name FROM sqlite_master t, pragma_quick_check(t.name) c "
                        "WHERE t.type = 'table' AND t.name != 'packs' AND c.quick_check != 'ok'",
                        {}, [&](const Database::Row &row) {
                          return database.damaged("the table '" + row.bytes(0) + "' is broken");
                        });
}

} // namespace passlens
