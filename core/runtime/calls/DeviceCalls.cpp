// The hal.device ops.
#include "core/runtime/calls/Arguments.h"
#include "core/runtime/execution/Crash.h"
#include "core/runtime/verify/Verifier.h"

#include "llvm/Support/FormatVariadic.h"

using namespace passlens::runtime;

PASSLENS_CUSTOM_CALL(passlensDeviceFind) {
  llvm::SmallVector<llvm::StringRef> formats;
  textAttribute(attrs, "formats").split(formats, ',', -1, /*KeepEmpty=*/false);
  result<Device *>(args) = context->devices.find(
      textAttribute(attrs, "id"), attribute<int64_t>(attrs, "ordinal", passlensInt64), formats);
  return true;
}

PASSLENS_CUSTOM_CALL(passlensDeviceGet) {
  result<Device *>(args) = context->devices.get(argument<int64_t>(args, 0));
  return true;
}

PASSLENS_CUSTOM_CALL(passlensDeviceIsPresent) {
  result<bool>(args) = argument<Device *>(args, 0) != nullptr;
  return true;
}

/// `wanted` starts with the name of the device's global.
PASSLENS_CUSTOM_CALL(passlensDeviceRequire) {
  Device *device = argument<Device *>(args, 0);
  llvm::StringRef wanted = textAttribute(attrs, "wanted");
  if (!device) {
    context->devices.markMissing();
    return context->fail(llvm::formatv(
        "there is no device for {0}; choose one with --device. This machine has:\n{1}", wanted,
        context->devices.describe()));
  }
  context->devices.markUsed(*device).globals.push_back(wanted.split(" (").first.str());
  return context->check(device->open());
}

PASSLENS_CUSTOM_CALL(passlensDeviceMatchId) {
  Device *device = argument<Device *>(args, 0);
  result<bool>(args) =
      device && matchesGlob(textAttribute(attrs, "pattern"), context->devices.idOf(*device));
  return true;
}

/// Takes the device, the scalars as 64-bit integers, and the bindings.
PASSLENS_CUSTOM_CALL(passlensDeviceDispatch) {
  Device *device = argument<Device *>(args, 0);
  if (!needDevice(context, device))
    return false;
  const char *name = textAttribute(attrs, "name").data();
  llvm::SmallVector<uint64_t, 8> scalars;
  llvm::SmallVector<Buffer *, 8> bindings;
  for (int64_t index = 1; index < *args->count; ++index) {
    if (args->entries[index].type != &passlensBuffer) {
      scalars.push_back(argument<uint64_t>(args, index));
      continue;
    }
    Buffer *buffer = bindings.emplace_back(argument<Buffer *>(args, index));
    if (!needBuffer(context, buffer))
      return false;
    if (&buffer->device != device)
      return context->fail(
          llvm::formatv("dispatch {0} binds a buffer of another device; transfer it first", name));
  }
  ++context->dispatchesRun;
  Activity activity("dispatch ", name);
  Dispatch dispatch{name, passlensAttr(attrs, "kernel", &passlensSymbol),
                    attribute<int64_t>(attrs, "workgroups", passlensInt64), scalars, bindings};
  return context->check(context->verifier
                            ? context->verifier->dispatch(context->devices, *device, dispatch)
                            : context->devices.dispatch(*device, dispatch));
}

PASSLENS_CUSTOM_CALL(passlensVerifyNextDispatch) {
  if (!context->verifier)
    return true;
  llvm::Expected<Site> site = Site::parse(textAttribute(attrs, "site"));
  if (!site)
    return context->check(site.takeError());
  context->verifier->announce(std::move(*site), passlensAttr(attrs, "kernel", &passlensSymbol));
  return true;
}
