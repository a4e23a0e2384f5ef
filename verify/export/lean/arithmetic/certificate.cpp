// Writes what the search has derived as data for the checker, without the steps that the empty clause does not need.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <span>

#include "verify/export/lean/arithmetic/grounder.hpp"
#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {
namespace {

using Entries = std::vector<std::uint64_t>;

/// The checker has 16 bits for a literal and for a monomial.
constexpr std::uint64_t half_word = 1 << 16;
/// Lean takes a few milliseconds for each clause.
constexpr std::size_t most_clauses = 200'000;

/// Numbers its items in the order in which they are first asked for.
template <class Item>
struct Numbering {
  std::uint64_t operator[](const Item& item) {
    const auto [entry, is_new] = numbers.try_emplace(item, items.size());
    if (is_new) items.push_back(item);
    return entry->second;
  }
  std::vector<Item> items;
  std::map<Item, std::uint64_t> numbers;
};

/// As `unpack` reads it.
std::string packed(const Entries& entries) {
  if (entries.empty()) return "0";
  const auto digits = std::max<std::uint64_t>(1, (std::bit_width(std::ranges::max(entries)) + 3) / 4);
  std::string text = "0x1";
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) text += fmt::format("{:0{}x}", *entry, digits);
  return text + fmt::format("{:02x}", 4 * digits);
}

/// As `Context.apply` reads it.
std::uint64_t kind_of(const Symbol& symbol) {
  return symbol.sort == Sort::natural ? 0 : symbol.sort == Sort::integer ? 1 : 2;
}

class CertificateWriter {
 public:
  CertificateWriter(const Dictionary& dictionary, const Grounding& grounding)
      : dictionary_(dictionary), grounding_(grounding) {}

  Certificate write() {
    monomials_[{}];
    select();
    std::vector<Entries> clauses;
    std::vector<Entries> reasons;
    for (const auto& [id, number] : clause_numbers_) {
      const Clause& clause = grounding_.circuit.clauses()[id];
      clauses.emplace_back();
      for (const Literal l : clause.literals) clauses.back().push_back(literal(l));
      reasons.push_back(reason(clause));
    }
    std::string premises;
    std::string proofs;
    for (const Premise* premise : premises_.items) {
      std::vector<Id> bound;
      premises += (premises.empty() ? "\n    " : ",\n    ") + syntax(premise->formula, bound);
      proofs += premise->proof + ",\n      ";
    }
    auto rows = referred_rows();
    std::string tables = table("clause", clauses);
    tables += table("reason", reasons);
    for (const char* field : {"proposition", "floor", "symbol", "form", "monomial"})
      tables += table(field, rows[field]);
    if (2 * propositions_.size() > half_word || monomials_.items.size() > half_word || clauses.size() > most_clauses)
      throw Unexportable("its certificate would be too large to check");
    text_ +=
        fmt::format("noncomputable def {} : Certificate where\n  inputs := {}\n  width := {}\n{}  premises := [{}]\n",
                    name_, dictionary_.inputs().size(), width_, tables, premises);
    write_checks(reasons);
    // Left to itself, the elaborator computes closed terms on one side only, and then fails to match the sides.
    return {std::move(text_),
            fmt::format(
                "refine {0}.refutes {1} ?_\ndsimp only [{0}, Every, F.Holds, Z.value, N.value, Context.apply, nth]\n"
                "with_unfolding_all\n  exact ⟨{2}trivial⟩\n",
                name_, context(), proofs)};
  }

 private:
  void select() {
    const std::vector<Clause>& clauses = grounding_.circuit.clauses();
    clause_numbers_[static_cast<ClauseId>(clauses.size() - 1)];
    for (auto entry = clause_numbers_.end(); entry != clause_numbers_.begin();) {
      const Clause& clause = clauses[(--entry)->first];
      for (const auto& [earlier, left] : clause.hints) clause_numbers_[earlier];
      for (const Literal l : clause.literals) propositions_[l / 2];
    }
    for (auto entry = propositions_.end(); entry != propositions_.begin();) {
      const Proposition& proposition = grounding_.circuit.propositions()[(--entry)->first];
      if (!proposition.atom) propositions_.insert({{proposition.left / 2, 0}, {proposition.right / 2, 0}});
    }
    for (std::uint64_t next = 0; auto& [id, number] : clause_numbers_) number = next++;
    for (std::uint64_t next = 0; auto& [v, number] : propositions_) number = next++;
  }

  [[nodiscard]] std::uint64_t literal(Literal l) const { return 2 * propositions_.at(l / 2) + l % 2; }

