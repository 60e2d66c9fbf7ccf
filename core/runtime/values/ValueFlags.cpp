#include "core/runtime/values/ValueFlags.h"

#include "core/runtime/values/Literal.h"
#include "core/runtime/values/Npy.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <filesystem>

namespace passlens::runtime {

using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

namespace {

/// What `random` takes for each `?`.
constexpr int64_t randomExtent = 8;

/// `@x` is the first array of a file, `+x` its next, and `*x` all of them. `+1` is a number.
bool namesArrays(StringRef value) {
  return value.starts_with("@") || value.starts_with("*") ||
         (value.starts_with("+") && value.ends_with(".npy"));
}

llvm::Error blame(StringRef flag, StringRef value, llvm::Error error) {
  constexpr size_t mostShown = 200;
  return makeError("--{0}={1}{2}: {3}", flag, value.take_front(mostShown),
                   value.size() > mostShown ? "..." : "", toString(std::move(error)));
}

llvm::Error wrongArgument(const Signature &function, size_t index, const std::string &given) {
  return makeError("argument {0} of @{1} is a {2}, but this is {3}", index, function.name,
                   function.arguments[index].str(), given);
}

/// Reads flags in turn. The type that each is meant for supplies what the flag leaves out.
class Reader {
public:
  /// `function` is that of the inputs. Expected results may be of any type.
  explicit Reader(ArrayRef<ValueType> types, const Signature *function = nullptr)
      : types(types), function(function) {}

  llvm::Error read(StringRef value) {
    StringRef next = value;
    std::string rest = ("+" + value.substr(1)).str();
    do {
      if (values.size() == types.size())
        return makeError("there is room for only {0} value(s)", types.size());
      const ValueType &type = types[values.size()];
      if (value == "(ignored)")
        values.emplace_back();
      else if (llvm::Error error =
                   (namesArrays(value) ? readArray(next, type) : readText(value.trim(), type))
                       .moveInto(values.emplace_back()))
        return error;
      next = rest;
    } while (value.starts_with("*") && !open[value.drop_front()].unread.empty());
    return llvm::Error::success();
  }

  std::vector<std::optional<Tensor>> values;

private:
  struct OpenFile {
    std::string bytes;
    StringRef unread;
  };

  Expected<Tensor> readArray(StringRef value, const ValueType &type) {
    auto [entry, isNew] = open.try_emplace(value.drop_front());
    OpenFile &file = entry->second;
    if (isNew || value[0] != '+') {
      if (llvm::Error error = readFile(entry->first()).moveInto(file.bytes))
        return error;
      file.unread = file.bytes;
    } else if (file.unread.empty()) {
      return makeError("the file has no more arrays");
    }
    Expected<Tensor> tensor = readNpy(file.unread, type.element);
    // Weights are large, so keep them only once.
    if (file.unread.empty())
      std::string().swap(file.bytes);
    return tensor;
  }

  Expected<Tensor> readText(StringRef value, ValueType type) const {
    auto [spelling, elements] = value.split('=');
    if (std::optional<ValueType> given = ValueType::parseShaped(spelling.trim()))
      type = *given;
    else if (value.contains('='))
      return makeError("'{0}' is not a shape and element type, such as 2x3xf32", spelling);
    else if (value.empty())
      return makeError("it is empty; give numbers, as in 2xf32=1,2, or a file, as in @x.npy");
    else if (llvm::sys::fs::is_regular_file(value) && value.contains('.'))
      return makeError("to read a file, put @ before its name");
    else
      elements = value;

    if (elements == "random")
      std::ranges::replace(type.shape, dynamicExtent, randomExtent);
    if (llvm::is_contained(type.shape, dynamicExtent))
      return makeError("the extents of {0} are open; state them, as in 2x3xf32=...", type.str());
    // A slip in an extent should not cost gigabytes before it is noticed.
    if (function && !types[values.size()].admits(type.shape))
      return wrongArgument(*function, values.size(), "a " + shapedText(type.shape, type.element));
    if (elements == "random")
      return randomTensor(type.element, type.shape, values.size());
    if (elements.consume_front("@"))
      return readRaw(elements, type);
    return parseElements(elements, type.element, type.shape);
  }

