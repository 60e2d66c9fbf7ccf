// Notices when a file has been saved.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace passlens::window {

/// It watches the folder, since many editors save by renaming a new file over the old one. What is
/// not a regular file, or cannot be watched, never changes.
class FileWatcher {
public:
  /// `wake` is called from the watcher's thread after each change.
  FileWatcher(const std::string &path, std::function<void()> wake);

  /// How often the file has become another since this was made.
  size_t changes() const { return count; }

private:
  std::atomic<size_t> count = 0;
  std::jthread thread;
};

} // namespace passlens::window
