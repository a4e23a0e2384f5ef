#include "verify/lang/syntax/lexer.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <utility>

#include "verify/lang/syntax/refusals.hpp"
#include "verify/lang/syntax/spelling.hpp"

namespace nimprove::lang {
namespace {

constexpr std::string_view ascii_symbols = "+-*/^=<>|&\\(){},:;.";

constexpr std::array brackets{Spelling{"(", ")"}, Spelling{"{", "}"}, Spelling{"⌊", "⌋"}, Spelling{"⌈", "⌉"},
                              Spelling{"[", "]"}};

bool among(std::u32string_view characters, char32_t c) { return characters.find(c) != std::u32string_view::npos; }
bool is_quote(char32_t c) { return among(U"\"“”„", c); }
bool is_ascii_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Adds each name that stands where one can be declared or bound. It may add others.
void add_own_names(std::string_view text, Names& names) {
  static const Names introducers{"let", "params", "forall", "exists", "for", "∀", "∃", ",", "(", "{"};
  std::string before;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t next = at;
    const char32_t c = next_character(text, next);
    if (c == '#') {
      next = text.find('\n', at);
    } else if (starts_name(c)) {
      next = at;
      std::string name = take_name(text, next);
      if (before == "let" || (introducers.contains(before) && !text.substr(next).starts_with('('))) names.insert(name);
      before = std::move(name);
    } else if (c != '\n' && !is_blank(c)) {
      before = text.substr(at, next - at);
    }
    at = next;
  }
}

enum class Dialect { file, flag };

class Lexer {
 public:
  Lexer(const Source& source, Dialect dialect, Names own_names = {}, Names not_exponents = {})
      : source_(source),
        text_(source.text()),
        dialect_(dialect),
        own_names_(std::move(own_names)),
        not_exponents_(std::move(not_exponents)) {
    add_own_names(text_, own_names_);
  }

  /// Without `faulty`, it throws at the first error.
  std::vector<Token> run(std::vector<FaultyLine>* faulty = nullptr) {
    for (bool has_ended = false; !has_ended;) {
      try {
        while (offset_ < text_.size()) read_next();
        has_ended = true;
        end_line();
      } catch (const InputError& error) {
        if (faulty == nullptr) throw;
        faulty->push_back({error.diagnostic(), drop_line()});
        if (!has_ended) go_to_next_line(error.diagnostic().location->begin);
        if (faulty->size() == most_errors) break;
      }
    }
    tokens_.push_back({TokenKind::end, "", {&source_, text_.size(), text_.size()}});
    if (faulty == nullptr || faulty->empty()) reject_lost_typesetting(tokens_);
    return std::move(tokens_);
  }

 private:
  struct Bracket {
    Token token;
    std::size_t position = 0;  // Among the tokens.
    bool is_font = false;      // Such a brace is no token.
  };

  [[nodiscard]] char32_t peek(std::size_t bytes_ahead = 0) const {
    std::size_t at = offset_ + bytes_ahead;
    return at < text_.size() ? next_character(text_, at) : U'\n';
  }
  char32_t advance() { return next_character(text_, offset_); }
  [[nodiscard]] Span span() const { return {&source_, start_, offset_}; }

  void read_next() {
    start_ = offset_;
    const char32_t c = peek();
    if (c == '#') {
      offset_ = std::min(text_.find('\n', offset_), text_.size());
    } else if (accept_any({"$$", "$", "\\)"})) {
      open_or_close_math();
    } else if (c == '\n' || is_blank(c)) {
      advance();
      if (c == '\n') {
        line_start_ = offset_;
        first_on_line_ = true;
      }
    } else {
      read_token(c);
    }
  }