  static Expected<Tensor> readRaw(StringRef path, const ValueType &type) {
    Expected<std::string> bytes = readFile(path);
    if (!bytes)
      return bytes.takeError();
    if (storageBytes(type.element, type.shape) != bytes->size())
      return makeError("the file's {0} bytes are not a raw {1}; read a .npy file as @x.npy",
                       bytes->size(), shapedText(type.shape, type.element));
    return Tensor{type.element, type.shape, {bytes->begin(), bytes->end()}};
  }

  ArrayRef<ValueType> types;
  const Signature *function;
  llvm::StringMap<OpenFile> open;
};

llvm::Error writeResult(const Tensor &result, StringRef path, llvm::raw_ostream &stream) {
  if (!path.ends_with(".bin"))
    return writeNpy(result, stream);
  stream << llvm::toStringRef(result.bytes);
  return llvm::Error::success();
}

} // namespace

Expected<std::vector<Tensor>> readInputs(const Signature &function, ArrayRef<std::string> inputs,
                                         bool fillWithRandom) {
  size_t count = function.arguments.size();
  if (inputs.size() > count)
    return makeError("{0} takes {1} input(s), but got {2}", function.str(), count, inputs.size());
  Reader reader(function.arguments, &function);
  std::vector<Tensor> tensors;
  for (size_t next = 0; next < inputs.size() || (fillWithRandom && tensors.size() < count);
       ++next) {
    StringRef value = next < inputs.size() ? StringRef(inputs[next]) : "random";
    if (llvm::Error error = reader.read(value))
      return blame("input", value, std::move(error));
    for (size_t index = tensors.size(); index < reader.values.size(); ++index) {
      const ValueType &type = function.arguments[index];
      std::optional<Tensor> &tensor = reader.values[index];
      if (!tensor || !type.admits(tensor->shape) || !type.element.sameStorage(tensor->element))
        return blame("input", value,
                     wrongArgument(function, index,
                                   tensor ? "a " + shapedText(tensor->shape, tensor->element)
                                          : "only for --expected"));
      tensors.push_back(std::move(*tensor));
    }
  }
  if (tensors.size() < count) {
    const ValueType &missing = function.arguments[tensors.size()];
    return makeError("{0} takes {1} input(s), but got {2}; add --input={3}=..., or --random-inputs",
                     function.str(), count, tensors.size(),
                     shapedText(missing.shape, missing.element));
  }
  return tensors;
}

Expected<std::vector<std::optional<Tensor>>> readExpected(ArrayRef<ValueType> results,
                                                          ArrayRef<std::string> expected) {
  Reader reader(results);
  for (StringRef value : expected)
    if (llvm::Error error = reader.read(value))
      return blame("expected", value, std::move(error));
  return std::move(reader.values);
}

llvm::Error checkOutputs(const RunOptions &options, StringRef program) {
  std::vector<std::string> inputFiles = options.libraries;
  inputFiles.emplace_back(program);
  for (StringRef value : llvm::concat<const std::string>(options.inputs, options.expected))
    if (namesArrays(value) || value.contains("=@"))
      inputFiles.emplace_back(namesArrays(value) ? value.drop_front() : value.split("=@").second);

  llvm::StringSet<> written;
  for (StringRef output : options.outputs) {
    if (output.empty() || printsResult(output))
      continue;
    StringRef path = output.drop_front();
    if (path.empty() || path == "-" || (output[0] != '@' && output[0] != '+'))
      return blame("output", output, makeError("name a file, as in @y.npy, or - to print"));
    if (llvm::Error error = checkNotAnInput(path, inputFiles))
      return error;
    std::error_code ignored;
    std::string file =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path.str(), ignored), ignored);
    if (!written.insert(file).second && output[0] == '@')
      return blame("output", output,
                   makeError("an earlier result goes there; append with +{0}", path));
  }
  return llvm::Error::success();
}

llvm::Error writeOutputs(ArrayRef<std::string> outputs, ArrayRef<Tensor> results) {
  for (auto [output, result] : llvm::zip(outputs, results)) {
    if (output.empty() || printsResult(output))
      continue;
    StringRef path = StringRef(output).drop_front();
    std::string earlier;
    if (output[0] == '+' && llvm::sys::fs::is_regular_file(path))
      if (llvm::Error error = readFile(path).moveInto(earlier))
        return error;
    if (llvm::Error error = writeFile(path, {}, [&](llvm::raw_ostream &stream) {
          return writeResult(result, path, stream << earlier);
        }))
      return error;
  }
  return llvm::Error::success();
}

} // namespace passlens::runtime
