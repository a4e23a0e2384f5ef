// The journal is SQLite's default one, which needs no shared memory and so works on a cluster's file system.
#include "verify/sweep/store/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>
#include <set>

namespace nimprove::store {
namespace {

using Json = nlohmann::json;

constexpr std::uint32_t application_id = 0x4E494D50;  // "NIMP"
constexpr std::uint32_t format_version = 1;
constexpr int patience_ms = 120'000;

// `data` is JSON, and `checksum` the CRC-32 of the row's other columns.
constexpr const char* schema = R"(
  CREATE TABLE IF NOT EXISTS source (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE, checksum INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS sweep (id INTEGER PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS share (sweep INTEGER NOT NULL, shards INTEGER NOT NULL, shard INTEGER NOT NULL,
      data TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (sweep, shards, shard));)";

InputError damaged(const std::string& name, std::string_view cause) {
  return {name, fmt::format("this store is damaged: {}", cause), "it is left as it is; sweep again with a new store"};
}

std::int64_t checksum(std::int64_t sweep, Shard shard, const std::string& data) {
  const std::string all = fmt::format("{} {} {}", sweep, shard.str(), data);
  boost::crc_32_type crc;
  crc.process_bytes(all.data(), all.size());
  return crc.checksum();
}

/// The last two columns of a row are its data and its checksum.
Json checked_data(SQLite::Statement& row, std::int64_t sweep, Shard shard) {
  const std::string data = row.getColumn(row.getColumnCount() - 2).getString();
  if (checksum(sweep, shard, data) != row.getColumn(row.getColumnCount() - 1).getInt64())
    throw std::invalid_argument("a row does not match its checksum");
  return Json::parse(data);
}

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void put(SQLite::Database& sqlite, std::string_view table, std::int64_t id, const std::string& data) {
  SQLite::Statement row(sqlite, fmt::format("REPLACE INTO {} VALUES (?, ?, ?)", table));
  SQLite::bind(row, id, data, checksum(id, {}, data));
  row.exec();
}

Json json_of(const std::optional<Instance>& instance) {
  if (!instance) return nullptr;
  Json json = Json::array();
  for (const Number& value : *instance) json.push_back(value.str());
  return json;
}

std::optional<Instance> instance_from(const Json& json) {
  if (json.is_null()) return std::nullopt;
  Instance instance;
  for (const Json& value : json) instance.push_back(Number::parse(value.get<std::string>()));
  return instance;
}

Json json_of(const FinishedPart& stretch) {
  const Tally& tally = stretch.tally;
  Json json{{"from", json_of(stretch.extent.from)},
            {"to", json_of(stretch.extent.to)},
            {"instances", tally.instances},
            {"witnessed", tally.witnessed},
            {"flaw", json_of(tally.first_counterexample)}};
  if (tally.relevant) json["relevant"] = *tally.relevant;
  if (tally.first_undecided) {
    json["undecided"] = {{"count", tally.undecided},
                         {"first", json_of(tally.first_undecided->instance)},
                         {"reason", tally.first_undecided->reason.text},
                         {"cause", tally.first_undecided->reason.cause},
                         {"limits", stretch.limits}};
  }
  return json;
}

FinishedPart stretch_from(const Json& json) {
  FinishedPart stretch{{instance_from(json.at("from")).value(), instance_from(json.at("to"))},
                       {json.at("instances"), 0, std::nullopt, instance_from(json.at("flaw")), json.at("witnessed")}};
  stretch.tally.relevant =
      json.contains("relevant") ? std::optional(json.at("relevant").get<std::uint64_t>()) : std::nullopt;
  if (const auto undecided = json.find("undecided"); undecided != json.end()) {
    stretch.tally.undecided = undecided->at("count");
    stretch.tally.first_undecided = {instance_from(undecided->at("first")).value(),
                                     {undecided->at("reason"), std::clamp(undecided->value("cause", Cause::effort),
                                                                          Cause::fragment, Cause::timeout)}};
    stretch.limits = undecided->at("limits");
  }
  return stretch;
}

void check_version(std::uint32_t version, const std::string& name) {
  if (version <= format_version) return;
  throw InputError(name, fmt::format("this store has format {}, and this nimprove knows {}", version, format_version),
                   "a newer nimprove wrote it; it is left as it is");
}

/// SQLite may roll a journal back or forward on opening a file, so it sees only files that are ours.
void check_header(int descriptor, const std::string& name) {
  std::array<unsigned char, 100> header{};
  const ssize_t size = pread(descriptor, header.data(), header.size(), 0);
  if (size == 0) return;
  const auto field = [&](std::size_t at) {
    return std::uint32_t{header[at]} << 24 | std::uint32_t{header[at + 1]} << 16 | std::uint32_t{header[at + 2]} << 8 |
           header[at + 3];
  };
  if (!std::ranges::equal(std::span(header).first(16), std::span("SQLite format 3")) || field(68) != application_id)
    throw InputError(name, "this file is not a store of nimprove", "it is left as it is; name another file");
  check_version(field(60), name);
  // Format 1 has no write-ahead log. With one, the header may be out of date, and opening the file would change it.
  if (header[18] != 1)
    throw InputError(name, "this store has been switched to a write-ahead log, perhaps by a newer nimprove",
                     "it is left as it is; 'PRAGMA journal_mode = DELETE' in sqlite3 switches it back");
  if (field(60) == 0) throw damaged(name, "it has no format version");
}

void check_columns(SQLite::Database& sqlite, const std::string& name) {
  const std::map<std::string, std::vector<std::string>> tables{
      {"source", {"id", "data", "checksum"}},
      {"sweep", {"id", "data", "checksum"}},
      {"share", {"sweep", "shards", "shard", "data", "checksum"}}};
  for (const auto& [table, columns] : tables) {
    std::set<std::string> present;
    for (SQLite::Statement row(sqlite, fmt::format("PRAGMA table_info({})", table)); row.executeStep();)
      present.insert(row.getColumn("name").getString());
    for (const std::string& column : columns) {
      if (!present.contains(column)) throw damaged(name, fmt::format("it has no column {}.{}", table, column));
    }
  }
}

/// SQLite takes a file system without locks for a busy one, and would wait for minutes.
void require_locks(int descriptor, const std::string& name) {
  struct flock lock {};
  lock.l_start = (off_t{1} << 40) - 1;
  lock.l_len = 1;
  for (const int type : {F_RDLCK, F_UNLCK}) {
    lock.l_type = static_cast<short>(type);
    if (fcntl(descriptor, F_SETLK, &lock) == 0 || errno == EAGAIN || errno == EACCES) continue;
    throw InputError(name, "this file system has no locks: " + std::generic_category().message(errno),
                     "add --no-locks, and let only one process at a time use each store");
  }
}

/// Locks a byte far past those that SQLite locks. A lock of this kind is not lost when SQLite drops its own.
bool set_lock(int descriptor, std::int64_t sweep, Shard shard, short type) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_start = (off_t{1} << 40) + checksum(sweep, shard, "");
  lock.l_len = 1;
  if (descriptor < 0 || fcntl(descriptor, F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw std::system_error(errno, std::generic_category(), "cannot lock it");
}

}  // namespace

struct Database::Connection {
  ~Connection() {
    sqlite.reset();  // Closing any descriptor of the file drops SQLite's locks too.
    if (descriptor >= 0) close(descriptor);
  }

  int descriptor = -1;
  std::optional<SQLite::Database> sqlite;
};

template <class Work>
auto Database::explaining(const Work& work) const {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    // SQLITE_ERROR is any error without a code of its own, such as one in a trigger that a user has added.
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) throw damaged(name_, error.what());
    throw InputError(name_, fmt::format("cannot use this store: {}", error.what()));
  } catch (const std::system_error& error) {
    throw InputError(name_, fmt::format("cannot use this store: {}", error.what()));
  } catch (const Json::exception& error) {
    throw damaged(name_, error.what());
  } catch (const std::invalid_argument& error) {
    throw damaged(name_, error.what());
  }
}

Database::Database(const std::filesystem::path& path, Access access, Locking locking)
    : name_(path.string()), locking_(locking), connection_(std::make_unique<Connection>()) {
  explaining([&] { open(path, access); });
  std::set<std::int64_t> sources;
  for (const SweepRow& sweep : sweeps()) {
    if (sources.insert(sweep.source).second) source(sweep.source);
    coverage(sweep.id);
  }
}

Database::~Database() = default;

void Database::open(const std::filesystem::path& path, Access access) {
  int& descriptor = connection_->descriptor;
  if (!path.empty()) {
    descriptor =
        ::open(path.c_str(), O_CLOEXEC | O_NONBLOCK | (access == Access::write ? O_RDWR | O_CREAT : O_RDONLY), 0666);
    struct stat status {};
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot open it");
    if (!S_ISREG(status.st_mode)) throw InputError(name_, "a store must be an ordinary file");
    check_header(descriptor, name_);
    if (locking() == Locking::on) require_locks(descriptor, name_);
  }
  // Even a reader may have to roll back what a killed writer left half done.
  std::optional<SQLite::Database>& sqlite = connection_->sqlite;
  sqlite.emplace(path.empty() ? ":memory:" : std::filesystem::absolute(path).string(), SQLite::OPEN_READWRITE,
                 patience_ms, locking() == Locking::on ? "" : "unix-none");
  if (const std::string verdict = sqlite->execAndGet("PRAGMA integrity_check(1)").getString(); verdict != "ok")
    throw damaged(name_, verdict);
  const std::uint32_t version = sqlite->execAndGet("PRAGMA user_version").getUInt();
  check_version(version, name_);
  if (version != 0) return check_columns(*sqlite, name_);
  if (access == Access::read) sqlite.emplace(":memory:", SQLite::OPEN_READWRITE);
  transaction([&] {
    sqlite->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id, format_version,
                             schema));
  });
}

