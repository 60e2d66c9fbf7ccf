#include "app/window/FileWatcher.h"

#include <array>
#include <filesystem>
#include <optional>
#include <poll.h>
#include <set>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

namespace passlens::window {
namespace {

namespace fs = std::filesystem;

/// One save can be several writes and renames.
constexpr int kQuietMilliseconds = 80;

using Stamp = std::tuple<ino_t, off_t, time_t, long>;

std::optional<Stamp> stampOf(const std::string &path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  return Stamp{status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

class Folders {
public:
  Folders() = default;
  Folders(const Folders &) = delete;
  ~Folders() {
    close(events);
    close(stopping);
  }

  /// Watches for the name, and for the file that it is a link to.
  void watch(const std::string &path) {
    std::error_code missing;
    for (const fs::path &file : {fs::absolute(path, missing), fs::canonical(path, missing)})
      names.emplace(
          inotify_add_watch(events, file.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO),
          file.filename());
  }

  /// Returns false once `stop` has been called.
  bool waitForSave() {
    for (bool saved = false;;) {
      std::array<pollfd, 2> waited = {{{events, POLLIN}, {stopping, POLLIN}}};
      if (poll(waited.data(), waited.size(), saved ? kQuietMilliseconds : -1) == 0)
        return true;
      if (waited[1].revents)
        return false;
      saved |= readEvents();
    }
  }

  void stop() const { eventfd_write(stopping, 1); }
  bool works() const { return events >= 0 && stopping >= 0; }

private:
  bool readEvents() const {
    alignas(inotify_event) std::array<char, 4096> buffer;
    bool found = false;
    for (ssize_t size = read(events, buffer.data(), buffer.size()), at = 0; at < size;) {
      const auto *event = reinterpret_cast<const inotify_event *>(buffer.data() + at);
      found |= (event->mask & IN_Q_OVERFLOW) ||
               (event->len > 0 && names.contains({event->wd, event->name}));
      at += sizeof(inotify_event) + event->len;
    }
    return found;
  }

  int events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK), stopping = eventfd(0, EFD_CLOEXEC);
  std::set<std::pair<int, std::string>> names;
};

} // namespace

FileWatcher::FileWatcher(const std::string &path, std::function<void()> wake) {
  std::optional<Stamp> first = path == "-" ? std::nullopt : stampOf(path);
  if (!first)
    return;
  thread = std::jthread(
      [this, path, wake = std::move(wake), known = *first](const std::stop_token &stop) mutable {
        Folders folders;
        if (!folders.works())
          return;
        std::stop_callback onStop(stop, [&] { folders.stop(); });
        do {
          folders.watch(path);
          if (std::optional<Stamp> now = stampOf(path); now && std::exchange(known, *now) != *now) {
            ++count;
            wake();
          }
        } while (folders.waitForSave());
      });
}

} // namespace passlens::window
