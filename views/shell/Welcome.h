// The page that is shown while no source is open.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

struct Sample {
  std::string path;
  /// The first line of its opening comment.
  std::string summary;
};

/// The files that the user is offered.
struct Suggestions {
  std::vector<Sample> samples;
  /// The latest is first.
  std::vector<std::string> recentFiles;
};

class WelcomeView {
public:
  void draw(ui::Rect area, const Suggestions &suggestions, const Actions &actions);

private:
  ui::PageScroll scroll;
};

} // namespace passlens::views
