#include "core/runtime/gpu/CommandStream.h"

#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <utility>

namespace passlens::runtime::gpu {

/// The rest of a batch's staging memory takes its status words.
static constexpr uint64_t transferBytes = stagingPerBatch - CommandStream::statusBytesPerBatch;

static uint64_t statusStagingOffset(unsigned batch) {
  return batch * stagingPerBatch + transferBytes;
}

void CommandStream::upload(llvm::ArrayRef<uint8_t> bytes, Address target) {
  if (!bytes.empty())
    record("upload", "", bytes.size(), [&] { recordUpload(bytes, target); });
}

void CommandStream::recordUpload(llvm::ArrayRef<uint8_t> bytes, Address target) {
  stage(bytes.size(), [&](uint64_t done, uint64_t stagingOffset, uint64_t piece) {
    std::memcpy(queue.staging() + stagingOffset, bytes.data() + done, piece);
    queue.upload(stagingOffset, target + done, piece);
  });
}

void CommandStream::download(Address source, llvm::MutableArrayRef<uint8_t> bytes) {
  if (bytes.empty())
    return;
  record("download", "", bytes.size(), [&] {
    stage(bytes.size(), [&](uint64_t done, uint64_t stagingOffset, uint64_t piece) {
      queue.download(source + done, stagingOffset, piece);
      batches[current].readbacks.push_back({stagingOffset, bytes.slice(done, piece)});
    });
  });
}

void CommandStream::copy(Address source, Address target, uint64_t bytes) {
  if (bytes)
    record("copy", "", bytes, [&] { queue.copy(source, target, bytes); });
}

void CommandStream::fill(Address target, uint64_t bytes, llvm::ArrayRef<uint8_t> pattern) {
  if (!bytes)
    return;
  // Devices fill whole aligned words, so the bytes before and after those are uploaded.
  constexpr uint64_t wordBytes = sizeof(uint32_t);
  uint64_t head = std::min(bytes, llvm::alignTo(target, wordBytes) - target);
  uint64_t body = llvm::alignDown(bytes - head, wordBytes);
  std::array<uint8_t, 2 * wordBytes> repeated{};
  for (auto [index, byte] : llvm::enumerate(repeated))
    byte = pattern[index % pattern.size()];
  uint32_t word = 0;
  std::memcpy(&word, &repeated[head], sizeof word);
  record("fill", "", bytes, [&] {
    if (body)
      queue.fill(target + head, body, word);
    recordUpload(llvm::ArrayRef(repeated).take_front(head), target);
    recordUpload(llvm::ArrayRef(repeated).slice(head, bytes - head - body), target + head + body);
  });
}

void CommandStream::launch(const char *name, unsigned kernel, const KernelImage &image,
                           uint32_t workgroups, llvm::MutableArrayRef<uint64_t> slots) {
  record("dispatch", name, 0, [&] {
    std::vector<const KernelImage *> &launches = batches[current].launches;
    slots[StatusSlot] =
        statusWords + current * statusBytesPerBatch + launches.size() * sizeof(uint32_t);
    launches.push_back(&image);
    queue.launch(kernel, workgroups, slots);
  });
}

void CommandStream::drain() {
  submit();
  // `current` is now the oldest.
  for (unsigned age = 0; age < batchCount; ++age)
    retire((current + age) % batchCount);
}

llvm::Error CommandStream::finish() {
  drain();
  if (std::optional<std::string> failure = std::exchange(kernelFailure, std::nullopt))
    return makeFailure("{0}", *failure);
  return driverFailure ? makeFailure("{0}", *driverFailure) : llvm::Error::success();
}

void CommandStream::record(const char *kind, const char *name, uint64_t bytes,
                           llvm::function_ref<void()> body) {
  if (timeline.recording && !clockOffset)
    compareClocks();
  if (!makeRoom())
    return;
  bool timed = timeline.add(kind, name, bytes);
  auto stamp = [&](bool isEnd) {
    if (!timed || driverFailure)
      return;
    queue.stamp();
    batches[current].stamps.push_back({timeline.events.size() - 1, isEnd});
  };
  stamp(false);
  body();
  stamp(true);
}

void CommandStream::stage(uint64_t bytes,
                          llvm::function_ref<void(uint64_t, uint64_t, uint64_t)> visit) {
  constexpr uint64_t cacheLine = 64;
  for (uint64_t done = 0; done < bytes && !driverFailure;) {
    Batch &batch = batches[current];
    if (uint64_t piece = std::min(bytes - done, transferBytes - batch.stagedBytes)) {
      visit(done, current * stagingPerBatch + batch.stagedBytes, piece);
      batch.stagedBytes += llvm::alignTo(piece, cacheLine);
      done += piece;
    } else {
      submit();
      makeRoom();
    }
  }
}

bool CommandStream::makeRoom() {
  if (batches[current].state == Batch::Recording &&
      batches[current].commandCount == launchesPerBatch)
    submit();
  Batch &batch = batches[current];
  retire(current);
  if (driverFailure)
    return false;
  if (batch.state == Batch::Idle) {
    if (!succeeded(queue.begin(current)))
      return false;
    batch.state = Batch::Recording;
    if (!std::exchange(batch.statusIsZero, true))
      queue.fill(statusWords + current * statusBytesPerBatch, statusBytesPerBatch, 0);
  }
  ++batch.commandCount;
  return true;
}

void CommandStream::submit() {
  Batch &batch = batches[current];
  if (batch.state != Batch::Recording || driverFailure)
    return;
  if (llvm::all_of(batch.launches, [](auto *image) { return image->messages.empty(); }))
    batch.launches.clear();
  else
    queue.download(statusWords + current * statusBytesPerBatch, statusStagingOffset(current),
                   statusBytesPerBatch);
  succeeded(queue.submit());
  batch.state = Batch::Submitted;
  current = (current + 1) % batchCount;
}

void CommandStream::retire(unsigned index) {
  Batch &batch = batches[index];
  if (batch.state != Batch::Submitted || driverFailure || !succeeded(queue.wait(index)))
    return;
  for (const Readback &readback : batch.readbacks)
    std::memcpy(readback.target.data(), queue.staging() + readback.stagingOffset,
                readback.target.size());
  readStatus(index);
  readStamps(index);
  batch = {.statusIsZero = batch.statusIsZero};
}

void CommandStream::readStatus(unsigned index) {
  const std::byte *words = queue.staging() + statusStagingOffset(index);
  for (auto [launch, image] : llvm::enumerate(batches[index].launches)) {
    uint32_t status = 0;
    std::memcpy(&status, words + launch * sizeof status, sizeof status);
    if (status == 0)
      continue;
    batches[index].statusIsZero = false;
    if (!kernelFailure)
      kernelFailure = image->message(status);
  }
}

void CommandStream::readStamps(unsigned index) {
  std::vector<double> times;
  if (batches[index].stamps.empty() || !succeeded(queue.stamps(index).moveInto(times)))
    return;
  for (auto [stamp, time] : llvm::zip_equal(batches[index].stamps, times)) {
    TimelineEvent &event = timeline.events[stamp.event];
    if (stamp.isEnd)
      event.seconds = std::max(0.0, time + *clockOffset - event.start);
    else
      event.start = time + *clockOffset;
  }
}

/// Off by the time that a wait takes to return, which shifts this device against the others.
void CommandStream::compareClocks() {
  if (!makeRoom())
    return;
  unsigned index = current;
  queue.stamp();
  drain();
  double hostTime = Timeline::now();
  std::vector<double> times;
  if (!driverFailure && succeeded(queue.stamps(index).moveInto(times)))
    clockOffset = hostTime - times.front();
}

bool CommandStream::succeeded(llvm::Error error) {
  if (!error)
    return true;
  driverFailure = llvm::toString(std::move(error));
  return false;
}

} // namespace passlens::runtime::gpu
