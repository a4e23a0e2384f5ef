// What the Lean proofs of one file share: the translator, the assumptions, and the lemmas that have been written so
// far.
#pragma once

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

enum class Checker { arithmetic, words };

/// A theorem among the certificates. It has the file's parameters and assumptions as its arguments.
struct Lemma {
  std::string name;
  std::string declarations;                       ///< Its data, and then itself.
  std::set<const Lemma*> needs = {};              ///< Those that it names.
  std::optional<Checker> checker = std::nullopt;  ///< Whose namespace must be open for it.
};

struct ProofContext {
  ProofContext(const lang::Theory& file, const Limits& limits)
      : theory(file), translator(file, Translator::Mode::expanded), budget(limits, Budget::unlimited) {}

  /// Names for data, each new.
  std::string fresh_name(std::string_view stem) { return std::string(stem) + std::to_string(++names); }
  /// A term for the statement of a lemma, where the parameters and the assumptions are in scope.
  [[nodiscard]] std::string use(const Lemma& lemma) const;
  /// Adds a lemma. `tactics` are lines, not yet indented.
  const Lemma& add(const std::string& statement, const std::string& tactics, std::string data,
                   std::set<const Lemma*> needs, Checker checker = Checker::arithmetic);

  /// The same for one that takes neither the parameters nor the assumptions.
  const Lemma& add_closed(const std::string& statement, const std::string& tactics, std::string data,
                          std::set<const Lemma*> needs, std::optional<Checker> checker,
                          const std::string& binders = "");

  /// The lemma with this data, which has `own_name` where its name belongs. Equal data is declared once.
  const Lemma& share(const std::string& data, std::string_view stem = "certificate", std::set<const Lemma*> needs = {});
  /// The lemmas that a text names.
  [[nodiscard]] std::set<const Lemma*> named_in(std::string_view text) const;

  const lang::Theory& theory;
  Translator translator;
  std::vector<Phrase> assumptions;             ///< In Lean they are a0, a1, ...
  Budget budget;                               ///< For the statement in hand.
  std::deque<Lemma> lemmas;                    ///< Each after those that it needs.
  std::map<std::string, const Lemma*> shared;  ///< By their data.
  /// The name of each piece of data for the checker for words, and the lemma that declares it.
  std::map<std::string, std::pair<std::string, const Lemma*>> declared;
  unsigned names = 0;
};

constexpr std::string_view own_name = "<name>";
std::string with_name(const std::string& text, const std::string& name);
/// Whether a text uses a name from `fresh_name`.
bool mentions(std::string_view text, std::string_view name);

std::string indented(const std::string& lines);
/// Lines of tactics, as one item of a list of goals.
std::string bullet(const std::string& tactics);

}  // namespace nimprove::lean