  std::vector<Token> drop_line() {
    // An error at the very start of a line is none of the line before, if that is whole.
    if (first_on_line_ && start_ == line_start_ && open_.empty() && !math_) end_line();
    const auto first = std::find_if(tokens_.rbegin(), tokens_.rend(), std::mem_fn(&Token::ends_line)).base();
    std::vector<Token> dropped(first, tokens_.end());
    tokens_.erase(first, tokens_.end());
    open_.clear();
    math_.reset();
    held_start_.reset();
    return dropped;
  }

  /// To the next line after the error that begins with a keyword of lines.
  void go_to_next_line(std::size_t error) {
    for (offset_ = std::max(error + 1, line_start_); offset_ < text_.size(); ++offset_) {
      if (text_[offset_ - 1] != '\n') continue;
      std::size_t at = std::min(text_.find_first_not_of(" \t", offset_), text_.size());
      const std::string word = take_name(text_, at);
      if (is_line_keyword(word) || word == "game" || !statement_synonym(word).empty()) break;
    }
    line_start_ = offset_ = std::min(offset_, text_.size());
    first_on_line_ = true;
  }

  void read_token(char32_t c) {
    if (is_digit(c)) return read_number();
    if (starts_name(c)) return read_name();
    if (is_quote(c)) return read_word();
    if (among(superscripts, c)) return read_superscript();
    if (accept_any({"/\\ "})) return emit_symbol("and");
    if (accept_any({"\\/"})) return emit_symbol("or");
    if (c == '\\') return read_backslash();
    if (const auto symbol = symbol_at(text_.substr(offset_))) {
      offset_ += symbol->written.size();
      return emit_symbol(symbol->meant);
    }
    advance();
    if (c == '}' && !open_.empty() && open_.back().is_font) return open_.pop_back();
    // Square brackets hold the sum of a rule, and nothing else.
    const bool is_of_sum =
        c == '[' ? !tokens_.empty() && tokens_.back().kind == TokenKind::name && tokens_.back().text == "to"
                 : c == ']' && std::ranges::any_of(open_, [](const Bracket& each) { return each.token.is("["); });
    if (is_of_sum || (c < 0x80 && ascii_symbols.find(static_cast<char>(c)) != std::string_view::npos)) {
      return emit(TokenKind::symbol, std::string(1, static_cast<char>(c)));
    }
    if (c == U'\uFFFD' || c == 0) throw InputError(span(), "this is not UTF-8 text", "save the file as UTF-8");
    throw InputError(span(), fmt::format("unexpected character '{}' (U+{:04X})", span().text(), std::uint32_t{c}),
                     help_for_character(span(), open_.empty() ? start_ : open_.back().token.span.begin));
  }

  void emit_symbol(std::string_view meant) {
    if (meant.starts_with("not ")) {
      emit(TokenKind::keyword, "not");
      meant.remove_prefix(4);
    }
    if (meant == "ℕ" && !accept_any({"₀", "_0", "_{0}"}) && among(U"_^", peek()))
      throw InputError(span(), "only the subscript 0 may follow this", numbers_help);
    if (meant == "ℕ" && among(U"+*", peek()) && (is_blank(peek(1)) || among(U"\\\n", peek(1))))
      throw InputError(span(), "this may be the positive numbers, or the start of a sum or a product", numbers_help);
    emit(is_keyword(meant) ? TokenKind::keyword : TokenKind::symbol, std::string(meant));
  }

  bool accept_any(std::initializer_list<std::string_view> texts) {
    const auto* found = std::ranges::find_if(texts, [&](auto text) { return text_.substr(offset_).starts_with(text); });
    if (found != texts.end()) offset_ += found->size();
    return found != texts.end();
  }

