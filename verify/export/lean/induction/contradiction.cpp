// Hands facts to the checker for arithmetic. To it, each constant, function value, `if` and quantified formula is a
// symbol without arguments.
#include <fmt/format.h>

#include "verify/engines/induction/encoder.hpp"
#include "verify/export/lean/arithmetic/rule_replay.hpp"
#include "verify/export/lean/induction/facts.hpp"

namespace nimprove::lean {
namespace {

bool is_division(logic::Term term) {
  return term->kind == logic::Kind::quotient || term->kind == logic::Kind::remainder;
}

/// The checker uses a fact only where each of its divisors is positive, which loses `d = 0 or x mod d = 0`. To allow
/// for any divisor, a division becomes a symbol, and only the rule for that symbol has the division.
enum class Divisors { positive, any };

class Abstraction {
 public:
  Abstraction(Printer& printer, const logic::Terms& parameters, Divisors divisors)
      : printer_(printer), parameters_(parameters), divisors_(divisors) {}

  Term of(logic::Term term) {
    if (const auto known = terms_.find(term); known != terms_.end()) return known->second;
    return terms_[term] = translated(term);
  }

  /// Makes each symbol the variable that the claim's obligation has for it.
  void name_variables(const logic::Claim& claim, Dictionary& dictionary) const {
    for (const auto& [term, value] : claim.numbers) {
      const auto own = terms_.find(term);
      const bool is_variable = value.has_variable([&all = value](Var v) { return all == Poly::variable(v); });
      if (own == terms_.end() || own->second->kind != Kind::apply || term->kind == logic::Kind::gcd ||
          is_division(term) || !is_variable)
        continue;
      // An `if` that the prover has folded may have the variable of another term.
      const bool is_choice =
          dictionary.problem().meaning_of<arithmetic::meaning::Choice>(arithmetic::variable_of(value)) != nullptr;
      if (is_choice == (term->kind == logic::Kind::choice)) dictionary.define(value, *own->second->symbol);
    }
  }

 private:
  Term translated(logic::Term term) {
    static const std::map<logic::Kind, Kind> kinds{{logic::Kind::add, Kind::add},
                                                   {logic::Kind::subtract, Kind::sub},
                                                   {logic::Kind::multiply, Kind::mul},
                                                   {logic::Kind::quotient, Kind::div},
                                                   {logic::Kind::remainder, Kind::mod},
                                                   {logic::Kind::truth, Kind::truth},
                                                   {logic::Kind::falsity, Kind::falsity},
                                                   {logic::Kind::equal, Kind::eq},
                                                   {logic::Kind::at_most, Kind::le},
                                                   {logic::Kind::below, Kind::lt},
                                                   {logic::Kind::negation, Kind::negation},
                                                   {logic::Kind::both, Kind::conjunction},
                                                   {logic::Kind::either, Kind::disjunction},
                                                   {logic::Kind::implies, Kind::implication},
                                                   {logic::Kind::iff, Kind::equivalence}};
    if (term->kind == logic::Kind::number) return whole(term->value);
    if (term->kind != logic::Kind::gcd && !kinds.contains(term->kind)) return unknown(term);
    std::vector<Term> args;
    for (const logic::Term arg : term->args) args.push_back(of(arg));
    if (term->kind == logic::Kind::gcd) return apply(gcd_symbol(), Sort::integer, args[0], args[1]);
    Term plain = make(kinds.at(term->kind), std::move(args));
    if (divisors_ == Divisors::positive || !is_division(term) || term[1]->kind == logic::Kind::number) return plain;
    Symbol& symbol = symbols_.emplace_back(Symbol{Sort::integer, "fun _ _ => " + printer_.text(term, atom)});
    Term own = apply(symbol, Sort::integer);
    symbol.varies = true;
    symbol.usual = plain;
    symbol.rule = {equal(own, plain), fmt::format("fun _ _ => Eq.refl ({} : Int)", printer_.text(term))};
    return own;
  }