  /// The checker has the inputs first. The other variables keep their order.
  [[nodiscard]] std::uint64_t position(Var v) const {
    const auto& inputs = dictionary_.inputs();
    const auto input = std::ranges::find(inputs, v, &std::pair<Id, Var>::second);
    if (input != inputs.end()) return static_cast<std::uint64_t>(input - inputs.begin());
    return v +
           static_cast<std::uint64_t>(std::ranges::count_if(inputs, [&](const auto& each) { return each.second > v; }));
  }

  /// Makes room for the sum in the checker's packed forms.
  void widen(const Clause& sum) {
    Number size = sum.numbers[0] + 2;
    for (std::size_t i = 0; i < sum.literals.size(); ++i) {
      size += sum.numbers[i + 1];
      for (const auto& [monomial, coefficient] : grounding_.circuit.propositions()[sum.literals[i] / 2].atom->terms())
        size += abs(coefficient) * sum.numbers[i + 1];
    }
    while (nimprove::power(2, width_) < size) ++width_;
  }

  Entries reason(const Clause& clause) {
    Entries entries{static_cast<std::uint64_t>(clause.reason)};
    if (clause.reason == Clause::Reason::propagation) {
      entries.push_back(clause_numbers_.at(clause.hints.back().first));
      for (const auto& [id, left] : std::span(clause.hints).first(clause.hints.size() - 1))
        entries.push_back(clause_numbers_.at(id) * half_word + literal(left));
    } else if (clause.reason == Clause::Reason::sum) {
      widen(clause);
      for (const std::int64_t number : clause.numbers) entries.push_back(static_cast<std::uint64_t>(number));
    } else if (clause.reason == Clause::Reason::gate) {
      entries.push_back(propositions_.at(static_cast<std::uint32_t>(clause.numbers[0])));
    } else {
      const Grounding::Instance& instance = grounding_.instances[static_cast<std::size_t>(clause.numbers[0])];
      entries.insert(entries.end(),
                     {premises_[instance.premise], forms_[instance.x], forms_[instance.y], instance.floors.size()});
      for (const std::size_t floor : instance.floors) entries.push_back(floors_[floor]);
      for (const Var v : instance.variables) entries.push_back(position(v));
      variables_.insert(instance.variables.begin(), instance.variables.end());
    }
    return entries;
  }

  std::uint64_t symbol(const Symbol& symbol) { return symbols_[symbol.sort][&symbol]; }

  /// The rows of the tables that the clauses and their reasons refer to. Each table may add rows to those after it.
  std::map<std::string, std::vector<Entries>> referred_rows() {
    std::map<std::string, std::vector<Entries>> rows;
    for (const auto& [v, number] : propositions_) {
      const auto& [atom, left, right] = grounding_.circuit.propositions()[v];
      rows["proposition"].push_back(atom ? Entries{forms_[*atom]} : Entries{literal(left), literal(right)});
    }
    for (const std::size_t i : floors_.items) {
      const auto& [top, bottom, quotient, low, high] = grounding_.floors[i];
      rows["floor"].push_back({forms_[top], forms_[bottom], forms_[quotient], literal(low), literal(high)});
    }
    for (const arithmetic::Var v : variables_) {
      const auto& [own, x, y, less] = dictionary_.definitions().at(v);
      rows["symbol"].resize(position(v));
      rows["symbol"].push_back({kind_of(*own), symbol(*own), forms_[x], forms_[y], forms_[less]});
    }
    for (const Poly& form : forms_.items) {
      Entries& row = rows["form"].emplace_back();
      for (const auto& [monomial, coefficient] : form.terms()) {
        const Number term = (2 * abs(coefficient) + (coefficient < 0 ? 1 : 0)) * half_word + monomials_[monomial];
        if (!term.natural()) throw Unexportable("a number in it is too large for a certificate");
        row.push_back(*term.natural());
      }
    }
    for (const arithmetic::Monomial& monomial : monomials_.items) {
      Entries& row = rows["monomial"].emplace_back();
      for (const Var v : monomial) row.push_back(position(v));
      std::ranges::sort(row);
    }
    return rows;
  }

  /// A search tree of rows. Its lower parts are declared one by one, since Lean is slow on one vast term.
  std::string tree(const std::string& stem, std::span<const Entries> rows, std::size_t first, bool declared) {
    constexpr std::size_t declared_size = 128;
    if (rows.size() <= 1) return fmt::format("(.leaf (nat_lit {}))", rows.empty() ? "0" : packed(rows.front()));
    if (rows.size() <= declared_size && !declared) {
      std::string name = fmt::format("{}_{}", stem, first);
      text_ += fmt::format("noncomputable def {} : Lean.RArray Nat :=\n  {}\n", name, tree(stem, rows, first, true));
      return name;
    }
    const std::size_t half = rows.size() / 2;
    const std::string left = tree(stem, rows.first(half), first, declared);
    return fmt::format("(.branch (nat_lit {}) {}{}{})", first + half, left, rows.size() > 3 ? "\n  " : " ",
                       tree(stem, rows.subspan(half), first + half, declared));
  }

