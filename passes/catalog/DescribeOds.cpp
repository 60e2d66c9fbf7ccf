// A tool of the build. MLIR's libraries hold no descriptions, so it takes them from ODS files:
//
//   describe-ods FOLDER OUTPUT_STEM INCLUDE_FOLDER...
//
// writes OUTPUT_STEM-passes.json and OUTPUT_STEM-ir.json, which core/catalog reads.

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

#include <map>

using namespace llvm;

namespace {

/// The files below `folder` that no other includes. Reading those reads each definition.
Expected<std::vector<std::unique_ptr<MemoryBuffer>>> readOutermostFiles(StringRef folder) {
  std::vector<std::unique_ptr<MemoryBuffer>> files;
  StringSet<> included;
  std::error_code cause;
  for (sys::fs::recursive_directory_iterator entry(folder, cause), end; entry != end && !cause;
       entry.increment(cause)) {
    if (!StringRef(entry->path()).ends_with(".td"))
      continue;
    auto file = MemoryBuffer::getFile(entry->path());
    if (!file)
      return createFileError(entry->path(), file.getError());
    for (StringRef line : split((*file)->getBuffer(), '\n'))
      if (line.consume_front("include \"") && line.contains('/'))
        included.insert("/" + line.split('"').first.str());
    files.push_back(std::move(*file));
  }
  if (cause)
    return createFileError(folder, cause);
  erase_if(files, [&](const auto &file) {
    return any_of(included.keys(),
                  [&](StringRef name) { return file->getBufferIdentifier().ends_with(name); });
  });
  sort(files, [](const auto &a, const auto &b) {
    return a->getBufferIdentifier() < b->getBufferIdentifier();
  });
  return files;
}

/// Empty if the field is missing or unset.
StringRef fieldOf(const Record &record, StringRef name) {
  const RecordVal *field = record.getValue(name);
  const auto *text = field ? dyn_cast<StringInit>(field->getValue()) : nullptr;
  return text ? text->getValue() : "";
}

/// Markdown takes indented lines for code. The first line starts at its bracket, so it has no say.
std::string unindented(StringRef text) {
  size_t margin = StringRef::npos;
  for (StringRef line : split(text.split('\n').second, '\n'))
    margin = std::min(margin, line.find_first_not_of(" \t"));
  std::string result;
  for (StringRef line : split(text, '\n'))
    result += line.substr(std::min(margin, line.find_first_not_of(" \t"))).rtrim().str() + '\n';
  return StringRef(result).trim().str();
}

std::string onOneLine(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return join(words, " ");
}

std::string describeConstraint(const Record &constraint) {
  if (constraint.isSubClassOf("OpVariable")) {
    std::string type = describeConstraint(*constraint.getValueAsDef("constraint"));
    StringRef meaning = fieldOf(constraint, "summary");
    return meaning.empty() ? type : onOneLine(meaning) + " (" + type + ")";
  }
  bool isOptional = constraint.isSubClassOf("Optional") ||
                    (constraint.isSubClassOf("Attr") && constraint.getValueAsBit("isOptional"));
  return (isOptional ? "optional " : "") + onOneLine(fieldOf(constraint, "summary"));
}

StringRef kindOfArgument(const Record &argument) {
  if (argument.isSubClassOf("OpVariable"))
    return kindOfArgument(*argument.getValueAsDef("constraint"));
  return argument.isSubClassOf("TypeConstraint") ? "operand" : "attribute";
}

json::Array describeParts(const Record &op) {
  json::Array parts;
  for (StringRef field : {"arguments", "results", "regions", "successors"}) {
    const DagInit *list = op.getValueAsDag(field);
    for (unsigned index = 0; index < list->getNumArgs(); ++index)
      if (const auto *part = dyn_cast<DefInit>(list->getArg(index)))
        parts.push_back(json::Object{
            {"kind",
             (field == "arguments" ? kindOfArgument(*part->getDef()) : field.drop_back()).str()},
            {"name", list->getArgNameStr(index).str()},
            {"constraint", describeConstraint(*part->getDef())}});
  }
  return parts;
}

std::string describeSyntax(StringRef name, const Record &record) {
  std::string format = onOneLine(fieldOf(record, "assemblyFormat"));
  return format.empty() ? "" : (name + " " + format).str();
}

/// Fields by name. Definitions in different files may add to one entry.
using Entries = std::map<std::string, json::Object>;

json::Object &addTexts(Entries &entries, const std::string &name, const Record &record) {
  json::Object &entry = entries[name];
  entry["summary"] = onOneLine(fieldOf(record, "summary"));
  entry["description"] = unindented(fieldOf(record, "description"));
  return entry;
}

void collectPasses(const RecordKeeper &records, Entries &passes) {
  for (const Record *pass : records.getAllDerivedDefinitionsIfDefined("PassBase"))
    addTexts(passes, fieldOf(*pass, "argument").str(), *pass);
  for (const Record *use : records.getAllDerivedDefinitionsIfDefined("UseInPipeline"))
    passes[fieldOf(*use, "argument").str()]["use"] = unindented(fieldOf(*use, "description"));
}

void collectIr(const RecordKeeper &records, Entries &entries) {
  auto add = [&](StringRef kind, const std::string &name, const Record &record) -> json::Object & {
    json::Object &entry = addTexts(entries, name, record);
    entry["kind"] = kind.str();
    entry["syntax"] = describeSyntax(name, record);
    return entry;
  };
  auto qualify = [&](const Record &dialect, StringRef mnemonic) {
    StringRef name = fieldOf(dialect, "name");
    if (!entries.contains(name.str()))
      add("dialect", name.str(), dialect);
    return (name + "." + mnemonic).str();
  };
  for (const Record *op : records.getAllDerivedDefinitionsIfDefined("Op"))
    add("op", qualify(*op->getValueAsDef("opDialect"), fieldOf(*op, "opName")), *op)["parts"] =
        describeParts(*op);
  for (const Record *record : records.getAllDerivedDefinitionsIfDefined("AttrOrTypeDef"))
    if (StringRef mnemonic = fieldOf(*record, "mnemonic"); !mnemonic.empty()) {
      bool isType = record->isSubClassOf("TypeDef");
      add(isType ? "type" : "attribute",
          (isType ? "!" : "#") + qualify(*record->getValueAsDef("dialect"), mnemonic), *record);
    }
}

Error write(const std::string &path, Entries entries) {
  json::Object all;
  for (auto &[name, entry] : entries)
    all[name] = std::move(entry);
  return writeToOutput(path, [&](raw_ostream &out) {
    out << json::Value(std::move(all));
    return Error::success();
  });
}

} // namespace

int main(int argc, char **argv) {
  ExitOnError orExit("describe-ods: ");
  if (argc < 3)
    orExit(createStringError("usage: describe-ods FOLDER OUTPUT_STEM INCLUDE_FOLDER..."));
  Entries passes, ir;
  for (std::unique_ptr<MemoryBuffer> &file : orExit(readOutermostFiles(argv[1]))) {
    std::string path = file->getBufferIdentifier().str();
    std::vector<std::string> includes(argv + 3, argv + argc);
    includes.push_back(StringRef(path).rsplit('/').first.str());
    SourceMgr sources;
    sources.setIncludeDirs(includes);
    sources.setVirtualFileSystem(vfs::getRealFileSystem());
    sources.AddNewSourceBuffer(std::move(file), {});
    RecordKeeper records;
    if (TableGenParseFile(sources, records))
      orExit(createStringError("cannot read " + path));
    collectPasses(records, passes);
    collectIr(records, ir);
  }
  orExit(write(argv[2] + std::string("-passes.json"), std::move(passes)));
  orExit(write(argv[2] + std::string("-ir.json"), std::move(ir)));
}
