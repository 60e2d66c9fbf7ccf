// Tries a fork in the background, and opens it only if it starts: its editor can then close.
#pragma once

#include "core/debug/Forking.h"
#include "views/Feature.h"

namespace passlens::views {

class ForkStarter {
public:
  explicit ForkStarter(Host &host) : host(host), queue(host.wake()) {}

  /// `fork.ir` is an edit of folded text.
  void start(Fork fork, std::string title);
  /// To be called in each frame. Returns whether a try has just ended.
  bool update();
  bool busy() const { return queue.busy(); }

  /// Of the last try.
  bool hasOpened = false;
  std::string problem;
  std::vector<Diagnostic> errors;

  /// The buttons that end an editor. Each returns whether to do so; to drop an edit takes two
  /// clicks.
  bool drawFooter(ui::Rect &row, bool canStart, const DialogContext &context) const;
  bool drawClose(ui::Rect &row, bool hasEdit);

private:
  Host &host;
  bool hasEnded = false, isAsking = false;
  TaskQueue queue;
};

} // namespace passlens::views
