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
  bool hidesUnchanged = false;
  bool watchesFile = true;
  float zoom = 1;
  /// The sizes of the panes that the user has resized, in ems.
  std::map<std::string, float> panes;

  bool operator==(const Preferences &) const = default;

  /// Null if `command` is no toggle.
  static bool Preferences::*toggledBy(Command command) {
    return command == Command::ToggleTheme       ? &Preferences::lightTheme
           : command == Command::ToggleWrap      ? &Preferences::wrapLines
           : command == Command::ToggleUnified   ? &Preferences::unifiedDiff
           : command == Command::ToggleUnchanged ? &Preferences::hidesUnchanged
           : command == Command::ToggleWatch     ? &Preferences::watchesFile
                                                 : nullptr;
  }
  bool isOn(Command command) const { return toggledBy(command) && this->*toggledBy(command); }
};

} // namespace passlens::views
