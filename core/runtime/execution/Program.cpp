#include "core/runtime/execution/Program.h"

#include "core/runtime/ReportTransport.h"
#include "core/runtime/execution/HostSupport.h"
#include "core/runtime/execution/Libraries.h"
#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

#include <dlfcn.h>
#include <nlohmann/json.hpp>

namespace passlens::runtime {

using llvm::StringRef;
using nlohmann::json;

namespace {

llvm::Error notAProgram(StringRef path) {
  return makeError("'{0}' is not a compiled program; make one with 'passlens compile MODULE -o "
                   "PROGRAM', or use 'passlens run MODULE'",
                   path);
}

llvm::Expected<void *> open(StringRef path, bool onlyToList) {
  llvm::file_magic kind;
  if (std::error_code error = llvm::identify_magic(path, kind))
    return makeError("cannot read '{0}': {1}", path, error.message());
  if (kind != llvm::file_magic::elf_shared_object)
    return notAProgram(path);
  llvm::Expected<void *> handle =
      openSharedObject(path, onlyToList ? RTLD_LAZY : RTLD_NOW, /*search=*/false);
  if (handle)
    return handle;
  std::string reason = toString(handle.takeError());
  if (StringRef symbol = reason; symbol.consume_front("undefined symbol: "))
    return makeFailure("the program uses '{0}', which nothing defines; give it a body, or name a "
                       "shared library that has it with --library",
                       symbol);
  return makeError("cannot load '{0}': {1}; compile it again on this machine", path, reason);
}

llvm::Expected<Program> readManifest(const json &manifest, void *handle, bool onlyToList) {
  if (int version = manifest.at("abi"); version != abiVersion)
    return makeError("the program was compiled for version {0} of the runtime, and this is version "
                     "{1}; compile it again",
                     version, abiVersion);
  auto text = [&](const char *key) { return manifest.at(key).get<std::string>(); };
  if (!onlyToList)
    if (llvm::Error error = checkCanExecute(
            Machine::host(), Machine::target(text("triple"), text("cpu"), text("features"))))
      return error;

  auto entryAt = [&](const json &object, const char *key) {
    return reinterpret_cast<EntryPoint>(dlsym(handle, object.value(key, "").c_str()));
  };
  Program program;
  program.initializer.entry = entryAt(manifest, "initializer");
  for (const json &object : manifest.at("functions")) {
    Function &function =
        program.functions.emplace_back(signatureFromJson(object), entryAt(object, "entry"));
    if (!function.entry && function.signature.obstacle.empty())
      function.signature.obstacle = "its entry point is missing";
  }
  return program;
}

} // namespace

llvm::Expected<Program> Program::load(StringRef path, bool onlyToList) {
  llvm::Expected<void *> handle = open(path, onlyToList);
  if (!handle)
    return handle.takeError();
  const auto *manifest = static_cast<const char *>(dlsym(*handle, manifestSymbol));
  if (!manifest)
    return notAProgram(path);
  try {
    return readManifest(json::parse(manifest), *handle, onlyToList);
  } catch (const json::exception &) {
    return makeError("the manifest of '{0}' is damaged; compile the program again", path);
  }
}

llvm::Expected<const Function &> Program::choose(StringRef name) const {
  if (functions.empty())
    return makeError("the program has no public function; remove 'private' from one");
  StringRef wanted = name.empty() ? "main" : name;
  auto found = llvm::find_if(functions, [&](const Function &function) {
    return function.signature.name == wanted || "@" + function.signature.name == wanted;
  });
  if (name.empty() && functions.size() == 1)
    found = functions.begin();
  if (found == functions.end()) {
    std::string list;
    for (const Function &function : functions)
      list += "\n  " + function.signature.str();
    if (name.empty())
      return makeError("choose a function with --function, or run those without arguments with "
                       "--tests:{0}",
                       list);
    return makeError("there is no public function '{0}'; choose one of these:{1}", name, list);
  }
  if (!found->entry)
    return makeError("cannot call @{0}: {1}", found->signature.name, found->signature.obstacle);
  return *found;
}

} // namespace passlens::runtime
