#include "verify/lang/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "verify/base/restored.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

using Kind = Syntax::Kind;

bool is_negatable(const Token& relation) { return relation.is_order() || relation.is_any({"in", "⊆", "⊇", "∣", "≡"}); }

}  // namespace

const Token& Parser::peek(std::size_t ahead) const { return tokens_[std::min(position_ + ahead, tokens_.size() - 1)]; }

const Token& Parser::take() {
  const Token& token = peek();
  if (token.kind != TokenKind::end) ++position_;
  return token;
}

bool Parser::accept(std::string_view spelling) {
  if (!peek().is(spelling)) return false;
  take();
  return true;
}

const Token& Parser::expect(std::string_view spelling) {
  if (!peek().is(spelling)) fail(fmt::format("'{}'", spelling));
  return take();
}

const Token& Parser::expect_name(std::string_view what) {
  if (peek().kind != TokenKind::name) fail(what, peek().kind == TokenKind::keyword ? "this word is reserved" : "");
  return take();
}

void Parser::expect_line_end() {
  if (peek().kind != TokenKind::line_end) {
    fail("an operator or the end of the line",
         peek().is(",") ? "write {2, 5, 7} for a set, and 'F and G' for two formulas" : "");
  }
  take();
}

std::span<const Token> Parser::rest_of_line() const {
  const std::span rest = std::span(tokens_).subspan(position_);
  return {rest.begin(), std::ranges::find_if(rest, &Token::ends_line)};
}

void Parser::skip(std::span<const Token> line) {
  position_ = static_cast<std::size_t>(line.data() - tokens_.data()) + line.size();
  take();
}

void Parser::fail(std::string_view what, std::string_view help) const {
  const Token& found = peek();
  const std::string better = help_for_token(tokens_, position_);
  throw InputError(found.span,
                   fmt::format("expected {}, found {}", what,
                               found.ends_line() ? "the end of the line" : fmt::format("'{}'", found.span.brief())),
                   better.empty() ? help : better);
}

void Parser::descend() {
  if (++depth_ > max_nesting) throw InputError(peek().span, "nesting is deeper than the limit of 256");
}

