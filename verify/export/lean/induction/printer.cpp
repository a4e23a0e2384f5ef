#include "verify/export/lean/induction/printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nimprove::lean {
namespace {

struct Operator {
  std::string_view sign;
  int level, left, right;
};

const std::map<logic::Kind, Operator> operators{{logic::Kind::add, {"+", sum, sum, sum + 1}},
                                                {logic::Kind::subtract, {"-", sum, sum, sum + 1}},
                                                {logic::Kind::multiply, {"*", product, product, product + 1}},
                                                {logic::Kind::quotient, {"/", product, product, product + 1}},
                                                {logic::Kind::remainder, {"%", product, product, product + 1}},
                                                {logic::Kind::equal, {"=", relation, sum, sum}},
                                                {logic::Kind::at_most, {"≤", relation, sum, sum}},
                                                {logic::Kind::below, {"<", relation, sum, sum}},
                                                {logic::Kind::both, {"∧", both, both + 1, both}},
                                                {logic::Kind::either, {"∨", either, both + 1, either}},
                                                {logic::Kind::implies, {"→", arrow, arrow + 1, arrow}},
                                                {logic::Kind::iff, {"↔", iff, arrow + 1, arrow + 1}}};

/// Lean would take it for a `Nat`, if nothing around it said otherwise.
bool has_only_numerals(logic::Term term) {
  return term->kind == logic::Kind::number ||
         (operators.contains(term->kind) && std::ranges::all_of(term->args, has_only_numerals));
}

}  // namespace

class Printer::Scoped {
 public:
  Scoped(Printer& printer, const logic::Terms& variables) : outer_(printer.scope_, printer.scope_) {
    for (const logic::Term each : variables) {
      std::string name = printer.naming_.variable(each->name);
      while (std::ranges::count(printer.scope_, name, &std::pair<logic::Term, std::string>::second) > 0)
        name = printer.naming_.variable(name + "'");
      printer.scope_.emplace_back(each, names.emplace_back(name));
    }
  }
  std::vector<std::string> names;

 private:
  const Restored<std::vector<std::pair<logic::Term, std::string>>> outer_;
};

std::string Printer::binder_of(std::size_t parameter) const {
  const bool is_set = std::holds_alternative<logic::Symbol>(lowering_.parameters[parameter]);
  return fmt::format(" ({} : {})", naming_.parameters[parameter], is_set ? "Int → Prop" : "Int");
}

std::string Printer::binders() const {
  std::string all;
  for (std::size_t i = 0; i < naming_.parameters.size(); ++i) all += binder_of(i);
  return all;
}

std::string Printer::arguments() const {
  std::string all;
  for (const std::string& name : naming_.parameters) all += " " + name;
  return all;
}

/// A game gets its name before any variable does, so that none hides it.
void Printer::declare_games(logic::Term term) {
  logic::visit(term, [&](logic::Term part) {
    for (const logic::Game& each : lowering_.games) {
      if (part->symbol == &each.values) game(each);
    }
    return !part->is_plain;
  });
}

