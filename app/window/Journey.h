// Back and forward through the places that the user has jumped from.
#pragma once

#include "views/Commands.h"

#include <vector>

namespace passlens::window {

class Journey {
public:
  struct Stop {
    size_t step;
    views::Command panel;
    std::optional<uint32_t> line;

    bool operator==(const Stop &) const = default;
  };

  void leave(Stop here) {
    if (behind.empty() || behind.back() != here)
      behind.push_back(here);
    ahead.clear();
  }
  bool canGo(bool back) const { return !(back ? behind : ahead).empty(); }
  Stop go(bool back, Stop here) {
    std::vector<Stop> &from = back ? behind : ahead;
    Stop next = from.back();
    from.pop_back();
    (back ? ahead : behind).push_back(here);
    return next;
  }

private:
  std::vector<Stop> behind, ahead;
};

} // namespace passlens::window