void Database::transaction(const std::function<void()>& work) {
  explaining([&] {
    SQLite::Transaction all(*connection_->sqlite, SQLite::TransactionBehavior::IMMEDIATE);
    work();
    all.commit();
  });
}

SourceRow Database::source(std::int64_t id) {
  return explaining([&] {
    SQLite::Statement row(*connection_->sqlite, "SELECT data, checksum FROM source WHERE id = ?");
    row.bind(1, id);
    if (!row.executeStep()) throw std::invalid_argument("the text of a statement is missing");
    const Json json = checked_data(row, id, {});
    return SourceRow{json.at("file"), json.at("text"), json.at("ranges"), json.value("language", 1U)};
  });
}

std::int64_t Database::id_of(const SourceRow& source) {
  return explaining([&] {
    SQLite::Database& sqlite = *connection_->sqlite;
    const std::string data = dumped(
        {{"file", source.file}, {"text", source.text}, {"ranges", source.ranges}, {"language", source.language}});
    SQLite::Statement known(sqlite, "SELECT id FROM source WHERE data = ?");
    known.bind(1, data);
    if (known.executeStep()) return known.getColumn(0).getInt64();
    const std::int64_t id = 1 + sqlite.execAndGet("SELECT max(id) FROM source").getInt64();
    put(sqlite, "source", id, data);
    return id;
  });
}

