#include "core/support/Leftover.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>

namespace passlens {

Leftover::Leftover(std::string name) : path(std::move(name)) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return;
  Descriptor input(ends[0]);
  lifeline = Descriptor(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  // In a session of its own, so that the Ctrl+C or the hang-up that ends us spares it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::array<const char *, 5> words{"sh", "-c", R"(read -r _; exec rm -rf -- "$0")", path.c_str()};
  // Without a shell, only the destructor cleans up.
  if (posix_spawn(&remover, "/bin/sh", &actions, &attributes,
                  const_cast<char *const *>(words.data()), environ) != 0)
    remover = 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

Leftover::~Leftover() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  if (!remover)
    return;
  kill(remover, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, remover, nullptr, 0);
}

} // namespace passlens
