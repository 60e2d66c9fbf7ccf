#include "core/runtime/verify/Site.h"

#include "core/runtime/values/Tensor.h"
#include "core/support/Errors.h"

#include <nlohmann/json.hpp>

namespace passlens::runtime {

using nlohmann::json;

Shape Site::Binding::shape(llvm::ArrayRef<uint64_t> scalars, size_t bytes) const {
  Shape shape = type.shape;
  auto next = extents.begin();
  for (int64_t &extent : shape)
    if (extent == dynamicExtent && next != extents.end() && *next < scalars.size())
      extent = static_cast<int64_t>(scalars[*next++]);
  if (std::optional<size_t> needed = storageBytes(type.element, shape); needed && *needed <= bytes)
    return shape;
  return {static_cast<int64_t>(bytes / type.element.storageBytes())};
}

llvm::Expected<Site> Site::parse(llvm::StringRef text) {
  // What the runner cannot read as numbers is compared as bytes.
  const ValueType bytes{ValueType::Kind::Tensor, {ElementType::Kind::Unsigned, 8}, {dynamicExtent}};
  auto typeOf = [&](const json &name) {
    return ValueType::parseShaped(name.get<std::string>()).value_or(bytes);
  };
  try {
    json object = json::parse(text.begin(), text.end());
    Site site{object.at("file"), object.at("line"), object.at("column"), object.at("fusedLines"),
              typeOf(object.at("precision")).element};
    for (const json &binding : object.at("bindings"))
      site.bindings.push_back({binding.at("reads"), binding.at("writes"),
                               typeOf(binding.at("type")), binding.at("extents")});
    for (const json &scalar : object.at("scalars"))
      site.scalars.push_back(typeOf(scalar).element);
    return site;
  } catch (const json::exception &) {
    return makeFailure("the description of a dispatch is damaged");
  }
}

} // namespace passlens::runtime
