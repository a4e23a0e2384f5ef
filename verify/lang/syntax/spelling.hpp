// How letters and symbols may be written: in ASCII, as a PDF yields them, or as commands of LaTeX.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimprove::lang {

/// A keyword that only ever opens a line.
bool is_line_keyword(std::string_view name);
bool is_keyword(std::string_view name);
std::vector<std::string_view> keywords();
/// "theorem" for "lemma", and so on; "" for any other name. These words are not reserved.
std::string_view statement_synonym(std::string_view name);

/// Each small Greek letter, with its name in ASCII.
std::vector<std::pair<std::string, std::string_view>> greek_letters();
/// Also for a capital, as in "Delta".
bool is_greek(std::string name);

bool is_digit(char32_t c);
bool is_blank(char32_t c);
bool starts_name(char32_t c);
/// Moves `offset` past a name, and returns it in ASCII: "delta1" for δ₁.
std::string take_name(std::string_view text, std::size_t& offset);

struct Spelling {
  std::string_view written;
  std::string_view meant;  ///< A keyword, a symbol, or "not " and one of those.
};

/// The symbol that the text begins with, unless it is one ASCII character that stands for itself.
std::optional<Spelling> symbol_at(std::string_view text);

struct LatexCommand {
  enum class Kind {
    symbol,    ///< `\le`; `meant` is as in a Spelling.
    name,      ///< `\delta` or `\gcd`, which mean what they do without the backslash.
    letter,    ///< `\varphi`, which is the name `meant`.
    space,     ///< `\quad`
    size,      ///< `\left`, which belongs to the bracket after it.
    font,      ///< `\mathrm{mex}`, which means what is in its braces.
    numerals,  ///< `\mathbb{N}`
  };
  Kind kind;
  std::string_view meant = {};
};

/// `name` has no backslash.
std::optional<LatexCommand> latex_command(std::string_view name);

}  // namespace nimprove::lang
