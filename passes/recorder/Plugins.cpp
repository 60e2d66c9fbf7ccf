#include "passes/recorder/Plugins.h"

#include "core/support/PluginPath.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

namespace passlens::recorder {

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
