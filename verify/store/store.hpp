// Keeps sweeps in a file, so that they outlive a process. Work is filed under the meaning of a statement and its range,
// never under its name, so that an edited statement is not taken for done.
#pragma once

#include <span>

#include "verify/store/database.hpp"
#include "verify/store/earlier_work.hpp"

namespace nimprove::store {

/// For one thread at a time. Every member throws InputError. The theories that it is given must outlive it.
class Store {
 public:
  Store(const std::filesystem::path& path, Database::Access access, Locking locking = Locking::on)
      : database_(path, access, locking) {}

  /// A statement that was asked for, read again from the text in the store.
  struct Entry {
    std::shared_ptr<const lang::Theory> theory;
    std::size_t statement = 0;
    Meaning meaning;
  };

  /// Notes that these statements are asked for, in this many shards. Each takes the place of any with the same name,
  /// whose work stays in the store.
  void ask(const lang::Theory& theory, std::span<const std::size_t> statements, std::uint32_t shards);

  /// The statement's row, which is added if there is none.
  SweepRow sweep_of(const lang::Theory& theory, const lang::Statement& statement);
  void note_decided_by_z3(SweepRow sweep);
  [[nodiscard]] const Ranges& ranges_of(const SweepRow& sweep) { return parsed(sweep).meaning.ranges; }
  /// The work on the same statement with other ranges. What carries over whole is first added to this sweep, for all
  /// shards or for one.
  EarlierWork inherit(const SweepRow& sweep, std::optional<Shard> only);
  Database& database() { return database_; }

  /// Takes in what the others were asked for, and their work on it. Returns those statements, each on the
  /// union of its ranges, or on as few parts of that as can be written. If two of the others mean different things by
  /// one name, nothing is taken.
  std::vector<Entry> absorb(std::span<const std::filesystem::path> others);

 private:
  struct Gathered;
  static std::vector<Gathered> gather(std::span<const std::filesystem::path> others, Locking locking);
  std::vector<Entry> take_in(const Gathered& gathered, std::vector<SweepRow>& rows);
  static std::int64_t last_asked(const std::vector<SweepRow>& rows);
  const Entry& parsed(const SweepRow& sweep);
  SweepRow find_or_add(std::vector<SweepRow>& rows, const lang::Theory& theory, const lang::Statement& statement);
  std::vector<SweepRow> asked_rows();
  void adopt(std::int64_t sweep, const Divisions& work);

  Database database_;
  std::map<std::int64_t, std::shared_ptr<const lang::Theory>> theories_;  // By source.
  std::map<std::pair<std::int64_t, std::string>, Entry> statements_;      // By source and name.
  std::vector<std::shared_ptr<const lang::Theory>> kept_;  // Those of other stores, whose addresses are keys below.
  std::map<const lang::Theory*, std::int64_t> sources_;
  std::map<const lang::Statement*, SweepRow> enrolled_;
};

}  // namespace nimprove::store
