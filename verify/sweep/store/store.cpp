// Meanings are compared by reading the stored text again, so the format does not depend on the shape of the tree. The
// rows are read once and filed by their meanings, so a statement costs the same however many others a store has.
#include "verify/sweep/store/store.hpp"

#include <fmt/format.h>

#include <set>

namespace nimprove::store {
namespace {

/// For a theory that outlives the store.
Store::Entry borrowed(const lang::Theory& theory, std::size_t statement) {
  return {{std::shared_ptr<void>(), &theory}, statement, meaning_of(theory, theory.statements[statement])};
}

/// Takes each shard in which `more` has come further, and tells `gained` of it.
void take_furthest(Divisions& own, const Divisions& more,
                   const std::function<void(Shard, const Coverage&)>& gained = {}) {
  for (const auto& [count, shards] : more) {
    for (const auto& [index, coverage] : shards) {
      const bool has_it = own.contains(count) && own[count].contains(index);
      if (!coverage.is_ahead_of(has_it ? own[count][index] : Coverage())) continue;
      own[count][index] = coverage;
      if (gained) gained({index, count}, coverage);
    }
  }
}

}  // namespace

Store::Entry Store::entry_of(const SweepRow& row) {
  if (!readings_.contains(row.source)) {
    const SourceRow source = database_.source(row.source);
    Reading& fresh = readings_[row.source];
    fresh.file = source.file;
    fresh.language = source.language;
    try {
      fresh.theory = read_again(source);
      for (std::size_t i = 0; const lang::Statement& each : fresh.theory->statements) fresh.statements[each.name] = i++;
    } catch (const InputError& error) {
      fresh.refusal = error.what();
    }
  }
  Reading& reading = readings_.at(row.source);
  const auto named = reading.statements.find(row.name);
  if (named != reading.statements.end()) {
    const lang::Statement& statement = reading.theory->statements[named->second];
    try {
      require_same_meaning(*reading.theory, statement, reading.language);
      return {reading.theory, named->second, meaning_of(*reading.theory, statement)};
    } catch (const InputError& error) {
      reading.refusal = error.what();
    }
  }
  if (reading.refusal.empty())
    reading.refusal = InputError(reading.file, fmt::format("it has no statement '{}'", row.name)).what();
  return {};
}

Store::Group& Store::group_of(const Meaning& meaning) {
  std::list<Group>& groups = groups_[meaning.subject];
  const auto same = std::ranges::find(groups, meaning.ranges, &Group::ranges);
  return same != groups.end() ? *same : groups.emplace_back(Group{meaning.ranges, {}, std::nullopt});
}

Store::Filed& Store::file(const SweepRow& row, Entry entry) {
  Group* group = entry.theory ? &group_of(entry.meaning) : nullptr;
  if (group != nullptr) group->ids.emplace(row.name, row.id);
  return rows_[row.id] = {row, std::move(entry), group};
}

void Store::load(bool all) {
  for (const SweepRow& row : database_.sweeps(all || rows_.empty() ? 0 : rows_.rbegin()->first)) {
    last_asked_ = std::max(last_asked_, row.asked);
    if (const auto known = rows_.find(row.id); known != rows_.end()) {
      known->second.row = row;  // Its meaning never changes.
    } else if (Group* group = file(row, entry_of(row)).group) {
      group->work.reset();
    }
  }
}

const Divisions& Store::work_of(Group& group) {
  if (group.work) return *group.work;
  Divisions furthest;
  for (const auto& [name, id] : group.ids) take_furthest(furthest, database_.coverage(id));
  return group.work.emplace(std::move(furthest));
}

/// Within a transaction, after `load`. A renamed statement gets the work that was done under its old name.
Store::Filed& Store::find_or_add(const Entry& entry) {
  const lang::Theory& theory = *entry.theory;
  std::int64_t& source = sources_[entry.theory];
  if (source == 0) source = database_.id_of({theory.file, std::string(theory.text), theory.ranges});
  Group& group = group_of(entry.meaning);
  const std::string& name = theory.statements[entry.statement].name;
  if (const auto own = group.ids.find(name); own != group.ids.end()) {
    Filed& sweep = rows_.at(own->second);
    sweep.row.source = source;
    sweep.entry = entry;
    return sweep;
  }
  const Divisions work = work_of(group);
  SweepRow row{.source = source, .name = name};
  database_.write(row);
  Filed& sweep = file(row, entry);
  adopt(sweep, work);
  return sweep;
}

void Store::adopt(const Filed& sweep, const Divisions& work) {
  Divisions own = database_.coverage(sweep.row.id);
  take_furthest(own, work, [&](Shard shard, const Coverage& more) { database_.write(sweep.row.id, shard, more); });
  if (sweep.group != nullptr && sweep.group->work) take_furthest(*sweep.group->work, work);
}

std::vector<const Store::Filed*> Store::asked() const {
  std::map<std::string, std::int64_t> latest;
  for (const auto& [id, sweep] : rows_) latest[sweep.row.name] = std::max(latest[sweep.row.name], sweep.row.asked);
  std::vector<const Filed*> found;
  for (const auto& [id, sweep] : rows_) {
    if (sweep.row.asked != 0 && sweep.row.asked == latest[sweep.row.name]) found.push_back(&sweep);
  }
  std::ranges::stable_sort(found, {}, [](const Filed* sweep) { return sweep->row.asked; });
  return found;
}

std::vector<std::string> Store::refusals(std::string_view severity) const {
  std::vector<std::string> messages;
  std::set<std::int64_t> told;
  for (const Filed* sweep : asked()) {
    if (sweep->entry.theory || !told.insert(sweep->row.source).second) continue;
    const Reading& reading = readings_.at(sweep->row.source);
    messages.push_back(fmt::format(
        "{0}: {1}: it holds a text of {2} that this nimprove refuses or reads otherwise, so that text gets no verdict. "
        "Its work stays in the store, and 'verify' sweeps {2} again once it is as follows\n{3}",
        printable(database_.name()), severity, printable(reading.file), reading.refusal));
  }
  return messages;
}

void Store::ask(const lang::Theory& theory, std::span<const std::size_t> statements, std::uint32_t shards) {
  database_.transaction([&] {
    load(true);
    warnings_ = refusals("warning");
    for (const std::size_t statement : statements) {
      SweepRow& sweep = find_or_add(borrowed(theory, statement)).row;
      sweep.asked = ++last_asked_;
      sweep.shards = shards;
      database_.write(sweep);
      enrolled_[&theory.statements[statement]] = sweep.id;
    }
  });
}

SweepRow Store::sweep_of(const lang::Theory& theory, const lang::Statement& statement) {
  if (!enrolled_.contains(&statement)) {
    database_.transaction([&] {
      load(false);
      const auto position = static_cast<std::size_t>(&statement - theory.statements.data());
      enrolled_[&statement] = find_or_add(borrowed(theory, position)).row.id;
    });
  }
  return rows_.at(enrolled_.at(&statement)).row;
}

void Store::note_decided_by_z3(SweepRow sweep) {
  sweep.by_z3 = true;
  database_.transaction([&] { database_.write(sweep); });
  rows_.at(sweep.id).row = std::move(sweep);
}

EarlierWork Store::inherit(const SweepRow& sweep, std::optional<Shard> only) {
  load(false);
  const Filed& own = rows_.at(sweep.id);
  std::vector<RangeWork> others;
  for (Group& group : groups_.at(own.entry.meaning.subject)) {
    if (&group != own.group) others.push_back({group.ranges, work_of(group)});
  }
  EarlierWork earlier(std::move(others));
  if (earlier.is_empty()) return earlier;
  database_.transaction([&] {
    Divisions work = database_.coverage(sweep.id);
    for (const Shard& shard : earlier.carry_over(own.group->ranges, work)) {
      if (!only || (only->index == shard.index && only->count == shard.count))
        database_.write(sweep.id, shard, work[shard.count][shard.index]);
    }
  });
  return earlier;
}

}  // namespace nimprove::store
