// Inputs are whole `.lens` files, so a finding opens with passlens. Checksums would stop nearly all
// random changes, so most are made inside a frame, which is then compressed again.
#include "core/export/JsonExport.h"
#include "core/history/Census.h"
#include "core/history/History.h"
#include "core/trace/Compression.h"
#include "core/trace/Reading.h"
#include "core/trace/TraceFile.h"

#include <map>
#include <random>
#include <sqlite3.h>

using namespace passlens;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer defines it.
extern "C" size_t LLVMFuzzerMutate(char *bytes, size_t size, size_t mostBytes);

namespace {

/// The frames of a trace, in memory and open to change.
class Frames {
public:
  explicit Frames(llvm::StringRef file) {
    sqlite3_open(":memory:", &database);
    auto *copy = static_cast<unsigned char *>(sqlite3_malloc64(file.size() + 1));
    llvm::copy(file, copy);
    sqlite3_deserialize(database, "main", copy, file.size(), file.size(),
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
  }
  Frames(const Frames &) = delete;
  ~Frames() { sqlite3_close(database); }

  /// So that a change to one pack does not spoil those that were compressed against it.
  void dropBases() {
    std::map<int64_t, std::string> contents;
    for (const auto &[id, base, frame] : select("SELECT id, base, data FROM packs ORDER BY id")) {
      contents[id] = decompress(frame, contents[base]).value_or("");
      if (base)
        update("UPDATE packs SET base = 0, data = ? WHERE rowid = ?", id, contents[id]);
    }
  }

  void mutateOne(std::minstd_rand &random) {
    constexpr std::pair<const char *, const char *> kColumns[] = {
        {"trace", "info"}, {"steps", "info"}, {"steps", "manifest"}, {"steps", "manifest"},
        {"packs", "data"}, {"packs", "data"}, {"packs", "data"}};
    auto [table, column] = kColumns[random() % std::size(kColumns)];
    std::vector<Row> rows = select(llvm::formatv("SELECT rowid, 0, {1} FROM {0}", table, column));
    if (rows.empty())
      return;
    const Row &row = rows[random() % rows.size()];
    std::string content = decompress(row.frame).value_or("");
    size_t size = content.size();
    // Sizes are stated elsewhere, so most changes should keep them.
    content.resize(size + (random() % 4 && size ? 0 : 64));
    size_t changed = LLVMFuzzerMutate(content.data(), size, content.size());
    if (content.size() > size)
      content.resize(changed);
    update(llvm::formatv("UPDATE {0} SET {1} = ? WHERE rowid = ?", table, column), row.id, content);
  }

  std::string file() const {
    sqlite3_int64 size = 0;
    const unsigned char *bytes =
        sqlite3_serialize(database, "main", &size, SQLITE_SERIALIZE_NOCOPY);
    return {bytes, bytes + (bytes ? size : 0)};
  }

private:
  struct Row {
    int64_t id, base;
    std::string frame;
  };

  std::vector<Row> select(const std::string &text) const {
    std::vector<Row> rows;
    sqlite3_stmt *statement = nullptr;
    sqlite3_prepare_v2(database, text.c_str(), -1, &statement, nullptr);
    while (statement && sqlite3_step(statement) == SQLITE_ROW) {
      Database::Row row(statement);
      rows.push_back({row.integer(0), row.integer(1), row.bytes(2).str()});
    }
    sqlite3_finalize(statement);
    return rows;
  }

  void update(const std::string &text, int64_t id, llvm::StringRef content) {
    std::string frame = compress(content);
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(database, text.c_str(), -1, &statement, nullptr) != SQLITE_OK)
      return;
    sqlite3_bind_blob64(statement, 1, frame.data(), frame.size(), SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, id);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
  }

  sqlite3 *database = nullptr;
};

llvm::Error readAsCommandsDo(llvm::StringRef bytes) {
  auto database = Database::fromBytes(bytes, "input");
  if (!database)
    return database.takeError();
  auto file = TraceFile::open(std::move(*database));
  if (!file)
    return file.takeError();
  auto trace = (*file)->readTrace();
  if (!trace)
    return trace.takeError();
  std::shared_ptr<const TraceView> view = (*trace)->view();
  StepRange steps = view->steps;
  llvm::consumeError(exportJson(*view, steps, llvm::nulls()));
  llvm::consumeError(history::CensusTaker().take(steps).takeError());
  for (size_t index = 1; index < steps.size(); ++index)
    if (steps[index]->changed)
      llvm::consumeError(diffSteps(*steps[index - 1], *steps[index]).takeError());
  history::LinkCache links;
  history::Lineage lineage(steps, links);
  for (size_t index : {size_t{0}, steps.size() - 1}) {
    auto middle = static_cast<uint32_t>(steps[index]->lineCount / 2);
    llvm::consumeError(history::historyAt(lineage, {index, middle}).takeError());
  }
  return llvm::Error::success();
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls them by these names.
extern "C" size_t LLVMFuzzerCustomMutator(char *bytes, size_t size, size_t mostBytes,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 8 == 0)
    return LLVMFuzzerMutate(bytes, size, mostBytes);
  Frames frames({bytes, size});
  frames.dropBases();
  frames.mutateOne(random);
  std::string file = frames.file();
  if (file.empty() || file.size() > mostBytes)
    return size;
  llvm::copy(file, bytes);
  return file.size();
}

extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  llvm::consumeError(readAsCommandsDo({bytes, size}));
  return 0;
}
// NOLINTEND(readability-identifier-naming)
