#include "tests/unit/analysis/RandomProgram.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::test {

RandomProgram::RandomProgram(unsigned seed, int size) : random(seed), variants(1 + below(4)) {
  int depth = 0;
  bool isStraight = below(3) == 0;
  while (static_cast<int>(lines.size()) < size || depth > 0) {
    size_t end = lines.size();
    int roll = isStraight ? 15 + below(85) : below(100);
    if (roll < 5 && depth < 3) {
      lines.push_back({Kind::LoopBegin, nextId++, 0, {pickValue(end), pickValue(end)}});
      ++depth;
    } else if (roll < 12 && depth > 0) {
      lines.push_back({Kind::LoopEnd});
      --depth;
    } else if (roll < 12) {
      labels.push_back(nextId);
      lines.push_back({Kind::Branch, nextId, 0, {pickValue(end), pickValue(end)}});
      lines.push_back({Kind::Label, nextId++});
    } else if (roll < 22) {
      lines.push_back({Kind::Constant, nextId++, below(variants)});
    } else if (roll < 32) {
      lines.push_back({Kind::Store, 0, below(variants), {pickValue(end)}});
    } else {
      lines.push_back({Kind::Binary, nextId++, below(variants), {pickValue(end), pickValue(end)}});
    }
  }
  for (Line &line : lines)
    if (line.kind == Kind::Branch)
      line.successor = labels[below(static_cast<int>(labels.size()))];
}

std::vector<int> RandomProgram::visibleAt(size_t place) const {
  std::vector<int> visible{0, 1};
  std::vector<size_t> scopes;
  for (const Line &line : llvm::ArrayRef(lines).take_front(place)) {
    if (line.kind == Kind::LoopBegin)
      scopes.push_back(visible.size());
    if (line.kind == Kind::LoopEnd) {
      visible.resize(scopes.back());
      scopes.pop_back();
    } else if (line.kind != Kind::Store && line.kind != Kind::Branch) {
      visible.push_back(line.id);
    }
  }
  return visible;
}

int RandomProgram::pickValue(size_t place) {
  std::vector<int> visible = visibleAt(place);
  int count = static_cast<int>(visible.size());
  return visible.rbegin()[below(below(4) == 0 ? count : 2)];
}

std::string RandomProgram::print(unsigned naming) const {
  std::vector<int> names(nextId);
  std::iota(names.begin(), names.end(), 0);
  std::shuffle(names.begin(), names.end(), std::mt19937(naming));
  auto value = [&](int id) {
    return (names[id] % 3 == 0 ? "%v" : "%") + std::to_string(names[id]);
  };
  std::string text;
  for (unsigned variant = 0; variant < 5; ++variant)
    text += llvm::formatv("#map{0} = affine_map<(d0) -> (d0 + {1})>\n", (variant + naming) % 5,
                          variant);
  text += "func.func @f(" + value(0) + ": index, " + value(1) + ": index) {\n";
  for (const Line &line : lines) {
    text.append(naming % 4, ' ');
    std::string first = line.operands.empty() ? "" : value(line.operands.front());
    std::string last = line.operands.empty() ? "" : value(line.operands.back());
    constexpr std::array kOps = {"subi", "divsi", "shli", "remsi", "shrsi"};
    switch (line.kind) {
    case Kind::Constant:
      text += llvm::formatv("{0} = arith.constant {1} : index", value(line.id), line.variant);
      break;
    case Kind::Binary:
      text += llvm::formatv("{0} = arith.{1} {2}, {3} : index", value(line.id), kOps[line.variant],
                            first, last);
      break;
    case Kind::Store:
      text += llvm::formatv("lab.store {0} at #map{1}", first, (line.variant + naming) % 5);
      break;
    case Kind::LoopBegin:
      text += llvm::formatv("scf.for {0} = {1} to {2} {{", value(line.id), first, last);
      break;
    case Kind::LoopEnd:
      text += "}";
      break;
    case Kind::Branch:
      text += llvm::formatv("lab.cond_br ^bb{0}({1} : index), ^bb{2}({3} : index)", names[line.id],
                            first, names[line.successor], last);
      break;
    case Kind::Label:
      text += llvm::formatv("^bb{0}({1}: index):", names[line.id], value(line.id));
      break;
    }
    text += naming % 2 == 1 && line.kind == Kind::Binary
                ? " loc(\"a\":1:" + std::to_string(naming) + ")\n"
                : "\n";
  }
  return text + "return\n}\n";
}

std::string RandomProgram::tryMutation(size_t place) {
  Line &line = lines[place];
  bool isPlain = line.kind <= Kind::Store;
  auto uses = [&](const Line &user) {
    return line.id != 0 && llvm::is_contained(user.operands, line.id);
  };
  switch (below(7)) {
  case 0:
    if (line.operands.empty() || line.operands.front() == line.operands.back())
      return "";
    std::swap(line.operands.front(), line.operands.back());
    return "swap operands";
  case 1: {
    int other = pickValue(place);
    return !line.operands.empty() && std::exchange(line.operands.back(), other) != other ? "rewire"
                                                                                         : "";
  }
  case 2:
    line.variant += isPlain ? 1 : 0;
    return isPlain ? "change the op" : "";
  case 3:
    if (!isPlain || llvm::any_of(lines, uses))
      return "";
    lines.erase(lines.begin() + place);
    return "remove";
  case 4:
    if (line.kind == Kind::Label)
      return "";
    lines.insert(lines.begin() + place,
                 {Kind::Binary, nextId++, below(variants), {pickValue(place), pickValue(place)}});
    return "insert";
  case 5: {
    if (line.kind != Kind::Branch)
      return "";
    int other = labels[below(static_cast<int>(labels.size()))];
    return std::exchange(line.successor, other) != other ? "redirect" : "";
  }
  default:
    if (line.kind != Kind::Constant ||
        llvm::all_of(llvm::ArrayRef(lines).take_front(place),
                     [](const Line &l) { return l.kind == Kind::Constant; }))
      return "";
    std::rotate(lines.begin(), lines.begin() + place, lines.begin() + place + 1);
    return "hoist";
  }
}

std::string RandomProgram::mutate() {
  while (true) {
    size_t place = below(static_cast<int>(lines.size()));
    if (std::string what = tryMutation(place); !what.empty())
      return what + " at line " + std::to_string(place + 7);
  }
}

} // namespace passlens::test
