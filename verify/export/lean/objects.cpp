// Translates sets and games to Lean. A set becomes a predicate on natural numbers, and a game its nim-values.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

Term Translator::at_heap(const Phrase& object, const Term& heap) {
  return substitute(object.term, variable(object.element), heap);
}

/// As `Set.holds` unfolds.
Term Translator::holds(const Phrase& set, const Term& integer) {
  const Id id = fresh();
  return bind(Kind::given, id, {integer, at_heap(set, variable(id))});
}

/// The members of a set that lists them, with short intervals of fixed numbers written out.
std::optional<std::vector<const Expr*>> Translator::listed(const Expr& set) {
  constexpr int most_members = 64;
  const Expr& e = lang::meaning(set);
  if (set.type == lang::Type::number) return {{&set}};
  if (!set.arguments.empty()) return std::nullopt;
  if (e.op == Op::moves) return listed(rules_of(e.arg(0)).arg(0));
  std::vector<const Expr*> all;
  if (e.op == Op::interval) {
    const Expr& first = e.arg(0);
    const Expr& last = e.arg(1);
    if (first.op != Op::literal || last.op != Op::literal || !first.value.natural() ||
        last.value - first.value >= most_members)
      return std::nullopt;
    for (Number value = first.value; value <= last.value; value += 1) {
      all.push_back(&literals_.emplace_back(first));
      literals_.back().value = value;
    }
    return all;
  }
  if (e.op != Op::listed && e.op != Op::set_union) return std::nullopt;
  for (const Expr* part : e.args) {
    const auto more = listed(*part);
    if (!more) return std::nullopt;
    all.insert(all.end(), more->begin(), more->end());
  }
  return all;
}

std::optional<std::vector<Phrase>> Translator::listed_naturals(const Expr& set) {
  const auto members = listed(set);
  if (!members) return std::nullopt;
  const std::vector<Phrase> values = each(*members);
  return std::ranges::all_of(values, &Phrase::is_natural) ? std::optional(values) : std::nullopt;
}

Bracket Translator::bracket(const Expr& binder, const Expr& term) {
  const auto is_known = [&](Id id) { return id == binder.index || scope_.values.contains(id); };
  if (!std::ranges::all_of(term.free, is_known)) throw refusal(term, "depends on a variable beside its index");
  const Phrase w = with_values({&binder}, {{"y", atom, make(Kind::y)}}, term);
  if (w.is_rational()) throw refusal(term, "may be a fraction");
  const Phrase whole = typed(w, Sort::integer);
  return {whole.term, "(fun y : Int => " + whole.text + ")"};
}

Phrase Translator::in_image(const Phrase& x, const Expr& binder, const Expr& term) {
  const Expr& domain = binder.arg(0);
  const auto statement = [&](const Phrase& value) {
    const Bound bound(*this, binder.index, binder.text);
    Phrase body = compare(value, Op::equal, number(term));
    if (const auto within = bounds(domain, bound.phrase)) body = join({*within, body}, Kind::conjunction);
    return Phrase{fmt::format("∃ {} : Nat, {}", bound.phrase.text, body.text), Level::binder, body.term};
  };
  Phrase whole = statement(x);
  const Term meaning = from(binder, bind(Kind::exists, binder.index, {whole.term}));
  whole.term = only_for_words(meaning, refusal(binder, "is a set of values inside a number").what());
  const Phrase general = statement({"y", atom, numeral(0)});
  std::set<Id> free = inner_variables(general.term);
  free.erase(binder.index);
  if (domain.op != Op::from || !free.empty() || !number(domain.arg(0)).is_natural()) return whole;
  const Phrase on_naturals = with_values({&binder}, {{"n", atom, variable(binder.index)}}, term);
  if (on_naturals.is_rational() || term.uses_game) return whole;
  const Bracket w = bracket(binder, term);
  const Phrase first = number(domain.arg(0));

  std::string same =
      on_naturals.is_natural()
          ? fmt::format("(as_integers (v := fun n : Nat => {}) (w := {}) (fun _ => rfl) y)", on_naturals.text, w.text)
          : "Iff.rfl";
  if (!bounds(domain, first)) same = "from_zero.trans " + same;
  const Symbol& relation = symbol(Sort::formula, "fun (y _ : Nat) => " + general.text, [&](Symbol& made) {
    made.image = {w, &binder, first.term, fmt::format("(P := fun y : Nat => {}) (fun y => {})", general.text, same)};
  });
  whole.term = with_meaning(apply(relation, Sort::formula, x.term), meaning);
  return whole;
}

