// The export to LaTeX: the setting of the file, and then each statement with the outline of its proof. The text between
// the two marks needs no package and defines nothing, so it can be pasted into a paper as an appendix.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/export/export.hpp"
#include "verify/export/latex/glossary.hpp"
#include "verify/export/latex/latex_outline.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::exports {
namespace {

using Line = lang::Reading::Line;

constexpr std::string_view theorem_mark = "% theorem ";

class LatexExport final : public Export {
 public:
  LatexExport(const lang::Theory& theory, const decide::Options& options)
      : theory_(theory), options_(options), verifier_(theory, options), typesetter_(theory) {}

  decide::Result add(std::size_t statement) override {
    const decide::Result& result = verifier_.decide(statement, decide::Scope::all);
    if (!result.is_true()) {
      entries_[statement] = result.verdict;
      return result;
    }
    const auto* induced = std::get_if<decide::InductionProof>(result.evidence.get());
    const auto* by_z3 =
        induced != nullptr ? &induced->of_claims : std::get_if<decide::ArithmeticProof>(result.evidence.get());
    for (const std::size_t earlier : by_z3 != nullptr ? by_z3->rests_on() : std::set<std::size_t>()) {
      if (!entries_.contains(earlier)) add(earlier);
    }
    entries_[statement] = outline::outline_of(theory_, result, &options_);
    return result;
  }

  [[nodiscard]] std::vector<File> files() const override {
    std::string text = fmt::format(
        "{}{}.\n\\documentclass{{article}}\n\\begin{{document}}\n% The appendix begins here.\n\\begingroup\\sloppy\n"
        "\\section*{{Proofs}}\n{}",
        latex_mark, printable(theory_.file), conventions());
    Shown shown;
    bool is_late = false;
    // A definition stands where the file has it, since it may hide a name that a theorem above it uses.
    for (std::size_t statement = 0; const Line& line : theory_.reading->lines()) {
      const bool is_statement = line.kind == Line::Kind::statement;
      if (!is_statement) text += setting_in(line, is_late);
      const auto entry = is_statement ? entries_.find(statement++) : entries_.end();
      if (entry != entries_.end()) text += "\n" + text_of(line, entry->second, shown);
      is_late = is_late || is_statement;
    }
    return {{file_name, text + "\\par\\endgroup\n% The appendix ends here.\n\\end{document}\n"}};
  }

  [[nodiscard]] bool may_write(const std::string& name) const override { return name == file_name; }

  [[nodiscard]] std::set<std::string> theorems_in(std::span<const File> files) const override {
    return names_after(theorem_mark, files);
  }

  /// The file states each theorem in full, so it stays right whatever becomes of the theorem file.
  [[nodiscard]] bool withdraws(const std::string& /*theorem*/) const override { return false; }

 private:
  static constexpr const char* file_name = "proof.tex";
  /// The verdict stands for a statement that has no proof.
  using Entry = std::variant<decide::Verdict, outline::Outline>;

  [[nodiscard]] std::string text_of(const Line& line, const Entry& entry, Shown& shown) const {
    const std::string& name = line.name;
    if (const auto* verdict = std::get_if<decide::Verdict>(&entry))
      return fmt::format("% LEFT OUT: {}: its verdict is {}\n", printable(name), name_of(*verdict));
    return fmt::format(
        "{}{}\n\\par\\medskip\\noindent\\textbf{{Theorem}} ({}). "
        "${}$.\n\\par\\nopagebreak\\smallskip\\noindent\\emph{{Proof.}}\n{}",
        theorem_mark, printable(name), print::latex_text(name), typesetter_.formula(*line.expression),
        latex_outline(std::get<outline::Outline>(entry), typesetter_, shown));
  }

  /// The meanings of the built-in names that the file has and that a reader may not know.
  [[nodiscard]] std::string glossary() const {
    std::string text;
    for (const std::string& name : typesetter_.foreign_names()) {
      const std::string meaning = meaning_of(name, typesetter_);
      if (text.find(meaning) == std::string::npos) text += meaning;
    }
    return text;
  }

  [[nodiscard]] std::string conventions() const {
    std::vector<std::string> numbers;
    std::string text;
    for (const lang::Parameter& each : theory_.parameters) {
      const std::string name = typesetter_.inline_formula(each.declared.text());
      if (each.set == nullptr) numbers.push_back(name);
      if (each.set != nullptr)
        text += fmt::format("Let {} be a non-empty subset of {}.\n", name,
                            typesetter_.inline_formula(each.universe.text()));
    }
    if (!numbers.empty())
      text += fmt::format("Let {} be {}.\n", fmt::join(numbers, ", "),
                          numbers.size() == 1 ? "a natural number" : "natural numbers");
    return fmt::format(
        "These proofs were found and checked by nimprove, with Z3 {}. Each says which of its steps are left to the "
        "machine.\nVariables range over $0, 1, 2, \\ldots$, and sets hold such numbers, so $A - c$ drops what falls "
        "below 0.\n"
        "Until they are defined otherwise, $g$ is the nim-value, and $P$ and $N$ are the cold and the hot positions.\n"
        "{}\\par\\medskip\\noindent\n{}",
        print::latex_text(smt::z3_version()), glossary(), text);
  }

  /// An assumption, the game or a definition. It `is_late` if a statement comes before it.
  [[nodiscard]] std::string setting_in(const Line& line, bool is_late) const {
    if (!line.expression || line.head.starts_with("params ") || line.kind == Line::Kind::range) return {};
    const lang::Syntax& syntax = theory_.reading->chosen(*line.expression);
    const std::string formula = "$" + typesetter_.formula(syntax) + "$";
    if (line.kind == Line::Kind::setting) {
      const char* words = !line.head.empty()                       ? "Suppose that"
                          : typesetter_.is_set(syntax.parts.at(0)) ? "The game has the moves"
                                                                   : "The game is";
      return fmt::format("\\par\\noindent {} {}{}.\n", words, formula,
                         is_late && !line.head.empty() ? ", in the theorems above too" : "");
    }
    const std::string_view defined = std::string_view(line.head).substr(4, line.head.size() - 7);  // "let f(n) = "
    return fmt::format("\\par\\noindent Let {} {} {}.\n", typesetter_.inline_formula(defined),
                       syntax.kind == lang::Syntax::Kind::game ? "be the game" : "$=$", formula);
  }

  const lang::Theory& theory_;
  decide::Options options_;
  decide::Verifier verifier_;
  print::Typesetter typesetter_;
  std::map<std::size_t, Entry> entries_;
};

}  // namespace

std::unique_ptr<Export> latex_export(const lang::Theory& theory, const decide::Options& options) {
  return std::make_unique<LatexExport>(theory, options);
}

}  // namespace nimprove::exports
