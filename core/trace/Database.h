// As much of SQLite as a trace file needs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace passlens {

/// One connection, for one thread at a time. Its errors name the file and the remedy.
class Database {
public:
  /// Valid during the callback that gets it.
  class Row {
  public:
    explicit Row(sqlite3_stmt *statement) : statement(statement) {}
    int64_t integer(int column) const;
    llvm::StringRef bytes(int column) const;

  private:
    sqlite3_stmt *statement;
  };
  using Value = std::variant<int64_t, llvm::StringRef>;

  /// Opens an existing file, which errors call `name`.
  static llvm::Expected<Database> open(llvm::StringRef path, llvm::StringRef name);
  /// An empty database in a temporary file that has no name, so it cannot outlive us.
  static llvm::Expected<Database> openTemporary();
  /// A database that came through a pipe.
  static llvm::Expected<Database> fromBytes(llvm::StringRef bytes, llvm::StringRef name);

  /// Runs statements that take no values.
  llvm::Error execute(const std::string &script);
  /// Runs one statement with `values` for its `?`s.
  llvm::Error query(llvm::StringRef statement, llvm::ArrayRef<Value> values,
                    llvm::function_ref<llvm::Error(const Row &)> onRow = nullptr);
  /// Replaces the contents of `target`.
  llvm::Error copyTo(Database &target);

  const std::string &name() const { return shownName; }
  /// The error for contents that make no sense.
  llvm::Error damaged(const llvm::Twine &detail) const;

private:
  static llvm::Expected<Database> connect(const std::string &path, llvm::StringRef name);
  llvm::Error lastError() const;

  std::shared_ptr<sqlite3> connection;
  std::string shownName;
};

} // namespace passlens
