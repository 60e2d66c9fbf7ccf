#include "passes/catalog/RegisteredPasses.h"

#include "core/support/Descriptor.h"
#include "core/support/Errors.h"
#include "core/worker/PipelineText.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SaveAndRestore.h"

#include <sys/mman.h>

using namespace mlir;

namespace passlens::inspection {
namespace {

const PassRegistryEntry *lookUp(StringRef argument) {
  if (const PassRegistryEntry *pass = mlir::PassInfo::lookup(argument))
    return pass;
  return PassPipelineInfo::lookup(argument);
}

/// MLIR shows the options of a pass in no other way than by printing its help to stdout.
llvm::Expected<std::string> captureHelp(const PassRegistryEntry &entry) {
  Descriptor file(memfd_create("help", MFD_CLOEXEC)), original(dup(STDOUT_FILENO));
  if (!file || !original)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  llvm::outs().flush();
  dup2(file.get(), STDOUT_FILENO);
  entry.printHelpStr(/*indent=*/0, entry.getOptionWidth() + entry.getPassArgument().size() + 8);
  llvm::outs().flush();
  dup2(original.get(), STDOUT_FILENO);
  auto text = llvm::MemoryBuffer::getOpenFile(file.get(), "help", /*FileSize=*/-1);
  if (!text)
    return llvm::errorCodeToError(text.getError());
  return (*text)->getBuffer().str();
}

/// From `name{a=1 b={x y}}`. MLIR leaves out a list that has its default value.
llvm::StringMap<std::string> readDefaults(Pass &pass) {
  // Its default is none of its option's choices, and printing it reads past their end.
  if (pass.getArgument() == "llvm-use-default-visibility")
    return {{"visibility", ""}};
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  pass.printAsTextualPipeline(stream);
  llvm::StringMap<std::string> defaults;
  for (StringRef option : splitOptions(PipelineLeaf{.text = printed}.options()))
    defaults[option.split('=').first] = option.split('=').second;
  return defaults;
}

struct Option {
  std::string name, type, help;
  llvm::json::Array choices;
};

/// Reads lines such as `--mode=<value> - Help`, with `=greedy - Help` below for each choice.
std::vector<Option> readOptions(StringRef help) {
  std::vector<Option> options;
  for (StringRef line : llvm::split(help.split('\n').second, '\n')) {
    auto [head, text] = line.trim().split(' ');
    text = text.ltrim();
    bool hasHelp = text.consume_front("-");
    text = text.trim();
    if (head.starts_with("-") && hasHelp) {
      auto [name, type] = head.ltrim('-').split('=');
      options.push_back({name.rtrim('[').str(), type.trim("<>].").str(), text.str()});
    } else if (!options.empty() && head.consume_front("=")) {
      options.back().choices.push_back(
          llvm::json::Object{{"value", head.str()}, {"help", text.str()}});
    } else if (!options.empty() && !head.empty()) {
      options.back().help += " " + line.trim().str();
    }
  }
  return options;
}

llvm::json::Array describeOptions(StringRef help, Pass *pass) {
  llvm::StringMap<std::string> defaults = pass ? readDefaults(*pass) : decltype(defaults)();
  llvm::json::Array described;
  for (Option &option : readOptions(help)) {
    std::string type = !option.choices.empty() ? "enum"
                       : option.type.empty()   ? "bool"
                                               : option.type;
    std::optional<std::string> value;
    if (auto found = defaults.find(option.name); found != defaults.end())
      value = found->second;
    if (pass && value.value_or("{}") == "{}")
      type.insert(0, "list of ");
    described.push_back(llvm::json::Object{{"name", option.name},
                                           {"type", type},
                                           {"default", value},
                                           {"help", option.help},
                                           {"choices", std::move(option.choices)}});
  }
  return described;
}

} // namespace

std::vector<std::string> listRegisteredArguments() {
  // The registry cannot be walked, but this parser makes each of its entries a flag.
  auto &flags = llvm::cl::getRegisteredOptions();
  llvm::SaveAndRestore otherFlags(flags);
  flags.clear();
  PassPipelineCLParser parser("", "");
  std::vector<std::string> arguments;
  for (const auto &entry : flags)
    if (lookUp(entry.first))
      arguments.push_back(entry.first.str());
  llvm::sort(arguments);
  return arguments;
}

OpPassManager instantiate(StringRef argument) {
  OpPassManager passes;
  if (const mlir::PassInfo *info = mlir::PassInfo::lookup(argument))
    std::ignore = info->addToPipeline(passes, "", [](const Twine &) { return failure(); });
  return passes;
}

llvm::Error describePasses(ArrayRef<std::string> builtIn, raw_ostream &out) {
  for (const std::string &argument : listRegisteredArguments()) {
    const PassRegistryEntry &entry = *lookUp(argument);
    llvm::Expected<std::string> help = captureHelp(entry);
    if (!help)
      return help.takeError();
    OpPassManager instance = instantiate(argument);
    Pass *pass = instance.empty() ? nullptr : &*instance.begin();
    out << llvm::json::Value(
               llvm::json::Object{{"argument", argument},
                                  {"summary", entry.getPassDescription()},
                                  {"anchor", pass ? pass->getOpName().value_or("") : ""},
                                  {"isPipeline", !mlir::PassInfo::lookup(argument)},
                                  {"isPlugin", !llvm::binary_search(builtIn, argument)},
                                  {"options", describeOptions(*help, pass)}})
        << '\n';
  }
  return llvm::Error::success();
}

} // namespace passlens::inspection
