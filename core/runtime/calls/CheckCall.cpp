// The check dialect.
#include "core/runtime/Abi.h"
#include "core/runtime/calls/Arguments.h"
#include "core/runtime/values/Compare.h"

#include "llvm/Support/FormatVariadic.h"

using namespace passlens::runtime;

/// Takes the check's place in the source and then, for each of its one or two operands, the address
/// of dense elements and their extents.
PASSLENS_CUSTOM_CALL(passlensCheck) {
  // It would judge the reference's numbers, and not the device's.
  if (context->verifier)
    return true;
  const char *place = argument<const char *>(args, 0);
  llvm::StringRef elementName = textAttribute(attrs, "element");
  std::optional<ElementType> element = ElementType::parse(elementName);
  if (!element)
    return context->fail(llvm::formatv("{0}cannot check values of type {1}", place, elementName));
  auto expectation = attribute<Expectation>(attrs, "expect", passlensInt32);
  bool compares = expectation == Expectation::Equal || expectation == Expectation::Close;

  int64_t rank = (*args->count - 1) / (compares ? 2 : 1) - 1;
  auto operand = [&](int64_t number, Shape &shape) {
    int64_t first = 1 + number * (rank + 1);
    for (int64_t dim = 0; dim < rank; ++dim)
      shape.push_back(argument<int64_t>(args, first + 1 + dim));
    return TensorView{*element, shape, argument<const uint8_t *>(args, first)};
  };
  Tolerance tolerance;
  if (expectation == Expectation::Close) {
    const auto *given = &attribute<PasslensAttrs>(attrs, "tolerances", passlensDictionary);
    tolerance = {attribute<double>(given, "atol", passlensDouble),
                 attribute<double>(given, "rtol", passlensDouble)};
  }
  Shape actualShape, expectedShape;
  TensorView actual = operand(0, actualShape);
  std::optional<std::string> fault =
      compares ? findDifference(actual, operand(1, expectedShape), tolerance)
               : findWrongTruth(actual, expectation == Expectation::NonZero);

  ++context->checksRun;
  if (fault && context->checksFailed++ < PasslensContext::mostCheckMessages)
    context->checkMessages.push_back(
        llvm::formatv("{0}{1} failed: {2}", place, textAttribute(attrs, "op"), *fault));
  return true;
}
