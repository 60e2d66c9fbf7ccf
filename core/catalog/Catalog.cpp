#include "core/catalog/Catalog.h"

#include "core/catalog/Inspector.h"
#include "core/support/Files.h"
#include "core/worker/Inspection.h"

#include <nlohmann/json.hpp>

namespace passlens::catalog {
namespace {

using nlohmann::json;

/// Visits the entries that passes/catalog/DescribeOds.cpp wrote. An installation that lacks them
/// has no texts, and works otherwise.
void readEntries(llvm::StringRef subject,
                 llvm::function_ref<void(const std::string &, const json &, Origin)> visit) {
  for (Origin origin : {Origin::Upstream, Origin::Passlens}) {
    std::string path =
        llvm::formatv("../share/passlens/catalog/{0}-{1}.json", toString(origin), subject);
    std::string text = llvm::expectedToOptional(readFile(besideProgram(path))).value_or("");
    json all = json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (all.is_object())
      for (const auto &entry : all.items())
        visit(entry.key(), entry.value(), origin);
  }
}

llvm::StringMap<PassDoc> readPassTexts() {
  llvm::StringMap<PassDoc> passes;
  readEntries("passes", [&](const std::string &argument, const json &entry, Origin origin) {
    PassDoc &pass = passes[argument];
    if (entry.contains("summary"))
      pass = {.summary = entry.value("summary", ""),
              .description = entry.value("description", ""),
              .origin = origin};
    pass.argument = argument;
    pass.use = entry.value("use", "");
  });
  return passes;
}

std::vector<IrDoc> readIrDocs() {
  std::vector<IrDoc> docs;
  readEntries("ir", [&](const std::string &name, const json &entry, Origin origin) {
    IrDoc &doc =
        docs.emplace_back(entry.value("kind", ""), name, entry.value("summary", ""),
                          entry.value("description", ""), origin, entry.value("syntax", ""));
    for (const json &part : entry.value("parts", json::array()))
      doc.parts.push_back(
          {part.value("kind", ""), part.value("name", ""), part.value("constraint", "")});
  });
  std::ranges::sort(docs, {}, &IrDoc::name);
  return docs;
}

PassOption readOption(const json &entry) {
  PassOption option{.name = entry["name"], .type = entry["type"], .help = entry["help"]};
  if (entry["default"].is_string())
    option.defaultValue = entry["default"].get<std::string>();
  for (const json &choice : entry["choices"])
    option.choices.push_back({choice["value"], choice["help"]});
  return option;
}

PassDoc readRegistered(const json &entry) {
  PassDoc pass{.argument = entry["argument"]};
  if (entry["isPlugin"])
    pass.origin = Origin::Plugin;
  else if (const PassDoc *texts = findPassText(pass.argument))
    pass = *texts;
  else if (pass.argument.starts_with("passlens-"))
    pass.origin = Origin::Passlens;
  if (pass.summary.empty())
    pass.summary = entry["summary"];
  pass.anchor = entry["anchor"];
  pass.isPipeline = entry["isPipeline"];
  llvm::append_range(pass.options, llvm::map_range(entry["options"], readOption));
  return pass;
}

} // namespace

llvm::Expected<std::vector<PassDoc>> listPasses(const SourceOptions &flags,
                                                const std::stop_token &stop) {
  std::vector<PassDoc> passes;
  auto add = [&](const json &entry) { passes.push_back(readRegistered(entry)); };
  if (llvm::Error error = inspect({inspection::passesTask}, flags, add, stop))
    return error;
  return passes;
}

const PassDoc *findPassText(llvm::StringRef argument) {
  static const auto &passes = *new auto(readPassTexts());
  auto found = passes.find(argument);
  return found == passes.end() ? nullptr : &found->second;
}

llvm::ArrayRef<IrDoc> allIrDocs() {
  // Never destroyed, since a thread may still be reading at exit.
  static const auto &docs = *new auto(readIrDocs());
  return docs;
}

const IrDoc *findIrDoc(llvm::StringRef name) {
  llvm::ArrayRef<IrDoc> docs = allIrDocs();
  const IrDoc *found =
      llvm::partition_point(docs, [&](const IrDoc &doc) { return doc.name < name; });
  return found != docs.end() && found->name == name ? found : nullptr;
}

llvm::StringRef toString(Origin origin) {
  return origin == Origin::Passlens   ? "passlens"
         : origin == Origin::Upstream ? "upstream"
                                      : "plugin";
}

} // namespace passlens::catalog