  Term unknown(logic::Term term) {
    const Sort sort = term->is_formula() ? Sort::formula : Sort::integer;
    const std::string text = printer_.text(term, atom);
    Symbol& symbol = symbols_.emplace_back(Symbol{sort, "fun _ _ => " + text});
    symbol.varies = std::ranges::count(parameters_, term) == 0;
    Term own = apply(symbol, sort);
    if (term->kind == logic::Kind::choice) {
      symbol.rule = {chooses(own, of(term[0]), of(term[1]), of(term[2])),
                     fmt::format("fun _ _ => if_rule (α := Int) {} {} {}", printer_.text(term[0], atom),
                                 printer_.text(term[1], atom), printer_.text(term[2], atom))};
    } else if (sort == Sort::integer) {
      symbol.is_natural = true;
      symbol.rule = {at_most(whole(0), own),
                     "fun _ _ => " + (term->kind == logic::Kind::constant
                                          ? sign_of(printer_, term)
                                          : fmt::format("(Int.natCast_nonneg _ : (0 : Int) ≤ {})", text))};
    }
    return own;
  }

  Printer& printer_;
  const logic::Terms& parameters_;
  Divisors divisors_;
  std::map<logic::Term, Term> terms_;
  std::deque<Symbol> symbols_;
};

/// The prover has one unknown for the values of a symbol at arguments that are equal as polynomials.
void add_congruences(Printer& printer, const logic::Terms& parameters, std::vector<ProvedFact>& facts) {
  arithmetic::Problem problem;
  logic::Encoder encoder(problem, parameters);
  std::set<logic::Term> values;
  for (const ProvedFact& fact : facts) {
    logic::visit(fact.formula, [&](logic::Term part) {
      if (part->symbol != nullptr) values.insert(part);
      return !part->is_plain && part->bound.empty();
    });
  }
  std::map<std::pair<const logic::Symbol*, std::vector<Poly>>, logic::Term> firsts;
  for (const logic::Term value : values) {
    std::vector<Poly> arguments;
    for (const logic::Term argument : value->args) arguments.push_back(problem.expanded(encoder.number(argument)));
    const auto [first, is_new] = firsts.try_emplace({value->symbol, std::move(arguments)}, value);
    if (!is_new) facts.push_back(congruence(printer, first->second, value));
  }
}

}  // namespace

std::string sign_of(Printer& printer, logic::Term constant) { return "sign_" + printer.text(constant); }

ProvedFact congruence(Printer& printer, logic::Term first, logic::Term second) {
  logic::Pool& pool = *first->pool;
  logic::Terms variables;
  std::string names;
  for (std::size_t i = 0; i < first->args.size(); ++i) variables.push_back(pool.variable("x", i));
  std::string proof = fmt::format("(Eq.refl {})", printer.function(variables, pool.apply(*first->symbol, variables)));
  for (std::size_t i = 0; i < variables.size(); ++i) {
    names += fmt::format(" e{}", i);
    proof = fmt::format("(congr {} e{})", proof, i);
  }
  logic::Term formula = exactly(first->is_formula() ? logic::Kind::iff : logic::Kind::equal, {first, second});
  for (std::size_t i = variables.size(); i-- > 0;)
    formula = exactly(logic::Kind::implies, {exactly(logic::Kind::equal, {first[i], second[i]}), formula});
  return {formula, fmt::format("fun{} => {}({} :)", names, first->is_formula() ? "Iff.of_eq " : "", proof)};
}

std::string contradiction(ProofContext& context, Printer& printer, const logic::Terms& parameters,
                          std::vector<ProvedFact> facts, const logic::Claim* claim) {
  add_congruences(printer, parameters, facts);
  const auto refutation = [&](Divisors divisors) {
    Abstraction abstraction(printer, parameters, divisors);
    Known known;
    for (std::size_t i = 0; i < facts.size(); ++i)
      known.hypotheses.push_back({abstraction.of(facts[i].formula), fmt::format("fun _ _ => fact{}", i)});
    SideConditions sides;
    RuleReplay replay(context, known, sides, claim != nullptr ? &claim->obligation : nullptr);
    if (claim != nullptr) abstraction.name_variables(*claim, replay.dictionary());
    replay.begin(make(Kind::falsity));
    return replay.finish();
  };
  std::string last;
  try {
    last = refutation(Divisors::positive);
  } catch (const Unexportable&) {
    last = refutation(Divisors::any);
  }
  std::string tactics;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (mentions(last, fmt::format("fact{}", i)))
      tactics += fmt::format("have fact{} : {} :=\n  {}\n", i, printer.text(facts[i].formula), facts[i].proof);
  }
  return tactics + last;
}

}  // namespace nimprove::lean
