#include "verify/lang/syntax/spelling.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <map>

#include "verify/base/source.hpp"

namespace nimprove::lang {
namespace {

using namespace std::string_view_literals;

constexpr std::array line_keywords{"params"sv, "assume"sv, "range"sv, "let"sv, "theorem"sv, "claim"sv, "refuted"sv};
constexpr std::array other_keywords{"game"sv, "misere"sv, "sink"sv,   "mod"sv, "if"sv,      "then"sv,
                                    "else"sv, "not"sv,    "and"sv,    "or"sv,  "implies"sv, "iff"sv,
                                    "in"sv,   "forall"sv, "exists"sv, "for"sv, "where"sv,   "inf"sv};

/// A keyword or a symbol, with the ways to write it between spaces.
struct Spellings {
  std::string_view meant;
  std::string_view characters;  // But not one ASCII character that stands for itself.
  std::string_view commands;    // Of LaTeX, without the backslash.
};

constexpr auto symbols = std::to_array<Spellings>({
    {"<", "", "lt"},
    {"<=", "<= ≤ ⩽ ≦", "le leq leqslant"},
    {">", "", "gt"},
    {">=", ">= ≥ ⩾ ≧", "ge geq geqslant"},
    {"=", "==", "coloneqq"},
    {"!=", "!= ≠", "ne neq"},
    {"≡", "≡", "equiv"},
    {"not ≡", "≢", ""},
    {"∣", "∣", "mid"},
    {"not ∣", "∤", "nmid"},
    {"in", "∈ ∊", "in"},
    {"not in", "∉", "notin"},
    {"⊆", "⊆ ⊂", "subset subseteq"},
    {"not ⊆", "⊈", "nsubseteq"},
    {"⊇", "⊇ ⊃", "supset supseteq"},
    {"∪", "∪", "cup"},
    {"&", "∩", "cap"},
    {"\\", "∖", "setminus backslash"},
    {"∅", "∅", "emptyset varnothing"},
    {"ℕ", "ℕ", ""},
    {"-", "− – ‐ ‑", ""},
    {"*", "× · ⋅ ∗", "cdot times"},
    {"/", "÷ ∕", "div"},
    {"//", "//", ""},
    {"^", "**", ""},
    {"⊕", "⊕", "oplus"},
    {"mod", "%", "bmod mod"},
    {"\\pmod", "", "pmod"},
    {"\\frac", "", "frac dfrac tfrac"},
    {"√", "√", "sqrt"},
    {"⌊", "⌊", "lfloor"},
    {"⌋", "⌋", "rfloor"},
    {"⌈", "⌈", "lceil"},
    {"⌉", "⌉", "rceil"},
    {"{", "", "lbrace"},
    {"}", "", "rbrace"},
    {"|", "", "vert lvert rvert"},
    {":", "", "colon"},
    {"..", "..", ""},
    {"...", "... … ⋯", "dots ldots cdots"},
    {"inf", "∞", "infty"},
    {"forall", "∀", "forall"},
    {"exists", "∃", "exists"},
    {"not", "¬", "not neg lnot"},
    {"and", "∧", "land wedge"},
    {"or", "∨", "lor vee"},
    {"implies", "==> => -> ⇒ ⟹ →", "implies Rightarrow Longrightarrow to rightarrow"},
    {"iff", "<=> <-> ⇔ ⟺ ↔", "iff Leftrightarrow Longleftrightarrow leftrightarrow"},
});

constexpr std::array greek{"alpha"sv,   "beta"sv, "gamma"sv, "delta"sv,  "epsilon"sv, "zeta"sv, "eta"sv,
                           "theta"sv,   "iota"sv, "kappa"sv, "lambda"sv, "mu"sv,      "nu"sv,   "xi"sv,
                           "omicron"sv, "pi"sv,   "rho"sv,   "sigma"sv,  "sigma"sv,   "tau"sv,  "upsilon"sv,
                           "phi"sv,     "chi"sv,  "psi"sv,   "omega"sv};

constexpr std::array latex_letters{Spelling{"varepsilon", "epsilon"}, Spelling{"varphi", "phi"},
                                   Spelling{"vartheta", "theta"}, Spelling{"varrho", "rho"}, Spelling{"ell", "l"}};
constexpr std::array latex_functions{"min"sv, "max"sv, "gcd"sv, "lcm"sv, "mex"sv, "sum"sv};
constexpr std::array latex_sizes{"left"sv, "right"sv, "middle"sv, "big"sv,  "bigl"sv,  "bigr"sv,
                                 "Big"sv,  "Bigl"sv,  "Bigr"sv,   "bigg"sv, "biggl"sv, "biggr"sv};
constexpr std::array latex_fonts{"mathrm"sv,  "mathit"sv,       "mathsf"sv, "mathbf"sv, "mathcal"sv,
                                 "mathscr"sv, "operatorname"sv, "text"sv,   "textrm"sv, "mbox"sv};

/// From each spelling in one column of `symbols` to what it means.
std::map<std::string_view, std::string_view> meanings_of(std::string_view Spellings::*column) {
  std::map<std::string_view, std::string_view> meanings;
  for (const Spellings& row : symbols) {
    for (std::string_view rest = row.*column; !rest.empty();) {
      const std::string_view written = meanings.emplace(rest.substr(0, rest.find(' ')), row.meant).first->first;
      rest.remove_prefix(std::min(written.size() + 1, rest.size()));
    }
  }
  return meanings;
}

/// How a character that may start a name is spelt in ASCII.
std::optional<std::string> letter(char32_t c) {
  if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_') return std::string(1, static_cast<char>(c));
  // Letters that typesetting has a second form of, and the mathematical italics that a PDF yields.
  if (const auto at = U"µϵϕϑϱ∆ℎℓè"sv.find(c); at != std::u32string_view::npos) return letter(U"μεφθρΔhle"sv[at]);
  if (c >= U'𝐴' && c <= U'𝑍') return letter(c - U'𝐴' + 'A');
  if (c >= U'𝒜' && c <= U'𝒵') return letter(c - U'𝒜' + 'A');
  if (c >= U'𝑎' && c <= U'𝑧') return letter(c - U'𝑎' + 'a');
  if (c >= U'𝛼' && c <= U'𝜔') return letter(c - U'𝛼' + U'α');
  if (c >= U'α' && c <= U'ω') return std::string(greek.at(c - U'α'));
  if (c >= U'Α' && c <= U'Ω') {
    std::string name(greek.at(c - U'Α'));
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::pair<std::string, std::string_view>> greek_letters() {
  std::vector<std::pair<std::string, std::string_view>> letters;
  for (char32_t c = U'α'; c <= U'ω'; ++c) {
    if (c != U'ς')
      letters.emplace_back(boost::locale::conv::utf_to_utf<char>(std::u32string(1, c)), greek.at(c - U'α'));
  }
  return letters;
}

bool is_greek(std::string name) {
  if (name[0] >= 'A' && name[0] <= 'Z') name[0] = static_cast<char>(name[0] - 'A' + 'a');
  return std::ranges::count(greek, name) > 0;
}

std::vector<std::string_view> keywords() {
  std::vector<std::string_view> all(line_keywords.begin(), line_keywords.end());
  all.insert(all.end(), other_keywords.begin(), other_keywords.end());
  return all;
}

bool is_line_keyword(std::string_view name) { return std::ranges::count(line_keywords, name) > 0; }

bool is_keyword(std::string_view name) { return is_line_keyword(name) || std::ranges::count(other_keywords, name) > 0; }

std::string_view statement_synonym(std::string_view name) {
  if (name == "lemma" || name == "proposition" || name == "corollary") return "theorem";
  return name == "conjecture" ? "claim" : "";
}

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

bool is_blank(char32_t c) {
  return U" \t\f\v\x1A\u00A0\u202F\u205F\u2060\u3000"sv.find(c) != std::u32string_view::npos ||
         (c >= U'\u2000' && c <= U'\u200D');
}

bool starts_name(char32_t c) { return letter(c).has_value(); }

std::string take_name(std::string_view text, std::size_t& offset) {
  std::string name;
  for (std::size_t next = offset; next < text.size(); offset = next) {
    const char32_t c = next_character(text, next);
    if (const auto spelt = letter(c)) {
      name += *spelt;
    } else if (is_digit(c) || (c >= U'₀' && c <= U'₉')) {
      name += static_cast<char>(is_digit(c) ? c : c - U'₀' + '0');
    } else if (c == '\'' || c == U'′' || c == U'’') {
      name += '\'';
    } else if (c != U'\u0300' || name != "mise") {  // "misère", with its accent as a character of its own.
      break;
    }
  }
  return name;
}

std::optional<Spelling> symbol_at(std::string_view text) {
  static const auto meanings = meanings_of(&Spellings::characters);
  for (std::size_t length = 3; length > 0; --length) {  // The longest counts, and none has more bytes.
    if (const auto found = meanings.find(text.substr(0, length)); found != meanings.end())
      return Spelling{found->first, found->second};
  }
  return std::nullopt;
}

std::optional<LatexCommand> latex_command(std::string_view name) {
  using Kind = LatexCommand::Kind;
  if (name.empty()) return std::nullopt;
  static const auto meanings = meanings_of(&Spellings::commands);
  if (meanings.contains(name)) return LatexCommand{Kind::symbol, meanings.at(name)};
  if (const auto* found = std::ranges::find(latex_letters, name, &Spelling::written); found != latex_letters.end())
    return LatexCommand{Kind::letter, found->meant};
  if (is_greek(std::string(name)) || std::ranges::count(latex_functions, name) > 0) return LatexCommand{Kind::name};
  if (name == "quad" || name == "qquad" || name == "displaystyle") return LatexCommand{Kind::space};
  if (std::ranges::count(latex_sizes, name) > 0) return LatexCommand{Kind::size};
  if (std::ranges::count(latex_fonts, name) > 0) return LatexCommand{Kind::font};
  if (name == "mathbb") return LatexCommand{Kind::numerals};
  return std::nullopt;
}

}  // namespace nimprove::lang
