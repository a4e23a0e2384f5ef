// How a file was read, written out again so that it has only one reading.
//
// `assume 1 <= a < δ < 2a` becomes `assume 1 <= a < delta < (2 * a)`, and `forall x, y: F or G and H` becomes
// `forall x: (forall y: (F or (G and H)))`. The text is valid input, and gives the same tree as the file.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

class Reading {
 public:
  struct Line {
    enum class Kind {
      setting,     ///< Parameters, an assumption or the game. Every statement has these.
      range,       ///< A later one replaces it.
      definition,  ///< A statement has it only if it uses it.
      statement,
    };
    Kind kind = Kind::setting;
    std::string name;  ///< Of the parameter, the definition or the statement.
    std::string head;  ///< All that comes before the expression, such as "let f(n) = ".
    std::optional<Syntax> expression;
    Span written = {};  ///< The whole logical line that it is from.
  };

  /// A name in the text, and where it is declared or bound.
  struct Use {
    Span name, declared;
  };

  void add(Line line) { lines_.push_back(std::move(line)); }
  void add(const Use& use) { uses_.try_emplace({use.name.source, use.name.begin}, use); }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// Null unless the byte at this offset, or the one before it, is part of such a name.
  [[nodiscard]] const Use* use_at(const Source& source, std::size_t offset) const;
  [[nodiscard]] std::string text_of(const Line& line) const {
    return line.head + (line.expression ? text(*line.expression) : "");
  }
  /// Of two readings, the one that counts.
  [[nodiscard]] const Syntax& chosen(const Syntax& syntax) const;

  /// For what only the checker knows, since it depends on types and names: that a chain joins words, that an `either`
  /// has its second reading, or that a name is the N-positions in script.
  void note(const Syntax& syntax) { noted_.insert(place_of(syntax)); }
  /// Whether the bars of a chain join sets, or say that numbers divide. Empty for a chain that was never checked.
  void note_bars(const Syntax& chain, bool are_unions) { unions_[place_of(chain)] = are_unions; }
  [[nodiscard]] std::optional<bool> has_unions(const Syntax& chain) const {
    const auto found = unions_.find(place_of(chain));
    return found == unions_.end() ? std::nullopt : std::optional(found->second);
  }

  /// A theorem file of its own: the statement, with all the lines that its meaning depends on.
  [[nodiscard]] std::string of_statement(const std::string& name) const;

 private:
  using Place = std::tuple<Syntax::Kind, const Source*, std::size_t, std::size_t>;
  static Place place_of(const Syntax& node) { return {node.kind, node.span.source, node.span.begin, node.span.end}; }

  [[nodiscard]] std::string text(const Syntax& syntax) const;
  /// In brackets, unless it is one thing already.
  [[nodiscard]] std::string operand(const Syntax& syntax) const;
  [[nodiscard]] std::string list(std::span<const Syntax> items) const;
  [[nodiscard]] std::string chain(const Syntax& syntax) const;
  [[nodiscard]] std::string prefix(const Syntax& syntax) const;
  [[nodiscard]] std::string binder(const Syntax& syntax) const;
  [[nodiscard]] std::string binding(const Syntax& syntax) const;
  [[nodiscard]] std::string clauses(const Syntax& syntax) const;
  [[nodiscard]] std::string game(const Syntax& syntax) const;

  std::vector<Line> lines_;
  std::map<std::pair<const Source*, std::size_t>, Use> uses_;
  std::set<Place> noted_;
  std::map<Place, bool> unions_;
};

}  // namespace nimprove::lang
