#include "core/support/Errors.h"
#include "core/support/Limits.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstdio>
#include <exception>
#include <unistd.h>

namespace passlens::limits {
namespace {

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

void reportExhaustion(const char *program) {
  programName = program;
  otherwise = std::set_terminate(onTerminate);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { exitExhausted(); });
}

} // namespace passlens::limits
