// The file of a store: rows in SQLite, each with a checksum. This is the only code that knows its format.
#pragma once

#include <filesystem>
#include <memory>

#include "verify/sweep/store/coverage.hpp"

namespace nimprove::store {

/// The text of a theorem file is kept, so that any release can tell what its statements mean.
struct SourceRow {
  std::string file;
  std::string text;
  std::vector<std::string> ranges;
  /// The rules by which the text was read when its work was done. See stored_text.cpp.
  unsigned language = 2;
};

/// A statement on a range.
struct SweepRow {
  std::int64_t id = 0;  ///< 0 until it is written.
  std::int64_t source = 0;
  std::string name;
  std::int64_t asked = 0;    ///< Larger for one that was asked for later; 0 if only others rest on it.
  std::uint32_t shards = 1;  ///< The number that it was last asked for with.
  bool by_z3 = false;        ///< Z3 decided the whole range, so there was nothing to sweep.
};

/// Without locks, nothing keeps two processes from damaging one store.
enum class Locking { on, off };

/// Every member throws InputError, which names the file.
class Database {
 public:
  enum class Access { read, write };

  /// Checks the whole file, and changes nothing in one that it refuses. An empty path gives a database in memory.
  Database(const std::filesystem::path& path, Access access, Locking locking = Locking::on);
  ~Database();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Locking locking() const { return locking_; }

  /// All that `work` writes is committed together, or not at all. Other writers wait meanwhile.
  void transaction(const std::function<void()>& work);

  SourceRow source(std::int64_t id);
  /// Adds the row if it is new.
  std::int64_t id_of(const SourceRow& source);
  /// Those with a larger id, in order. A new row gets a larger id than all before it.
  std::vector<SweepRow> sweeps(std::int64_t after = 0);
  void write(SweepRow& sweep);
  Divisions coverage(std::int64_t sweep);
  /// Replaces the stretches of one shard.
  void write(std::int64_t sweep, Shard shard, const Coverage& coverage);

  /// Reserves a shard for this process, until it is released or the process ends. False if another has it.
  bool reserve(std::int64_t sweep, Shard shard);
  void release(std::int64_t sweep, Shard shard);

 private:
  struct Connection;
  template <class Work>
  auto explaining(const Work& work) const;
  void open(const std::filesystem::path& path, Access access);

  std::string name_;
  Locking locking_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace nimprove::store
