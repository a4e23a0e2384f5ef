// The laws of the named sets and functions. The prover folds what is evident in a law's formula, so each is written
// anew here, as its lemma has it.
#include <fmt/format.h>

#include "verify/export/lean/induction/facts.hpp"

namespace nimprove::lean {
namespace {

/// Builds formulas without folding anything.
struct Verbatim {
  logic::Term term;

  [[nodiscard]] Verbatim with(logic::Kind kind, Verbatim other) const { return {exactly(kind, {term, other.term})}; }
  Verbatim operator+(Verbatim other) const { return with(logic::Kind::add, other); }
  Verbatim operator-(Verbatim other) const { return with(logic::Kind::subtract, other); }
  Verbatim operator%(Verbatim other) const { return with(logic::Kind::remainder, other); }
  Verbatim operator<=(Verbatim other) const { return with(logic::Kind::at_most, other); }
  Verbatim operator&(Verbatim other) const { return with(logic::Kind::both, other); }
  [[nodiscard]] Verbatim is(Verbatim other) const { return with(logic::Kind::equal, other); }
  [[nodiscard]] Verbatim gives(Verbatim other) const { return with(logic::Kind::implies, other); }
};

class LawWriter {
 public:
  LawWriter(Printer& printer, const logic::Law& law)
      : printer_(printer),
        symbol_(*law.subject->symbol),
        modulus_(law.modulus),
        own_{law.subject},
        n_{law.subject[0]} {}

  std::vector<ProvedFact> bounds() {
    using enum logic::Symbol::Kind;
    const Verbatim natural = number(0) <= n_;
    switch (symbol_.kind) {
      case primes: return {by("prime_bound", own_.gives(number(2) <= n_))};
      case power:
        return {by(fmt::format("power_bound {} (by omega)", symbol_.base.str()),
                   natural.gives(n_.with(logic::Kind::below, own_)))};
      case factorial: return {by("factorial_bound", natural.gives((number(1) <= own_) & (n_ <= own_)))};
      case fibonacci:
        return {by("fibonacci_bound", (number(1) <= n_).gives((number(1) <= own_) & (n_ - number(1) <= own_)))};
      case bit_xor: {
        const Verbatim m{own_.term[1]};
        const Verbatim last =
            own_.is(number(0)).with(logic::Kind::iff, n_.is(m)) & (own_ % number(2)).is((n_ + m) % number(2));
        const Verbatim all = (own_ <= n_ + m) & ((n_ - m <= own_) & ((m - n_ <= own_) & last));
        return {by("nim_sum_bound", natural.gives((number(0) <= m).gives(all)))};
      }
      default: throw refusal();
    }
  }

  std::vector<ProvedFact> residues() {
    const std::string m = modulus_.str();
    if (symbol_.kind == logic::Symbol::Kind::primes) {
      return {by(fmt::format("prime_multiple {} (by omega)", m),
                 (own_ & (n_ % number(modulus_)).is(number(0))).gives(n_.is(number(modulus_))))};
    }
    const bool is_power = symbol_.kind == logic::Symbol::Kind::power;
    const auto [start, shift] = cycle();
    const std::string function = is_power ? fmt::format("({} ^ ·)", symbol_.base.str()) : symbol_.name;
    const std::string repeats =
        fmt::format("(Induction.Law.{} {} {} {} (by decide +kernel))",
                    is_power ? "power_repeats " + symbol_.base.str() : symbol_.name + "_repeats", m, start, shift);
    std::vector<ProvedFact> all;
    for (int i = 0; i < start + shift; ++i) {
      const std::string rest = residue(i).str();
      const Verbatim says = (own_ % number(modulus_)).is(number(residue(i)));
      all.push_back(i < start ? by(fmt::format("early_residue {} {} {} {} (by decide +kernel)", function, m, i, rest),
                                   n_.is(number(i)).gives(says))
                              : by(fmt::format("late_residue {} {} {} {} {} {} {} {} (by decide +kernel)", function, m,
                                               start, shift, repeats, i, i % shift, rest),
                                   ((number(start) <= n_) & (n_ % number(shift)).is(number(i % shift))).gives(says)));
    }
    return all;
  }

 private:
  [[nodiscard]] Unexportable refusal() const {
    return Unexportable{fmt::format("its proof uses a law of '{}' that has no lemma in Lean", symbol_.name)};
  }
  [[nodiscard]] Verbatim number(const Number& value) const { return {own_.term->pool->number(value)}; }

  /// The lemma's last arguments are those of the subject.
  ProvedFact by(std::string lemma, Verbatim formula) {
    for (const logic::Term argument : own_.term->args) lemma += " " + printer_.text(argument, atom);
    return {formula.term, "Induction.Law." + lemma};
  }

  [[nodiscard]] Number residue(const Number& index) const {
    const std::optional<Number> value =
        symbol_.kind == logic::Symbol::Kind::moser_de_bruijn ? std::nullopt : logic::known_value(symbol_, {&index, 1});
    if (!value) throw refusal();
    return mod(*value, modulus_);
  }

  /// Where the residues begin to repeat, and after how many.
  [[nodiscard]] std::pair<int, int> cycle() const {
    for (int end = 1;; ++end) {
      if (symbol_.kind == logic::Symbol::Kind::factorial) {
        if (residue(end) == 0) return {end, 1};
      } else if (symbol_.kind == logic::Symbol::Kind::fibonacci) {
        if (residue(end) == 0 && residue(end + 1) == 1) return {0, end};
      } else {
        for (int start = 0; start < end; ++start) {
          if (residue(start) == residue(end)) return {start, end - start};
        }
      }
    }
  }

  Printer& printer_;
  const logic::Symbol& symbol_;
  Number modulus_;
  Verbatim own_, n_;
};

}  // namespace

std::vector<ProvedFact> facts_of(Printer& printer, const logic::Law& law) {
  constexpr int largest_prime = 2000;
  const logic::Term formula = formula_of(law);
  if (formula.is(true)) return {};
  switch (law.kind) {
    case logic::Law::Kind::division: return {{formula, "Int.emod_nonneg _ (by omega)"}};
    case logic::Law::Kind::bounds: return LawWriter(printer, law).bounds();
    case logic::Law::Kind::residues: return LawWriter(printer, law).residues();
    case logic::Law::Kind::value: break;
  }
  if (law.subject->is_formula() && law.subject[0]->value > largest_prime)
    throw Unexportable(fmt::format("the kernel would take too long to decide '{}'", text_of(law.subject)));
  const char* lemma = !law.subject->is_formula() ? "value _ _" : formula == law.subject ? "prime _" : "not_prime _";
  return {{formula, fmt::format("Induction.Law.{} (by decide +kernel)", lemma)}};
}

}  // namespace nimprove::lean