std::vector<SweepRow> Database::sweeps(std::int64_t after) {
  return explaining([&] {
    std::vector<SweepRow> rows;
    SQLite::Statement row(*connection_->sqlite, "SELECT id, data, checksum FROM sweep WHERE id > ? ORDER BY id");
    for (row.bind(1, after); row.executeStep();) {
      const std::int64_t id = row.getColumn(0).getInt64();
      const Json json = checked_data(row, id, {});
      rows.push_back({id, json.at("source"), json.at("name"), json.at("asked"), json.at("shards"), json.at("by_z3")});
    }
    return rows;
  });
}

void Database::write(SweepRow& sweep) {
  explaining([&] {
    SQLite::Database& sqlite = *connection_->sqlite;
    if (sweep.id == 0) {
      sweep.id = 1 + std::max(sqlite.execAndGet("SELECT max(id) FROM sweep").getInt64(),
                              sqlite.execAndGet("SELECT max(sweep) FROM share").getInt64());
    }
    const Json json{{"source", sweep.source},
                    {"name", sweep.name},
                    {"asked", sweep.asked},
                    {"shards", sweep.shards},
                    {"by_z3", sweep.by_z3}};
    put(sqlite, "sweep", sweep.id, dumped(json));
  });
}

Divisions Database::coverage(std::int64_t sweep) {
  return explaining([&] {
    Divisions divisions;
    SQLite::Statement row(*connection_->sqlite, "SELECT shard, shards, data, checksum FROM share WHERE sweep = ?");
    for (row.bind(1, sweep); row.executeStep();) {
      const Shard shard{row.getColumn(0).getUInt(), row.getColumn(1).getUInt()};
      for (const Json& stretch : checked_data(row, sweep, shard))
        divisions[shard.count][shard.index].add(stretch_from(stretch));
    }
    return divisions;
  });
}

void Database::write(std::int64_t sweep, Shard shard, const Coverage& coverage) {
  explaining([&] {
    Json json = Json::array();
    for (const auto& [start, stretch] : coverage.stretches()) json.push_back(json_of(stretch));
    const std::string data = dumped(json);
    SQLite::Statement row(*connection_->sqlite, "REPLACE INTO share VALUES (?, ?, ?, ?, ?)");
    SQLite::bind(row, sweep, shard.count, shard.index, data, checksum(sweep, shard, data));
    row.exec();
  });
}

bool Database::reserve(std::int64_t sweep, Shard shard) {
  return locking() == Locking::off ||
         explaining([&] { return set_lock(connection_->descriptor, sweep, shard, F_WRLCK); });
}

void Database::release(std::int64_t sweep, Shard shard) {
  if (locking() == Locking::on) explaining([&] { return set_lock(connection_->descriptor, sweep, shard, F_UNLCK); });
}

}  // namespace nimprove::store