  /// Whether what comes after the blanks cannot begin a set, so that a backslash before them is a space of LaTeX.
  [[nodiscard]] bool no_set_follows() const {
    std::size_t at = std::min(text_.find_first_not_of(' ', offset_), text_.size());
    const std::string_view rest = text_.substr(at++);
    if (!rest.starts_with('\\')) return !rest.empty() && among(U":|=<>)$", static_cast<unsigned char>(rest[0]));
    const std::string name = take_name(text_, at);
    const auto command = latex_command(name);
    static const Names set_starts{"∅", "{", "⌊", "⌈", "√", "\\frac", "|"};
    return rest.starts_with("\\}") || name == "text" || name == "quad" ||
           (command && command->kind == LatexCommand::Kind::symbol && !set_starts.contains(command->meant));
  }

  /// A backslash begins a command of LaTeX, unless it can be the difference of two sets.
  void read_backslash() {
    advance();
    if (accept_any({",", ";", ":", "!"})) return;
    if (accept_any({"}"})) return close_latex_set();
    const bool follows_operand = !tokens_.empty() && tokens_.back().ends_operand();
    if ((!follows_operand || no_set_follows()) && accept_any({" "})) return;
    if (!follows_operand && accept_any({"("})) return open_or_close_math();
    std::size_t end = offset_;
    const std::string name = take_name(text_, end);
    for (end = offset_; end < text_.size() && is_ascii_letter(static_cast<unsigned char>(text_[end]));) ++end;
    const auto command = latex_command(text_.substr(offset_, end - offset_));
    if (command && command->kind == LatexCommand::Kind::name) {
      if (!follows_operand) return read_name();
      emit(TokenKind::symbol, "\\");
      tokens_.back().may_be_latex = true;
    } else if (!command || (follows_operand && !is_keyword(name) && own_names_.contains(name))) {
      emit(TokenKind::symbol, "\\");
    } else {
      offset_ = end;
      if (span().text() == "\\mod") {
        throw InputError(span(), "'\\mod' may be a remainder or mark a congruence",
                         "write x \\bmod m, or x \\equiv y \\pmod{m}");
      }
      read_command(*command);
    }
  }

  void read_command(const LatexCommand& command) {
    switch (command.kind) {
      case LatexCommand::Kind::symbol: return emit_symbol(command.meant);
      case LatexCommand::Kind::name:
      case LatexCommand::Kind::letter: return read_name(std::string(command.meant));
      case LatexCommand::Kind::space: return;
      case LatexCommand::Kind::size: held_start_ = start_; return;
      case LatexCommand::Kind::font: return read_font();
      case LatexCommand::Kind::numerals: break;
    }
    if (!accept_any({"{N}", " N", "{Z}_{\\ge 0}", "{Z}_{\\geq 0}", "{Z}_{\\ge0}", "{Z}_{\\geq0}"}))
      throw InputError(span(), "sets hold natural numbers only", numbers_help);
    emit_symbol("ℕ");
  }

  /// Whether the tokens between two dollar signs would take in what follows them, or be taken apart by it.
  [[nodiscard]] bool needs_brackets(std::span<const Token> inside) const {
    const std::string_view rest = text_.substr(std::min(text_.find_first_not_of(' ', offset_), text_.size()));
    const auto is_connective = [](const Token& token) { return token.is_any({"and", "or", "implies", "iff"}); };
    if (std::ranges::any_of(inside, is_connective) || rest.starts_with("mod ")) return true;
    // A quantifier alone, as in `$\forall m, n$, $F$`, has no formula yet.
    const auto ends_head = [](const Token& token) { return token.is_any({",", ":", "then"}); };
    const auto opener = std::ranges::find_if(inside, [](const Token& token) {
      return token.is_any({"forall", "exists", "if"});
    });
    return std::any_of(opener, inside.end(), ends_head) && !ends_head(inside.back()) && !rest.starts_with(',') &&
           !rest.starts_with(':');
  }

