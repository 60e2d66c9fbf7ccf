// Tries a change in a fork of this process, which has MLIR, the plugins and the module loaded.
#pragma once

#include "core/support/Descriptor.h"
#include "passes/recorder/PipelineSteps.h"
#include "passes/reduce/Candidate.h"
#include "passes/reduce/CrashPlace.h"

namespace passlens::reduce {

struct Limits {
  /// For the pass that fails, and for any other part of a trial.
  double seconds = 0, otherSeconds = 0;
  /// 0 is the default of a worker.
  uint64_t bytes = 0;
};

struct Outcome {
  /// Also `Ok` if the candidate was not valid, not smaller, or known already.
  StepStatus status = StepStatus::Ok;
  /// The index of the pass that failed.
  size_t pass = 0;
  bool isOutOfMemory = false;
  /// How the process ended, if it crashed.
  std::string ending;
  /// The first error, or what a failed assertion printed.
  std::string message;
  CrashPlace place;
  double seconds = 0;
  Size size;
  /// Of the candidate's text.
  uint64_t hash = 0;

  bool isSameFailure(const Outcome &other) const;
};

class Trials {
public:
  /// What to try. With no `edit`, the module is tried at any size.
  struct Request {
    mlir::Operation *module = nullptr;
    llvm::function_ref<void()> edit;
    /// If set, the passes get the module as it reads back from this form of its text.
    std::optional<Printing> printing;
    Size toBeat;
    size_t lastPass = 0;
    Limits limits;
  };

  static llvm::Expected<std::unique_ptr<Trials>>
  create(const mlir::DialectRegistry &registry, std::vector<recorder::PipelineStep> pipeline,
         std::string name, bool isConfined);
  ~Trials();

  /// Has the dialects loaded that the passes ask for, as a plain run has before its first pass.
  std::unique_ptr<mlir::MLIRContext> makeContext() const;
  /// Loads ahead of time what the candidates that resemble `module` will need.
  void prepareFor(mlir::Operation *module);
  /// Fails only if no process can be made.
  llvm::Expected<Outcome> run(const Request &request);
  /// The text that the last trial printed.
  llvm::Expected<std::string> lastText() const;
  /// No candidate with this text is run again.
  void rememberAsUseless(uint64_t hash) { useless.insert(hash); }
  void forget() { useless.clear(); }

  size_t passCount() const { return pipeline.size(); }
  const PassInfo &pass(size_t index) const { return pipeline[index].info; }

  struct Record;

private:
  Trials(const mlir::DialectRegistry &registry) : registry(registry) {}

  /// Those of its ops that the passes do not ask for.
  std::set<std::string> extraDialects(mlir::Operation *module) const;
  /// These three are for the fork.
  [[noreturn]] void becomeTrial(const Request &request, int output);
  mlir::Operation *readBack(const Request &request);
  void runPasses(mlir::Operation *module, const Request &request);
  /// Keeps the end of what the trial prints in `output`.
  Outcome await(pid_t child, Descriptor pipe, const Request &request, std::string &output);

  const mlir::DialectRegistry &registry;
  std::vector<recorder::PipelineStep> pipeline;
  std::string name;
  bool isConfined = false;
  mlir::DialectRegistry neededByPasses;
  /// Which dialects are loaded can decide whether a pass fails, so a candidate that lacks one of
  /// `preparedDialects` does not get this context.
  std::unique_ptr<mlir::MLIRContext> prepared;
  std::set<std::string> preparedDialects;
  std::set<uint64_t> useless;
  /// Shared with the forks.
  Record *record = nullptr;
  Descriptor text;
};

} // namespace passlens::reduce
