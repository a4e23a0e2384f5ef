// Sums, counts and densities: those that telescope, and those that follow from shifted copies of one set {w(n)}.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

/// A count or a sum, as `Adds` says it.
struct Series {
  const Node& meaning;
  Number scale;

  /// Proves that `scale` times the summand at each `side_heap()` in the window is this value. The side condition may
  /// have been shown for all heaps; `heap` is its variable.
  std::string prove_adds(RuleReplay& replay, const Term& value, bool is_within_window, const arithmetic::Proof& side,
                         const Poly& heap) const {
    const Term own = substitute(meaning.args[2], variable(meaning.id), side_heap());
    Term goal =
        meaning.kind == Kind::count ? chooses(value, own, whole(scale), whole(0)) : equal(whole(scale) * own, value);
    if (is_within_window)
      goal = implies(at_most(meaning.args[0], side_heap()), implies(below(side_heap(), meaning.args[1]), goal));
    const std::string name = for_each_heap(replay, goal, side, heap);
    return is_within_window ? name : "(fun n _ _ => " + name + " n)";
  }

  [[nodiscard]] std::string proof() const {
    return fmt::format("({}_adds {} {} {} {})", meaning.kind == Kind::count ? "count" : "sum", meaning.text,
                       text_of(whole(scale)), text_of(meaning.args[0]), text_of(meaning.args[1]));
  }
};

Term lesser(Translator& translator, const Term& a, const Term& b) {
  const Symbol& symbol = translator.symbol(Sort::integer, "fun x y : Int => min x y", [](Symbol& made) {
    made.rule = {chooses(apply(made, Sort::integer, the_x(), the_y()), at_most(the_x(), the_y()), the_x(), the_y()),
                 "min_rule_Int"};
  });
  return apply(symbol, Sort::integer, a, b);
}

Term partial_sum(RuleReplay& replay, const use::Telescope& telescope, const Term& n) {
  Term total = whole(0);
  for (const auto& [coefficient, factors] : telescope.parts) {
    Term product = replay.term_of(coefficient);
    for (const auto& [shift, divisor, cap] : factors) {
      const Term top = n + replay.term_of(shift);
      const Term bottom = replay.term_of(divisor);
      product = product * (divisor.is_zero() ? n
                           : cap             ? lesser(replay.translator(), top % bottom, replay.term_of(*cap))
                                             : top / bottom);
    }
    total = total + product;
  }
  return total;
}

void take_telescope(RuleReplay& replay, const Application& value, const use::Telescope& telescope) {
  const Symbol& total = *value.symbol;
  const Series series{*total.stands_for, telescope.scale};
  const auto up_to = [&](const Term& n) { return partial_sum(replay, telescope, n); };
  const Term n = cast(side_heap());
  const std::string side = series.prove_adds(replay, up_to(n + whole(1)) - up_to(n), telescope.is_within_window,
                                             telescope.proof, telescope.index);

  const Term& low = series.meaning.args[0];
  const Term& high = series.meaning.args[1];
  const Term first = replay.term_of(telescope.first);
  const Term stop = replay.term_of(telescope.stop);
  const Term own = whole(telescope.scale) * at_variables(total, total.arguments);
  const Term is_window = equal(cast(low), first) & equal(cast(high), stop);
  const Term says = implies(at_most(high, low), equal(own, whole(0))) &
                    implies(is_window, implies(at_most(low, high), equal(own, up_to(stop) - up_to(first))));
  const std::string proof = fmt::format("Adds.telescope {} (fun index => {}) {} {} {}", series.proof(),
                                        text_of(up_to(side_index())), side, text_of(first), text_of(stop));
  replay.take(at_arguments(total, {says, proof}), value.x, value.y);
}

/// A weighted sum of copies, as `weighted` unfolds.
class Weighted {
 public:
  Weighted(RuleReplay& replay, const use::WeightedSum& sum)
      : indices(replay.term_of(sum.stride.indices)),
        heaps(replay.term_of(sum.stride.heaps)),
        replay_(replay),
        sum_(sum),
        grows_(growing(replay, sum.growth)) {}

  [[nodiscard]] Term at(const Term& heap) const {
    return fold(whole(sum_.constant), [&](const Term& shift) { return is_value(heap + shift); });
  }
  [[nodiscard]] const Number& scale() const { return sum_.scale; }
  [[nodiscard]] Term at_index(const Term& n) const { return at(grows_.w.at(n)); }
  [[nodiscard]] Term is_value(const Term& heap) const { return hit(replay_, grows_.w, *sum_.growth.binder, heap); }
  [[nodiscard]] Term in_stride() const {
    return fold(whole(sum_.constant) * heaps, [&](const Term&) { return indices; });
  }
  /// What each lemma takes first: that w grows and has its stride, the constant, and the copies.
  [[nodiscard]] std::string arguments() const {
    std::string copies;
    for (const auto& [weight, shift] : sum_.copies)
      copies += fmt::format("{}({}, {})", copies.empty() ? "" : ", ", text_of(whole(weight)),
                            text_of(replay_.term_of(shift)));
    return fmt::format("{} {} {} [{}]", grows_.proof, strides(replay_, grows_.w, indices, heaps),
                       text_of(whole(sum_.constant)), copies);
  }

