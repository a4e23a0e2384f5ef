// The export to LaTeX: the setting of the file, and then each statement with the outline of its proof. The text between
// the two marks needs no package and defines nothing, so it can be pasted into a paper as an appendix.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/export/export.hpp"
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
    const std::string& name = theory_.statements[statement].name;
    if (!result.is_true()) {
      entries_[statement] =
          fmt::format("% LEFT OUT: {}: its verdict is {}\n", printable(name), name_of(result.verdict));
      return result;
    }
    const auto* induced = std::get_if<decide::InductionProof>(result.evidence.get());
    const auto* by_z3 =
        induced != nullptr ? &induced->of_claims : std::get_if<decide::ArithmeticProof>(result.evidence.get());
    for (const std::size_t earlier : by_z3 != nullptr ? by_z3->rests_on() : std::set<std::size_t>()) {
      if (!entries_.contains(earlier)) add(earlier);
    }
    const auto is_own = [&](const Line& line) { return line.kind == Line::Kind::statement && line.name == name; };
    entries_[statement] = fmt::format(
        "{}{}\n\\par\\medskip\\noindent\\textbf{{Theorem}} ({}). "
        "${}$.\n\\par\\nopagebreak\\smallskip\\noindent\\emph{{Proof.}}\n{}",
        theorem_mark, printable(name), print::latex_text(name),
        typesetter_.formula(*std::ranges::find_if(theory_.reading->lines(), is_own)->expression),
        latex_outline(outline::outline_of(theory_, result, &options_), typesetter_));
    return result;
  }

  [[nodiscard]] std::vector<File> files() const override {
    std::string text = fmt::format(
        "{}{}.\n\\documentclass{{article}}\n\\begin{{document}}\n% The appendix begins here.\n\\begingroup\\sloppy\n"
        "\\section*{{Proofs}}\n{}",
        latex_mark, printable(theory_.file), setting());
    for (const auto& [statement, entry] : entries_) text += "\n" + entry;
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

  [[nodiscard]] std::string setting() const {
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
    for (const Line& line : theory_.reading->lines()) {
      if (!line.expression || line.head.starts_with("params ")) continue;
      const std::string formula = "$" + typesetter_.formula(*line.expression) + "$";
      if (line.kind == Line::Kind::setting)
        text += (line.head.empty() ? "The game has the moves " : "Suppose that ") + formula + ".\n";
      if (line.kind != Line::Kind::definition) continue;
      const std::string_view defined = std::string_view(line.head).substr(4, line.head.size() - 7);  // "let f(n) = "
      const bool is_game = theory_.reading->chosen(*line.expression).kind == lang::Syntax::Kind::game;
      text += fmt::format("\\par\\noindent\\quad Let {} {} {}.\\par\\noindent\n", typesetter_.inline_formula(defined),
                          is_game ? "be the game" : "$=$", formula);
    }
    return fmt::format(
        "{}\\par\\smallskip\\noindent\nVariables range over $0, 1, 2, \\ldots$, and sets hold such numbers, so $A - c$ "
        "drops what falls below 0. "
        "The nim-value is $g$, and $P$ and $N$ are the cold and the hot positions. "
        "These proofs were found and checked by nimprove, with Z3 {}. Each says which of its steps are left to the "
        "machine.\n",
        text, print::latex_text(smt::z3_version()));
  }

  const lang::Theory& theory_;
  decide::Options options_;
  decide::Verifier verifier_;
  print::Typesetter typesetter_;
  std::map<std::size_t, std::string> entries_;
};

}  // namespace

std::unique_ptr<Export> latex_export(const lang::Theory& theory, const decide::Options& options) {
  return std::make_unique<LatexExport>(theory, options);
}

}  // namespace nimprove::exports