/// What it takes for a natural number to be in a set that has no notation of its own in Lean.
Phrase Translator::membership(const Phrase& x, const Expr& set) {
  std::vector<Phrase> parts;
  switch (set.op) {
    case Op::from: return compare(x, Op::greater_equal, number(set.arg(0)));
    case Op::interval:
      return join({compare(number(set.arg(0)), Op::less_equal, x), compare(x, Op::less_equal, number(set.arg(1)))},
                  Kind::conjunction);
    case Op::listed:
      for (const Expr* each : set.args)
        parts.push_back(each->type == lang::Type::set ? membership(x, *each) : compare(x, Op::equal, number(*each)));
      return parts.empty() ? Phrase{"False", atom, make(Kind::falsity)} : join(parts, Kind::disjunction);
    case Op::moves: return member(x, rules_of(set.arg(0)).arg(0));
    case Op::where:
      if (const auto within = bounds(set.arg(0), x)) parts.push_back(*within);
      parts.push_back(formula(set.arg(1)));
      return join(parts, Kind::conjunction);
    case Op::image: return in_image(x, set, set.arg(1));
    case Op::condition: {
      const Phrase test = formula(set.arg(0));
      return join({join({test, member(x, set.arg(1))}, Kind::conjunction),
                   join({negation(test), member(x, set.arg(2))}, Kind::conjunction)},
                  Kind::disjunction);
    }
    default: throw refusal(set, "has no translation to Lean");
  }
}

Phrase Translator::member(const Phrase& x, const Expr& set) {
  if (x.is_rational()) return join({compare(x, Op::equal, floor(x)), member(floor(x), set)}, Kind::conjunction);
  const bool is_plain = set.is_any({Op::from, Op::interval, Op::listed});
  if (is_plain && x.is_natural()) return membership(typed(x, Sort::natural), set);
  const Phrase whole = this->set(set);
  if (x.is_natural())
    return {typed(x, Sort::natural).text + " ∈ " + whole.at(relation + 1), relation, at_heap(whole, x.term)};
  return {fmt::format("Set.holds {} {}", whole.at(atom), x.at(atom)), call, holds(whole, x.term)};
}

Phrase Translator::set(const Expr& e) {
  if (e.op == Op::named) return named(e);
  const Term x = variable(fresh());
  if (e.op == Op::cold || e.op == Op::hot) {
    const Phrase values = game(e.arg(0));
    const Term is_cold = with_meaning(equal(at_heap(values, x), numeral(0)),
                                      operation(Kind::cold, Sort::formula, {sequence_of(values, Kind::outcomes), x}));
    return {(e.op == Op::cold ? "cold " : "hot ") + values.at(atom), call, e.op == Op::cold ? is_cold : deny(is_cold),
            x->id};
  }
  if (e.op == Op::shift) {
    const bool down = e.arg(1).op == Op::negate;
    const Phrase moved = set(e.arg(0));
    const Phrase amount = integer(down ? e.arg(1).arg(0) : e.arg(1));
    const Phrase whole = typed(amount, amount.term->sort);
    const bool is_plain = amount.level >= call && amount.term->kind != Kind::number;
    return {fmt::format("{} {} {}", moved.at(sum), down ? "-" : "+", is_plain ? amount.text : whole.text), sum,
            holds(moved, make(down ? Kind::add : Kind::sub, {as_integer(x), whole.term})), x->id};
  }
  if (!e.is_any({Op::set_union, Op::intersection, Op::difference})) {
    // Equal sets must have equal texts, so the variable's number comes from the tree.
    const Bound bound(*this, e.op == Op::where ? e.index : (Id{1} << 30) + e.id, e.op == Op::where ? e.text : "x");
    const Phrase body = membership(bound.phrase, e);
    return {fmt::format("setOf fun {} => {}", bound.phrase.text, body.text), binder, body.term, bound.phrase.term->id};
  }
  Phrase whole = set(e.arg(0));
  for (std::size_t i = 1; i < e.args.size(); ++i) {
    const Phrase next = set(e.arg(i));
    const Term right = e.op == Op::difference ? deny(at_heap(next, x)) : at_heap(next, x);
    const char* sign = e.op == Op::set_union ? "∪" : e.op == Op::intersection ? "∩" : "\\";
    whole = {fmt::format("{} {} {}", whole.at(call), sign, next.at(call)), sum - 1,
             make(e.op == Op::set_union ? Kind::disjunction : Kind::conjunction, {at_heap(whole, x), right}), x->id};
  }
  return whole;
}

std::optional<std::vector<Phrase>> Translator::listed_moves(const Expr& set) {
  const auto members = listed(set);
  if (!members) return std::nullopt;
  std::vector<Phrase> all;
  for (const Expr* each : *members) {
    const Phrase value = integer(*each);
    const Phrase whole = typed(value, value.term->sort);
    all.push_back(value.is_natural() ? Phrase{value.text, value.level, whole.term}
                                     : Phrase{whole.text + ".toNat", atom, whole.term});
  }
  return all;
}

