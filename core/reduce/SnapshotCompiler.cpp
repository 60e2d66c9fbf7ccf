#include "core/reduce/SnapshotCompiler.h"

#include "core/reduce/Resumption.h"
#include "core/sources/BuiltinPlan.h"
#include "core/support/DeviceFlags.h"
#include "core/support/Errors.h"
#include "core/worker/PipelineText.h"

#include <set>

namespace passlens::reduce {
namespace {

constexpr const char *declaresDevices = "passlens-hal-assign-devices";

/// The passes of the compilation that `step` is in, with those that have not run. The first `done`
/// lead up to the step's IR.
std::vector<PassInfo> passesAround(const TraceView &trace, size_t step, size_t &done) {
  std::vector<PassInfo> passes;
  done = 0;
  for (const auto &other : trace.steps)
    if (other->compilation == trace.steps[step]->compilation && !other->pass.argument.empty()) {
      passes.push_back(other->pass);
      done += other->index <= step;
    }
  for (size_t index = trace.steps.size(); index < trace.info->plan.size(); ++index)
    passes.push_back(trace.info->plan[index]);
  return passes;
}

struct Route {
  std::vector<PassInfo> passes;
  std::string description;
};

} // namespace

llvm::Expected<SnapshotCompiler> SnapshotCompiler::create(Origin origin,
                                                          const std::stop_token &stop) {
  SourceOptions flags{.devices = origin.flags.devices.empty() ? origin.trace->info->devices
                                                              : origin.flags.devices};
  if (llvm::Error error = parseDeviceFlags(flags.devices).takeError())
    return error;
  auto plan = builtinPlan(flags, stop);
  if (!plan)
    return plan.takeError();
  plan->erase(plan->begin());
  auto &own = origin.trace->info->plan;
  if (auto devices = std::ranges::find(own, declaresDevices, &PassInfo::argument);
      origin.hasOwnPasses && flags.devices.empty() && devices != own.end())
    std::ranges::find(*plan, declaresDevices, &PassInfo::argument)->options = devices->options;
  return SnapshotCompiler(std::move(origin), std::move(*plan));
}

llvm::Expected<CompiledSnapshot> SnapshotCompiler::compile(size_t step, Options options,
                                                           const std::stop_token &stop) const {
  const Step &chosen = *origin.trace->steps[step];
  if (chosen.status != StepStatus::Ok)
    return makeFailure("step {0} ({1}) {2}, so it has no IR to run{3}", step, chosen.pass.label(),
                       toString(chosen.status), step ? "; choose an earlier one" : "");
  auto text = chosen.text(Literals::Full);
  if (!text)
    return text.takeError();
  size_t done = 0;
  std::vector<PassInfo> passes = passesAround(*origin.trace, step, done);
  size_t next = findResumption(passes, done, builtIn);

  if (!origin.flags.devices.empty() && origin.flags.devices != origin.trace->info->devices &&
      llvm::is_contained(llvm::map_range(llvm::ArrayRef(builtIn).take_front(next),
                                         std::mem_fn(&PassInfo::argument)),
                         declaresDevices))
    return makeError("the devices of step {0} are settled, and no others can be chosen; take a "
                     "step before {1}",
                     step, declaresDevices);

  std::vector<Route> routes;
  if (next < builtIn.size()) {
    Route rest{llvm::ArrayRef(builtIn).drop_front(next), "lowered by the built-in pipeline"};
    if (next > 0)
      rest.description += " from " + builtIn[next].label() + " on";
    if (!options.optimizes) {
      routes.push_back({rest.passes, rest.description + ", without optimizing"});
      llvm::erase_if(routes.back().passes, onlyOptimizes);
    }
    routes.push_back(std::move(rest));
  }
  if (next == 0 || next == builtIn.size())
    routes.push_back({{}, "compiled as it is"});
  if (options.mayUseLaterPasses && origin.hasOwnPasses && done < passes.size())
    routes.push_back(
        {llvm::ArrayRef(passes).drop_front(done),
         "lowered by the later passes of its pipeline, since the built-in one cannot"});

  std::string firstError;
  std::set<std::string> tried;
  for (Route &route : routes) {
    runtime::BuildOptions build{.pipeline = spellPipeline(route.passes),
                                .passPlugins = origin.flags.passPlugins,
                                .dialectPlugins = origin.flags.dialectPlugins};
    if (!tried.insert(build.pipeline).second)
      continue;
    auto program = runtime::CompiledProgram::buildText(*text, build, stop);
    if (program)
      return CompiledSnapshot{std::move(*program), std::move(route.description)};
    if (stop.stop_requested() || !program.errorIsA<Failure>())
      return program.takeError();
    std::string error = llvm::toString(program.takeError());
    if (firstError.empty())
      firstError = llvm::StringRef(error).split("cannot compile the module:\n").second;
    if (firstError.empty())
      firstError = error;
  }
  return makeFailure("step {0} ({1}) cannot be lowered:\n{2}", step, chosen.pass.label(),
                     firstError);
}

} // namespace passlens::reduce
