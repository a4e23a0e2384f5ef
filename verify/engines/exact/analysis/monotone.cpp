// Shows that a term never decreases as its variable n grows.
//
// The term is written as a weighted sum of parts that are known never to decrease, such as n, floor(n / a) and 2^n. If
// no weight is negative, the whole never decreases either. A remainder goes up and down, so `e mod d` is first replaced
// by `e - d * floor(e / d)`, and equal floors are collected. For example, `2a * floor(n / a) + n mod a` becomes
// `n + a * floor(n / a)`, in which both weights are positive.
#include <fmt/format.h>

#include <map>

#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

/// Coefficients by the name of the atom. The constant term has the name "".
using Combination = std::map<std::string, Number>;

struct NotEvident {};

void add_to(Combination& total, const Combination& part, const Number& factor) {
  for (const auto& [atom, coefficient] : part) total[atom] += coefficient * factor;
}

Combination scaled(const Combination& part, const Number& factor) {
  Combination total;
  add_to(total, part, factor);
  return total;
}

bool rises(const Combination& combination) {
  return std::ranges::all_of(combination, [](const auto& term) { return term.first.empty() || term.second >= 0; });
}

void require(bool condition) {
  if (!condition) throw NotEvident();
}

Combination floor_of(const Combination& inner) {
  require(rises(inner));
  std::string name = "floor(";
  for (const auto& [atom, coefficient] : inner) {
    if (coefficient != 0) name += fmt::format("+{}*{}", coefficient.str(), atom);
  }
  return {{name + ")", 1}};
}

/// The variable is bound to its first value throughout.
class Linearizer {
 public:
  Linearizer(Evaluator& evaluator, std::uint32_t variable) : evaluator_(evaluator), variable_(variable) {}

  Combination of(const Expr& e) {
    if (!e.uses(variable_)) return {{"", evaluator_.number(e)}};
    Combination total;
    switch (e.op) {
      case Op::variable: return {{"n", 1}};
      case Op::named: return of(e.arg(0));
      case Op::negate: return scaled(of(e.arg(0)), -1);
      case Op::add:
        for (const Expr* arg : e.args) add_to(total, of(*arg), 1);
        return total;
      case Op::multiply: return product(e);
      case Op::divide: return scaled(of(e.arg(0)), 1 / fixed(e.arg(1)));
      case Op::floor: return floor_of(of(e.arg(0)));
      case Op::mod:
        total = of(e.arg(0));
        add_to(total, floor_of(scaled(total, 1 / fixed(e.arg(1)))), -fixed(e.arg(1)));
        return total;
      case Op::condition: require(!e.arg(0).uses(variable_)); return of(e.arg(evaluator_.formula(e.arg(0)) ? 1 : 2));
      case Op::power:
        require_rising(e.arg(0), e.arg(1).uses(variable_) ? 1 : 0);
        require_rising(e.arg(1), 0);
        require(is_integral(e.arg(1)));
        return atom(e);
      case Op::nonnegative: require_rising(e.arg(0), 0); return of(e.arg(0));
      case Op::floor_sqrt: require_rising(e.arg(0), 0); return atom(e);
      case Op::fibonacci:
      case Op::factorial:
        require_rising(e.arg(0), 0);
        require(is_integral(e.arg(0)));
        return atom(e);
      case Op::ceil:
      case Op::min:
      case Op::max:
        for (const Expr* arg : e.args) require(arg->type == Type::number && rises(of(*arg)));
        return atom(e);
      default: throw NotEvident();
    }
  }

  /// Whether the term is an integer for every value of the variable.
  bool is_integral(const Expr& e) {
    return std::ranges::all_of(
        of(e), [&](const auto& term) { return term.second.is_integer() && !term.first.starts_with('#'); });
  }

 private:
  static Combination atom(const Expr& e) { return {{fmt::format("#{}", e.id), 1}}; }

  Number fixed(const Expr& e) {
    require(!e.uses(variable_));
    return evaluator_.number(e);
  }

  void require_rising(const Expr& e, int least) { require(rises(of(e)) && evaluator_.number(e) >= least); }

  Combination product(const Expr& e) {
    Number coefficient = 1;
    std::vector<const Expr*> varying;
    for (const Expr* arg : e.args) {
      if (arg->uses(variable_)) {
        varying.push_back(arg);
      } else {
        coefficient *= fixed(*arg);
      }
    }
    if (varying.size() == 1) return scaled(of(*varying[0]), coefficient);
    for (const Expr* factor : varying) require_rising(*factor, 0);
    return scaled(atom(e), coefficient);
  }

  Evaluator& evaluator_;
  std::uint32_t variable_;
};

}  // namespace

bool evidently_rising(Evaluator& evaluator, const Expr& e, std::uint32_t variable, const Number& first) {
  const Evaluator::Binding binding(evaluator, variable, first);
  try {
    evaluator.number(e);
    return rises(Linearizer(evaluator, variable).of(e));
  } catch (const NotEvident&) {
    return false;
  } catch (const Undefined&) {
    return false;
  }
}

}  // namespace nimprove::exact