Phrase Translator::moves(const Expr& set) {
  if (const auto members = listed_moves(set)) {
    Term list = operation(Kind::no_moves, Sort::object, {});
    for (auto move = members->rbegin(); move != members->rend(); ++move) {
      const Term own = move->is_natural() ? move->term : operation(Kind::to_natural, Sort::natural, {move->term});
      list = operation(Kind::one_more_move, Sort::object, {own, list});
    }
    return {list_of(*members), atom, list};
  }
  const Expr& e = lang::meaning(set);
  if (set.arguments.empty() && e.op == Op::interval) {
    const Phrase first = as_natural(ceiling(number(e.arg(0))));
    const Phrase last = natural(e.arg(1));
    return {fmt::format("between {} {}", first.at(atom), last.at(atom)), call,
            operation(Kind::between, Sort::object, {first.term, last.term})};
  }
  if (!set.arguments.empty() || (e.op != Op::listed && e.op != Op::set_union))
    throw refusal(e, "is not a list of moves and intervals, so it exports only with a proof by induction");
  Phrase all = moves(e.arg(0));
  for (std::size_t i = 1; i < e.args.size(); ++i) {
    const Phrase more = moves(e.arg(i));
    all = {all.at(sum) + " ++ " + more.at(sum + 1), sum,
           operation(Kind::all_moves, Sort::object, {all.term, more.term})};
  }
  return all;
}

Term Translator::sequence_of(const Phrase& game, Kind kind) {
  Node values = *meaning_of(game.term).args[0];
  values.kind = kind;
  return make(std::move(values));
}

const Symbol& Translator::values_of(const Expr& game) {
  const Term values = this->game(game).term;
  if (values->kind == Kind::foreign) throw Unexportable(values->text);
  return *values->symbol;
}

const Expr& Translator::rules_of(const Expr& game) {
  const Expr& rules = lang::meaning(game);
  if (rules.op == Op::condition || !rules.closed()) throw refusal(rules, "is not a game in the parameters alone");
  if (rules.op != Op::game)
    throw refusal(rules, fmt::format("is {}, which exports only with a proof by induction", described(rules.ruleset)));
  return rules;
}

std::optional<Phrase> Translator::octal_game(const Expr& rules) {
  if (!tables_.contains(&rules)) {
    const std::optional<OctalCode> code = octal_code(theory_.tree, rules);
    if (!code) return std::nullopt;
    std::optional<OctalTable> table = octal_table(*code);
    if (!table) throw refusal(rules, "has no period that is short enough for Lean's kernel");
    tables_.emplace(&rules, std::move(*table));
  }
  const OctalTable& table = tables_.at(&rules);
  const Term heap = variable(fresh());
  const Term values = make({.kind = Kind::nim_values, .sort = Sort::object, .table = &table});
  const Term meaning = operation(Kind::letter, Sort::natural, {values, heap});
  return Phrase{fmt::format("Nimprove.octal [{}]", fmt::join(table.code, ", ")), call,
                only_for_words(meaning, refusal(rules, "is an octal game").what()), heap->id};
}

Phrase Translator::game(const Expr& e) {
  if (e.op == Op::named && e.arguments.empty()) return named(e);
  if (const std::optional<Phrase> octal = octal_game(lang::meaning(e))) return *octal;
  const Expr& rules = rules_of(e);
  const Expr* seed = nullptr;
  const solver::Convention convention = solver::match(
      rules.ruleset, [](const solver::Subtraction& own) { return own.convention; },
      [&](const solver::Seeded&) {
        seed = rules.args[1];
        return solver::Convention::normal;
      },
      [&](const auto&) -> solver::Convention { throw refusal(rules, "has no translation to Lean"); });
  const bool has_fixed_seed = seed == nullptr || lang::meaning(*seed).op == Op::digits;
  const std::string digits = seed != nullptr && has_fixed_seed ? lang::meaning(*seed).text : "";
  const std::string ending =
      has_fixed_seed ? convention_text(convention, digits) : "(.after " + word(*seed).at(atom) + ")";
  const Phrase list = moves(rules.arg(0));
  const std::string text = fmt::format("grundy {} {}", ending, list.at(atom));
  const Term heap = variable(fresh());
  Node sequence{
      .kind = Kind::nim_values, .sort = Sort::object, .args = {list.term}, .text = digits, .convention = convention};
  if (!has_fixed_seed)
    sequence.args[0] = foreign(Sort::object, refusal(*seed, "is a seed that is not written as plain letters").what());
  const Term meaning = operation(Kind::letter, Sort::natural, {make(sequence), heap});
  const auto members = listed_moves(rules.arg(0));
  if (!members || (seed != nullptr && !has_letter_rules(*seed))) {
    const char* obstacle = members ? "has a seed that is long, or not plain" : "has an interval of moves";
    return {text, call, only_for_words(meaning, refusal(rules, obstacle).what()), heap->id};
  }
  const auto given = !has_fixed_seed || !digits.empty() ? std::optional(letters(*seed)) : std::nullopt;
  const Symbol& values = symbol(Sort::natural, "fun (x _ : Nat) => " + text + " x", [&](Symbol& made) {
    made.game = {convention, {}, {}, ending, given};
    std::vector<Phrase> integers;
    for (const Phrase& move : *members) {
      made.game->moves.push_back(as_integer(move.term));
      integers.push_back(
          {move.is_natural() ? "((" + move.text + " : Nat) : Int)" : move.text.substr(0, move.text.rfind('.'))});
    }
    made.game->moves_text = list_of(integers);
  });
  return {text, call, with_meaning(apply(values, Sort::natural, heap), meaning), heap->id};
}

}  // namespace nimprove::lean
