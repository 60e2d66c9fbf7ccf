#include "core/trace/Schema.h"

#include "core/support/Errors.h"
#include "core/trace/Compression.h"
#include "core/trace/Untrusted.h"
#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

/// "LENS"
constexpr int64_t applicationId = 0x4C454E53;
constexpr int64_t formatVersion = 2;

constexpr const char *schema = R"(
  PRAGMA page_size = 1024;
  PRAGMA application_id = {0};
  PRAGMA user_version = {1};
  CREATE TABLE trace(writer TEXT NOT NULL, info BLOB NOT NULL);
  CREATE TABLE steps(id INTEGER PRIMARY KEY, info BLOB NOT NULL, manifest BLOB NOT NULL);
  CREATE TABLE packs(id INTEGER PRIMARY KEY, base INTEGER NOT NULL, data BLOB NOT NULL);)";

llvm::Expected<int64_t> readPragma(Database &database, llvm::StringRef name) {
  int64_t value = 0;
  if (llvm::Error error = database.query("PRAGMA " + name.str(), {}, [&](const Database::Row &row) {
        value = row.integer(0);
        return llvm::Error::success();
      }))
    return error;
  return value;
}

/// Hands the JSON in a zstd frame to `read`. False if either is damaged.
bool readJson(llvm::StringRef frame, llvm::function_ref<void(const nlohmann::json &)> read) try {
  read(nlohmann::json::parse(decompressListing(frame).value_or("")));
  return true;
} catch (const nlohmann::json::exception &) {
  return false;
}

std::string encodeInfo(const TraceInfo &info) {
  return compress(dumpJson({{"source", info.source},
                            {"pipeline", info.pipeline},
                            {"devices", info.devices},
                            {"plan", info.plan},
                            {"dumps", info.dumps}}));
}

} // namespace

llvm::Error createSchema(Database &database, const TraceInfo &info) {
  if (llvm::Error error = database.execute(llvm::formatv(schema, applicationId, formatVersion)))
    return error;
  return database.query("INSERT INTO trace VALUES (CAST(? AS TEXT), ?)",
                        {"passlens " PASSLENS_VERSION, encodeInfo(info)});
}

llvm::Error checkFormat(Database &database) {
  auto application = readPragma(database, "application_id");
  if (!application)
    return application.takeError();
  if (*application != applicationId)
    return makeError("'{0}' is an SQLite database, but not a passlens trace; open a file written "
                     "by 'passlens record'",
                     database.name());
  auto version = readPragma(database, "user_version");
  if (!version)
    return version.takeError();
  if (*version < 1)
    return database.damaged("it has no format version");
  if (*version <= formatVersion)
    return checkTables(database);

  std::string writer = "a later passlens";
  llvm::consumeError(database.query("SELECT writer FROM trace", {}, [&](const Database::Row &row) {
    writer = row.bytes(0);
    return llvm::Error::success();
  }));
  return makeError("'{0}' was written in format {1} by {2}, but this one reads up to format {3}; "
                   "update passlens",
                   database.name(), *version, writer, formatVersion);
}

llvm::Expected<TraceInfo> readInfo(Database &database) {
  TraceInfo info;
  if (llvm::Error error = database.query("SELECT info FROM trace", {}, [&](const auto &row) {
        readJson(row.bytes(0), [&](const nlohmann::json &json) {
          json.at("source").get_to(info.source);
          json.at("pipeline").get_to(info.pipeline);
          json.at("devices").get_to(info.devices);
          json.at("plan").get_to(info.plan);
          info.dumps = json.value("dumps", size_t{0});
        });
        return llvm::Error::success();
      }))
    return error;
  if (info.plan.empty())
    return database.damaged("its description is unreadable");
  return info;
}

llvm::Error writeInfo(Database &database, const TraceInfo &info) {
  return database.query("UPDATE trace SET info = ?", {encodeInfo(info)});
}

} // namespace passlens
