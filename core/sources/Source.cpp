#include "core/sources/Source.h"

#include "core/sources/Content.h"
#include "core/sources/log/Header.h"
#include "core/sources/log/Lines.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/Support/FileSystem.h"

namespace passlens {
namespace {

using llvm::StringRef;

bool isBinarySource(StringRef bytes) {
  return bytes.starts_with(TraceFile::magic) || isMlirBytecode(bytes);
}

/// Reads until `wanted` headers have come, and says whether they did.
llvm::Expected<bool> readToHeaders(logs::Input &input, int wanted, const std::stop_token &stop) {
  constexpr size_t kStride = 16 << 20;
  size_t searched = 0, unbroken = 0;
  for (bool more = true; !stop.stop_requested();) {
    StringRef text = input.text(), fresh = text.substr(unbroken, kStride);
    if (size_t whole = logs::lengthOfWholeLines(fresh); whole || !more) {
      size_t end = more ? unbroken + whole : text.size();
      StringRef rest = isBinarySource(text) ? "" : text.slice(std::exchange(searched, end), end);
      for (StringRef line; !(line = logs::findHeaderLine(rest)).empty();
           rest = rest.drop_front(line.end() - rest.begin()))
        if (--wanted == 0)
          return true;
    }
    if (!more || (input.isInPlace() && isBinarySource(text)))
      break;
    unbroken += fresh.size();
    if (unbroken < text.size())
      input.mapped->release();
    else if (llvm::Error error = input.readMore().moveInto(more))
      return error;
  }
  return false;
}

llvm::Expected<Source> openTrace(const logs::Input &input, StringRef path) {
  auto database = input.isInPlace() && path != "-" ? Database::open(path, input.name)
                                                   : Database::fromBytes(input.text(), input.name);
  if (!database)
    return database.takeError();
  return TraceFile::open(std::move(*database));
}

} // namespace

bool ModuleSource::isBytecode() const { return isMlirBytecode(content); }

llvm::Expected<Source> readSource(StringRef path, bool wantsModule, const std::stop_token &stop) {
  if (path != "-" && llvm::sys::fs::is_directory(path))
    return LogSource{path.str()};
  std::unique_ptr<logs::Input> input;
  if (llvm::Error error =
          logs::Input::open(path, [stop] { return !stop.stop_requested(); }).moveInto(input))
    return error;
  bool isLog = false;
  if (llvm::Error error = readToHeaders(*input, wantsModule ? 2 : 1, stop).moveInto(isLog))
    return error;
  if (isLog)
    return LogSource{path.str(), std::move(input)};

  StringRef bytes = input->text();
  if (!input->damage.empty())
    return makeError("cannot read '{0}': {1}", input->name, input->damage);
  if (bytes.starts_with(TraceFile::magic))
    return openTrace(*input, path);
  if (!isMlirBytecode(bytes) && !looksLikeModule(bytes))
    return explainMissingIr(input->name, bytes);
  ModuleSource module{input->name, isMlirBytecode(bytes) ? bytes.str() : decodeText(bytes.str())};
  if (llvm::Error error = input->mapped->check())
    return error;
  return module;
}

} // namespace passlens
