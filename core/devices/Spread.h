#pragma once

#include "core/devices/ValueFlow.h"

#include "llvm/ADT/SmallBitVector.h"

namespace passlens::devices {

/// Sets of devices that spread along the edges of a graph, and remember where they came from.
class Spread {
public:
  using Point = ValueFlow::Point;

  struct Mark {
    /// By index in the report.
    llvm::SmallBitVector devices;
    /// The nearest op or seed that its first device came from, and the seed that this goes back to.
    Point from = ir::kNone;
    Point seed = ir::kNone;
  };

  /// The first `opCount` points are ops.
  Spread(uint32_t size, uint32_t opCount) : opCount(opCount), marks(size), targets(size) {}

  void addEdge(Point from, Point to) {
    if (from != ir::kNone && to != ir::kNone)
      targets[from].push_back(to);
  }

  /// A seed keeps its devices, whatever reaches it.
  void seed(Point point, const llvm::SmallBitVector &devices) {
    marks[point] = {devices, point, point};
    pending.push_back(point);
  }

  /// Breadth first, so that the ways back to the seeds are the shortest.
  void run() {
    for (size_t done = 0; done < pending.size(); ++done) {
      Point point = pending[done];
      for (Point target : targets[point]) {
        Mark &mark = marks[target];
        if (mark.seed == target || !marks[point].devices.test(mark.devices))
          continue;
        if (mark.seed == ir::kNone)
          mark = {{}, point < opCount ? point : marks[point].from, marks[point].seed};
        mark.devices |= marks[point].devices;
        pending.push_back(target);
      }
    }
    pending.clear();
  }

  const Mark &operator[](Point point) const { return point == ir::kNone ? nothing : marks[point]; }

private:
  uint32_t opCount;
  std::vector<Mark> marks;
  Mark nothing;
  std::vector<llvm::SmallVector<Point, 2>> targets;
  std::vector<Point> pending;
};

} // namespace passlens::devices
