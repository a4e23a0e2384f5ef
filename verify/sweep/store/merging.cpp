// How a store takes in others. All their work on a statement is kept, and the statement is then asked for on the range
// that spans their ranges. So c = 3..40 and c = 50..60 give c = 3..60, which is unfinished, and not a pass.
#include <fmt/format.h>

#include "verify/sweep/store/store.hpp"

namespace nimprove::store {
namespace {

using Entry = Store::Entry;
using Flags = std::vector<std::string>;

/// The `--range` flags of a theory that was read from a store, with these values where they are not its own.
Flags flags_for(const Entry& entry, const Ranges& ranges) {
  Flags flags;
  for (std::size_t i = 0; i < ranges.values.size(); ++i) {
    const lang::Parameter& parameter = entry.theory->parameters[i];
    const Span given = parameter.range != nullptr ? parameter.range->span : parameter.universe;
    if (ranges.values[i] != entry.meaning.ranges.values[i] && parameter.set == nullptr) {
      flags.push_back(fmt::format("{} = {}", parameter.declared.text(), text_of(ranges.values[i])));
    } else if (given.source != nullptr && given.source->name() == "--range") {
      flags.push_back((parameter.set != nullptr ? parameter.name + " = " : "") + std::string(given.text()));
    }
  }
  return flags;
}

/// Adds a statement to some on other ranges, so that no range lies within another.
void add_piece(std::vector<Entry>& pieces, const Entry& more) {
  const Ranges& ranges = more.meaning.ranges;
  if (std::ranges::any_of(pieces, [&](const Entry& piece) { return piece.meaning.ranges.includes(ranges); })) return;
  std::erase_if(pieces, [&](const Entry& piece) { return ranges.includes(piece.meaning.ranges); });
  pieces.push_back(more);
}

/// The numbers between the runs.
Values holes_in(const Values& values) {
  return values.empty() ? Values() : without({{values.front().low, values.back().high}}, values);
}

/// For each parameter, the values of the pieces and all between them, except those that one piece or the file's own
/// range passes over on purpose.
Ranges span_of(const std::vector<Entry>& pieces, const std::optional<Entry>& own) {
  Ranges span = pieces[0].meaning.ranges;
  for (std::size_t i = 0; i < span.values.size(); ++i) {
    Values& values = span.values[i];
    for (const Entry& piece : pieces) values = united(values, piece.meaning.ranges.values[i]);
    Values between = holes_in(values);
    for (const Entry& piece : pieces) between = without(between, holes_in(piece.meaning.ranges.values[i]));
    if (own) between = without(between, holes_in(own->meaning.ranges.values[i]));
    if (!between.empty()) values = united(values, between);
  }
  return span;
}

}  // namespace

class Store::Merging {
 public:
  explicit Merging(Store& store) : store_(store) {}

  /// Reads another store, and changes nothing.
  void gather(const std::filesystem::path& path) {
    Store other(path, Database::Access::read, store_.database_.locking());
    other.load(true);
    const std::vector<const Filed*> asked = other.asked();
    for (const Filed* sweep : asked) {
      if (sweep->entry.theory) gather(other, *sweep);
    }
    for (std::string& message : other.refusals("error"))
      absorbed_.refusals.emplace_back(path.string(), std::move(message));
    std::map<std::int64_t, Refused> refused;
    for (const auto& [id, sweep] : other.rows_) {
      if (sweep.entry.theory) continue;
      const auto [text, is_new] = refused.try_emplace(sweep.row.source);
      if (is_new) text->second.source = other.database_.source(sweep.row.source);
      Sweep& copy = text->second.sweeps.emplace_back(Sweep{sweep.row, {}, other.database_.coverage(id)});
      if (!std::ranges::binary_search(asked, copy.row.asked, {}, [](const Filed* each) { return each->row.asked; }))
        copy.row.asked = 0;
    }
    for (auto& [source, text] : refused) refused_.push_back(std::move(text));
  }

  /// Within a transaction.
  Absorbed take_in() {
    store_.load(true);
    for (const Refused& text : refused_) keep(text);
    for (const Gathered& each : gathered_) ask_for(each, pieces_of(each));
    return std::move(absorbed_);
  }

 private:
  struct Sweep {
    SweepRow row;
    Entry entry;
    Divisions work;
  };
  /// What the stores have of one name.
  struct Gathered {
    std::string store;          // The first that was asked for it.
    std::vector<Sweep> sweeps;  // The first is from that request. Only each store's last request keeps its `asked`.
  };
  struct Refused {
    SourceRow source;
    std::vector<Sweep> sweeps;
  };