std::string Printer::listed(const logic::Terms& terms) {
  std::vector<std::string> texts;
  for (const logic::Term each : terms) texts.push_back(phrase(each).text);
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string Printer::rules(const logic::Game& game) {
  const Scoped position(*this, game.position);
  const std::string pattern = fmt::format("\n    | [{}] =>", fmt::join(position.names, ", "));
  std::string text = fmt::format("  heaps := {}\n", game.position.size());
  if (!game.is_position.is(true))
    text += fmt::format("  condition{} {}\n    | _ => False\n", pattern, phrase(game.is_position).text);
  text += "  moves" + pattern + (game.rules.empty() ? " .none" : "");
  for (const logic::Rule& rule : game.rules) {
    const Scoped own(*this, rule.variables);
    std::string line;
    for (const std::string& name : own.names) line += fmt::format(".each fun {} => ", name);
    std::vector<std::string> parts;
    for (const logic::Terms& part : rule.parts) parts.push_back(listed(part));
    line += fmt::format(".when {} (.to [{}])", phrase(rule.guard).at(atom), fmt::join(parts, ", "));
    text += "\n      " + (&rule == &game.rules.back() ? line : ".or (" + line + ") <|");
  }
  return text + "\n    | _ => .none\n" + (game.is_misere ? "  misere := true\n" : "");
}

const std::string& Printer::game(const logic::Game& game) {
  if (games_.contains(&game)) return games_.at(&game);
  const Restored apart(scope_, {});
  const Restored outer(used_, {});
  declare_games(game.is_position);
  for (const logic::Rule& rule : game.rules) {
    if (rule.seed_value) throw Unexportable("its proof starts from the rules, and a game in it has a seed");
    declare_games(rule.guard);
    for (const logic::Terms& part : rule.parts) {
      for (const logic::Term coordinate : part) declare_games(coordinate);
    }
  }
  const std::string body = rules(game);
  std::string binders;
  std::string arguments;
  for (const std::size_t i : parameters_of_[&game] = used_) {
    binders += binder_of(i);
    arguments += " " + naming_.parameters[i];
  }
  return games_[&game] = naming_.game(game, binders, arguments, body) + arguments;
}

std::string Printer::name_of(logic::Term constant) {
  for (std::size_t i = 0; i < lowering_.parameters.size(); ++i) {
    const logic::Term* own = std::get_if<logic::Term>(&lowering_.parameters[i]);
    if (own != nullptr && *own == constant) return naming_.parameters[*used_.insert(i).first];
  }
  return fmt::format("c{}", constant->id);
}

std::string Printer::head_of(const logic::Symbol& symbol) {
  switch (symbol.kind) {
    case logic::Symbol::Kind::primes: return "IsPrime";
    case logic::Symbol::Kind::power: return "powerOf " + symbol.base.str();
    case logic::Symbol::Kind::fibonacci: return "fibonacciAt";
    case logic::Symbol::Kind::factorial: return "factorialOf";
    case logic::Symbol::Kind::bit_xor: return "nimSum";
    case logic::Symbol::Kind::floor_sqrt: return "floorSqrt";
    case logic::Symbol::Kind::bits: return "IsBit";
    case logic::Symbol::Kind::zeckendorf: return "InZeckendorf";
    case logic::Symbol::Kind::moser_de_bruijn: return "IsMoserDeBruijn";
    case logic::Symbol::Kind::declared: return symbol.name;
    case logic::Symbol::Kind::set_parameter:
      for (std::size_t i = 0; i < lowering_.parameters.size(); ++i) {
        if (std::get_if<logic::Symbol>(&lowering_.parameters[i]) == &symbol)
          return naming_.parameters[*used_.insert(i).first];
      }
      break;
    case logic::Symbol::Kind::game:
      for (const logic::Game& each : lowering_.games) {
        if (&each.values != &symbol) continue;
        used_.insert(parameters_of_.at(&each).begin(), parameters_of_.at(&each).end());
        return games_.at(&each);
      }
      break;
  }
  throw Unexportable(fmt::format("'{}' has no translation to Lean", symbol.name));
}

Phrase Printer::application(logic::Term term) {
  std::string text = head_of(*term->symbol);
  if (term->symbol->kind == logic::Symbol::Kind::game && !naming_.names_values)
    return {fmt::format("Ruleset.grundy ({}) {}", text, listed(term->args)), call};
  for (const logic::Term argument : term->args) text += " " + phrase(argument).at(atom);
  return {text, call};
}

Phrase Printer::quantifier(logic::Term term) {
  const Scoped own(*this, term->bound);
  const std::string body = phrase(term[0]).text;
  if (term->kind == logic::Kind::least) return {fmt::format("leastWith (fun {} => {})", own.names[0], body), call};
  std::string text;
  for (const std::string& name : own.names)
    text += fmt::format("{} {} ≥ (0 : Int), ", term->kind == logic::Kind::forall ? "∀" : "∃", name);
  return {text + body, binder};
}

Phrase Printer::phrase(logic::Term term) {
  if (const auto found = operators.find(term->kind); found != operators.end()) {
    const Operator& own = found->second;
    const bool needs_type = own.level == relation && has_only_numerals(term);
    const std::string left = needs_type ? "(" + phrase(term[0]).text + " : Int)" : phrase(term[0]).at(own.left);
    return {fmt::format("{} {} {}", left, own.sign, phrase(term[1]).at(own.right)), own.level};
  }
  const auto part = [&](std::size_t i) { return phrase(term[i]); };
  switch (term->kind) {
    case logic::Kind::number: return {term->value < 0 ? "(" + term->value.str() + ")" : term->value.str()};
    case logic::Kind::constant: return {name_of(term)};
    case logic::Kind::variable: {
      const auto own = std::find_if(scope_.rbegin(), scope_.rend(), [&](const auto& in) { return in.first == term; });
      NIMPROVE_ASSERT(own != scope_.rend(), "each variable is bound");
      return {own->second};
    }
    case logic::Kind::gcd: return {fmt::format("(Int.gcd {} {} : Int)", part(0).at(atom), part(1).at(atom))};
    case logic::Kind::choice:
      return {fmt::format("(if {} then {} else {} : Int)", part(0).text, part(1).text, part(2).text)};
    case logic::Kind::truth: return {"True"};
    case logic::Kind::falsity: return {"False"};
    case logic::Kind::negation: return {"¬ " + part(0).at(relation), negated};
    case logic::Kind::apply:
    case logic::Kind::holds: return application(term);
    default: return quantifier(term);
  }
}

std::string Printer::text(logic::Term term, int least) {
  declare_games(term);
  return phrase(term).at(least);
}

std::string Printer::function(const logic::Terms& variables, logic::Term body) {
  declare_games(body);
  const Scoped own(*this, variables);
  return fmt::format("(fun {} : Int => {})", fmt::join(own.names, " "), phrase(body).text);
}

}  // namespace nimprove::lean
