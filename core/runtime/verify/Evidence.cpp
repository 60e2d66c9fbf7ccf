#include "core/runtime/verify/Evidence.h"

#include "core/runtime/values/Npy.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace passlens::runtime {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace {

constexpr size_t mostQuotedBytes = 200, mostNameBytes = 100;

llvm::Expected<std::string> makeNewFolder(StringRef parent, StringRef dispatch) {
  std::string name = "verify-";
  for (char c : dispatch.take_front(mostNameBytes))
    name += llvm::isAlnum(c) ? c : '_';
  llvm::SmallString<128> stem(parent);
  llvm::sys::path::append(stem, name);
  std::error_code error = fs::create_directories(parent);
  for (unsigned attempt = 1; !error; ++attempt) {
    std::string folder = stem.str().str() + (attempt > 1 ? "-" + std::to_string(attempt) : "");
    error = fs::create_directory(folder, /*IgnoreExisting=*/false);
    if (!error)
      return folder;
    if (error == std::errc::file_exists)
      error.clear();
  }
  return makeError("cannot make a folder in '{0}': {1}; choose another with --save-in", parent,
                   error.message());
}

} // namespace

std::string quoteLine(StringRef file, uint32_t line) {
  if (line == 0 || !fs::is_regular_file(file))
    return "";
  auto buffer = llvm::MemoryBuffer::getFile(file);
  if (!buffer)
    return "";
  for (StringRef text : llvm::split((*buffer)->getBuffer(), '\n'))
    if (--line == 0)
      return text.contains('\0') ? "" : text.trim().take_front(mostQuotedBytes).str();
  return "";
}

llvm::Expected<std::string> saveEvidence(StringRef parent, StringRef dispatch,
                                         llvm::ArrayRef<TensorView> inputs,
                                         const TensorView &actual, const TensorView &expected) {
  llvm::Expected<std::string> folder = makeNewFolder(parent, dispatch);
  if (!folder)
    return folder;
  std::vector<std::pair<std::string, TensorView>> files{{"actual", actual}, {"expected", expected}};
  for (auto [index, input] : llvm::enumerate(inputs))
    files.emplace_back("input" + std::to_string(index), input);
  for (const auto &[name, view] : files) {
    llvm::Expected<Tensor> tensor = Tensor::gather(view, denseStrides(view.shape));
    if (!tensor)
      return tensor.takeError();
    if (llvm::Error error =
            writeFile(*folder + "/" + name + ".npy", {},
                      [&](llvm::raw_ostream &out) { return writeNpy(*tensor, out); }))
      return error;
  }
  return folder;
}

} // namespace passlens::runtime
