#include "core/runtime/verify/Verifier.h"

#include "core/runtime/devices/CpuDevice.h"
#include "core/runtime/execution/Crash.h"
#include "core/runtime/verify/Evidence.h"
#include "core/runtime/verify/Judge.h"
#include "core/support/Errors.h"

#include <cfenv>
#include <cmath>
#include <map>

namespace passlens::runtime {

namespace {

/// The host's copy of each binding at one moment.
using Buffers = std::vector<BufferRef>;

uint8_t *bytesOf(Buffer &onHost) { return llvm::cantFail(onHost.device.map({onHost})); }

/// The comparison of one dispatch.
class Trial {
public:
  Trial(Device &host, const Dispatch &dispatch, const Site &site, const void *reference,
        const VerifyOptions &options)
      : host(host), dispatch(dispatch), site(site), reference(reference), options(options) {
    for (auto [binding, buffer] : llvm::zip_equal(site.bindings, dispatch.bindings))
      shapes.push_back(binding.shape(dispatch.scalars, buffer->size));
  }

  llvm::Error run(Devices &devices, Device &device) {
    if (llvm::Error error = copy(dispatch.bindings, /*all=*/true).moveInto(before))
      return error;
    if (llvm::Error error = runReference(FE_TONEAREST, exceptions).moveInto(expected))
      return error;
    if (llvm::Error error = devices.dispatch(device, dispatch))
      return error;
    return copy(dispatch.bindings, /*all=*/false).moveInto(actual);
  }

  std::optional<Fault> findFault() {
    size_t result = 0;
    for (size_t binding = 0; binding < shapes.size(); ++binding) {
      if (!site.bindings[binding].writes)
        continue;
      for (auto [kind, find] : {std::pair{"mismatch", &Trial::mismatches},
                                {"nan", &Trial::newNans},
                                {"infinity", &Trial::newInfinities}})
        if (Culprits culprits = (this->*find)(binding); culprits.count)
          return describe(kind, binding, result, culprits);
      ++result;
    }
    return std::nullopt;
  }

  llvm::Error adoptExpected(Device &device) {
    for (auto [binding, buffer, bytes] :
         llvm::zip_equal(site.bindings, dispatch.bindings, expected))
      if (binding.writes && buffer->size > 0)
        if (llvm::Error error = device.write(bytesOf(*bytes), {*buffer, 0, buffer->size}))
          return error;
    return llvm::Error::success();
  }

private:
  static std::vector<Buffer *> pointers(const Buffers &buffers) {
    std::vector<Buffer *> all;
    for (const BufferRef &buffer : buffers)
      all.push_back(buffer.get());
    return all;
  }

  /// Copies `all` sources, or the written ones. A buffer that is bound twice stays one buffer.
  llvm::Expected<Buffers> copy(llvm::ArrayRef<Buffer *> sources, bool all) {
    llvm::SmallDenseMap<Buffer *, BufferRef> copies;
    for (auto [binding, source] : llvm::zip_equal(site.bindings, sources)) {
      if ((!all && !binding.writes) || copies.contains(source))
        continue;
      BufferRef &target = copies[source];
      if (llvm::Error error = host.allocate(source->size).moveInto(target))
        return error;
      if (source->size > 0)
        if (llvm::Error error = source->device.read({*source, 0, source->size}, bytesOf(*target)))
          return error;
    }
    Buffers buffers;
    for (Buffer *source : sources)
      buffers.push_back(copies.lookup_or(source, source));
    return buffers;
  }

  /// Sets `raised` to the floating-point exceptions of the run.
  llvm::Expected<Buffers> runReference(int rounding, int &raised) {
    llvm::Expected<Buffers> buffers = copy(pointers(before), /*all=*/false);
    if (!buffers)
      return buffers;
    std::vector<Buffer *> bindings = pointers(*buffers);
    Activity activity("the reference for ", dispatch.name);
    std::fesetround(rounding);
    std::feclearexcept(FE_ALL_EXCEPT);
    llvm::Error error = host.dispatch({dispatch.name, reference, 1, dispatch.scalars, bindings});
    raised = std::fetestexcept(FE_ALL_EXCEPT);
    std::fesetround(FE_TONEAREST);
    if (error)
      return error;
    return buffers;
  }

  /// The binding as the reference leaves it under another rounding mode.
  TensorView rerounded(int rounding, size_t binding) {
    auto [run, isNew] = reroundings.try_emplace(rounding, expected);
    int ignored = 0;
    // Other rounding can push an index out of range. Such a run shows nothing.
    if (isNew)
      llvm::consumeError(runReference(rounding, ignored).moveInto(run->second));
    return view(run->second, binding);
  }

  TensorView view(const Buffers &buffers, size_t binding) const {
    return {site.bindings[binding].type.element, shapes[binding], bytesOf(*buffers[binding])};
  }

  std::vector<TensorView> inputs() const {
    std::vector<TensorView> views;
    for (auto [index, binding] : llvm::enumerate(site.bindings))
      if (binding.reads)
        views.push_back(view(before, index));
    return views;
  }

