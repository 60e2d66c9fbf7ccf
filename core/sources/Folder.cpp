#include "core/sources/Folder.h"

#include "core/sources/Content.h"
#include "core/sources/input/Input.h"
#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

struct File {
  std::string path;
  /// 3 and 1 for `3_1_cse.mlir`: one for each level of a tree, outermost first.
  std::vector<uint64_t> counters;

  bool operator<(const File &other) const {
    if (counters.empty() != other.counters.empty())
      return !counters.empty();
    if (counters != other.counters)
      return counters < other.counters;
    return StringRef(path).compare_numeric(other.path) < 0;
  }
};

llvm::Expected<std::vector<File>> listFiles(StringRef folder) {
  std::vector<File> files;
  std::error_code cause;
  for (fs::recursive_directory_iterator entry(folder, cause, /*follow_symlinks=*/false), end;
       entry != end && !cause; entry.increment(cause)) {
    StringRef name = paths::filename(entry->path());
    if (name.starts_with('.')) {
      entry.no_push();
    } else if (fs::is_regular_file(entry->path())) {
      File &file = files.emplace_back(entry->path());
      for (uint64_t counter = 0; !name.consumeInteger(10, counter) && name.consume_front("_");)
        file.counters.push_back(counter);
    }
  }
  if (cause)
    return makeError("cannot read the folder '{0}': {1}", folder, cause.message());
  std::sort(files.begin(), files.end());
  return files;
}

/// Whether MLIR would put the dumps of `node` in `folder`.
bool belongsIn(const Node &node, StringRef folder) {
  if (!node.parent)
    return true;
  std::string op = node.op.fullName().str();
  std::string symbol = node.op.symbol.empty() ? "no-symbol-name" : node.op.symbol.str();
  llvm::replace(op, '.', '_');
  // The folder has the symbol itself, with `_` for both slashes. The IR has it with escapes.
  llvm::replace(symbol, '/', '_');
  for (size_t at = 0; (at = symbol.find(R"(\\)", at)) != std::string::npos;)
    symbol.replace(at, 2, "_");
  std::string name;
  llvm::raw_string_ostream escaped(name);
  llvm::printEscapedString(paths::filename(folder), escaped);
  return name == op + "_" + symbol && belongsIn(*node.parent, paths::parent_path(folder));
}

/// `flow` for IREE's `model.6.flow.mlir`; else the name without its extensions.
StringRef stepNameOf(StringRef path) {
  StringRef name = paths::filename(path);
  name = name.contains(".mlir") ? name.rsplit(".mlir").first : paths::stem(name);
  auto [numbered, phase] = name.rsplit('.');
  unsigned number = 0;
  return phase.empty() || numbered.rsplit('.').second.getAsInteger(10, number) ? name : phase;
}

llvm::Expected<std::unique_ptr<Input>> readWhole(StringRef path) {
  auto input = Input::open(path, nullptr);
  for (bool more = true; input && more;)
    if (llvm::Error error = (*input)->readMore().moveInto(more))
      return error;
  return input;
}

} // namespace

llvm::Error readFolder(StringRef path, MappedFile &copy, Scanner &scanner,
                       llvm::function_ref<bool(double)> report) {
  auto files = listFiles(path);
  if (!files)
    return files.takeError();
  bool isTree = false;
  for (auto [index, file] : llvm::enumerate(*files)) {
    auto input = readWhole(file.path);
    if (!input)
      return input.takeError();
    StringRef text = (*input)->text();
    bool hasHeader = !findHeaderLine(text).empty();
    isTree |= hasHeader && !file.counters.empty();
    if (!hasHeader && (isTree || !looksLikeModule(text)))
      continue;
    if (llvm::Error error = copy.append(text))
      return error;

    StringRef folder = paths::parent_path(file.path);
    auto allows = [&](const Node &node) { return belongsIn(node, folder); };
    Rebuilder::Place place{allows, /*isTop=*/file.counters.size() == 1};
    if (llvm::Error error = hasHeader ? scanner.takeRest(file.counters.empty() ? nullptr : &place)
                                      : scanner.takeModule(stepNameOf(file.path)))
      return error;
    if (!report(static_cast<double>(index + 1) / files->size()))
      break;
  }
  if (copy.text().empty())
    return makeError("none of the {0} files in '{1}' holds MLIR text. To fill a folder, run the "
                     "compiler with --mlir-print-ir-after-all --mlir-print-ir-tree-dir=FOLDER",
                     files->size(), path);
  return llvm::Error::success();
}

} // namespace passlens::logs
