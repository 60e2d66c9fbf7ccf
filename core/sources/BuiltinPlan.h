#pragma once

#include "core/sources/Worker.h"

namespace passlens {

/// The input and the passes of the built-in pipeline, for the devices of `options`, which has no
/// pipeline. They come from our own worker, since nothing that a trace holds may be run.
inline llvm::Expected<std::vector<PassInfo>> builtinPlan(const SourceOptions &options,
                                                         const std::stop_token &stop) {
  ModuleSource nothing{"empty"};
  auto worker = Worker::start(nothing, options);
  if (!worker)
    return worker.takeError();
  return (*worker)->receivePlan([&] { return stop.stop_requested(); });
}

} // namespace passlens
