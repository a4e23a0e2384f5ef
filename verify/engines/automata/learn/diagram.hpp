// Sets of words of one length, as a decision diagram in which equal sets are one node. Nothing in this folder needs
// trust.
#pragma once

#include <unordered_map>

#include "verify/engines/automata/automaton.hpp"

namespace nimprove::automata {

/// All the tuples of a set whose numbers have at most `length` digits.
struct Sample {
  std::size_t width;  ///< Of a tuple.
  std::size_t length;
  std::vector<std::uint32_t> numbers = {};  ///< One tuple after the other.
};

/// The node 0 is the empty set, and 1 has just the empty word.
using Node = std::uint32_t;
using Nodes = std::vector<Node>;
struct HashOfNodes {
  std::size_t operator()(const Nodes& nodes) const;
};

class Diagram {
 public:
  /// For tuples of this width.
  Diagram(const Algebra& algebra, std::size_t width);

  Node add(Sample sample);
  /// With a child for each letter, of which some is not empty.
  Node add(const Nodes& children);
  [[nodiscard]] const Tracks& tracks() const { return tracks_; }
  [[nodiscard]] std::size_t letters() const { return letters_; }
  /// What may follow this letter.
  [[nodiscard]] Node child(Node node, std::size_t letter) const { return children_[node * letters_ + letter]; }

 private:
  struct Member {
    std::uint32_t letter = 0;
    std::uint32_t first_number = 0;
  };
  Node node_of(Sample& sample, std::span<Member> members, std::size_t length);

  const Algebra& algebra_;
  Tracks tracks_;
  std::size_t letters_;
  std::vector<std::uint32_t> weights_;
  Nodes children_;
  std::unordered_map<Nodes, Node, HashOfNodes> known_;
  std::vector<Nodes> rows_;  // One in the making for each length.
  std::uint64_t work_ = 0;
};

}  // namespace nimprove::automata
