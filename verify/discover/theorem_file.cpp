#include "verify/discover/theorem_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "verify/discover/notation.hpp"

namespace nimprove::discover {
namespace {

constexpr std::string_view indent = "\n    ";

class Writer {
 public:
  Writer(const Family& family, const Findings& found)
      : family_(family), found_(found), notation_(family, found, Style::file, family.written) {
    head();
  }

  std::string all_rows() {
    section(family_.has_one_parameter() ? "Nothing was found for these classes."
                                        : "Nothing was found for these cases.");
    for (const Row& row : found_.rows) {
      const auto* values = std::get_if<Class>(&row.instances);
      if (row.solution) continue;
      line(fmt::format("# {}: {}.", values != nullptr ? condition(*values, family_.least) : notation_.instances(row),
                       row.obstacle));
    }
    section(are_outcomes() ? "The outcomes of each class." : "The nim sequence of each class.");
    each<Class>([&](const Row& row, const Class& values, const std::vector<std::string>& names) {
      statement(names[0], condition(values, values.at(values.word_from)));
      sequence(row);
    });
    section("The least preperiod and period of each class.");
    each<Class>([&](const Row& row, const Class& values, const std::vector<std::string>& names) {
      statement(names[1], condition(values, values.at(values.from)));
      periods(row);
    });
    section("The smaller values, one by one.");
    each<SingleValue>([&](const Row& row, const SingleValue& single, const std::vector<std::string>& names) {
      statement(names[0], fmt::format("{} = {}", family_.written[0], single.value));
      periods(row);
      if (!row.solution->word) return;
      add("and");
      sequence(row);
    });
    section("The sequence of each case, with its least preperiod and period.");
    each<Region>([&](const Row& row, const Region& region, const std::vector<std::string>& names) {
      statement(names[0], notation_.condition(region));
      if (row.solution->sets) {
        text_ += std::string(indent) + notation_.word(row)[0];
        statement(names[1], notation_.condition(region));
      }
      if (row.solution->word) {
        sequence(row);
        text_ += std::string(indent) + "and";
      }
      periods(row);
    });
    if (!family_.has_one_parameter() && !found_.rows.empty() &&
        std::ranges::all_of(found_.rows, [](const Row& row) { return row.solution.has_value(); }))
      covering();
    summary();
    return text_ + "\n";
  }

  std::string survey() {
    std::vector<std::string> terms = family_.written;
    for (const auto& [name, value] : notation_.definitions()) terms.push_back(name);
    line(fmt::format("claim periods: {} + {} + {} >= 1", fmt::join(terms, " + "), of("preperiod"), of("period")));
    line(fmt::format("claim word: {0} = {0}", are_outcomes() ? "outcomes" : "sequence"));
    return text_;
  }

  std::string cover(const Region& region, std::span<const Region> others) {
    statement("cover", notation_.condition(region));
    for (const Region& other : others) add(notation_.condition(other) + " or");
    return text_ + " false";
  }

 private:
  [[nodiscard]] bool are_outcomes() const { return family_.rules.kind == solver::ValueKind::outcome; }
  [[nodiscard]] std::string of(const std::string& period) const {
    return are_outcomes() ? "outcome_" + period : period;
  }

  /// Visits the rows of one kind that have solutions.
  template <class Instances, class Visitor>
  void each(const Visitor& visitor) {
    for (std::size_t i = 0; i < found_.rows.size(); ++i) {
      const Row& row = found_.rows[i];
      if (const auto* instances = std::get_if<Instances>(&row.instances); instances != nullptr && row.solution)
        visitor(row, *instances, statements_of(family_, row, i));
    }
  }

  /// The heading is written only if a line follows.
  void section(const std::string& heading) { heading_ = "\n\n# " + heading; }
  void line(const std::string& text) { text_ += std::exchange(heading_, {}) + "\n" + text; }

  void add(const std::string& piece) {
    constexpr std::size_t width = 110;
    text_ += text_.size() - text_.rfind('\n') + piece.size() > width ? indent : " ";
    text_ += piece;
  }

