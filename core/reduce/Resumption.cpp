#include "core/reduce/Resumption.h"

#include "core/diff/Sequence.h"

#include "llvm/Support/xxhash.h"

namespace passlens::reduce {
namespace {

/// With fewer of our passes, a pipeline only borrows them.
constexpr size_t fewestOfStretch = 3;

/// Unlike upstream's, such a pass tells how far lowering has come.
bool isLandmark(const PassInfo &pass) {
  return llvm::any_of(std::array{"passlens-", "iree-", "xla-"},
                      [&](const char *prefix) { return pass.argument.starts_with(prefix); });
}

std::vector<uint64_t> hashArguments(llvm::ArrayRef<PassInfo> passes) {
  std::vector<uint64_t> hashes;
  for (const PassInfo &pass : passes)
    hashes.push_back(llvm::xxh3_64bits(pass.argument));
  return hashes;
}

} // namespace

size_t findResumption(llvm::ArrayRef<PassInfo> passes, size_t done,
                      llvm::ArrayRef<PassInfo> builtIn) {
  // A user may have added and removed passes, and a log lacks those that found no op to run on.
  std::vector<diff::Pair> landmarks =
      diff::commonSubsequence(hashArguments(passes), hashArguments(builtIn));
  llvm::erase_if(landmarks, [&](diff::Pair pair) { return !isLandmark(builtIn[pair.after]); });
  auto isOurs = [&](diff::Pair pair) {
    return builtIn[pair.after].argument.starts_with("passlens-");
  };
  if (static_cast<size_t>(llvm::count_if(landmarks, isOurs)) < fewestOfStretch)
    return 0;

  auto ahead =
      llvm::partition_point(landmarks, [&](diff::Pair pair) { return pair.before < done; });
  if (ahead == landmarks.begin())
    return std::ranges::find(builtIn, builtIn[ahead->after].phase, &PassInfo::phase) -
           builtIn.begin();
  diff::Pair last = *std::prev(ahead);
  size_t next = last.after + 1;
  for (const PassInfo &pass : passes.take_front(done).drop_front(last.before + 1))
    next += next < builtIn.size() && !isLandmark(pass) && pass.argument == builtIn[next].argument;
  return next;
}

bool onlyOptimizes(const PassInfo &pass) {
  return llvm::is_contained<llvm::StringRef>(
      {"cse", "passlens-flow-split-long-sums", "passlens-flow-form-dispatch-regions",
       "passlens-flow-trim-dispatches", "passlens-flow-deduplicate-executables",
       "passlens-stream-view-in-loops", "passlens-stream-sink-allocations",
       "passlens-stream-update-globals-in-place", "passlens-cpu-tile-loops",
       "passlens-cpu-pack-operands", "passlens-cpu-vectorize-loops", "passlens-cpu-unroll-and-jam"},
      pass.argument);
}

} // namespace passlens::reduce
