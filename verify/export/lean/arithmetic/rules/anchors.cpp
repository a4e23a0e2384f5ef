// The growth of the term of a set {w(n) for n ...}, its anchors, and membership in it.
#include <fmt/format.h>

#include "verify/export/lean/arithmetic/rules/rules.hpp"

namespace nimprove::lean::rules {
namespace {

/// The start of the domain, if the growth is proved only from there.
Term low_of(Translator& translator, const use::Growth& growth) {
  if (growth.kind != use::Growth::Kind::strict_on_domain) return nullptr;
  const Expr& domain = growth.binder->arg(0);
  return domain.op == Op::from ? cast(translator.natural(domain.arg(0)).term) : whole(0);
}

std::string option_text(const Term& low) { return low ? "(some " + text_of(low) + ")" : "none"; }

const Symbol& anchor_symbol(Translator& translator, const Bracket& w, const Term& low) {
  return translator.symbol(Sort::integer, fmt::format("fun (x _ : Int) => anchor {} {} x", w.text, option_text(low)));
}

}  // namespace

std::string strides(RuleReplay& replay, const Bracket& w, const Term& indices, const Term& heaps) {
  const Term n = side_index();
  return replay.prove({fmt::format("Strides {} {} {}", w.text, text_of(indices), text_of(heaps)), About::each_index,
                       below(whole(0), indices) & equal(w.at(n + indices), w.at(n) + heaps)});
}

Growing growing(RuleReplay& replay, const use::Growth& growth, const Bracket& w) {
  Growing made{w, low_of(replay.translator(), growth), growth.kind == use::Growth::Kind::weak ? 0 : 1, {}};
  const Term n = side_index();
  const Term rises = at_most(w.at(n) + cast(numeral(made.gap)), w.at(n + whole(1)));
  const auto prove = [&](const std::string& statement, const Term& goal) {
    return replay.prove({statement, About::each_index, goal, growth.proof, growth.index});
  };
  if (made.gap > 0) {
    const std::string statement = fmt::format("Rises {} {} 1", w.text, option_text(made.low));
    made.proof = "(Rises.strictly " + prove(statement, implies(made.is_above(n), rises)) + ")";
    return made;
  }
  const Term heaps = replay.term_in(growth.proof, growth.stride->heaps);
  made.proof = fmt::format(
      "(Strides.weakly {} {})", strides(replay, w, replay.term_in(growth.proof, growth.stride->indices), heaps),
      prove(fmt::format("RisesWeakly {} {}", w.text, text_of(heaps)), rises & below(whole(0), heaps)));
  return made;
}

Term hit(RuleReplay& replay, const Bracket& w, const Expr& binder, const Term& y) {
  const auto describe = [&](Symbol& made) { made.image = {.w = w, .binder = &binder}; };
  return apply(replay.translator().symbol(Sort::integer, "fun (x _ : Int) => hit " + w.text + " x", describe),
               Sort::integer, y);
}

std::vector<const use::Anchor*> anchors_of(RuleReplay& replay, const Expr& binder, const Poly& heap) {
  std::vector<const use::Anchor*> found = replay.uses<use::Anchor>();
  std::erase_if(found, [&](const use::Anchor* each) { return !same_place(*each->growth.binder, binder); });
  const Poly usual = replay.dictionary().usual(heap);
  const auto is_elsewhere = [&](const use::Anchor* each) { return replay.dictionary().expanded(each->heap) != usual; };
  if (!std::ranges::all_of(found, is_elsewhere)) std::erase_if(found, is_elsewhere);
  return found;
}

void name_variables(RuleReplay& replay, const use::Anchor& anchor) {
  if (!anchor.variable) return;
  Translator& translator = replay.translator();
  const Bracket w = translator.bracket(*anchor.growth.binder, *anchor.growth.term);
  replay.dictionary().define(*anchor.variable, anchor_symbol(translator, w, low_of(translator, anchor.growth)),
                             anchor.heap, 0, anchor.index - *anchor.variable);
}

void take_instances(RuleReplay& replay, const use::Anchor& anchor) {
  if (!anchor.variable) return;
  const Growing grows = growing(replay, anchor.growth);
  const Term index = apply(anchor_symbol(replay.translator(), grows.w, grows.low), Sort::integer, the_x());
  const Term is_reached = grows.low ? at_most(grows.w.at(grows.low), the_x()) : make(Kind::truth);
  replay.take({implies(is_reached, grows.is_anchor(the_x(), index)), "fun x _ => Grows.anchored " + grows.proof + " x"},
              anchor.heap);
}

void take_instances(RuleReplay& replay, const use::Rise& rise) {
  const Growing grows = growing(replay, rise.growth);
  const Term rises = at_most(grows.w.at(the_x()) + cast(numeral(grows.gap)), grows.w.at(the_x() + whole(1)));
  replay.take({implies(grows.is_above(the_x()), rises), "fun x _ => Grows.rises " + grows.proof + " x"}, rise.index);
}

void explain_membership(RuleReplay& replay, const Application& value) {
  const Symbol::Image& image = *value.symbol->image;
  for (const use::Anchor* anchor : anchors_of(replay, *image.binder, value.x)) {
    const Growing grows = growing(replay, anchor->growth, image.w);
    const Term n = the_y();
    if (value.symbol->sort == Sort::integer) {
      if (grows.low || grows.gap == 0) continue;
      const Term own = apply(*value.symbol, Sort::integer, the_x());
      replay.take(
          {implies(grows.is_anchor(the_x(), n), chooses(own, at_most(the_x(), image.w.at(n)), whole(1), whole(0))),
           "Grows.hit_rule " + grows.proof},
          value.x, anchor->index);
      continue;
    }
    const Term heap = variable(replay.translator().fresh());
    const Term own = apply(*value.symbol, Sort::formula, heap);
    const Term first = cast(image.first);
    const Term is_reached = at_most(image.w.at(first), heap);
    const Term rule =
        implies(own, is_reached) &
        implies(grows.is_anchor(heap, n), implies(is_reached, equivalent(own, at_most(heap, image.w.at(n)))));
    replay.take(
        {whenever(heap->id, the_x(), implies(grows.is_above(first), rule)),
         fmt::format("fun x n _ => Grows.member {} {} {} x.toNat n", grows.proof, text_of(image.first), image.meaning)},
        value.x, anchor->index);
  }
}

}  // namespace nimprove::lean::rules