  void gather(Store& other, const Filed& asked) {
    const auto [place, is_new] = places_.try_emplace(asked.row.name, gathered_.size());
    if (is_new) gathered_.push_back({other.database_.name(), {}});
    Gathered& same = gathered_[place->second];
    same.sweeps.push_back({asked.row, asked.entry, other.work_of(*asked.group)});
    if (same.sweeps[0].entry.meaning.subject != asked.entry.meaning.subject) {
      throw InputError(other.database_.name(),
                       fmt::format("'{}' has another meaning here than in {}", asked.row.name, same.store),
                       "sweep every part with the same file; only ranges with fixed bounds may differ");
    }
    for (Group& group : other.groups_.at(asked.entry.meaning.subject)) {
      if (&group == asked.group) continue;
      const auto named = group.ids.find(asked.row.name);
      const Filed& sweep = other.rows_.at((named != group.ids.end() ? named : group.ids.begin())->second);
      same.sweeps.push_back({sweep.row, sweep.entry, other.work_of(group)});
      same.sweeps.back().row.asked = 0;
    }
  }

  /// The rows of a refused text are copied as they are, so that the other store is not needed for their sake.
  void keep(const Refused& text) {
    const std::int64_t source = store_.database_.id_of(text.source);
    std::map<std::string, Filed*> known;
    for (auto& [id, sweep] : store_.rows_) {
      if (sweep.row.source == source) known[sweep.row.name] = &sweep;
    }
    for (const Sweep& sweep : text.sweeps) {
      SweepRow row = sweep.row;
      row.id = 0;
      row.source = source;
      row.asked = row.asked != 0 ? ++store_.last_asked_ : 0;
      Filed*& own = known[row.name];
      if (own == nullptr) {
        store_.database_.write(row);
        own = &store_.file(row, store_.entry_of(row));
      }
      store_.adopt(*own, sweep.work);
    }
  }

  /// Takes in the work. Returns the ranges that each store was last asked for, and every other one that is finished.
  std::vector<Entry> pieces_of(const Gathered& gathered) {
    std::vector<Entry> pieces;
    for (const auto& [row, entry, work] : gathered.sweeps) {
      Filed& own = store_.find_or_add(entry);
      own.row.by_z3 |= row.by_z3;
      store_.database_.write(own.row);
      store_.adopt(own, work);
      if (row.asked != 0) add_piece(pieces, entry);
    }
    by_z3_ = false;
    for (Group& group : store_.groups_.at(pieces[0].meaning.subject)) {
      const auto named = group.ids.find(gathered.sweeps[0].row.name);
      if (named == group.ids.end()) continue;
      const Filed& sweep = store_.rows_.at(named->second);
      by_z3_ |= sweep.row.by_z3;
      if (sweep.row.by_z3 || is_finished(store_.work_of(group))) add_piece(pieces, sweep.entry);
    }
    return pieces;
  }

  /// The same statement under other `--range` flags, if it still has the same subject then.
  std::optional<Entry> under(const Entry& entry, const Flags& flags) {
    const auto [known, is_new] = theories_.try_emplace({entry.theory, flags});
    try {
      if (is_new) known->second = read_again({entry.theory->file, std::string(entry.theory->text), flags});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): these ranges cannot be written so.
    }
    if (!known->second) return std::nullopt;
    Meaning meaning = meaning_of(*known->second, known->second->statements[entry.statement]);
    if (meaning.subject != entry.meaning.subject) return std::nullopt;
    return Entry{known->second, entry.statement, std::move(meaning)};
  }

  std::vector<Entry> spanning(const std::vector<Entry>& pieces) {
    if (pieces.size() == 1) return pieces;
    const std::optional<Entry> own = under(pieces[0], {});
    const Ranges span = span_of(pieces, own);
    for (const Entry& piece : pieces) {
      std::optional<Entry> whole = under(piece, flags_for(piece, span));
      if (!whole || whole->meaning.ranges != span) continue;
      if (own && own->meaning.ranges != span && own->meaning.ranges.includes(span))
        absorbed_.own_ranges[absorbed_.entries.size()] = own->theory->range_texts();
      return {std::move(*whole)};
    }
    return pieces;
  }

  void ask_for(const Gathered& gathered, const std::vector<Entry>& pieces) {
    const std::int64_t order = ++store_.last_asked_;
    for (const Entry& entry : spanning(pieces)) {
      SweepRow& own = store_.find_or_add(entry).row;
      own.asked = order;
      own.shards = gathered.sweeps[0].row.shards;
      own.by_z3 |= by_z3_ && !is_finished(store_.database_.coverage(own.id));
      store_.database_.write(own);
      store_.enrolled_[&entry.theory->statements[entry.statement]] = own.id;
      absorbed_.entries.push_back(entry);
    }
  }

  Store& store_;
  std::vector<Gathered> gathered_;
  std::unordered_map<std::string, std::size_t> places_;  // In `gathered_`, by name.
  std::vector<Refused> refused_;
  std::map<std::pair<std::shared_ptr<const lang::Theory>, Flags>, std::shared_ptr<const lang::Theory>> theories_;
  bool by_z3_ = false;  // Z3 has decided a piece of the statement in hand.
  Absorbed absorbed_;
};

Store::Absorbed Store::absorb(std::span<const std::filesystem::path> others) {
  Merging merging(*this);
  for (const std::filesystem::path& path : others) merging.gather(path);
  Absorbed absorbed;
  database_.transaction([&] { absorbed = merging.take_in(); });
  return absorbed;
}

}  // namespace nimprove::store
