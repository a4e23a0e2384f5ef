#include "verify/engines/automata/learn/diagram.hpp"

#include <boost/container_hash/hash.hpp>
#include <numeric>
#include <utility>

namespace nimprove::automata {

std::size_t HashOfNodes::operator()(const Nodes& nodes) const { return boost::hash_range(nodes.begin(), nodes.end()); }

Diagram::Diagram(const Algebra& algebra, std::size_t width) : algebra_(algebra), tracks_(width) {
  std::iota(tracks_.begin(), tracks_.end(), 0);
  letters_ = algebra.nothing(tracks_).letters;
  children_.resize(2 * letters_);
}

Node Diagram::add(Sample sample) {
  while (weights_.size() < sample.length)
    weights_.push_back(static_cast<std::uint32_t>(algebra_.numeration().weight(weights_.size()).small()));
  rows_.resize(weights_.size());
  std::vector<Member> members(sample.numbers.size() / sample.width);
  for (std::size_t i = 0; i < members.size(); ++i)
    members[i].first_number = static_cast<std::uint32_t>(i * sample.width);
  return node_of(sample, members, sample.length);
}

/// Takes the leading digit off each number.
Node Diagram::node_of(Sample& sample, std::span<Member> members, std::size_t length) {
  constexpr std::uint64_t work_per_tick = 48;
  if (members.empty() || length == 0) return members.empty() ? 0 : 1;
  work_ += members.size() + 4;
  algebra_.budget().spend(std::exchange(work_, work_ % work_per_tick) / work_per_tick);
  const std::uint32_t weight = weights_[length - 1];
  const unsigned digits = algebra_.numeration().digits();
  for (Member& member : members) {
    member.letter = 0;
    for (std::size_t i = sample.width; i-- > 0;) {
      std::uint32_t& number = sample.numbers[member.first_number + i];
      member.letter = member.letter * digits + number / weight;
      number %= weight;
    }
  }
  // Most rows of a sample are in order already.
  if (!std::ranges::is_sorted(members, {}, &Member::letter)) std::ranges::sort(members, {}, &Member::letter);
  Nodes& row = rows_[length - 1];
  row.assign(letters_, 0);
  while (!members.empty()) {
    const std::uint32_t letter = members.front().letter;
    const auto count =
        static_cast<std::size_t>(std::ranges::upper_bound(members, letter, {}, &Member::letter) - members.begin());
    row[letter] = node_of(sample, members.first(count), length - 1);
    members = members.subspan(count);
  }
  return add(row);
}

Node Diagram::add(const Nodes& children) {
  const auto [entry, is_new] = known_.try_emplace(children, children_.size() / letters_);
  if (is_new) {
    children_.insert(children_.end(), children.begin(), children.end());
    algebra_.budget().limits().require_memory(known_.size(), 100 + 12 * letters_, "the sample of a game");
  }
  return entry->second;
}

}  // namespace nimprove::automata
