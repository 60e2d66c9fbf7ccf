#include "core/worker/Reduction.h"

#include "core/worker/Bytes.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/Regex.h"

#include <bit>

namespace passlens {

std::string encodeJob(const ReductionJob &job) {
  std::string bytes;
  {
    ByteWriter writer(bytes);
    writer.string(job.name);
    writer.string(job.module);
    writer.number(job.pipeline.has_value());
    writer.string(job.pipeline.value_or(""));
    for (const auto *list : {&job.devices, &job.passPlugins, &job.dialectPlugins}) {
      writer.number(list->size());
      for (const std::string &entry : *list)
        writer.string(entry);
    }
    for (double limit : {job.timeout, job.memoryLimit})
      writer.number(std::bit_cast<uint64_t>(limit));
    writer.number(job.isConfined);
  }
  return bytes;
}

std::optional<ReductionJob> decodeJob(llvm::StringRef bytes) {
  ByteReader reader(bytes);
  ReductionJob job;
  job.name = reader.string();
  job.module = reader.string();
  bool hasPipeline = reader.number();
  if (llvm::StringRef pipeline = reader.string(); hasPipeline)
    job.pipeline = pipeline;
  for (auto *list : {&job.devices, &job.passPlugins, &job.dialectPlugins})
    for (size_t left = reader.count(); left; --left)
      list->emplace_back(reader.string());
  for (double *limit : {&job.timeout, &job.memoryLimit})
    *limit = std::bit_cast<double>(reader.number());
  job.isConfined = reader.number();
  return reader.ok() ? std::optional(std::move(job)) : std::nullopt;
}

void writeReport(const ReductionReport &report, llvm::raw_ostream &out) {
  std::string bytes;
  {
    ByteWriter writer(bytes);
    for (uint64_t number : {static_cast<uint64_t>(report.status), report.inputOps, report.ops,
                            report.trials, uint64_t{report.isConfirmed}})
      writer.number(number);
    for (const std::string *text : {&report.failure, &report.activity, &report.module})
      writer.string(*text);
  }
  llvm::support::endian::write<uint64_t>(out, bytes.size(), llvm::endianness::little);
  out << bytes;
  out.flush();
}

std::optional<ReductionReport> takeReport(llvm::StringRef &bytes) {
  if (bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  uint64_t size = llvm::support::endian::read64le(bytes.data());
  llvm::StringRef rest = bytes.drop_front(sizeof size);
  if (rest.size() < size)
    return std::nullopt;
  bytes = rest.drop_front(size);
  ByteReader reader(rest.take_front(size));
  ReductionReport report{.status = static_cast<StepStatus>(reader.number())};
  for (uint64_t *number : {&report.inputOps, &report.ops, &report.trials})
    *number = reader.number();
  report.isConfirmed = reader.number();
  for (std::string *text : {&report.failure, &report.activity, &report.module})
    *text = reader.string();
  return report;
}

std::string essenceOf(llvm::StringRef message) {
  // A message can quote a constant of any size.
  constexpr size_t mostBytes = 2000;
  static const llvm::Regex incidental("[%^][-A-Za-z0-9_$.]+(#[0-9]+)?|#(map|set|loc)[0-9]*|"
                                      "0x[0-9a-f]{9,}|(\"[^\"]*\"|[^ (]*):[0-9]+:[0-9]+");
  llvm::StringRef rest = message.take_front(mostBytes).split('\n').first.trim();
  std::string essence;
  for (llvm::SmallVector<llvm::StringRef> found; incidental.match(rest, &found);) {
    essence.append(rest.begin(), found[0].begin()) += '_';
    rest = rest.drop_front(found[0].end() - rest.begin());
  }
  return essence.append(rest).substr(0, mostBytes / 2);
}

} // namespace passlens
