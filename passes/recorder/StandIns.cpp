#include "passes/recorder/StandIns.h"

#include "core/worker/ScannedText.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

/// Two hex digits for each.
constexpr size_t minBytes = minLiteralBytes / 2;

StringRef bytesOf(const AsmResourceBlob &blob) {
  return {blob.getData().data(), blob.getData().size()};
}

/// As the resource section has it.
std::string spell(const AsmResourceBlob &blob) {
  llvm::support::ulittle32_t alignment(blob.getDataAlignment());
  StringRef prefix(reinterpret_cast<const char *>(&alignment), sizeof alignment);
  return "\"0x" + llvm::toHex(prefix) + llvm::toHex(bytesOf(blob)) + '"';
}

} // namespace

uint64_t StandIns::replaceResources() {
  uint64_t all = 0;
  DialectResourceBlobManager &manager =
      DenseResourceElementsHandle::getManagerInterface(context).getBlobManager();
  SmallVector<StringRef> keys;
  manager.getBlobMap([&](const auto &entries) {
    for (const auto &entry : entries)
      if (entry.second.getBlob())
        keys.push_back(entry.first());
  });
  for (StringRef key : keys) {
    AsmResourceBlob &blob = *manager.lookup(key)->getBlob();
    uint64_t hash = mix(llvm::xxh3_64bits(bytesOf(blob)), blob.getDataAlignment());
    all += mix(hash, key.data());
    if (blob.getData().size() >= minBytes)
      replace(blob, hash);
  }
  return all;
}

void StandIns::replace(AsmResourceBlob &blob, uint64_t hash) {
  AsmResourceBlob standIn = HeapAsmResourceBlob::allocateAndCopyInferAlign(ArrayRef(hash));
  if (auto [entry, isNew] = builder.standIns.try_emplace(spell(standIn)); isNew)
    entry->second = builder.addLiteral(spell(blob));
  std::swap(blob, standIn);
  replacedResources.emplace_back(&blob, std::move(standIn));
}

void StandIns::replaceConstants(ArrayRef<ListedOp> ops) {
  for (const ListedOp &listed : ops) {
    Operation *op = listed.op;
    if (op->getNumOperands())
      continue;
    auto [entry, isNew] = hasLargeConstant.try_emplace(listed.shape, false);
    // Constants and globals take any kind of elements. Other ops' printers may not.
    if (isNew ? !op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op)
              : !entry->second)
      continue;
    NamedAttrList attributes(op->getRawDictionaryAttrs());
    if (op->getPropertiesStorageSize())
      op->getName().populateInherentAttrs(op, attributes);
    for (NamedAttribute attribute : attributes) {
      auto constant = dyn_cast<DenseIntOrFPElementsAttr>(attribute.getValue());
      Attribute standIn = constant ? standInFor(constant) : nullptr;
      if (!standIn)
        continue;
      entry->second = true;
      op->setAttr(attribute.getName(), standIn);
      // A property drops a value of the wrong class.
      if (op->getAttr(attribute.getName()) == standIn)
        replacedConstants.emplace_back(op, attribute);
      else
        op->setAttr(attribute.getName(), constant);
    }
  }
}

/// Null unless the constant is printed as one long string.
Attribute StandIns::standInFor(DenseIntOrFPElementsAttr constant) {
  if (constant.getRawData().size() < minBytes)
    return nullptr;
  auto [entry, isNew] = byConstant.try_emplace(constant);
  if (!isNew)
    return entry->second;

  std::string text;
  llvm::raw_string_ostream stream(text);
  Attribute(constant).print(stream, /*elideType=*/true);
  StringRef string = text;
  if (!string.consume_front("dense<") || !string.starts_with('"') || !string.consume_back(">"))
    return nullptr;
  Literal literal = builder.addLiteral(string);
  // The space has the key printed in quotes.
  auto handle = DenseResourceElementsHandle::getManagerInterface(context).insert(
      "stand-in " + llvm::utohexstr(literal.hash));
  builder.standIns['"' + handle.getKey().str() + '"'] = literal;
  return entry->second = DenseResourceElementsAttr::get(constant.getType(), handle);
}

void StandIns::restore() {
  for (auto &[op, attribute] : replacedConstants)
    op->setAttr(attribute.getName(), attribute.getValue());
  for (auto &[place, blob] : replacedResources)
    std::swap(*place, blob);
  replacedConstants.clear();
  replacedResources.clear();
}

} // namespace passlens::recorder
