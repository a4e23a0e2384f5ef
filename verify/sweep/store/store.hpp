// Keeps sweeps in a file, so that they outlive a process. Work is filed under the meaning of a statement and its range,
// never under its name, so that an edited statement is not taken for done.
#pragma once

#include <list>
#include <unordered_map>
#include <utility>

#include "verify/sweep/store/database.hpp"
#include "verify/sweep/store/ranges.hpp"

namespace nimprove::store {

/// Reads a stored theorem file again. Throws InputError if it is now refused.
std::shared_ptr<const lang::Theory> read_again(const SourceRow& source);

/// Throws InputError if work on this statement, done in that language, may have been about something else.
void require_same_meaning(const lang::Theory& theory, const lang::Statement& statement, unsigned language);

/// For one thread at a time. Every member throws InputError. The theories that it is given must outlive it.
class Store {
 public:
  Store(const std::filesystem::path& path, Database::Access access, Locking locking = Locking::on)
      : database_(path, access, locking) {}

  /// A statement on its range.
  struct Entry {
    std::shared_ptr<const lang::Theory> theory;
    std::size_t statement = 0;
    Meaning meaning;
  };

  /// Notes that these statements are asked for, in this many shards. Each takes the place of any with the same name,
  /// whose work stays in the store.
  void ask(const lang::Theory& theory, std::span<const std::size_t> statements, std::uint32_t shards);
  /// What `ask` has to say about texts that are now refused. Each message is given once.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

  /// The statement's row, which is added if there is none.
  SweepRow sweep_of(const lang::Theory& theory, const lang::Statement& statement);
  void note_decided_by_z3(SweepRow sweep);
  [[nodiscard]] const Ranges& ranges_of(const SweepRow& sweep) const { return rows_.at(sweep.id).group->ranges; }
  /// The work on the same statement with other ranges. What carries over whole is first added to this sweep, for all
  /// shards or for one.
  EarlierWork inherit(const SweepRow& sweep, std::optional<Shard> only);
  Database& database() { return database_; }

  struct Absorbed {
    std::vector<Entry> entries;
    /// For each text that was asked for and is now refused: its store, and a whole message.
    std::vector<std::pair<std::string, std::string>> refusals;
    /// For each entry that was put together from parts of its file's own range, and falls short of it: that range.
    std::map<std::size_t, std::vector<std::string>> own_ranges;
  };

  /// Takes in what the others were asked for, and their work on it. Returns those statements, each on one range that
  /// spans all of its own, if that can be written. If two of the others mean different things by one name, nothing is
  /// taken.
  Absorbed absorb(std::span<const std::filesystem::path> others);

 private:
  class Merging;

  /// The sweeps that have one meaning.
  struct Group {
    Ranges ranges;
    std::multimap<std::string, std::int64_t> ids;  // By name.
    std::optional<Divisions> work;                 // The furthest that any had come in each shard, when first asked.
  };
  struct Filed {
    SweepRow row;
    Entry entry;
    Group* group = nullptr;  // Null, like the entry's theory, if its text is refused.
  };
  /// A stored text.
  struct Reading {
    std::shared_ptr<const lang::Theory> theory;
    std::unordered_map<std::string, std::size_t> statements;  // By name.
    std::string file;
    std::string refusal;
    unsigned language = 0;
  };

  /// Reads the rows that are new, or all of them again.
  void load(bool all);
  Filed& file(const SweepRow& row, Entry entry);
  Group& group_of(const Meaning& meaning);
  const Divisions& work_of(Group& group);
  Entry entry_of(const SweepRow& row);
  /// The last request of each name, in order.
  [[nodiscard]] std::vector<const Filed*> asked() const;
  /// Tells of each refused text among those, once.
  [[nodiscard]] std::vector<std::string> refusals(std::string_view severity) const;
  Filed& find_or_add(const Entry& entry);
  void adopt(const Filed& sweep, const Divisions& work);

  Database database_;
  std::map<std::int64_t, Filed> rows_;                        // By id.
  std::unordered_map<std::string, std::list<Group>> groups_;  // By subject.
  std::map<std::int64_t, Reading> readings_;                  // By source.
  std::map<std::shared_ptr<const lang::Theory>, std::int64_t> sources_;
  std::unordered_map<const lang::Statement*, std::int64_t> enrolled_;
  std::int64_t last_asked_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace nimprove::store
