#include "core/sources/LogRecording.h"

namespace passlens {

bool LogRecording::continues(const TraceView &trace) const {
  return written.size() <= trace.steps.size() &&
         std::equal(written.begin(), written.end(), trace.steps.begin());
}

llvm::Error LogRecording::append(const TraceView &trace, size_t count) {
  // Many steps of a log are tiny. They compress best, and are written soonest, together.
  constexpr size_t kBatchBytes = 512 << 10, kBatchSteps = 1024;
  std::vector<StepEvent> batch;
  size_t batchBytes = 0;
  for (const auto &step : StepRange(trace.steps).take_front(count).drop_front(written.size())) {
    if (!file)
      if (llvm::Error error =
              TraceFile::create({.source = trace.info->source, .plan = {step->pass}})
                  .moveInto(file))
        return error;
    auto snapshot = step->snapshot();
    if (!snapshot)
      return snapshot.takeError();
    if (*snapshot != lastSnapshot)
      if (llvm::Error error = (*snapshot)->copyTo(builder).moveInto(lastUnits))
        return error;
    lastSnapshot = std::move(*snapshot);
    StepEvent event{.info = step->info(), .units = lastUnits, .changed = step->changed};
    builder.moveNewsTo(event);
    for (const std::string &blob : event.newBlobs)
      batchBytes += blob.size();
    if (!batch.empty()) {
      llvm::move(std::exchange(event.newBlobs, {}), std::back_inserter(batch[0].newBlobs));
      llvm::move(std::exchange(event.newUnits, {}), std::back_inserter(batch[0].newUnits));
    }
    batch.push_back(std::move(event));
    if (batchBytes >= kBatchBytes || batch.size() == kBatchSteps || written.size() + 1 == count) {
      if (llvm::Error error = file->append(std::exchange(batch, {})))
        return error;
      batchBytes = 0;
    }
    written.push_back(step);
  }
  return llvm::Error::success();
}

llvm::Error LogRecording::catchUp(const TraceView &trace, size_t count) {
  if (count <= written.size() || !continues(trace))
    return llvm::Error::success();
  bool isFirst = written.empty();
  if (llvm::Error error = append(trace, count))
    return error;
  return isFirst ? file->moveTo(path, inputs) : llvm::Error::success();
}

llvm::Error LogRecording::finish(const TraceView &trace) {
  // A pass that ran other passes turns out, at its end, to belong after them.
  if (!continues(trace))
    *this = LogRecording(path, inputs);
  bool isInPlace = !written.empty();
  if (llvm::Error error = append(trace, trace.steps.size()))
    return error;
  TraceInfo info = *trace.info;
  if (info.plan.empty())
    info.plan = {written[0]->pass};
  if (llvm::Error error = file->replaceInfo(info))
    return error;
  return isInPlace ? llvm::Error::success() : file->saveAs(path, inputs);
}

} // namespace passlens
