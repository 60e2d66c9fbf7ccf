#include "passes/recorder/PipelineSteps.h"

#include "core/support/Errors.h"
#include "core/worker/PipelineText.h"
#include "passes/pipeline/Pipeline.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

constexpr StringLiteral moduleName = "builtin.module";

using Leaf = PipelineLeaf;

/// Reaches the pointer behind an iterator: a registered pipeline can set up a pass in ways that its
/// text does not show, so we keep the very object.
struct PassSlot : OpPassManager::pass_iterator {
  std::unique_ptr<Pass> take() { return std::move(*I); }
};

class Splitter {
public:
  llvm::Error add(StringRef pipeline, ArrayRef<std::string> outer = {}) {
    auto leaves = findLeaves(pipeline);
    if (!leaves)
      return leaves.takeError();
    for (Leaf &leaf : *leaves) {
      leaf.nesting.insert(leaf.nesting.begin(), outer.begin(), outer.end());
      if (llvm::Error error = addLeaf(leaf))
        return error;
    }
    return llvm::Error::success();
  }

  std::string phase;
  std::vector<PipelineStep> steps;

private:
  static llvm::Expected<OpPassManager> parse(const Leaf &leaf) {
    if (!mlir::PassInfo::lookup(leaf.name()) && !PassPipelineInfo::lookup(leaf.name()))
      return makeError("there is no pass '{0}'; 'passlens-opt --help' lists the passes",
                       leaf.name());
    OpPassManager passes(OpPassManager::Nesting::Implicit);
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (failed(parsePassPipeline(leaf.text, passes, errors)))
      return makeError("cannot use '{0}' in the pipeline: {1}", leaf.text, message);
    return passes;
  }

  /// A registered pipeline gives several passes, some of them wrapped for nesting.
  llvm::Error addLeaf(const Leaf &leaf) {
    auto passes = parse(leaf);
    if (!passes)
      return passes.takeError();
    for (auto slot = passes->begin(); slot != passes->end(); ++slot) {
      std::string text;
      llvm::raw_string_ostream stream(text);
      slot->printAsTextualPipeline(stream);
      if (llvm::Error error = addPass(PassSlot{slot}.take(), text, leaf))
        return error;
    }
    return llvm::Error::success();
  }

  llvm::Error addPass(std::unique_ptr<Pass> pass, StringRef text, const Leaf &from) {
    passlens::PassInfo info = describe(*pass, from.nesting);
    std::vector<std::string> nesting = from.nesting;
    if (mlir::PassInfo::lookup(from.name())) {
      info.options = from.options();
    } else if (!pass->getArgument().empty()) {
      info.options = Leaf{{}, text}.options();
    } else if (auto inner = llvm::expectedToOptional(findLeaves(text));
               inner && llvm::all_of(*inner, isWrappedPass)) {
      // The passes in a wrapper can be reached only through its text.
      if (inner->size() != 1)
        return add(text, nesting);
      const Leaf &only = inner->front();
      if (auto copy = llvm::expectedToOptional(parse({{}, only.name()})))
        info = describe(*copy->begin(), nesting);
      info.options = only.options();
      llvm::append_range(info.nesting, only.nesting);
    }

    // As with the flags of `mlir-opt`, a pass for functions need not be nested by hand.
    StringRef anchor = nesting.empty() ? StringRef(moduleName) : nesting.back();
    if (std::optional<StringRef> op = pass->getOpName(); op && op != anchor && anchor != "any") {
      nesting.push_back(op->str());
      info.nesting = nesting;
    }
    OpPassManager *passes = &steps.emplace_back(std::move(info), OpPassManager(moduleName)).passes;
    for (const std::string &op : nesting)
      passes = op == "any" ? &passes->nestAny() : &passes->nest(op);
    passes->addPass(std::move(pass));
    return llvm::Error::success();
  }

  static bool isWrappedPass(const Leaf &leaf) {
    return !leaf.nesting.empty() && mlir::PassInfo::lookup(leaf.name());
  }

  passlens::PassInfo describe(const Pass &pass, const std::vector<std::string> &nesting) const {
    return {.name = pass.getName().str(),
            .argument = pass.getArgument().str(),
            .nesting = nesting,
            .phase = phase,
            .description = pass.getDescription().str()};
  }
};

} // namespace

llvm::Expected<std::vector<PipelineStep>> splitPipeline(const std::optional<std::string> &pipeline,
                                                        const std::vector<std::string> &devices) {
  std::vector<Phase> phases = pipeline ? std::vector<Phase>{{"", {withoutAnchor(*pipeline).str()}}}
                                       : builtinPhases({devices});
  Splitter splitter;
  for (const Phase &phase : phases) {
    splitter.phase = phase.name;
    for (const std::string &passes : phase.passes)
      if (llvm::Error error = splitter.add(passes))
        return error;
  }
  return std::move(splitter.steps);
}

llvm::Error addPipeline(const std::string &pipeline, OpPassManager &passes) {
  auto steps = splitPipeline(pipeline, {});
  if (!steps)
    return steps.takeError();
  for (PipelineStep &step : *steps)
    passes.addPass(PassSlot{step.passes.begin()}.take());
  return llvm::Error::success();
}

} // namespace passlens::recorder