Syntax Parser::whole(const std::vector<std::string>& locals, Enclosure enclosure) {
  const std::size_t start = position_;
  const auto read = [&](bool as_product) {
    position_ = start;
    locals_ = locals;
    depth_ = else_end_ = joined_if_end_ = 0;
    enclosure_ = enclosure;
    reads_products_ = as_product;
    return at_level(Level::iff);
  };
  has_two_readings_ = false;
  std::optional<Syntax> first;
  try {
    first = read(false);
  } catch (const InputError&) {
    if (!has_two_readings_) throw;
    return read(true);
  }
  const std::size_t end = position_;
  try {
    if (has_two_readings_) {
      Syntax second = read(true);
      const Span span = second.span;
      if (position_ == end) return make_syntax(Kind::either, span, "", std::move(*first), std::move(second));
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the first reading is then the only one.
  }
  position_ = end;
  return std::move(*first);
}

std::vector<Syntax> Parser::conditions() {
  std::vector<Syntax> all;
  do {
    all.push_back(expression());
    if (peek().is("for")) expect_line_end();
    if (all.size() == 1) continue;
    // Where there are two readings, their commas and relations are the same.
    const auto shape = [](const Syntax& any) -> const Syntax& { return any.kind == Kind::either ? any.parts[1] : any; };
    reject_loose_comma(shape(all[all.size() - 2]), shape(all.back()));
    reject_shared_bounds(shape(all[all.size() - 2]), shape(all.back()));
  } while (accept(","));
  return all;
}

Syntax Parser::nested(Level level) {
  descend();
  Syntax inner = at_level(level);
  --depth_;
  return inner;
}

Syntax Parser::enclosed(Level level, Enclosure enclosure) {
  const Restored outer(enclosure_, enclosure);
  return nested(level);
}

Parser::Role Parser::role_of(const Token& name) const {
  return std::ranges::count(locals_, name.text) > 0 ? Role::other : role_of_(name.text);
}

/// Takes an infix operator of this level and returns it, or returns "".
std::string Parser::take_operator(Level level) {
  const Token& next = peek();
  if (&next == enclosure_.separator || (enclosure_.in_bars && next.is("|"))) return "";
  bool found = false;
  switch (level) {
    case Level::iff: found = next.is("iff"); break;
    case Level::implies: found = next.is("implies"); break;
    case Level::disjunction: found = next.is("or"); break;
    case Level::conjunction: found = next.is("and"); break;
    case Level::relation:
      if (next.is("not") && (is_negatable(peek(1)) || peek(1).is("="))) {
        take();
        return accept("=") ? "!=" : "not " + take().text;
      }
      found = next.is_order() || next.is("=") || next.is("!=") || is_negatable(next);
      break;
    case Level::sets: found = next.is_any({"|", "∪", "&"}) || (next.is("\\") && !modulus_follows()); break;
    case Level::range: found = next.is(".."); break;
    case Level::sum: found = next.is_any({"+", "-", "⊕"}); break;
    case Level::product: found = next.is_any({"*", "/", "//", "mod"}); break;
    case Level::negation:
    case Level::sign: break;
  }
  return found ? take().text : "";
}

Syntax Parser::at_level(Level level) {
  if (level == Level::negation || level == Level::sign) return prefixed(level);
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  Syntax first = at_level(tighter);
  std::string symbol = take_operator(level);
  if (symbol.empty()) return first;
  if (level == Level::implies) return make_chain(std::move(first), symbol, nested(level));
  const Span start = first.span;
  Syntax chain = make_syntax(Kind::chain, start, "", std::move(first));
  for (; !symbol.empty(); symbol = take_operator(level)) {
    chain.operators.push_back(symbol);
    chain.parts.push_back(at_level(tighter));
  }
  if (level == Level::relation) take_modulus(chain);
  chain.span = since(start);
  return chain;
}

/// A backslash before the modulus is the space in `x \equiv 1\ (\mathrm{mod}\ m)`.
bool Parser::modulus_follows() const {
  const std::size_t at = peek().is("\\") ? 1 : 0;
  return peek(at).is("\\pmod") || (peek(at).is("(") && peek(at + 1).is("mod"));
}

void Parser::take_modulus(Syntax& relations) {
  if (std::ranges::none_of(relations.operators, [](const std::string& symbol) { return symbol.ends_with("≡"); })) {
    if (!modulus_follows()) return;
    throw InputError(peek().span, "a modulus needs '≡' before it",
                     "write 'x ≡ y (mod m)' for a congruence, 'x = y mod m' for a remainder, and '{x mod m for x in "
                     "A}' for the residues of a set");
  }
  if (!modulus_follows())
    fail("'(mod m)'", "write 'x ≡ y (mod m)', with its brackets, or 'x mod m in {1, 3}' for several residues");
  relations.kind = Kind::congruence;
  accept("\\");
  if (accept("\\pmod")) return relations.parts.push_back(peek().is("{") ? group() : primary());
  position_ += 2;
  relations.parts.push_back(enclosed());
  expect(")");
}

Syntax Parser::prefixed(Level level) {
  if (!peek().is(level == Level::negation ? "not" : "-")) {
    return level == Level::negation ? at_level(Level::relation) : side_by_side();
  }
  const Token& sign = take();
  Syntax operand = nested(level);
  return make_syntax(Kind::prefix, since(sign.span), sign.text, std::move(operand));
}

/// Whether the next token is the first bar of `2|A| - 1`, if that is not read as an operator.
bool Parser::may_open_bars() const {
  if (!peek().is("|") || enclosure_.in_bars || &peek() == enclosure_.separator) return false;
  const Token* closing = find_ahead(1, [](const Token& token) {
    return token.is_any({"|", ",", ":", "="}) || token.is_order() ||
           (token.kind == TokenKind::keyword && !token.is("mod"));
  });
  return closing != nullptr && closing->is("|") && !std::next(closing)->is_atom() && !std::next(closing)->opens();
}

bool Parser::factor_follows() {
  if (enclosure_.in_game && clause_follows()) return false;
  if (enclosure_.in_rules && is_rule_word(0)) return false;
  if ((peek().may_be_latex && role_of(peek(1)) != Role::set) || may_open_bars()) {
    has_two_readings_ = true;
    return reads_products_;
  }
  // A number never follows directly: "2 5" and "a 2" lack a comma or an operator.
  return peek().kind == TokenKind::name || peek().kind == TokenKind::word || peek().is("ℕ") || peek().is("√") ||
         peek().is("\\frac") || (peek().opens() && !peek().is_any({"{", "["}) && !modulus_follows());
}

Syntax Parser::side_by_side() {
  Syntax first = power();
  if (!factor_follows()) return first;
  const Span start = first.span;
  Syntax chain = make_syntax(Kind::chain, start, "", std::move(first));
  while (factor_follows()) {
    if (peek().may_be_latex) take();
    chain.operators.emplace_back(" ");
    chain.parts.push_back(power());
  }
  chain.span = since(start);
  return chain;
}

Syntax Parser::power() {
  Syntax base = postfix();
  if (!accept("^")) return base;
  const bool has_braces = peek().is("{") && peek(1).is("inf") && peek(2).is("}");
  if (has_braces || peek().is("inf")) {
    position_ += has_braces ? 3 : 1;
    const Span span = since(base.span);
    return make_syntax(Kind::forever, span, "", std::move(base));
  }
  descend();
  const Span start = peek().span;
  const bool negative = accept("-");
  Syntax exponent = peek().is("{") ? group() : power();
  --depth_;
  if (negative) exponent = make_syntax(Kind::prefix, since(start), "-", std::move(exponent));
  return make_chain(std::move(base), "^", std::move(exponent));
}

Syntax Parser::postfix() {
  Syntax owner = primary();
  if (!accept(".")) return owner;
  if (peek().kind != TokenKind::name) fail("something about a game, such as g(x), P or period");
  static const Names functions{"g", "remoteness", "classes", "starts_with"};
  Syntax member = named(peek(1).is("(") && functions.contains(peek().text));
  const Span span = since(owner.span);
  return make_syntax(Kind::member, span, "", std::move(owner), std::move(member));
}

Syntax Parser::primary() {
  const Token& first = peek();
  if (first.kind == TokenKind::number) return make_syntax(Kind::number, take().span, first.text);
  if (first.kind == TokenKind::word) return make_syntax(Kind::word, take().span, first.text);
  if (first.kind == TokenKind::name)
    return named((peek(1).is("(") || peek(1).is("{")) && role_of(first) == Role::function);
  if (first.is("{")) return braces();
  if (accept("∅")) return make_syntax(Kind::listed, first.span, "");
  if (accept("ℕ")) return make_syntax(Kind::naturals, first.span, "");
  if (first.is("|")) return bars();
  if (first.is("√")) return root();
  if (first.is("\\frac")) return fraction();
  if (accept("forall") || accept("exists")) return quantifier(first);
  if (accept("if")) return conditional(first);
  if (accept("game")) return game(first);
  if (first.is("inf")) fail("a number", "a range must be bounded; 'inf' only repeats a word, as in A^inf");
  if (!first.opens() || first.is("[")) fail("an expression");
  return bracketed();
}

Syntax Parser::bracketed() {
  const Token* before = position_ > 0 ? &tokens_[position_ - 1] : nullptr;
  const Token& first = take();
  Syntax inner = enclosed();
  if (first.is("(") && peek().is(",")) {
    if (before != nullptr && before->kind == TokenKind::name && !(enclosure_.in_rules && before->text == "to")) {
      throw InputError(before->span, fmt::format("'{}' is not a function", before->span.text()),
                       "is it spelt right, and defined above this line?");
    }
    inner = make_syntax(Kind::tuple, first.span, "", std::move(inner));
    while (accept(",")) inner.parts.push_back(enclosed());
  }
  if (!peek().closes()) fail("a closing bracket");
  take();
  if (!first.is("("))
    return make_syntax(Kind::prefix, since(first.span), first.is("⌊") ? "floor" : "ceil", std::move(inner));
  inner.span = since(first.span);
  inner.bracketed = true;
  return inner;
}

/// An argument of a LaTeX command, in braces that make no set.
Syntax Parser::group() {
  const Span start = expect("{").span;
  Syntax inner = enclosed();
  expect("}");
  inner.span = since(start);
  inner.bracketed = true;
  return inner;
}

Syntax Parser::fraction() {
  const bool follows_number = position_ > 0 && tokens_[position_ - 1].kind == TokenKind::number;
  const Span start = take().span;
  Syntax top = group();
  Syntax whole = make_chain(std::move(top), "/", group());
  whole.span = since(start);
  whole.bracketed = true;
  if (follows_number && whole.parts[0].kind == Kind::number && whole.parts[1].kind == Kind::number)
    throw InputError(whole.span, "this may be a product or a mixed number", "write '*' or '+' before the fraction");
  return whole;
}

Syntax Parser::root() {
  const Span start = take().span;
  const bool is_bare = !peek().opens();
  descend();
  Syntax radicand = peek().is("{") ? group() : primary();
  --depth_;
  if (is_bare && (peek().is("^") || factor_follows()))
    throw InputError(since(start), "it is unclear how far this root reaches", "write sqrt(2n), or sqrt(2) * n");
  return make_syntax(Kind::prefix, since(start), "√", std::move(radicand));
}

Syntax Parser::bars() {
  const Span start = take().span;
  Syntax inner = enclosed(Level::sets, {.in_bars = true});
  const std::size_t inner_end = inner.span.end;
  const Span closing = expect("|").span;
  // The rows of a table would otherwise read as a product.
  if (inner.kind == Kind::number) throw InputError(since(start), "these bars hold only a number", "leave them out");
  if (inner.kind == Kind::listed && inner.parts.size() == 1 && inner.span.text().starts_with('{') &&
      inner.span.text().find("..") == std::string_view::npos) {
    throw InputError(inner.span, "these braces may group a number, or make a set of it",
                     "leave them out for an absolute value, or write count({x})");
  }
  if (closing.begin > inner_end && (peek().is_atom() || peek().opens())) {
    throw InputError(closing, "this bar may close the one before, or join two sets",
                     "write |A ∪ B| or count(A | B), and |A| * n for a product");
  }
  return make_syntax(Kind::prefix, since(start), "|", std::move(inner));
}

Syntax Parser::named(bool is_call) {
  const Token& name = take();
  if (!is_call) return make_syntax(Kind::name, name.span, name.text);
  if (peek().is("{")) {
    Syntax set = braces();
    return make_syntax(Kind::call, since(name.span), name.text, std::move(set));
  }
  take();
  if ((name.text == "sum" || name.text == "concat") && bound_ahead() != nullptr) {
    Syntax whole = comprehension(name.text, name.span);
    whole.span = name.span.through(expect(")").span);
    return whole;
  }
  Syntax call = make_syntax(Kind::call, name.span, name.text);
  if (!peek().is(")")) {
    do {
      call.parts.push_back(enclosed());
    } while (accept(","));
  }
  if (!accept(")")) fail("',' or ')'");
  call.span = since(name.span);
  return call;
}

Syntax Parser::conditional(const Token& keyword) {
  const bool is_joined = position_ > 1 && (tokens_[position_ - 2].is("and") || tokens_[position_ - 2].is("or"));
  Syntax test = nested();
  if (peek(1).is("then")) accept(",");
  expect("then");
  Syntax yes = nested();
  if (!accept("else")) {
    if (else_end_ == position_)
      throw InputError(since(keyword.span), "it is unclear which 'if' the 'else' belongs to",
                       "put the inner 'if' in brackets");
    if (joined_if_end_ == position_)
      throw InputError(since(keyword.span), "it is unclear whether the first 'if' covers the second",
                       "write '(if A then B) and (if C then D)', or put all that follows 'then' in brackets");
    if (is_joined) joined_if_end_ = position_;
    return make_syntax(Kind::condition, since(keyword.span), "", std::move(test), std::move(yes));
  }
  Syntax no = nested();
  else_end_ = position_;
  return make_syntax(Kind::condition, since(keyword.span), "", std::move(test), std::move(yes), std::move(no));
}

}  // namespace nimprove::lang
