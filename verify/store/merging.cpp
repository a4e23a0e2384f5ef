// How a store takes in others. All their work on a statement is kept, and its ranges are joined where they fit
// together.
#include <fmt/format.h>

#include <algorithm>

#include "verify/store/store.hpp"

namespace nimprove::store {
namespace {

/// The `--range` flags of a theory that was read from a store, with other values for one parameter.
std::vector<std::string> flags_with(const lang::Theory& theory, std::size_t changed, const Values& values) {
  std::vector<std::string> flags;
  for (std::size_t i = 0; i < theory.parameters.size(); ++i) {
    const lang::Parameter& parameter = theory.parameters[i];
    const lang::Span given = parameter.range != nullptr ? parameter.range->span : parameter.universe;
    if (i == changed) {
      flags.push_back(fmt::format("{} = {}", parameter.declared.text(), text_of(values)));
    } else if (given.source != nullptr && given.source->name() == "--range") {
      flags.push_back((parameter.set != nullptr ? parameter.name + " = " : "") + std::string(given.text()));
    }
  }
  return flags;
}

/// The statement on both ranges, if those are one range for each parameter.
std::optional<Store::Entry> joined(const Store::Entry& a, const Store::Entry& b) {
  if (a.meaning.ranges.includes(b.meaning.ranges)) return a;
  if (b.meaning.ranges.includes(a.meaning.ranges)) return b;
  const std::optional<std::size_t> parameter = a.meaning.ranges.only_difference(b.meaning.ranges);
  if (!parameter) return std::nullopt;
  Meaning both = a.meaning;
  Values& values = both.ranges.values[*parameter];
  values = united(values, b.meaning.ranges.values[*parameter]);
  const lang::Theory& old = *a.theory;
  const auto theory = std::make_shared<const lang::Theory>(
      lang::read_stored_theory({old.file, std::string(old.text)}, flags_with(old, *parameter, values)));
  if (meaning_of(*theory, theory->statements[a.statement]) != both) return std::nullopt;
  return Store::Entry{theory, a.statement, std::move(both)};
}

/// Adds a statement to some whose ranges cannot be joined.
void add_joined(std::vector<Store::Entry>& entries, Store::Entry more) {
  for (auto other = entries.begin(); other != entries.end(); ++other) {
    std::optional<Store::Entry> both = joined(*other, more);
    if (!both) continue;
    entries.erase(other);
    return add_joined(entries, std::move(*both));
  }
  entries.push_back(std::move(more));
}

}  // namespace

/// What some stores have of one name.
struct Store::Gathered {
  struct Sweep {
    SweepRow row;
    Entry entry;
    Divisions work;
  };
  std::string store;          // The first that was asked for it.
  std::vector<Sweep> sweeps;  // The first is from that request. Only the last request of each store keeps its `asked`.
};

std::vector<Store::Gathered> Store::gather(std::span<const std::filesystem::path> others, Locking locking) {
  std::vector<Gathered> all;
  for (const std::filesystem::path& path : others) {
    Store other(path, Database::Access::read, locking);
    const std::vector<SweepRow> rows = other.database_.sweeps();
    for (const SweepRow& asked : other.asked_rows()) {
      const Entry& entry = other.parsed(asked);
      auto same = std::ranges::find(all, asked.name, [](const Gathered& each) { return each.sweeps[0].row.name; });
      if (same == all.end()) same = all.insert(same, {path.string(), {}});
      same->sweeps.push_back({asked, entry, other.database_.coverage(asked.id)});
      if (same->sweeps[0].entry.meaning.subject != entry.meaning.subject) {
        throw lang::InputError(path.string(),
                               fmt::format("'{}' has another meaning here than in {}", asked.name, same->store),
                               "sweep every part with the same file; only ranges with fixed bounds may differ");
      }
      for (SweepRow row : rows) {
        if (row.id == asked.id || other.parsed(row).meaning.subject != entry.meaning.subject) continue;
        row.asked = 0;
        same->sweeps.push_back({row, other.parsed(row), other.database_.coverage(row.id)});
      }
    }
  }
  return all;
}

/// The ranges that each store was last asked for, and every other one that is finished.
std::vector<Store::Entry> Store::take_in(const Gathered& gathered, std::vector<SweepRow>& rows) {
  const Gathered::Sweep& first = gathered.sweeps[0];
  std::vector<Entry> entries;
  bool by_z3 = false;
  for (const auto& [row, entry, work] : gathered.sweeps) {
    SweepRow own = find_or_add(rows, *entry.theory, entry.theory->statements[entry.statement]);
    own.by_z3 |= row.by_z3;
    database_.write(own);
    *std::ranges::find(rows, own.id, &SweepRow::id) = own;
    adopt(own.id, work);
    if (row.asked != 0) add_joined(entries, entry);
  }
  for (const SweepRow& row : rows) {
    if (row.name != first.row.name || parsed(row).meaning.subject != first.entry.meaning.subject) continue;
    by_z3 |= row.by_z3;
    if (row.by_z3 || is_finished(database_.coverage(row.id))) add_joined(entries, parsed(row));
  }
  const std::int64_t order = last_asked(rows) + 1;
  for (const Entry& entry : entries) {
    kept_.push_back(entry.theory);
    const lang::Statement& statement = entry.theory->statements[entry.statement];
    SweepRow own = find_or_add(rows, *entry.theory, statement);
    own.asked = order;
    own.shards = first.row.shards;
    own.by_z3 |= by_z3 && !is_finished(database_.coverage(own.id));
    database_.write(own);
    *std::ranges::find(rows, own.id, &SweepRow::id) = enrolled_[&statement] = own;
  }
  return entries;
}

std::vector<Store::Entry> Store::absorb(std::span<const std::filesystem::path> others) {
  const std::vector<Gathered> all = gather(others, database_.locking());
  std::vector<Entry> entries;
  database_.transaction([&] {
    std::vector<SweepRow> rows = database_.sweeps();
    for (const Gathered& each : all) {
      for (const Gathered::Sweep& sweep : each.sweeps) kept_.push_back(sweep.entry.theory);
      std::ranges::copy(take_in(each, rows), std::back_inserter(entries));
    }
  });
  return entries;
}

}  // namespace nimprove::store