  std::string table(const std::string& field, const std::vector<Entries>& rows) {
    const std::string whole = tree(name_ + "." + field, rows, 0, false);
    text_ += fmt::format("noncomputable def {}.{}s : Lean.RArray Nat :=\n  {}\n", name_, field, whole);
    return fmt::format("  {} := row {}.{}s\n", field, name_, field);
  }

  /// The kernel keeps all that it computes for one theorem, so the clauses are checked in batches.
  void write_checks(const std::vector<Entries>& reasons) {
    constexpr std::size_t batch_work = 10'000;
    constexpr std::size_t instance_work = 100;
    std::string checked = name_ + ".begin";
    std::size_t work = 0;
    for (std::size_t first = 0, end = 1; end <= reasons.size(); ++end) {
      const bool is_instance = reasons[end - 1].front() == static_cast<std::uint64_t>(Clause::Reason::premise);
      work += is_instance ? instance_work : reasons[end - 1].size();
      if (work < batch_work && end < reasons.size()) continue;
      text_ += fmt::format("theorem {0}.upTo{1} : {0}.Checked {1} := {2}.more {3} (by decide +kernel)\n", name_, end,
                           checked, end - first);
      checked = fmt::format("{}.upTo{}", name_, end);
      first = end;
      work = 0;
    }
    text_ += fmt::format("theorem {0}.refutes : {0}.Refutes := {1}.refute (by decide +kernel)\n", name_, checked);
  }

  std::string context() {
    std::vector<std::string> inputs;
    for (const auto& [id, own] : dictionary_.inputs()) inputs.push_back(fmt::format("v{}", id));
    std::string text = fmt::format("⟨[{}]", fmt::join(inputs, ", "));
    for (const Sort sort : {Sort::natural, Sort::integer, Sort::formula}) {
      std::vector<std::string> texts;
      for (const Symbol* each : symbols_[sort].items) texts.push_back(each->text);
      text += fmt::format(",\n      [{}]", fmt::join(texts, ", "));
    }
    return text + "⟩";
  }

  /// As a term of the checker's type `N`, `Z` or `F`. `bound` has the innermost variable last.
  std::string syntax(const Term& term, std::vector<Id>& bound) {
    const Kind kind = term->kind;
    if (kind == Kind::group) return syntax(term->args[0], bound);
    if (kind == Kind::variable) {
      const auto inner = std::find(bound.rbegin(), bound.rend(), term->id);
      if (inner != bound.rend()) return fmt::format("(.bound {})", inner - bound.rbegin());
      return fmt::format("(.input {})", position(dictionary_.input(term->id).value()));
    }
    std::string text(kind == Kind::apply && term->sort == Sort::formula ? "rel" : notations.at(kind).constructor);
    if (kind >= Kind::le && kind <= Kind::eq && term->args[0]->sort == Sort::natural) text = "n" + text;
    if (kind == Kind::number) text += " " + term->value.str();
    if (kind == Kind::apply && term->sort == Sort::integer) text += fmt::format(" {}", kind_of(*term->symbol));
    if (kind == Kind::apply) text += fmt::format(" {}", symbol(*term->symbol));
    const bool binds = kind == Kind::given || kind == Kind::whenever;
    for (std::size_t i = 0; i < term->args.size(); ++i) {
      if (binds && i == 1) bound.push_back(term->id);
      text += " " + syntax(term->args[i], bound);
    }
    if (binds) bound.pop_back();
    return "(." + text + ")";
  }

  const Dictionary& dictionary_;
  const Grounding& grounding_;
  const std::string name_{own_name};
  std::string text_;
  std::map<ClauseId, std::uint64_t> clause_numbers_;
  std::map<std::uint32_t, std::uint64_t> propositions_;
  std::set<arithmetic::Var> variables_;
  Numbering<const Premise*> premises_;
  Numbering<std::size_t> floors_;
  Numbering<Poly> forms_;
  Numbering<arithmetic::Monomial> monomials_;
  std::map<Sort, Numbering<const Symbol*>> symbols_;
  int width_ = 1;
};

}  // namespace

Certificate write_certificate(const Dictionary& dictionary, const Grounding& grounding) {
  return CertificateWriter(dictionary, grounding).write();
}

}  // namespace nimprove::lean
