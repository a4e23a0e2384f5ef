#include "verify/export/smt2/smtlib.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

namespace nimprove::exports {
namespace {

using arithmetic::Fact;
using arithmetic::Formula;
using arithmetic::Monomial;
using arithmetic::Poly;
namespace meaning = arithmetic::meaning;

class Script {
 public:
  explicit Script(const arithmetic::Obligation& obligation) : obligation_(obligation), problem_(obligation.problem) {}

  std::string write() {
    const std::vector<Formula> formulas = problem_.formulas({obligation_.goal});
    text_ = "(set-info :smt-lib-version 2.6)\n(set-logic QF_LIA)\n";
    declare(formulas);
    name_shared_parts(formulas);
    facts(Fact::Kind::definition,
          "Definitions. Whatever the parameters and variables are, the other constants can meet these.");
    facts(Fact::Kind::hypothesis, "Hypotheses.");
    facts(Fact::Kind::lemma,
          "Lemmas, true of all integers. Unless it says otherwise, each is: u >= 0 and v >= 0 give u*v >= 0.");
    heading("The goal, negated: " + obligation_.title);
    return text_ + "(assert (not " + of(obligation_.goal) + "))\n(check-sat)\n(exit)\n";
  }

 private:
  void heading(const std::string& line) { text_ += "\n; " + printable(line) + "\n"; }

  [[nodiscard]] std::string symbol(const Monomial& monomial) const {
    // Quoting does not get past the names of the logic's own functions, nor in Z3 past every reserved word.
    static const std::set<std::string> taken{"abs",    "div",     "rem",         "ite",     "distinct", "xor",
                                             "true",   "false",   "divisible",   "iand",    "to_int",   "to_real",
                                             "is_int", "_",       "as",          "par",     "match",    "lambda",
                                             "BINARY", "DECIMAL", "HEXADECIMAL", "NUMERAL", "STRING"};
    std::string name;
    for (const arithmetic::Var v : monomial) name += (name.empty() ? "" : "*") + problem_.variables()[v].name;
    return "|" + name + (taken.contains(name) ? ".|" : "|");
  }

  [[nodiscard]] std::string explain(const arithmetic::Variable& variable) const {
    const auto show = [this](const Poly& poly) { return problem_.show(poly); };
    if (const auto* q = std::get_if<meaning::Quotient>(&variable.meaning)) {
      return fmt::format("floor(({}) / ({})){}", show(q->top), show(q->bottom),
                         q->less.is_zero() ? "" : " - (" + show(q->less) + ")");
    }
    if (const auto* c = std::get_if<meaning::Choice>(&variable.meaning))
      return fmt::format("either {} or {}", show(c->yes), show(c->no));
    if (const auto* g = std::get_if<meaning::Gcd>(&variable.meaning))
      return fmt::format("gcd({}, {})", show(g->a), show(g->b));
    if (const auto* s = std::get_if<meaning::Solution>(&variable.meaning))
      return fmt::format("the k with ({}) * k = {} modulo {}", show(s->factor), show(s->target), show(s->modulus));
    if (const auto* a = std::get_if<meaning::Alias>(&variable.meaning)) return show(a->value);
    return !variable.note.empty() ? variable.note : variable.varying ? "a variable" : "a parameter";
  }

  void declare(const std::vector<Formula>& formulas) {
    std::set<Monomial, arithmetic::MonomialOrder> monomials;
    visit(formulas, [&](const Formula& formula) {
      for (const auto& [monomial, coefficient] : formula.poly().terms()) {
        if (!monomial.empty()) monomials.insert(monomial);
        for (const arithmetic::Var v : monomial) monomials.insert({v});
      }
    });
    heading("A constant named |a*b| stands for that product. The solver knows of it only what the lemmas say.");
    for (const Monomial& monomial : monomials) {
      text_ += "(declare-const " + symbol(monomial) + " Int)";
      text_ += monomial.size() == 1 ? " ; " + printable(explain(problem_.variables()[monomial[0]])) + "\n" : "\n";
    }
  }

  void name_shared_parts(const std::vector<Formula>& formulas) {
    std::map<const void*, int> uses;
    visit(formulas, [&](const Formula& formula) {
      for (const Formula& part : formula.parts()) ++uses[part.identity()];
    });
    visit(formulas, [&](const Formula& formula) {
      if (formula.parts().size() < 2 || uses[formula.identity()] < 2) return;
      if (names_.empty()) heading("Formulas that are used more than once.");
      const std::string name = fmt::format("|formula {}|", names_.size() + 1);
      text_ += fmt::format("(define-fun {} () Bool {})\n", name, of(formula));
      names_[formula.identity()] = name;
    });
  }

  void facts(Fact::Kind kind, const std::string& title) {
    bool first = true;
    for (const Fact& fact : problem_.facts()) {
      if (fact.kind != kind) continue;
      if (std::exchange(first, false)) heading(title);
      text_ += "(assert " + of(fact.formula) + ")" + (fact.note.empty() ? "" : " ; " + printable(fact.note)) + "\n";
    }
  }

  /// The terms with this sign, without it.
  [[nodiscard]] std::string side(const Poly& poly, int sign) const {
    std::vector<std::string> terms;
    for (const auto& [monomial, coefficient] : poly.terms()) {
      if (coefficient.sign() != sign) continue;
      const std::string size = abs(coefficient).str();
      terms.push_back(monomial.empty() ? size
                      : size == "1"    ? symbol(monomial)
                                       : fmt::format("(* {} {})", size, symbol(monomial)));
    }
    return terms.empty()       ? "0"
           : terms.size() == 1 ? terms[0]
                               : fmt::format("(+ {})", fmt::join(terms.rbegin(), terms.rend(), " "));
  }

  [[nodiscard]] std::string of(const Formula& formula) const {
    using Kind = Formula::Kind;
    if (const auto name = names_.find(formula.identity()); name != names_.end()) return name->second;
    if (formula.is_atom()) {
      return fmt::format("({} {} {})", formula.kind() == Kind::zero ? "=" : ">=", side(formula.poly(), 1),
                         side(formula.poly(), -1));
    }
    if (formula.parts().empty()) return formula.is(true) ? "true" : "false";
    std::string text = formula.kind() == Kind::negation ? "(not"
                       : formula.kind() == Kind::all    ? "(and"
                       : formula.kind() == Kind::any    ? "(or"
                                                        : "(=";
    for (const Formula& part : formula.parts()) text += " " + of(part);
    return text + ")";
  }

  const arithmetic::Obligation& obligation_;
  const arithmetic::Problem& problem_;
  std::map<const void*, std::string> names_;
  std::string text_;
};

}  // namespace

std::string to_smtlib(const arithmetic::Obligation& obligation) { return Script(obligation).write(); }

}  // namespace nimprove::exports
