#include "verify/engines/exact/rules/search.hpp"

#include "solver/solve.hpp"

namespace nimprove::exact {
namespace {

constexpr std::string_view search_memory = "the search of the game's positions";

/// `is_met` is all 0, before and after.
NimValue mex_of(std::span<const NimValue> values, std::vector<std::uint8_t>& is_met) {
  const std::size_t count = values.size();
  is_met.resize(std::max(is_met.size(), count + 2));
  std::uint8_t* const met = is_met.data();
  for (const NimValue value : values) met[std::min<std::size_t>(value, count + 1)] = 1;
  const auto mex = static_cast<NimValue>(std::find(met, met + count, 0) - met);
  std::fill_n(met, count + 2, 0);
  return mex;
}

}  // namespace

std::size_t TupleHash::operator()(const Tuple& tuple) const {
  std::size_t hash = 0;
  for (const Coordinate each : tuple) hash = hash * 0x9E3779B97F4A7C15 + static_cast<std::size_t>(each);
  return hash;
}

NimValue ValueMap::at(const Tuple& position) const {
  if (box_.has(position)) return in_box_[box_.place_of(position)];
  const auto found = outside_.find(position);
  return found == outside_.end() ? unknown : found->second;
}

std::optional<ValueMap::Strided> ValueMap::along(const Tuple& first, const Tuple& step, Coordinate count) const {
  if (!box_.has(first) || (count > 1 && !box_.has(solver::moved(first, step, count - 1)))) return std::nullopt;
  return Strided{&in_box_[box_.place_of(first)], count > 1 ? box_.stride_of(step) : 0};
}

void ValueMap::move_into(const solver::Box& wider) {
  std::vector<NimValue> values(wider.size(), unknown);
  Tuple row{};
  do {
    std::copy_n(&in_box_[box_.place_of(row)], box_.row_length(), &values[wider.place_of(row)]);
  } while (box_.next_row(row));
  for (const auto& [position, value] : std::exchange(outside_, {})) values[wider.place_of(position)] = value;
  box_ = wider;
  in_box_ = std::move(values);
}

void ValueMap::set(const Tuple& position, NimValue value, const Limits& limits) {
  constexpr std::size_t hashed_bytes = 112;
  ++count_;
  if (!box_.has(position)) {
    solver::Box wider = box_;
    for (std::size_t i = 0; i < box_.dimension; ++i) {
      highest_[i] = std::max(highest_[i], position[i]);
      if (highest_[i] > box_.last[i]) wider.last[i] = highest_[i] + highest_[i] / 2;
    }
    if (wider.size() <= std::min(64 * count_ + (1 << 16), limits.memory / 2 / sizeof(NimValue))) move_into(wider);
  }
  if (box_.has(position)) {
    in_box_[box_.place_of(position)] = value;
    return;
  }
  limits.require_memory(outside_.size() + in_box_.size() / (hashed_bytes / sizeof(NimValue)), hashed_bytes,
                        search_memory);
  outside_.emplace(position, value);
}

void PositionSearch::look_at(const OptionRun& run) {
  const auto count = static_cast<std::size_t>(run.count);
  effort_.spend(count);
  const std::size_t start = options_.size();
  if (start + count > options_.capacity())
    effort_.limits().require_memory(start + count, 4 * sizeof(NimValue), search_memory);
  options_.resize(start + count);
  NimValue* const values = options_.data() + start;
  for (std::size_t part = 0; part < run.first.size(); ++part) {
    const auto option = [&](Coordinate k) { return solver::moved(run.first[part], run.step[part], k); };
    const auto strided = values_.along(run.first[part], run.step[part], run.count);
    for (Coordinate k = 0; k < run.count; ++k) {
      const NimValue value = strided ? strided->first[k * strided->stride] : values_.at(option(k));
      values[k] ^= value;
      if (value != ValueMap::unknown) continue;
      effort_.spend(16);
      if (pending_.size() == pending_.capacity())
        effort_.limits().require_memory(3 * pending_.size(), sizeof(Tuple), search_memory);
      pending_.push_back(option(k));
    }
  }
}

NimValue PositionSearch::from_options() {
  if (measure_ != Measure::remoteness) return options_.empty() ? boundary_.end_value : mex_of(options_, is_option_);
  solver::OptionLengths lengths(boundary_);
  for (const NimValue option : options_) lengths.add(option);
  return static_cast<NimValue>(lengths.remoteness());
}

/// A position is looked at twice at most: once to find the options that are missing, and once after those are known.
NimValue PositionSearch::value(const Tuple& position) {
  const RunVisitor visitor = [this](const OptionRun& run) { look_at(run); };
  for (pending_.assign(1, position); !pending_.empty();) {
    const Tuple next = pending_.back();
    const std::size_t size = pending_.size();
    if (values_.at(next) == ValueMap::unknown) {
      options_.clear();
      finder_.for_each_run(next, visitor);
      if (pending_.size() == size) values_.set(next, from_options(), effort_.limits());
    }
    if (pending_.size() == size) {
      pending_.pop_back();
    } else {
      // The lowest go first. The higher ones then find most of their options known.
      std::sort(pending_.begin() + static_cast<std::ptrdiff_t>(size), pending_.end(), std::greater());
    }
  }
  return values_.at(position);
}

void SumSearch::take_memory(std::size_t bytes) {
  effort_.limits().require_memory(bytes_ += bytes, 1, "the search of a misère sum");
}

char32_t SumSearch::number_of(const Part& part) {
  if (const auto known = numbers_.find(part); known != numbers_.end()) return known->second;
  take_memory(3 * sizeof(Part));
  parts_.emplace_back(part, std::nullopt);
  return numbers_[part] = static_cast<char32_t>(parts_.size() - 1);
}

const std::vector<SumSearch::Sum>& SumSearch::options_of(char32_t part) {
  if (parts_[part].second) return *parts_[part].second;
  std::vector<Sum> options;
  options_(parts_[part].first, [&](std::span<const Tuple> positions) {
    take_memory(4 * sizeof(Sum));
    Sum& sum = options.emplace_back();
    for (const Tuple& position : positions) sum += number_of({parts_[part].first.game, position});
    std::ranges::sort(sum);
  });
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  return parts_[part].second.emplace(std::move(options));
}

SumSearch::Sum SumSearch::tidied(Sum sum) {
  std::erase_if(sum, [this](char32_t part) { return options_of(part).empty(); });
  std::ranges::sort(sum);
  return sum;
}

NimValue SumSearch::value(std::span<const Part> parts) {
  constexpr Heap effort_of_move = 32;
  Sum whole;
  for (const Part& part : parts) whole += number_of(part);
  whole = tidied(std::move(whole));
  std::vector<NimValue> options;
  std::vector<std::uint8_t> is_option;
  for (std::vector pending{whole}; !pending.empty();) {
    const Sum next = pending.back();
    const std::size_t size = pending.size();
    if (!values_.contains(next)) {
      options.clear();
      for (std::size_t i = 0; i < next.size(); ++i) {
        if (i > 0 && next[i] == next[i - 1]) continue;
        effort_.spend(effort_of_move * options_of(next[i]).size());
        for (const Sum& option : options_of(next[i])) {
          Sum after = tidied(Sum(next).replace(i, 1, option));
          const auto known = values_.find(after);
          known == values_.end() ? pending.push_back(std::move(after)) : options.push_back(known->second);
        }
      }
      effort_.limits().require_memory(bytes_ + pending.size() * (4 * sizeof(Sum) + 4 * next.size()), 1,
                                      "the search of a misère sum");
      if (pending.size() > size) continue;
      take_memory(3 * sizeof(Sum) + 4 * next.size());
      values_.emplace(next, options.empty() ? 1 : mex_of(options, is_option));
    }
    pending.pop_back();
  }
  return values_.at(whole);
}

}  // namespace nimprove::exact
