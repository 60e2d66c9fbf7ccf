// Times the drawing of large functions beside Graphviz's dot, from text to SVG, in CPU seconds.
// Usage: layout-bench [SECONDS], where SECONDS is how long dot may take.

#include "core/graph/ControlFlow.h"
#include "core/graph/Output.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/Support/Program.h"

#include <ctime>
#include <random>

namespace passlens {
namespace {

/// Branches, loops, switches and early exits, each to a block that is near or to the last.
std::string functionOf(unsigned blocks) {
  std::mt19937 random(blocks);
  std::string text = "func.func @f(%c: i1, %n: i32) {\n  cf.br ^bb1\n";
  for (unsigned block = 1; block + 1 < blocks; ++block) {
    auto ahead = [&] { return std::min<unsigned>(block + 2 + random() % 10, blocks - 1); };
    unsigned kind = random() % 20, other = ahead();
    if (kind < 3)
      other = block - random() % std::min(block, 12U);
    else if (kind == 3)
      other = blocks - 1;
    text += llvm::formatv("^bb{0}:\n  %{0} = arith.addi %n, %n : i32\n", block);
    if (kind == 4)
      text += llvm::formatv("  cf.switch %n : i32, [default: ^bb{0}, 1: ^bb{1}, 2: ^bb{2}]\n",
                            block + 1, other, ahead());
    else if (kind < 12)
      text += llvm::formatv("  cf.cond_br %c, ^bb{0}, ^bb{1}\n", block + 1, other);
    else
      text += llvm::formatv("  cf.br ^bb{0}\n", block + 1);
  }
  return text + llvm::formatv("^bb{0}:\n  return\n}\n", blocks - 1).str();
}

double secondsNow() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Timing {
  graph::Graph graph;
  double layout = 1e9, total = 1e9;
};

Timing timeOurs(unsigned blocks) {
  std::string text = functionOf(blocks);
  Timing best;
  for (int round = 0; round < 5; ++round) {
    double start = secondsNow();
    best.graph = graph::controlFlowGraph(*ir::Document::read(text), 0);
    double built = secondsNow();
    graph::layOut(best.graph);
    best.layout = std::min(best.layout, secondsNow() - built);
    size_t bytes = graph::toSvg(best.graph).size();
    best.total = std::min(best.total, secondsNow() - start);
    if (round == 0)
      llvm::outs() << llvm::formatv("{0:N} blocks, {1:N} edges, {2:N} bytes of SVG\n",
                                    best.graph.nodes.size(), best.graph.edges.size(), bytes);
  }
  llvm::outs() << llvm::formatv("  passlens: {0:F4} s, of which the layout {1:F4} s\n", best.total,
                                best.layout);
  return best;
}

llvm::Error compareWithDot(const Timing &ours, unsigned limit) {
  llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
  if (!dot) {
    llvm::outs() << "  dot is not installed, so there is no ratio\n";
    return llvm::Error::success();
  }
  auto folder = TemporaryFolder::create();
  if (!folder)
    return folder.takeError();
  std::string input = folder->file("f.dot"), output = folder->file("f.svg"), problem;
  if (llvm::Error error = writeFile(input, {}, [&](llvm::raw_ostream &out) {
        out << graph::toDot(ours.graph);
        return llvm::Error::success();
      }))
    return error;
  std::optional<llvm::sys::ProcessStatistics> used;
  // `timeout` stops dot and waits for it, so its CPU time is known even then.
  llvm::ErrorOr<std::string> timeout = llvm::sys::findProgramByName("timeout");
  if (!timeout)
    return makeError("the program 'timeout' is not installed");
  int status = llvm::sys::ExecuteAndWait(
      *timeout, {*timeout, std::to_string(limit), *dot, "-Tsvg", "-o", output, input}, std::nullopt,
      {}, 0, 0, &problem, nullptr, &used);
  constexpr int kTimedOut = 124;
  if (!used || (status != 0 && status != kTimedOut))
    return makeFailure("dot failed with status {0}. {1}", status, problem);
  double seconds = std::chrono::duration<double>(used->TotalTime).count();
  llvm::outs() << llvm::formatv("  dot: {0}{1:F1} s, which is {2}{3:F0} times as long\n",
                                status ? "stopped after " : "", seconds, status ? "over " : "",
                                seconds / ours.total);
  return llvm::Error::success();
}

} // namespace
} // namespace passlens

int main(int argc, char **argv) {
  using namespace passlens;
  unsigned limit = 120;
  if (argc > 2 || (argc == 2 && (llvm::StringRef(argv[1]).getAsInteger(10, limit) || limit == 0)))
    return reportError("layout-bench", makeError("give at most the seconds that dot may take"));
  if (llvm::Error error = compareWithDot(timeOurs(2000), limit))
    return reportError("layout-bench", std::move(error));
  timeOurs(20000);
  return exitSuccess;
}
