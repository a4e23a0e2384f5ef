// Meanings are compared by reading the stored text again, so the format does not depend on the shape of the tree.
#include "verify/store/store.hpp"

#include <algorithm>

namespace nimprove::store {

std::int64_t Store::last_asked(const std::vector<SweepRow>& rows) {
  return rows.empty() ? 0 : std::ranges::max_element(rows, {}, &SweepRow::asked)->asked;
}

const Store::Entry& Store::parsed(const SweepRow& sweep) {
  auto& theory = theories_[sweep.source];
  if (!theory) {
    const SourceRow source = database_.source(sweep.source);
    theory = std::make_shared<const lang::Theory>(lang::read_stored_theory({source.file, source.text}, source.ranges));
  }
  Entry& found = statements_[{sweep.source, sweep.name}];
  if (!found.theory) {
    const std::size_t position = theory->find_statement(sweep.name);
    found = {theory, position, meaning_of(*theory, theory->statements[position])};
  }
  return found;
}

/// Within a transaction. A statement that has been renamed gets the work that was done under its old name.
SweepRow Store::find_or_add(std::vector<SweepRow>& rows, const lang::Theory& theory, const lang::Statement& statement) {
  const Meaning meaning = meaning_of(theory, statement);
  const auto means_the_same = [&](const SweepRow& row) { return parsed(row).meaning == meaning; };
  const auto own = std::ranges::find_if(
      rows, [&](const SweepRow& row) { return row.name == statement.name && means_the_same(row); });
  SweepRow sweep = own == rows.end() ? SweepRow() : *own;
  std::int64_t& source = sources_[&theory];
  if (source == 0) source = database_.id_of({theory.file, std::string(theory.text), theory.ranges});
  sweep.source = source;
  sweep.name = statement.name;
  if (own != rows.end()) return sweep;
  database_.write(sweep);
  for (const SweepRow& row : rows) {
    if (means_the_same(row)) adopt(sweep.id, database_.coverage(row.id));
  }
  rows.push_back(sweep);
  return sweep;
}

void Store::adopt(std::int64_t sweep, const Divisions& work) {
  Divisions own = database_.coverage(sweep);
  for (const auto& [count, shards] : work) {
    for (const auto& [index, coverage] : shards) {
      if (coverage.is_ahead_of(own[count][index])) database_.write(sweep, {index, count}, coverage);
    }
  }
}

void Store::ask(const lang::Theory& theory, std::span<const std::size_t> statements, std::uint32_t shards) {
  database_.transaction([&] {
    std::vector<SweepRow> rows = database_.sweeps();
    std::int64_t order = last_asked(rows);
    for (const std::size_t statement : statements) {
      SweepRow sweep = find_or_add(rows, theory, theory.statements[statement]);
      sweep.asked = ++order;
      sweep.shards = shards;
      database_.write(sweep);
      enrolled_[&theory.statements[statement]] = sweep;
    }
  });
}

std::vector<SweepRow> Store::asked_rows() {
  std::vector<SweepRow> rows = database_.sweeps();
  std::map<std::string, std::int64_t> latest;
  for (const SweepRow& row : rows) latest[row.name] = std::max(latest[row.name], row.asked);
  std::erase_if(rows, [&](const SweepRow& row) { return row.asked == 0 || row.asked < latest[row.name]; });
  std::ranges::sort(rows, {}, &SweepRow::asked);
  return rows;
}

SweepRow Store::sweep_of(const lang::Theory& theory, const lang::Statement& statement) {
  if (const auto known = enrolled_.find(&statement); known != enrolled_.end()) return known->second;
  SweepRow sweep;
  database_.transaction([&] {
    std::vector<SweepRow> rows = database_.sweeps();
    sweep = find_or_add(rows, theory, statement);
  });
  return sweep;
}

void Store::note_decided_by_z3(SweepRow sweep) {
  sweep.by_z3 = true;
  database_.transaction([&] { database_.write(sweep); });
}

EarlierWork Store::inherit(const SweepRow& sweep, std::optional<Shard> only) {
  const Meaning& meaning = parsed(sweep).meaning;
  std::vector<RangeWork> others;
  for (const SweepRow& row : database_.sweeps()) {
    const Meaning& other = parsed(row).meaning;
    if (other.subject == meaning.subject && other.ranges != meaning.ranges)
      others.push_back({other.ranges, database_.coverage(row.id)});
  }
  EarlierWork earlier(std::move(others));
  if (earlier.is_empty()) return earlier;
  database_.transaction([&] {
    Divisions work = database_.coverage(sweep.id);
    for (const Shard& shard : earlier.carry_over(meaning.ranges, work)) {
      if (!only || (only->index == shard.index && only->count == shard.count))
        database_.write(sweep.id, shard, work[shard.count][shard.index]);
    }
  });
  return earlier;
}

}  // namespace nimprove::store
