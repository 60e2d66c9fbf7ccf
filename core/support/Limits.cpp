#include "core/support/Limits.h"

#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstdio>
#include <exception>
#include <unistd.h>

namespace passlens::limits {
namespace {

/// The offset of the quote that closes the string which opens at `start`.
size_t endOfString(llvm::StringRef text, size_t start) {
  size_t end = text.find('"', start + 1);
  while (end != llvm::StringRef::npos && (end - text.take_front(end).rtrim('\\').size()) % 2)
    end = text.find('"', end + 1);
  return end;
}

/// Where the nesting first passes the limit, or npos.
size_t findExcessNesting(llvm::StringRef text) {
  std::string open;
  // A `<` may be a comparison, and then nothing closes it.
  auto dropAngles = [&] { open.resize(llvm::StringRef(open).rtrim('<').size()); };
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '{':
    case '(':
    case '[':
    case '<':
      open += text[at];
      if (open.size() > kNesting)
        return at;
      break;
    case '}':
    case ')':
    case ']':
      dropAngles();
      if (!open.empty())
        open.pop_back();
      break;
    case '>':
      if (open.ends_with('<') && text[at - 1] != '-')
        open.pop_back();
      break;
    case '%':
      // No type or attribute holds a value.
      dropAngles();
      break;
    case '"':
      at = std::min(endOfString(text, at), text.size());
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find('\n', at), text.size());
      break;
    default:
      break;
    }
  }
  return llvm::StringRef::npos;
}

const char *programName;
std::terminate_handler otherwise;

[[noreturn]] void exitExhausted() {
  std::fprintf(stderr,
               "%s: error: out of memory; choose a smaller input, or allow more with ulimit\n",
               programName);
  _exit(exitUsage);
}

[[noreturn]] void onTerminate() {
  try {
    if (std::exception_ptr thrown = std::current_exception())
      std::rethrow_exception(thrown);
  } catch (const std::bad_alloc &) {
    exitExhausted();
  } catch (const std::system_error &error) {
    // A thread found no room for its stack.
    if (error.code() == std::errc::resource_unavailable_try_again)
      exitExhausted();
  } catch (...) {
    otherwise();
  }
  otherwise();
  std::abort();
}

} // namespace

llvm::Error checkNesting(llvm::StringRef name, llvm::StringRef module) {
  size_t at = isMlirBytecode(module) ? llvm::StringRef::npos : findExcessNesting(module);
  if (at == llvm::StringRef::npos)
    return llvm::Error::success();
  return makeError("{0}:{1}: the nesting is deeper than the limit of {2} levels; flatten it, or "
                   "move the inner part to a function",
                   name, module.take_front(at).count('\n') + 1, kNesting);
}

void reportExhaustion(const char *program) {
  programName = program;
  otherwise = std::set_terminate(onTerminate);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { exitExhausted(); });
}

} // namespace passlens::limits