  /// The dollar signs of LaTeX are dropped, except that they are brackets in `$A \lor B$ and $C$`.
  void open_or_close_math() {
    if (!math_) {
      math_ = Bracket{{TokenKind::symbol, "(", span()}, tokens_.size()};
      depth_at_math_ = open_.size();
      return;
    }
    if (open_.size() != depth_at_math_) throw InputError(span(), "a bracket reaches across the end of this formula");
    const auto first = tokens_.begin() + static_cast<std::ptrdiff_t>(std::min(math_->position, tokens_.size()));
    if (needs_brackets({first, tokens_.end()})) {
      tokens_.insert(first, math_->token);
      tokens_.push_back({TokenKind::symbol, ")", span()});
    }
    math_.reset();
  }

  /// The braces of a font are dropped unless they hold an exponent or a radicand. `\mathcal{W}_0` is the name W_0.
  void read_font() {
    if (!tokens_.empty() && (tokens_.back().is("^") || tokens_.back().is("√"))) return;
    if (!accept_any({"{"})) return;
    std::size_t end = offset_;
    if (std::string name = take_name(text_, end); starts_name(peek()) && text_.substr(end).starts_with("}_")) {
      offset_ = end + 1;
      return read_name(std::move(name));
    }
    open({{TokenKind::symbol, "{", span()}, 0, true});
  }

  /// Only its end tells the set `\{0\}` from the difference in `A\{0}`.
  void close_latex_set() {
    if (!open_.empty() && open_.back().token.is("{") && open_.back().position > 0) {
      const auto brace = tokens_.begin() + static_cast<std::ptrdiff_t>(open_.back().position);
      const Token& before = *std::prev(brace);
      if (before.span.text().ends_with('\\') && before.span.end == brace->span.begin) {
        brace->span.begin = before.span.begin;
        tokens_.erase(std::prev(brace));
      }
    }
    emit(TokenKind::symbol, "}");
  }

  void read_digits(std::string& digits) {
    while (is_digit(peek()) || (peek() == '_' && is_digit(peek(1)))) {
      if (const char32_t c = advance(); c != '_') digits += static_cast<char>(c);
    }
  }

  void read_number() {
    std::string digits;
    read_digits(digits);
    const auto continues_with = [&](char mark, std::size_t length) {
      if (!is_digit(peek(length))) return;
      offset_ += length;
      digits += mark;
      read_digits(digits);
    };
    if (peek() == '.') continues_with('.', 1);
    if (dialect_ == Dialect::flag && among(U"eE", peek())) {
      std::size_t end = offset_;
      if (!not_exponents_.contains(take_name(text_, end))) continues_with('e', peek(1) == '+' ? 2 : 1);
    }
    emit(TokenKind::number, std::move(digits));
  }

  void read_name(std::string name = {}) {
    if (name.empty() || among(U"_'", peek())) name += take_name(text_, offset_);
    if (name.ends_with('_') && accept_any({"{"})) {
      const std::size_t subscript = offset_;
      name += take_name(text_, offset_);
      if (offset_ == subscript || !accept_any({"}"})) {
        throw InputError(span(), "a subscript is part of a name, and holds only letters and digits",
                         help_for_subscript({&source_, start_, subscript}));
      }
    }
    const TokenKind kind = is_keyword(name) ? TokenKind::keyword : TokenKind::name;
    emit(kind, std::move(name));
  }

  void read_word() {
    std::string digits;
    for (advance(); !is_quote(peek());) {
      if (peek() == '\n') throw InputError(span(), "this word has no closing quote");
      const std::size_t at = offset_;
      const char32_t c = advance();
      if (is_digit(c) || c == 'P' || c == 'N') {
        digits += static_cast<char>(c);
      } else if (!is_blank(c)) {
        throw InputError(Span{&source_, at, offset_}, "a word holds only digits, one for each nim-value, or P and N",
                         "write a value above 9 as letter(12)");
      }
    }
    advance();
    emit(TokenKind::word, std::move(digits));
  }

  void read_superscript() {
    std::string digits;
    while (among(superscripts, peek())) digits += static_cast<char>('0' + superscripts.find(advance()));
    emit(TokenKind::symbol, "^");
    emit(TokenKind::number, std::move(digits));
  }

