#include "core/runtime/vulkan/Instance.h"

#include "core/runtime/gpu/DriverLibrary.h"
#include "core/runtime/vulkan/Vulkan.h"

#include <cstdlib>

namespace passlens::runtime::vulkan {

static std::string describe(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
    return "the host is out of memory";
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return "the device is out of memory";
  case VK_ERROR_INITIALIZATION_FAILED:
    return "the driver found no device, or failed to start";
  case VK_ERROR_DEVICE_LOST:
    return "the device was lost, as happens when a kernel faults or runs too long";
  case VK_ERROR_LAYER_NOT_PRESENT:
    return "the validation layer is not installed";
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return "no driver for Vulkan 1.2 is installed";
  case VK_ERROR_UNKNOWN:
    return "the driver gives no cause";
  default:
    return "VkResult " + std::to_string(result);
  }
}

llvm::Error check(VkResult result, const char *action) {
  if (result == VK_SUCCESS)
    return llvm::Error::success();
  return makeFailure("Vulkan could not {0}: {1}", action, describe(result));
}

/// Exits at once, since a message may come when no caller is left to report it to.
static VKAPI_ATTR VkBool32 VKAPI_CALL
stopAtMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
              const VkDebugUtilsMessengerCallbackDataEXT *data, void *) {
  std::_Exit(reportError("Vulkan validation", makeFailure("{0}", data->pMessage)));
}

llvm::Expected<std::shared_ptr<const Instance>> Instance::create() {
  llvm::Expected<void *> library = gpu::openDriver("libvulkan.so.1");
  if (!library)
    return library.takeError();
  auto find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(*library, "vkGetInstanceProcAddr"));
  if (!find)
    return makeFailure("libvulkan.so.1 is not a Vulkan loader");

  // The highest version that we ask questions of. Devices need only 1.2.
  VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                .pApplicationName = "passlens",
                                .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};

  const char *layer = "VK_LAYER_KHRONOS_validation";
  const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                              VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  // The cache is a file that the layer would leave behind.
  auto cache = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT;
  VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                     .enabledValidationFeatureCount = 1,
                                     .pEnabledValidationFeatures = &synchronization,
                                     .disabledValidationFeatureCount = 1,
                                     .pDisabledValidationFeatures = &cache};
  bool validate = std::getenv(validationVariable) != nullptr;
  if (validate) {
    info.pNext = &validation;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = std::size(extensions);
    info.ppEnabledExtensionNames = extensions;
  }

  auto createInstance = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  VkInstance handle = VK_NULL_HANDLE;
  if (llvm::Error error = check(createInstance(&info, nullptr, &handle), "start"))
    return error;
  auto instance = std::make_shared<Instance>();
  instance->handle = handle;
#define PASSLENS_FIND(name) instance->name = reinterpret_cast<PFN_##name>(find(handle, #name));
  PASSLENS_FOR_EACH_VULKAN_FUNCTION(PASSLENS_FIND)
#undef PASSLENS_FIND
  if (!instance->vkGetBufferDeviceAddress)
    return makeFailure("libvulkan.so.1 is older than Vulkan 1.2");

  if (validate) {
    VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = stopAtMessage};
    if (llvm::Error error = check(instance->vkCreateDebugUtilsMessengerEXT(
                                      handle, &listener, nullptr, &instance->messenger),
                                  "listen to the validation layer"))
      return error;
  }
  return instance;
}

Instance::~Instance() {
  if (messenger)
    vkDestroyDebugUtilsMessengerEXT(handle, messenger, nullptr);
  vkDestroyInstance(handle, nullptr);
}

} // namespace passlens::runtime::vulkan
