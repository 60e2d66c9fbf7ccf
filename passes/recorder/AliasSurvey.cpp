#include "passes/recorder/AliasSurvey.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

/// Stands among the named for any `distinct[N]`.
constexpr const void *numbered = nullptr;

} // namespace

template <typename Interface, typename Element>
bool AliasSurvey::hasAlias(Element element) const {
  auto givesAlias = [](OpAsmAliasResult result) { return result != OpAsmAliasResult::NoAlias; };
  if (auto own = dyn_cast<Interface>(element); own && givesAlias(own.getAlias(llvm::nulls())))
    return true;
  return llvm::any_of(*dialects, [&](const OpAsmDialectInterface &dialect) {
    return givesAlias(dialect.getAlias(element, llvm::nulls()));
  });
}

template <typename Element>
const AliasSurvey::Named &AliasSurvey::findNamedIn(Element element) {
  // Entered before its parts are looked at, since a type can hold itself.
  if (auto [entry, isNew] = byElement.try_emplace(element.getAsOpaquePointer()); !isNew)
    return entry->second;
  Named named;
  Attribute unprinted;
  if constexpr (std::is_same_v<Element, Type>) {
    if (hasAlias<OpAsmTypeInterface>(element))
      named.push_back(element.getAsOpaquePointer());
    if (auto buffer = dyn_cast<MemRefType>(element);
        buffer && buffer.getLayout().isIdentity() && isa<AffineMapAttr>(buffer.getLayout()))
      unprinted = buffer.getLayout();
  } else if (isa<DistinctAttr>(element)) {
    named.push_back(numbered);
  } else if (isa<DenseResourceElementsAttr>(element) || hasAlias<OpAsmAttrInterface>(element)) {
    named.push_back(element.getAsOpaquePointer());
  }
  element.walkImmediateSubElements(
      [&](Attribute part) {
        if (part && part != unprinted)
          named.append(findNamedIn(part));
      },
      [&](Type part) {
        if (part)
          named.append(findNamedIn(part));
      });
  llvm::sort(named, std::less());
  named.erase(llvm::unique(named), named.end());
  return byElement[element.getAsOpaquePointer()] = std::move(named);
}

AliasSurvey::Named AliasSurvey::findNamed(Operation *op) {
  Named named = findNamedIn<Attribute>(op->getRawDictionaryAttrs());
  if (Attribute properties =
          op->getPropertiesStorageSize() ? op->getPropertiesAsAttribute() : nullptr)
    named.append(findNamedIn(properties));
  for (Type type : op->getResultTypes())
    named.append(findNamedIn(type));
  return named;
}

std::vector<AliasUse> AliasSurvey::survey(const OpList &list) {
  MLIRContext *context = list.all().front().op->getContext();
  // A dialect may give aliases to the attributes of others.
  if (size_t count = context->getLoadedDialects().size();
      count != std::exchange(dialectCount, count)) {
    dialects.emplace(context);
    byElement.clear();
    byShape.clear();
  }

  std::vector<AliasUse> uses(list.partCount());
  llvm::DenseMap<const void *, size_t> firstUsers;
  for (auto [index, use] : llvm::enumerate(uses)) {
    auto note = [&](const Named &named) {
      for (const void *element : named) {
        bool isFirst =
            element == numbered || firstUsers.try_emplace(element, index).first->second == index;
        use = std::max(use, isFirst ? AliasUse::Introduces : AliasUse::Repeats);
      }
    };
    // An operand's type is that of a result or an argument in the same part.
    for (const ListedOp &listed : list.part(index)) {
      auto [entry, isNew] = byShape.try_emplace(listed.shape);
      if (isNew)
        entry->second = findNamed(listed.op);
      note(entry->second);
      for (Region &region : listed.op->getRegions())
        for (Block &block : region)
          for (BlockArgument argument : block.getArguments())
            note(findNamedIn(argument.getType()));
    }
  }
  return uses;
}

} // namespace passlens::recorder
