// Measures how far the links that are inferred from text agree with the recorded ones.
//   history-bench [--misses] TRACE...
// With --misses, each op that is traced wrongly is listed, with the true and the inferred source.

#include "core/history/Excerpt.h"
#include "core/history/Lineage.h"
#include "core/sources/Session.h"
#include "core/support/Errors.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace passlens;
using namespace passlens::history;

namespace {

struct Score {
  void add(bool agrees) {
    right += agrees ? 1 : 0;
    ++total;
  }
  std::string str() const {
    return total ? llvm::formatv("{0,6:P1} of {1,-7}", static_cast<double>(right) / total, total)
                       .str()
                 : std::string(17, ' ');
  }
  size_t right = 0, total = 0;
};

/// Of the ops in the top-level ops that a step changed.
struct Scores {
  std::string str() const { return all.str() + " " + kept.str() + " " + made.str(); }
  Score all, kept, made;
};

const llvm::ExitOnError must("history-bench: ");

void printMiss(StepRange steps, size_t step, const Link &truth, const Link *guess) {
  auto lineOf = [&](size_t index, uint32_t line) {
    Excerpt excerpt = must(Excerpt::around(*must(steps[index]->snapshot()), line));
    return llvm::formatv("{0,6}: {1}\n", line + 1,
                         excerpt.document().line(excerpt.ownLine(line)).trim().take_front(160))
        .str();
  };
  llvm::outs() << "step " << step << lineOf(step, truth.after) << "  true "
               << lineOf(step - 1, truth.before) << "  guess"
               << (guess ? lineOf(step - 1, guess->before) : " none\n");
}

void measure(const std::string &path, bool listMisses) {
  Session session({.path = path});
  session.runToEnd();
  SessionView view = session.wait();
  if (view.state == SessionState::Broken)
    must(makeError("{0}", view.error));
  StepRange steps = view.trace->steps;
  LinkCache recordedCache, inferredCache;
  Lineage recorded(steps, recordedCache), inferred(steps, inferredCache, {}, Evidence::TextOnly);

  llvm::outs() << path << "\nall links         kept ops          new ops\n";
  Scores total;
  for (size_t step = 1; step < steps.size(); ++step) {
    Hop guess = must(inferred.hopTo(step));
    Links guessed = must(guess.links()), truth = must(must(recorded.hopTo(step)).links());
    llvm::DenseMap<uint32_t, Link> byLine;
    for (const Link &link : *guessed)
      byLine.try_emplace(link.after, link);
    Scores scores;
    // An op's first link is to its main source.
    llvm::DenseSet<uint32_t> seen;
    for (const Link &link : *truth) {
      if (!seen.insert(link.after).second || guess.untouched.backward(link.after) == link.before)
        continue;
      auto found = byLine.find(link.after);
      bool agrees = found != byLine.end() && found->second.before == link.before &&
                    (found->second.relation == Relation::Same) == (link.relation == Relation::Same);
      if (listMisses && !agrees)
        printMiss(steps, step, link, found == byLine.end() ? nullptr : &found->second);
      for (Scores *tally : {&scores, &total}) {
        tally->all.add(agrees);
        (link.relation == Relation::Same ? tally->kept : tally->made).add(agrees);
      }
    }
    if (scores.all.right < scores.all.total)
      llvm::outs() << scores.str() << ' ' << step << ' ' << steps[step]->pass.label() << '\n';
  }
  llvm::outs() << total.str() << " all steps\n\n";
}

} // namespace

int main(int argc, char **argv) {
  bool listMisses = argc > 1 && llvm::StringRef(argv[1]) == "--misses";
  for (const char *path : llvm::ArrayRef(argv + (listMisses ? 2 : 1), argv + argc))
    measure(path, listMisses);
}
