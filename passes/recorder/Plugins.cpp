#include "passes/recorder/Plugins.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"

namespace passlens::recorder {
namespace {

/// The loader looks for a bare name everywhere but in the current folder.
std::string pluginPath(const std::string &given) {
  return given.find('/') == std::string::npos && llvm::sys::fs::exists(given) ? "./" + given
                                                                              : given;
}

} // namespace

llvm::Error loadPlugins(llvm::ArrayRef<std::string> dialectPlugins,
                        llvm::ArrayRef<std::string> passPlugins, mlir::DialectRegistry &registry) {
  for (const std::string &path : dialectPlugins) {
    auto plugin = mlir::DialectPlugin::load(pluginPath(path));
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : passPlugins) {
    auto plugin = mlir::PassPlugin::load(pluginPath(path));
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return llvm::Error::success();
}

} // namespace passlens::recorder
