// How the user likes the window. It is remembered between runs.
#pragma once

#include "views/Commands.h"

#include <map>
#include <string>

namespace passlens::views {

struct Preferences {
  bool lightTheme = false;
  bool wrapLines = true;
  bool unifiedDiff = false;
  float zoom = 1;
  /// The sizes of the panes that the user has resized, in ems.
  std::map<std::string, float> panes;

  bool operator==(const Preferences &) const = default;

  /// Whether `command` is a toggle that is on.
  bool isOn(Command command) const {
    return (command == Command::ToggleTheme && lightTheme) ||
           (command == Command::ToggleWrap && wrapLines) ||
           (command == Command::ToggleUnified && unifiedDiff);
  }
};

} // namespace passlens::views
