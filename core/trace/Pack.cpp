#include "core/trace/Pack.h"

#include "core/trace/RelativeNames.h"
#include "core/worker/Bytes.h"

namespace passlens {
namespace {

constexpr size_t megabyte = 1 << 20;
/// A larger blob has a pack to itself.
constexpr size_t maxPackBytes = megabyte;
/// What reading one step may have to decompress because of bases.
constexpr double maxStepChainBytes = 24.0 * megabyte;
/// More than any pack is written with. Each takes 16 bytes of memory, however short it is.
constexpr size_t maxBlobs = 16 * megabyte;
constexpr size_t maxChainLength = 64;
/// The fixed costs of a file weigh on a small trace, and working hard on this much takes no time.
constexpr size_t bytesWorthEffort = 2 * megabyte;
constexpr size_t manyBlobs = 8;
constexpr size_t maxCachedBytes = 96 * megabyte;

} // namespace

std::shared_ptr<const Pack> Pack::join(llvm::ArrayRef<std::string> blobs, Coding coding) {
  std::string bytes, coded;
  bytes.reserve(llvm::sum_of(llvm::map_range(blobs, [](auto &blob) { return blob.size() + 8; })));
  {
    ByteWriter out(bytes);
    out.number(blobs.size());
    for (const std::string &blob : blobs) {
      coded.clear();
      if (coding == Coding::RelativeNames)
        makeNamesRelative(blob, coded);
      out.string(coding == Coding::Plain ? blob : coded);
    }
    out.number(static_cast<uint64_t>(coding));
  }
  return parse(std::move(bytes));
}

std::shared_ptr<const Pack> Pack::parse(std::string bytes) {
  auto pack = std::make_shared<Pack>();
  pack->content = std::move(bytes);
  ByteReader in(pack->content);
  size_t count = in.count();
  pack->parts.resize(in.require(count <= maxBlobs) ? count : 0);
  for (llvm::StringRef &blob : pack->parts)
    blob = in.string();
  uint64_t coding = in.rest().empty() ? 0 : in.number();
  in.require(coding <= static_cast<uint64_t>(Coding::RelativeNames));
  pack->coding = static_cast<Coding>(coding);
  return in.ok() ? pack : nullptr;
}

bool Pack::read(size_t index, std::string &appendTo) const {
  if (index >= parts.size())
    return false;
  if (coding == Coding::RelativeNames)
    return restoreNames(parts[index], appendTo);
  appendTo += parts[index];
  return true;
}

std::shared_ptr<const Pack> PackCache::find(BlobId id) {
  auto position = positions.find(id);
  if (position == positions.end())
    return nullptr;
  newestFirst.splice(newestFirst.begin(), newestFirst, position->second);
  return newestFirst.front().second;
}

void PackCache::add(BlobId id, std::shared_ptr<const Pack> pack) {
  bytes += pack->bytes().size();
  newestFirst.emplace_front(id, std::move(pack));
  positions[id] = newestFirst.begin();
  while (bytes > maxCachedBytes && newestFirst.size() > 1) {
    bytes -= newestFirst.back().second->bytes().size();
    positions.erase(newestFirst.back().first);
    newestFirst.pop_back();
  }
}

std::vector<PackPlanner::Planned> PackPlanner::plan(const StepEvent &event) {
  llvm::ArrayRef<std::string> blobs = event.newBlobs;
  struct Use {
    Role role = Constant;
    llvm::StringRef symbol;
  };
  std::vector<Use> uses(blobs.size());
  size_t stepBytes = 1;
  for (const Unit &unit : event.newUnits)
    for (auto [blob, role] : {std::pair(unit.text, Text), std::pair(unit.ops, Ops)})
      if (blob >= nextBlob && blob - nextBlob < blobs.size()) {
        uses[blob - nextBlob] = {role, unit.symbol};
        stepBytes += blobs[blob - nextBlob].size();
      }

  std::vector<Planned> packs;
  for (size_t begin = 0, end = 0; begin < blobs.size(); begin = end) {
    Role role = uses[begin].role;
    size_t bytes = blobs[begin].size(), largest = begin;
    for (end = begin + 1;
         end < blobs.size() && uses[end].role == role && bytes + blobs[end].size() <= maxPackBytes;
         ++end) {
      bytes += blobs[end].size();
      largest = blobs[end].size() > blobs[largest].size() ? end : largest;
    }
    Planned &pack = packs.emplace_back(
        Planned{static_cast<BlobId>(nextBlob + begin), 0, blobs.slice(begin, end - begin)});
    if (role == Constant)
      continue;
    plannedBytes += bytes;
    pack.coding = role == Text ? Pack::Coding::RelativeNames : Pack::Coding::Plain;
    pack.effort = plannedBytes <= bytesWorthEffort ? Effort::Most
                  : end - begin >= manyBlobs       ? Effort::Far
                                                   : Effort::Usual;

    auto earlier = bySymbol[role].find(uses[largest].symbol);
    Chain base = earlier == bySymbol[role].end() ? newest[role] : earlier->second;
    double share = static_cast<double>(bytes) / stepBytes;
    if (base.bytes + bytes > share * maxStepChainBytes || base.length >= maxChainLength)
      base = {};
    pack.base = base.pack;
    newest[role] = {pack.id, base.bytes + bytes, base.length + 1};
    for (size_t index = begin; index < end; ++index)
      bySymbol[role][uses[index].symbol] = newest[role];
  }
  nextBlob += blobs.size();
  return packs;
}

} // namespace passlens
