// The export to SMT-LIB: the obligations that Z3 proved, one in each file, for another solver to prove again.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <regex>
#include <set>
#include <utility>

#include "verify/base/source.hpp"
#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/export/export.hpp"

namespace nimprove::exports {
namespace {

using arithmetic::Fact;
using arithmetic::Formula;
using arithmetic::Monomial;
using arithmetic::Poly;
namespace meaning = arithmetic::meaning;

/// The commands for one obligation, with comments. The answer is `unsat` if the obligation is proved.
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

constexpr std::string_view how_to_check = R"(
Each file is a problem in linear integer arithmetic. A statement is proved if every file of its section, and of the
sections that it rests on, gets the answer `unsat`:

    for file in *.smt2; do z3 "$file"; cvc5 "$file"; done

A *part* is one conjunct or case of the statement, together with the fact that it is defined; the parts make up the whole.
A part "by induction on the heap" assumes the statement at each option of a heap, and the mex rule. For `classes` there is
one part for each value, and a nim-value is at most the number of moves.

A *side condition* is what a proof rule needs before its conclusion may stand in a later file:

| Side condition | What it grants |
|---|---|
| w increases | Each heap y has an anchor n with w(n) <= y < w(n + 1), and y is a value of w if w(n) = y. |
| p is a period of all large heaps | The least period divides p. |
| no period is half of p or less | The least period is p, which then stands in its place. |
| the period holds from q on; it fails just before q | The least preperiod is at most q; it is at least q. |
| a set or a summand is a weighted sum of shifts; that sum is 0 between the values of w; the stride is positive; the window is a whole number of strides | The value that stands in place of a count, sum or density. |
| the partial sums have the formula that was guessed | The sum is that formula at its end, less the same at its start. |
| anything about a Venn region | Nothing: it only guided the choice of the weights. |
)";

/// A statement's name as it stands in the names of its files.
std::string stem_of(const std::string& name) {
  std::string stem = name.substr(0, 100);
  std::ranges::replace(stem, '\'', '_');
  return stem;
}

/// An indented block is shown as it is, whatever it holds.
std::string as_code(std::string_view text) {
  std::string block;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    block += "    " + printable(text.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  return block;
}

/// The obligations of a true statement. If its evidence has none, this is null and the result says why.
const decide::ArithmeticProof* obligations_in(const decide::Evidence& evidence, decide::Result& result) {
  const auto decline = [&](const std::string& why) -> const decide::ArithmeticProof* {
    mark_not_exported(result, why + ", so there is nothing for a solver");
    return nullptr;
  };
  return solver::match(
      evidence, [](const decide::ArithmeticProof& proof) { return &proof; },
      [&](const decide::WordProof&) { return decline("words were checked for its cases"); },
      [&](const decide::InstanceProofs&) { return decline("the obligations of its single instances are not kept"); },
      [&](const decide::Enumeration&) { return decline("the exact evaluator checked its instances"); });
}

class Smt2Export final : public Export {
 public:
  Smt2Export(const lang::Theory& theory, const decide::Options& options)
      : theory_(theory), verifier_(theory, with_z3(options)) {}

  decide::Result add(std::size_t statement) override {
    if (!results_.contains(statement)) results_.emplace(statement, write_statement(statement));
    return results_[statement];
  }

  [[nodiscard]] std::vector<File> files() const override {
    std::string index = fmt::format("{}\n\nFrom the file\n\n{}{}", index_mark, as_code(theory_.file), how_to_check);
    for (const auto& [statement, section] : sections_) index += section;
    std::vector<File> all = scripts_;
    all.push_back({index_name, std::move(index)});
    return all;
  }

  [[nodiscard]] bool may_write(const std::string& file_name) const override {
    return file_name == index_name || std::regex_match(file_name, std::regex(R"(\d\d+-\w+-\d\d+\.smt2)"));
  }

  [[nodiscard]] std::set<std::string> theorems_in(std::span<const File> files) const override {
    std::set<std::string> stems;
    for (const File& file : files) {
      const std::size_t start = file.name.find('-') + 1;
      if (file.name != index_name) stems.insert(file.name.substr(start, file.name.rfind('-') - start));
    }
    return stems;
  }

  /// A script does not state its theorem in full, so it would pass for a proof of a false one of the same name.
  [[nodiscard]] bool withdraws(const std::string& theorem) const override {
    return std::ranges::any_of(results_, [&](const auto& entry) {
      return entry.second.verdict == decide::Verdict::refuted && stem_of(entry.second.statement->name) == theorem;
    });
  }

 private:
  /// Only Z3 leaves obligations, so no other method should take a statement from it.
  static decide::Options with_z3(decide::Options options) {
    options.engine = decide::Engine::z3;
    return options;
  }
  /// What Z3 leaves open, the exact evaluator may still refute, or prove without obligations.
  decide::Result verdict_on(std::size_t statement) {
    const Clock::time_point deadline = verifier_.deadline(sweep::Scope::all);
    const decide::Result& by_z3 = verifier_.decide(statement, sweep::Scope::all);
    if (by_z3.verdict != decide::Verdict::unknown) return by_z3;
    decide::Result exact = verifier_.decide_by(decide::Engine::exact, statement, deadline);
    exact.seconds += by_z3.seconds;
    return exact.is_decided() ? exact : by_z3;
  }

  decide::Result write_statement(std::size_t statement) {
    decide::Result result = verdict_on(statement);
    const std::shared_ptr<const decide::Evidence> evidence = result.evidence;
    const decide::ArithmeticProof* proof = evidence ? obligations_in(*evidence, result) : nullptr;
    std::vector<std::string> foundations;
    for (const std::size_t earlier : proof != nullptr ? proof->rests_on() : std::set<std::size_t>()) {
      foundations.push_back("`" + theory_.statements[earlier].name + "`");
      if (!add(earlier).is_true())
        mark_not_exported(result, "it rests on '" + theory_.statements[earlier].name + "', which is not");
    }

    const std::string& name = result.statement->name;
    std::string& section = sections_[statement] =
        fmt::format("\n## `{}`\n\n{}\n", name, as_code(result.statement->written.text()));
    if (!result.is_true()) {
      section +=
          fmt::format("**Not exported.** The verdict is `{}`.\n\n{}", name_of(result.verdict), as_code(result.reason));
      return result;
    }
    if (!foundations.empty()) section += fmt::format("It rests on {}.\n\n", fmt::join(foundations, ", "));
    section += "Its files, in the order of the proof:\n\n";
    std::set<std::string> written;
    for (const arithmetic::Obligation& obligation : proof->obligations) {
      const std::string script = Script(obligation).write();
      if (!written.insert(script).second) continue;
      const std::string file = fmt::format("{:02}-{}-{:02}.smt2", statement + 1, stem_of(name), written.size());
      const std::string role =
          printable(fmt::format("{}: {}", obligation.is_side_condition ? "side condition" : "part", obligation.title));
      scripts_.push_back(
          {file, fmt::format("{}\n; {}\n; {}\n{}", script_mark, result.statement->written.brief(), role, script)});
      section += as_code(file + "  " + role);
    }
    return result;
  }

  static constexpr const char* index_name = "index.md";

  const lang::Theory& theory_;
  decide::Verifier verifier_;
  std::map<std::size_t, decide::Result> results_;
  std::map<std::size_t, std::string> sections_;
  std::vector<File> scripts_;
};

}  // namespace

std::unique_ptr<Export> smt2_export(const lang::Theory& theory, const decide::Options& options) {
  return std::make_unique<Smt2Export>(theory, options);
}

}  // namespace nimprove::exports
