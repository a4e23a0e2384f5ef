// Makes facts from other facts. Each step is one use of `Automata.horn`.
#include <fmt/format.h>

#include "verify/export/lean/automata/derivation.hpp"

namespace nimprove::lean {

std::string Derivation::has(const Reading& reading) {
  return checks_.has(reading, [&](Track track) { return printer_.text(meanings_[track].value); });
}

Derivation::Fact Derivation::implied(const Reading& first, const std::string& first_proof, const Reading& second,
                                     const std::string& second_proof, Automaton set) {
  const std::string lemma = checks_.horn(first, second, checks_.table(set));
  return {std::move(set), fmt::format("({} {} {})", lemma, first_proof, second_proof)};
}

Derivation::Fact Derivation::implied(const Fact& first, const Fact& second, Automaton set) {
  return implied(checks_.table(first.set), first.proof, checks_.table(second.set), second.proof, std::move(set));
}

Derivation::Fact Derivation::widened(const Reading& reading, const std::string& proof, Automaton set) {
  const Reading wanted = checks_.table(set);
  if (wanted.machine.text == reading.machine.text && wanted.tracks == reading.tracks) return {std::move(set), proof};
  const Fact greedy = everything(automata::joined(reading.tracks, set.tracks));
  return implied(checks_.table(greedy.set), greedy.proof, reading, proof, std::move(set));
}

/// With no track it is a fact about the number 0, which is then projected away.
Derivation::Fact Derivation::everything(const Tracks& tracks) {
  const Track last = tracks.empty() ? track_of(pool_.number(0), pool_.number(0)) : tracks.back();
  const Reading own = checks_.greedy(last);
  const std::string proof =
      fmt::format("(Automata.has_greedy {} {})", checks_.numeration, printer_.text(meanings_[last].value, atom));
  if (tracks.size() <= 1) return implied(own, proof, own, proof, algebra_.everything(tracks));
  const Fact earlier = everything({tracks.begin(), tracks.end() - 1});
  return implied(checks_.table(earlier.set), earlier.proof, own, proof, algebra_.everything(tracks));
}

Derivation::Fact Derivation::named(Fact fact) {
  const std::string name = fresh('f');
  block_.lines += fmt::format("have {} := {}\n", name, std::exchange(fact.proof, name));
  return fact;
}

void Derivation::add(Fact fact) {
  if (std::ranges::count(block_.facts, fact.set, &Fact::set) == 0 && fact.set != algebra_.everything(fact.set.tracks))
    block_.facts.push_back(named(std::move(fact)));
}

/// The conjunction of the block's facts, in the order of `Algebra::exists`.
Derivation::Fact Derivation::projected(const std::set<Track>& kept) {
  std::vector<Fact>& facts = block_.facts;
  const auto product_of = [&](const auto& is_taken) {
    std::ranges::stable_sort(facts, {}, [](const Fact& each) { return each.set.size(); });
    std::optional<Fact> product;
    for (const Fact& each : facts) {
      if (!is_taken(each) || (product && product->set.is_empty())) continue;
      product = product ? named(implied(*product, each, algebra_.both(product->set, each.set))) : each;
    }
    std::erase_if(facts, is_taken);
    return product ? std::move(*product) : everything({});
  };
  for (;;) {
    std::vector<Automaton> sets;
    Tracks hidden;
    for (const Fact& each : facts) {
      if (each.set.is_empty()) return implied(each, each, algebra_.nothing());
      hidden = automata::joined(hidden, sets.emplace_back(each.set).tracks);
    }
    std::erase_if(hidden, [&](Track track) { return kept.contains(track); });
    if (hidden.empty()) return product_of([](const Fact&) { return true; });
    const Track track = algebra_.cheapest(hidden, sets);
    const Fact product = product_of([&](const Fact& each) { return each.set.has_track(track); });
    add(implied(product, product, algebra_.exists(track, product.set)));
  }
}

}  // namespace nimprove::lean
