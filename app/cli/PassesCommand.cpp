#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "core/catalog/Pages.h"
#include "core/sources/Session.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using catalog::IrDoc;
using catalog::PassDoc;
using nlohmann::json;

json toJson(const PassDoc &pass) {
  json options = json::array();
  for (const catalog::PassOption &option : pass.options) {
    json choices = json::array();
    for (const catalog::Choice &choice : option.choices)
      choices.push_back({{"value", choice.value}, {"help", choice.help}});
    options.push_back({{"name", option.name},
                       {"type", option.type},
                       {"default", option.defaultValue ? json(*option.defaultValue) : json()},
                       {"help", option.help},
                       {"choices", choices}});
  }
  return {{"argument", pass.argument},
          {"summary", pass.summary},
          {"description", pass.description},
          {"use", pass.use},
          {"origin", toString(pass.origin).str()},
          {"anchor", pass.anchor},
          {"isPipeline", pass.isPipeline},
          {"options", options}};
}

json toJson(const IrDoc &doc) {
  json parts = json::array();
  for (const catalog::OpPart &part : doc.parts)
    parts.push_back({{"kind", part.kind}, {"name", part.name}, {"constraint", part.constraint}});
  return {{"name", doc.name},
          {"kind", doc.kind},
          {"summary", doc.summary},
          {"description", doc.description},
          {"origin", toString(doc.origin).str()},
          {"syntax", doc.syntax},
          {"parts", parts}};
}

void printRow(llvm::StringRef name, llvm::StringRef summary) {
  std::string row = llvm::formatv("{0,-46}  {1}", name, summary.split('\n').first);
  llvm::outs() << terminalSafe(llvm::StringRef(row).rtrim()) << '\n';
}

void printTitle(const std::string &name, const std::string &facts, const std::string &summary) {
  llvm::outs() << terminalSafe(name + " (" + facts + ")\n" + summary +
                               (summary.empty() ? "" : "\n"));
}

void describe(const PassDoc &pass) {
  printTitle(pass.argument,
             toString(pass.origin).str() + (pass.isPipeline ? " pipeline" : " pass") +
                 (pass.anchor.empty() ? "" : " on " + pass.anchor),
             pass.summary);
  print(pageOf(pass, /*inBuiltinPipeline=*/false), llvm::outs(), wantsColour());
  if (pass.use.empty())
    return;
  llvm::outs() << "\nIn the built-in pipeline\n";
  print(catalog::readProse(pass.use), llvm::outs(), wantsColour());
}

void describe(const IrDoc &doc) {
  printTitle(doc.name, toString(doc.origin).str() + " " + doc.kind,
             doc.summary.empty() ? "" : summarize(doc));
  print(pageOf(doc), llvm::outs(), wantsColour());
}

class PassesCommand : public Command {
  void declare(Arguments &arguments) override {
    arguments.add("NAME", "NAME", name,
                  "A pass, op or dialect to describe, or text to look for in names and summaries");
    arguments.addFlag("--ops", onlyIr, "List ops, types, attributes and dialects, and no passes");
    arguments.add("--load-pass-plugin", "FILE", flags.passPlugins, "Add a plugin's passes");
    arguments.addFlag("--json", asJson, "Print JSON");
  }

  llvm::Expected<int> run() override {
    if (!onlyIr)
      if (llvm::Error error = catalog::listPasses(flags).moveInto(allPasses))
        return error;
    bool isExact = findExactly();
    if (!isExact)
      search();
    if (passes.empty() && ir.empty())
      return makeError("no pass or op is called '{0}', or has that in its name or summary{1}", name,
                       suggestion());
    if (asJson) {
      json answer{{"passes", json::array()}, {"ops", json::array()}};
      for (const PassDoc *pass : passes)
        answer["passes"].push_back(toJson(*pass));
      for (const IrDoc *doc : ir)
        answer["ops"].push_back(toJson(*doc));
      printJson(answer);
      return exitSuccess;
    }
    for (const PassDoc *pass : passes)
      isExact ? describe(*pass) : printRow(pass->argument, pass->summary);
    for (const IrDoc *doc : ir) {
      isExact && doc->name == name ? describe(*doc) : printRow(doc->name, summarize(*doc));
      llvm::outs() << (isExact && doc->kind == "dialect" ? "\n" : "");
    }
    return exitSuccess;
  }

  /// A dialect comes with all that it defines.
  bool findExactly() {
    if (auto pass = std::ranges::find(allPasses, name, &PassDoc::argument);
        pass != allPasses.end()) {
      passes = {&*pass};
    } else if (const IrDoc *named = name.empty() ? nullptr : catalog::findIrDoc(name)) {
      ir = {named};
      for (const IrDoc &doc : catalog::allIrDocs())
        if (&doc != named && doc.dialect() == name)
          ir.push_back(&doc);
    }
    return !passes.empty() || !ir.empty();
  }

  void search() {
    auto matches = [&](llvm::StringRef title, llvm::StringRef summary) {
      return title.contains_insensitive(name) || summary.contains_insensitive(name);
    };
    for (const PassDoc &pass : allPasses)
      if (matches(pass.argument, pass.summary))
        passes.push_back(&pass);
    if (onlyIr || !name.empty())
      for (const IrDoc &doc : catalog::allIrDocs())
        if (matches(doc.name, doc.summary))
          ir.push_back(&doc);
  }

  std::string suggestion() const {
    unsigned best = name.size() / 4 + 2;
    std::string nearest;
    auto consider = [&](const std::string &other) {
      if (unsigned distance = llvm::StringRef(name).edit_distance(other); distance < best)
        std::tie(best, nearest) = std::pair(distance, other);
    };
    for (const PassDoc &pass : allPasses)
      consider(pass.argument);
    for (const IrDoc &doc : catalog::allIrDocs())
      consider(doc.name);
    return nearest.empty() ? "" : "; did you mean '" + nearest + "'?";
  }

  std::string name;
  SourceOptions flags;
  bool onlyIr = false, asJson = false;
  std::vector<PassDoc> allPasses;
  std::vector<const PassDoc *> passes;
  std::vector<const IrDoc *> ir;
};

} // namespace

std::unique_ptr<Command> makePassesCommand() { return std::make_unique<PassesCommand>(); }

} // namespace passlens