  /// A keyword that only ever opens a line does so even when it is indented, as in text pasted from a page.
  [[nodiscard]] bool opens_line(const Token& token) const {
    if (!first_on_line_ || tokens_.empty() || dialect_ == Dialect::flag) return false;
    const Token& last = tokens_.back();
    if (token.kind == TokenKind::keyword && is_line_keyword(token.text)) return true;
    if (token.kind == TokenKind::name && !statement_synonym(token.text).empty() && !own_names_.contains(token.text))
      return !is_line_keyword(last.text);
    const bool awaits_game = last.is_any({"=", "then", "else"});
    return open_.empty() && (start_ == line_start_ || (token.is("game") && !awaits_game));
  }

  void end_line() {
    if (!open_.empty())
      throw InputError(open_.back().token.span, fmt::format("this '{}' is never closed", open_.back().token.text));
    if (math_) throw InputError(math_->token.span, fmt::format("this '{}' is never closed", math_->token.span.text()));
    // A formula that was pasted from a sentence may bring its full stop along.
    if (dialect_ == Dialect::file && tokens_.size() > 1 && tokens_.back().is(".") &&
        !tokens_[tokens_.size() - 2].ends_line())
      tokens_.pop_back();
    if (tokens_.empty() || tokens_.back().ends_line()) return;
    const std::size_t end = tokens_.back().span.end;
    tokens_.push_back({TokenKind::line_end, "", {&source_, end, end}});
  }

  void open(Bracket bracket) {
    if (open_.size() == max_nesting) throw InputError(span(), "nesting is deeper than the limit of 256");
    open_.push_back(std::move(bracket));
  }

  void emit(TokenKind kind, std::string text) {
    Token token{kind, std::move(text), span()};
    if (opens_line(token)) end_line();
    token.span.begin = std::exchange(held_start_, std::nullopt).value_or(start_);
    first_on_line_ = false;
    for (const auto& [opening, closing] : brackets) {
      if (token.is(opening)) open({token, tokens_.size(), false});
      if (!token.is(closing)) continue;
      if (open_.empty() || !open_.back().token.is(opening)) {
        throw InputError(token.span, fmt::format("this '{}' has no matching '{}'", closing, opening),
                         open_.empty() ? ""
                                       : fmt::format("the '{}' at {} is still open", open_.back().token.text,
                                                     open_.back().token.span.place()));
      }
      open_.pop_back();
    }
    tokens_.push_back(std::move(token));
  }

  static constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
  const Source& source_;
  std::string_view text_;
  Dialect dialect_;
  Names own_names_;      // With a set called `cap`, `A\cap` is a difference.
  Names not_exponents_;  // With `e7` among them, `4e7` is a product.
  std::size_t offset_ = 0;
  std::size_t start_ = 0;                  // Of the token being read.
  std::optional<std::size_t> held_start_;  // Of a `\left` that waits for its bracket.
  std::size_t line_start_ = 0;
  bool first_on_line_ = true;
  std::vector<Token> tokens_;
  std::vector<Bracket> open_;
  std::optional<Bracket> math_;  // The `$` that is open.
  std::size_t depth_at_math_ = 0;
};

}  // namespace

std::vector<Token> tokenize_file(const Source& source) { return Lexer(source, Dialect::file).run(); }

std::vector<Token> tokenize_file(const Source& source, std::vector<FaultyLine>& faulty) {
  return Lexer(source, Dialect::file).run(&faulty);
}

std::vector<Token> tokenize_flag(const Source& source, const Names& names) {
  Names standing_alone = names;
  for (const Token& token : Lexer(source, Dialect::flag, names).run()) {
    if (token.kind == TokenKind::name) standing_alone.insert(token.text);
  }
  return Lexer(source, Dialect::flag, names, std::move(standing_alone)).run();
}

}  // namespace nimprove::lang
