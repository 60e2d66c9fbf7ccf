#include "passes/program/Link.h"

#include "core/support/Files.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>

namespace passlens::program {

llvm::Error ObjectFile::write(llvm::function_ref<void(llvm::raw_pwrite_stream &)> fill) {
  file = Descriptor(memfd_create("object", 0));
  std::error_code error = file ? std::error_code() : llvm::errnoAsErrorCode();
  if (file) {
    llvm::raw_fd_ostream stream(file.get(), /*shouldClose=*/false);
    fill(stream);
    stream.flush();
    error = stream.error();
    stream.clear_error();
  }
  return error ? llvm::createStringError("cannot hold the object code: " + error.message())
               : llvm::Error::success();
}

llvm::Error link(llvm::ArrayRef<ObjectFile> objects, llvm::StringRef path) {
  std::string linkerPath = besideProgram("../libexec/passlens/ld.lld");
  // lld replaces its output by renaming, which cannot be done to an open descriptor.
  bool isDescriptor = path.starts_with("/dev/fd/");
  std::vector<std::string> arguments{linkerPath, "-shared", "--threads=1",
                                     "--output=" + (isDescriptor ? "-" : path.str())};
  // The runner wraps the allocators, so that running out of memory is a message and not a crash.
  arguments.insert(arguments.end(), {"--wrap=malloc", "--wrap=calloc", "--wrap=aligned_alloc"});
  for (const ObjectFile &object : objects)
    arguments.push_back(object.path());
  std::vector<llvm::StringRef> words(arguments.begin(), arguments.end());
  std::string reason = "it failed";
  std::array<std::optional<llvm::StringRef>, 3> redirects;
  if (isDescriptor)
    redirects[STDOUT_FILENO] = path;
  if (llvm::sys::ExecuteAndWait(linkerPath, words, std::nullopt, redirects, 0, 0, &reason) != 0)
    return llvm::createStringError("cannot link with " + linkerPath + ": " + reason);
  return llvm::Error::success();
}

} // namespace passlens::program