  const Term indices, heaps;

 private:
  Term fold(Term total, const std::function<Term(const Term&)>& value) const {
    for (auto copy = sum_.copies.rbegin(); copy != sum_.copies.rend(); ++copy)
      total = whole(copy->weight) * value(replay_.term_of(copy->shift)) + total;
    return total;
  }

  RuleReplay& replay_;
  const use::WeightedSum& sum_;
  Growing grows_;
};

/// If the window is `strides` times this long, the total is that many times the total of one stride. `lemma` says so
/// for any number of strides.
void take_total(RuleReplay& replay, const Application& value, const Weighted& weighted, const Term& length,
                const Poly& strides, const std::string& lemma) {
  const Symbol& total = *value.symbol;
  const Term& low = total.stands_for->args[0];
  const Term& high = total.stands_for->args[1];
  const Term many = replay.term_of(strides);
  const Term own = whole(weighted.scale()) * at_variables(total, total.arguments);
  const Term says = implies(at_most(low, high), implies(equal(cast(high), cast(low) + many * length),
                                                        equal(own, many * weighted.in_stride())));
  replay.take(at_arguments(total, {says, lemma + " " + text_of(many)}), value.x, value.y);
}

void count_heaps(RuleReplay& replay, const Application& value, const use::Count& count) {
  const Series series{*value.symbol->stands_for, count.sum.scale};
  const Weighted weighted(replay, count.sum);
  const std::string side =
      series.prove_adds(replay, weighted.at(cast(side_heap())), count.is_within_window, count.proof, count.heap);
  take_total(replay, value, weighted, weighted.heaps, *count.strides,
             fmt::format("Grows.count_rule {} {} {}", weighted.arguments(), series.proof(), side));
}

void count_indices(RuleReplay& replay, const Application& value, const use::IndexCount& count) {
  const Series series{*value.symbol->stands_for, count.sum.scale};
  const Weighted weighted(replay, count.sum);
  const std::string at_values = series.prove_adds(replay, weighted.at_index(cast(side_heap())), count.is_within_window,
                                                  count.at_values, count.index);
  const Term vanishes =
      implies(equal(weighted.is_value(side_index()), whole(0)), equal(weighted.at(side_index()), whole(0)));
  const std::string elsewhere = replay.prove(
      {"∀ index : Int, " + text_of(vanishes), About::each_index, vanishes, count.elsewhere, count.between});
  take_total(replay, value, weighted, weighted.indices, count.strides,
             fmt::format("Grows.index_rule {} {} {} {}", weighted.arguments(), series.proof(), at_values, elsewhere));
}

}  // namespace

void explain_total(RuleReplay& replay, const Application& value) {
  const Symbol& total = *value.symbol;
  const auto is_own = [&](const Expr& term) {
    return term.closed() ? replay.translator().number(term).term->symbol == &total
                         : same_place(term, *total.stands_for->source);
  };
  for (const use::Count* count : replay.uses<use::Count>()) {
    if (is_own(*count->term)) replay.try_to([&] { count_heaps(replay, value, *count); });
  }
  for (const use::IndexCount* count : replay.uses<use::IndexCount>()) {
    if (is_own(*count->term)) replay.try_to([&] { count_indices(replay, value, *count); });
  }
  for (const use::Telescope* telescope : replay.uses<use::Telescope>()) {
    if (same_place(*telescope->term, *total.stands_for->source))
      replay.try_to([&] { take_telescope(replay, value, *telescope); });
  }
}

ProvedRatio density_of(RuleReplay& replay, const Node& density) {
  for (const use::Count* count : replay.uses<use::Count>()) {
    if (count->strides || replay.translator().number(*count->term).text != density.text) continue;
    const Weighted weighted(replay, count->sum);
    const Phrase set = replay.translator().set(count->term->arg(0));
    const Term scale = whole(count->sum.scale);
    const Term follows =
        chooses(weighted.at(cast(side_heap())), Translator::at_heap(set, side_heap()), scale, whole(0));
    const std::string side = for_large_heaps(replay, follows, count->proof, count->heap);
    return {make(Kind::truth), weighted.in_stride(), scale * weighted.heaps,
            fmt::format("(Grows.density_rule {} {} {} {} (Int.sign_eq_one_iff_pos.1 rfl))", weighted.arguments(),
                        set.at(atom), text_of(scale), side)};
  }
  throw Unexportable("it has a density that its proof did not compute");
}

}  // namespace nimprove::lean::rules