  void head() {
    const solver::Convention convention = family_.rules.convention;
    const std::string suffix = !family_.seed.empty() ? fmt::format(" after \"{}\"", family_.seed)
                               : convention == solver::Subtraction().convention
                                   ? ""
                                   : fmt::format(" {}", name_of(convention).keyword);
    text_ = fmt::format("{}{}{}.\nparams {}", file_mark, notation_.moves(), suffix, fmt::join(family_.written, ", "));
    for (const std::string& assumption : family_.assumptions) line("assume " + assumption);
    for (std::size_t i = 0; i < found_.ranges.size(); ++i)
      line(fmt::format("range {} = {}..{}", family_.written[i], found_.ranges[i].low.str(),
                       found_.ranges[i].high.str()));
    line(fmt::format("game {}{}", notation_.moves(), suffix));
    heading_.assign(1, '\n');
    std::set<Integer> moduli{1};
    for (const Row& row : found_.rows) {
      const auto* values = std::get_if<Class>(&row.instances);
      if (values != nullptr && row.solution && moduli.insert(values->modulus).second)
        line(fmt::format("let {} = floor({} / {})", notation_.index(values->modulus), family_.written[0],
                         values->modulus));
    }
    for (const auto& [name, value] : notation_.definitions()) line(fmt::format("let {} = {}", name, value));
    for (const auto& [name, letters] : notation_.blocks()) line(fmt::format("let {} = {}", name, letters));
  }

  [[nodiscard]] std::string condition(const Class& values, const Number& from) const {
    const std::string& name = family_.written[0];
    const std::string bound = fmt::format("{} >= {}", name, from.str());
    return values.modulus == 1 ? bound
                               : fmt::format("{} mod {} = {} and {}", name, values.modulus, values.residue, bound);
  }

  void statement(const std::string& name, const std::string& premise) {
    line(fmt::format("theorem {}: {} implies", name, premise));
  }

  void sequence(const Row& row) {
    text_ += std::string(indent) + (are_outcomes() ? "outcomes =" : "sequence =");
    for (const std::string& piece : notation_.word(row)) add(piece);
  }

  void periods(const Row& row) {
    add(fmt::format("{} = {} and", of("preperiod"), notation_.formula(row.solution->preperiod, row)));
    add(fmt::format("{} = {}", of("period"), notation_.formula(row.solution->period, row)));
  }

  void covering() {
    section("Each instance is in one of the cases.");
    line(fmt::format("theorem {}:", covering_name));
    for (const Row& row : found_.rows) {
      text_ += fmt::format("{}{}{}", indent, &row == &found_.rows.front() ? "" : "or ", notation_.instances(row));
      // With the period in it, the checker for words takes it.
      if (!row.solution->sets)
        text_ += fmt::format(" and {} = {}", of("period"), notation_.formula(row.solution->period, row));
    }
  }

  void summary() {
    const auto& [preperiod, period] = found_.summary;
    if (!preperiod && !period) return;
    std::string text = preperiod ? notation_.equation(of("preperiod"), *preperiod, "") : "";
    // A plain preperiod goes into each branch of the period, where Z3 has only the one description for that case.
    const bool is_plain = preperiod && preperiod->branches.size() + preperiod->exceptions.size() == 1;
    if (period && (!preperiod || (is_plain && preperiod->domain.clauses.empty() && period->domain.clauses.empty()))) {
      text = notation_.equation(of("period"), *period, preperiod ? " and " + text : "");
    } else if (period) {
      text = fmt::format("({}){}and ({})", text, indent, notation_.equation(of("period"), *period, ""));
    }
    section("All cases in one formula.");
    line(fmt::format("theorem {}:{}{}", summary_name, indent, text));
  }

  const Family& family_;
  const Findings& found_;
  Notation notation_;
  std::string text_;
  std::string heading_;
};

}  // namespace

std::vector<std::string> statements_of(const Family& family, const Row& row, std::size_t position) {
  using Names = std::vector<std::string>;
  const std::string& parameter = family.parameters[0];
  return solver::match(
      row.instances,
      [&](const Class& values) {
        const std::string name = values.modulus == 1
                                     ? "large_" + parameter
                                     : fmt::format("{}_{}_mod_{}", parameter, values.residue, values.modulus);
        return Names{"sequence_" + name, "periods_" + name};
      },
      [&](const SingleValue& single) { return Names{fmt::format("{}_is_{}", parameter, single.value)}; },
      [&](const Region&) {
        const std::string name = fmt::format("case_{}", position + 1);
        return row.solution->sets ? Names{name, "periods_" + name} : Names{name};
      });
}

std::string theorem_file(const Family& family, const Findings& found) { return Writer(family, found).all_rows(); }

std::string survey_file(const Family& family, const std::optional<Division>& division) {
  return Writer(family, {{}, division}).survey();
}

std::string row_file(const Family& family, const std::optional<Division>& division, const Row& row) {
  return theorem_file(family, {{row}, division});
}

std::string cover_file(const Family& family, const std::optional<Division>& division, const Region& region,
                       std::span<const Region> others) {
  return Writer(family, {{}, division}).cover(region, others);
}

}  // namespace nimprove::discover
