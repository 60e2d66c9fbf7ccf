// What an op does to the buffers that it is given, as far as its text says.
#pragma once

#include "core/ir/Document.h"

namespace passlens::graph {

/// A part of a buffer. One that is not known before the program runs is all of it.
struct Range {
  int64_t begin = 0;
  int64_t end = INT64_MAX;
  /// The value that is its start, if that is not a constant.
  ir::ValueId start = ir::kNone;

  bool overlaps(const Range &other) const { return begin < other.end && other.begin < end; }
  bool covers(const Range &other) const {
    return start == ir::kNone ? begin <= other.begin && other.end <= end : start == other.start;
  }
};

enum class Use : uint8_t { Read, Write, Update, Unstated };

struct Access {
  Use use;
  Range range;
};

/// One for each operand.
std::vector<Access> accessesOf(const ir::Document &document, ir::OpId op);

} // namespace passlens::graph
