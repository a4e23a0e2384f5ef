// The export to SMT-LIB: the obligations that Z3 proved, one in each file, for another solver to prove again.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <regex>
#include <set>
#include <utility>

#include "verify/export/export.hpp"
#include "verify/export/smt2/smtlib.hpp"

namespace nimprove::exports {
namespace {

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
| anything about a Venn region, or that a description is about another case | Nothing: it only guided a choice. |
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
      [](const decide::BracketProof& proof) { return &proof.of_cases; },
      [](const decide::InductionProof& proof) { return &proof.of_claims; },
      [&](const decide::AutomataProof&) { return decline("automata decided it"); },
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
  /// What Z3 leaves open, another method may still refute, or prove without obligations.
  decide::Result verdict_on(std::size_t statement) {
    const Clock::time_point deadline = verifier_.deadline(sweep::Scope::all);
    const decide::Result& by_z3 = verifier_.decide(statement, sweep::Scope::all);
    if (by_z3.verdict != decide::Verdict::unknown) return by_z3;
    decide::Result by_any = verifier_.decide_by(decide::Engine::automatic, statement, deadline);
    by_any.seconds += by_z3.seconds;
    return by_any.is_decided() ? by_any : by_z3;
  }

  decide::Result write_statement(std::size_t statement) {
    decide::Result result = verdict_on(statement);
    const std::shared_ptr<const decide::Evidence> evidence = result.evidence;
    const decide::ArithmeticProof* proof = evidence ? obligations_in(*evidence, result) : nullptr;
    const auto* guessed = std::get_if<decide::BracketProof>(evidence.get());
    std::vector<std::string> foundations;
    for (const std::size_t earlier :
         proof != nullptr && guessed == nullptr ? proof->rests_on() : std::set<std::size_t>()) {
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
    std::set<std::string> written;
    const auto write = [&](const decide::ArithmeticProof& whole, const lang::Statement& proved) {
      for (const arithmetic::Obligation& obligation : whole.obligations) {
        const std::string script = to_smtlib(obligation);
        if (!written.insert(script).second) continue;
        const std::string file = fmt::format("{:02}-{}-{:02}.smt2", statement + 1, stem_of(name), written.size());
        const std::string role = printable(
            fmt::format("{}: {}", obligation.is_side_condition ? "side condition" : "part", obligation.title));
        scripts_.push_back(
            {file, fmt::format("{}\n; {}\n; {}\n{}", script_mark, proved.written.brief(), role, script)});
        section += as_code(file + "  " + role);
      }
    };
    if (guessed != nullptr) {
      const auto [first, is_new] = guessed_for_.try_emplace(guessed->lemma, name);
      section += is_new ? "It rests on this guessed lemma:\n\n" + as_code(guessed->lemma->text) +
                              "\nThe files of the lemma:\n\n"
                        : "It rests on the lemma that was guessed for `" + first->second + "`.\n";
      if (is_new) write(*guessed->of_lemma, guessed->cases->statements[0]);
      section += "\n";
    }
    section += "Its files, in the order of the proof:\n\n";
    write(*proof, *result.statement);
    return result;
  }

  static constexpr const char* index_name = "index.md";

  const lang::Theory& theory_;
  decide::Verifier verifier_;
  std::map<std::size_t, decide::Result> results_;
  std::map<std::size_t, std::string> sections_;
  std::map<std::shared_ptr<const decide::GuessedLemma>, std::string> guessed_for_;  // The first statement to need each.
  std::vector<File> scripts_;
};

}  // namespace

std::unique_ptr<Export> smt2_export(const lang::Theory& theory, const decide::Options& options) {
  return std::make_unique<Smt2Export>(theory, options);
}

}  // namespace nimprove::exports