  TensorView scalar(size_t index) const {
    return {site.scalars[index], {}, reinterpret_cast<const uint8_t *>(&dispatch.scalars[index])};
  }

  Culprits mismatches(size_t binding) {
    auto compare = [&](llvm::ArrayRef<TensorView> others) {
      return findMismatches(view(actual, binding), view(expected, binding), others, site.precision,
                            options);
    };
    Culprits culprits = compare({});
    if (culprits.count == 0 || options.atol || options.rtol)
      return culprits;
    return compare({rerounded(FE_UPWARD, binding), rerounded(FE_DOWNWARD, binding)});
  }

  // Copying a NaN or an infinity, or computing with one, raises no exception. Making one does.
  bool mayHaveMade(int causes, size_t binding) const {
    return !options.allowNonFinite && (exceptions & causes) &&
           !site.bindings[binding].type.element.isInteger();
  }

  Culprits newNans(size_t binding) {
    if (!mayHaveMade(FE_INVALID, binding))
      return {};
    auto isNan = [](double value, size_t, unsigned) { return std::isnan(value); };
    std::vector<TensorView> given = inputs();
    for (size_t index = 0; index < site.scalars.size(); ++index)
      given.push_back(scalar(index));
    // Comparing a NaN is an invalid operation too.
    auto holdsNan = [&](const TensorView &input) { return findNumbers(input, isNan).count > 0; };
    return llvm::any_of(given, holdsNan) ? Culprits() : findNumbers(view(expected, binding), isNan);
  }

  Culprits newInfinities(size_t binding) {
    if (!mayHaveMade(FE_DIVBYZERO | FE_OVERFLOW, binding))
      return {};
    return findNumbers(view(expected, binding), [&](double value, size_t index, unsigned part) {
      // Nothing overflows when rounding toward zero, so what is infinite then was passed along.
      return std::isinf(value) &&
             ((exceptions & FE_DIVBYZERO) ||
              !std::isinf(rerounded(FE_TOWARDZERO, binding).number(index, part)));
    });
  }

  Fault describe(const char *kind, size_t binding, size_t result, const Culprits &culprits) const {
    TensorView got = view(actual, binding), wanted = view(expected, binding);
    Fault fault{.kind = kind,
                .dispatch = dispatch.name,
                .file = site.file,
                .line = site.line,
                .column = site.column,
                .source = quoteLine(site.file, site.line),
                .fusedLines = site.fusedLines,
                .result = result,
                .type = shapedText(got.shape, got.element),
                .element = positionOf(got.shape, culprits.first),
                .count = culprits.count,
                .size = got.size(),
                .actual = got.elementText(culprits.first),
                .expected = wanted.elementText(culprits.first),
                .tolerance = std::fmin(culprits.tolerance, std::numeric_limits<double>::max())};
    for (const TensorView &input : inputs())
      fault.inputs.push_back(shapedText(input.shape, input.element));
    for (size_t index = 0; index < site.scalars.size(); ++index)
      fault.scalars.push_back(scalar(index).str(1));
    if (!options.saveIn.empty())
      if (llvm::Error error = saveEvidence(options.saveIn, dispatch.name, inputs(), got, wanted)
                                  .moveInto(fault.folder))
        fault.notSaved = toString(std::move(error));
    return fault;
  }

  Device &host;
  const Dispatch &dispatch;
  const Site &site;
  const void *reference;
  const VerifyOptions &options;

  std::vector<Shape> shapes;
  /// Of `actual`, only the written bindings are on the host.
  Buffers before, expected, actual;
  std::map<int, Buffers> reroundings;
  int exceptions = 0;
};

} // namespace

/// For the reference kernels: the bf16 next to `value` in the current rounding direction.
extern "C" float passlensRoundToBFloat(float value) {
  constexpr int digits = 8, leastExponent = std::numeric_limits<float>::min_exponent - 1;
  if (!std::isfinite(value) || value == 0)
    return value;
  int shift = digits - 1 - std::max(std::ilogb(value), leastExponent);
  return std::ldexp(std::nearbyint(std::ldexp(value, shift)), -shift);
}

Verifier::Verifier(VerifyOptions options)
    : options(std::move(options)), host(createCpuDevice(/*threads=*/1)) {}

llvm::Error Verifier::dispatch(Devices &devices, Device &device, const Dispatch &dispatch) {
  auto announced = std::exchange(next, std::nullopt);
  if (!announced)
    return devices.dispatch(device, dispatch);
  const auto &[site, reference] = *announced;
  if (site.bindings.size() != dispatch.bindings.size() ||
      site.scalars.size() != dispatch.scalars.size())
    return makeFailure("a pass changed the arguments of dispatch {0}, so it cannot be verified",
                       dispatch.name);
  Trial trial(*host, dispatch, site, reference, options);
  if (llvm::Error error = trial.run(devices, device))
    return error;
  ++outcome.dispatchesVerified;
  outcome.fault = trial.findFault();
  if (!outcome.fault)
    return trial.adoptExpected(device);
  outcome.fault->number = outcome.dispatchesVerified;
  outcome.fault->device = device.info().str();
  return makeFailure("{0}", outcome.fault->headline());
}

} // namespace passlens::runtime
