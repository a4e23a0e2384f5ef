// The parser's forms that may bind a variable: quantifiers, sums, and everything in braces.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "verify/base/restored.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

using Kind = Syntax::Kind;

constexpr std::string_view quantifier_forms =
    "a quantifier is written 'forall x: F', 'forall x < N: F', 'forall 1 <= x < N: F' or 'forall s in A: F'";

bool is_quantifier(const Token& token) { return token.is("forall") || token.is("exists"); }

/// For tokens in order: whether this one is in the test of an `if`, where a colon or a bar ends nothing outside.
bool is_in_test(const Token& token, int& open_ifs) {
  open_ifs += token.is("if") ? 1 : token.is("then") ? -1 : 0;
  return open_ifs > 0;
}

}  // namespace

const Token* Parser::find_ahead(std::size_t ahead, const std::function<bool(const Token&)>& wanted) const {
  for (int depth = 0; depth >= 0 && !peek(ahead).ends_line(); ++ahead) {
    const Token& token = peek(ahead);
    if (depth == 0 && wanted(token)) return &token;
    depth += token.opens() ? 1 : token.closes() ? -1 : 0;
  }
  return nullptr;
}

/// The variable of a `for` in the bracket that was just opened, which is in scope before it is written.
const Token* Parser::bound_ahead() const {
  const Token* keyword = find_ahead(0, [](const Token& token) { return token.is("for"); });
  if (keyword == nullptr) return nullptr;
  const auto is_between = [](const Token* order) {
    return order->is_order() && order[1].kind == TokenKind::name && order[2].is_order();
  };
  const Token* stop = find_ahead(static_cast<std::size_t>(keyword - &peek()), [&](const Token& token) {
    return token.is_any({"where", "in", "if"}) || is_between(&token);
  });
  return std::next(stop != nullptr && is_between(stop) ? stop : keyword);
}

/// The `where`, colon or bar that parts the two sides of the braces that were just opened.
const Token* Parser::separator_ahead() const {
  if (const Token* where = find_ahead(0, [](const Token& token) { return token.is("where"); })) return where;
  int open_ifs = 0;
  const Token* first_bar = nullptr;
  const Token* closing_bar = nullptr;
  int open_bars = 0;
  const Token* stop = find_ahead(0, [&](const Token& token) {
    if (is_in_test(token, open_ifs)) return false;
    const Token* before = std::prev(&token);
    if (token.is("|") && !before->ends_operand() && before != closing_bar) {
      ++open_bars;
    } else if (token.is("|") && open_bars > 0) {
      --open_bars;
      closing_bar = &token;
    } else if (first_bar == nullptr && (token.is("|") || token.is("∣"))) {
      first_bar = &token;
    }
    return token.is(":") || is_quantifier(token);
  });
  return stop != nullptr && stop->is(":") ? stop : first_bar;
}

/// Whether the variables of the quantifier that was just taken end with a colon.
bool Parser::colon_ahead() const {
  int open_ifs = 0;
  const Token* stop = find_ahead(
      0, [&](const Token& token) { return !is_in_test(token, open_ifs) && (token.is(":") || is_quantifier(token)); });
  return stop != nullptr && stop->is(":");
}

Syntax Parser::comprehension(std::string kind, const Span& start) {
  const Restored outer(enclosure_, {});
  locals_.push_back(bound_ahead()->text);
  Syntax body = nested();
  locals_.pop_back();
  if (kind == "for" && body.kind == Kind::tuple) return take_loops(std::move(body), "");
  expect("for");
  Syntax variable = binder();
  if (variable.kind == Kind::tuple_binder)
    throw InputError(variable.span, "a tuple of variables is for a quantifier, a rule or a set of tuples");
  if (accept("where")) {
    locals_.push_back(variable.text);
    variable.operators.emplace_back("where");
    variable.parts.push_back(nested());
    locals_.pop_back();
  }
  return make_syntax(Kind::binding, start, std::move(kind), std::move(variable), std::move(body));
}

Syntax Parser::braces() {
  const Span start = take().span;
  const Restored outer(enclosure_, {.separator = separator_ahead()});
  const Token* separator = enclosure_.separator;
  Syntax set = make_syntax(Kind::listed, start, "");
  if (bound_ahead() != nullptr) {
    set = comprehension("for", start);
  } else if ((separator == nullptr || names_ahead() <= 3) &&
             ((peek().kind == TokenKind::name && (peek(1).is("where") || peek(1).is("in"))) ||
              (separator != nullptr && (separator->is("where") || (peek().is_atom() && peek(1).is_order()))))) {
    set = filter(start);
  } else if (separator != nullptr) {
    set = set_builder(start);
  } else {
    while (!peek().is("}")) {
      set.parts.push_back(nested());
      if (!accept(",")) break;
    }
  }
  if (!accept("}")) fail(set.kind == Kind::listed ? "',' or '}'" : "'}'");
  set.span = since(start);
  return set;
}

/// `{x in A where F}` and `{x in A : F, G}`.
Syntax Parser::filter(const Span& start) {
  Syntax variable = binder();
  if (&peek() != enclosure_.separator) fail("':' or 'where'", "a set is written {x in A : F} or {EXPR : n in A}");
  take();
  locals_.push_back(variable.text);
  const Span first = peek().span;
  Syntax test = nested();
  if (peek().is(",")) test = make_syntax(Kind::chain, first, "", std::move(test));
  while (accept(",")) {
    test.operators.emplace_back("and");
    test.parts.push_back(nested());
    test.span = since(first);
    reject_loose_comma(test.parts[test.parts.size() - 2], test.parts.back());
  }
  locals_.pop_back();
  return make_syntax(Kind::binding, start, "where", std::move(variable), std::move(test));
}

Syntax Parser::set_builder(const Span& start) {
  Syntax set = make_syntax(Kind::builder, start, "", nested());
  // {(x, y) in A : F} is {(x, y) : (x, y) in A, F}.
  if (const Syntax& first = set.parts[0];
      first.operators == std::vector<std::string>{"in"} && first.parts[0].kind == Kind::tuple)
    set.parts.insert(set.parts.begin(), Syntax(first.parts[0]));
  if (&peek() != enclosure_.separator) fail("':'", "a set is written {x : F} or {EXPR : n in A}");
  take();
  const Restored outer_locals(locals_, locals_);
  if (set.parts[0].kind == Kind::name) locals_.push_back(set.parts[0].text);
  do {
    set.parts.push_back(nested());
  } while (accept(","));
  return set;
}

std::size_t Parser::names_ahead() const {
  std::size_t ahead = 0;
  while (peek(ahead).is(ahead == 0 ? "(" : ",") && peek(ahead + 1).kind == TokenKind::name) ahead += 2;
  return ahead > 0 && peek(ahead).is(")") ? ahead + 1 : 0;
}

Syntax Parser::tuple_of_names() {
  Syntax names = make_syntax(Kind::tuple, peek().span, "");
  while (!take().is(")")) {
    if (std::ranges::count(names.parts, peek().text, &Syntax::text) > 0)
      throw InputError(peek().span, "this name is repeated");
    names.parts.push_back(named(false));
  }
  names.span = since(names.span);
  return names;
}

/// The term has been read, and now comes `for BINDERS where F`, of which either may be missing.
Syntax Parser::take_loops(Syntax term, std::string opening) {
  const Restored outer_depth(depth_, depth_);
  const Restored outer_locals(locals_, locals_);
  const Span start = term.span;
  Syntax loops = make_syntax(Kind::loops, start, "", std::move(term));
  loops.operators.push_back(std::move(opening));
  for (bool more = accept("for"); more; more = accept(",")) {
    descend();
    const Span first = peek().span;
    Syntax variable = binder();
    if (loops.parts.size() > 1 && loops.parts.back().parts.empty() && !variable.parts.empty())
      throw shared_bounds_error(loops.parts.back().span);
    for (const std::string& name : names_in(variable)) {
      // In `to (x, y - 1) for y >= 1`, the writer means a condition.
      if (has_meaning(name)) throw condition_or_variable_error(since(first), name, "after 'where'");
      locals_.push_back(name);
    }
    variable.may_be_condition = true;
    loops.operators.emplace_back("for");
    loops.parts.push_back(std::move(variable));
  }
  if (accept("where")) {
    loops.operators.emplace_back("where");
    loops.parts.push_back(nested());
  }
  loops.span = since(start);
  return loops;
}

Syntax Parser::binder() {
  if (const std::size_t length = names_ahead(); length > 3 && peek(length).is("in")) {
    Syntax names = tuple_of_names();
    take();
    Syntax set = nested(Level::sets);
    const Span span = since(names.span);
    return make_syntax(Kind::tuple_binder, span, "", std::move(names), std::move(set));
  }
  const auto ends_search = [](const Token& token) {
    return token.is_order() || token.is(",") || token.is(":") || (token.kind == TokenKind::keyword && !token.is("mod"));
  };
  const Token* order = find_ahead(0, ends_search);
  // In `a < n` the variable is a, and in `a < n < b`, `a + 1 < n` and `0 < n` it is n.
  if (order != nullptr && order->is_order() && order[1].kind == TokenKind::name &&
      (order[2].is_order() || order != &peek(1) || peek().kind != TokenKind::name))
    return binder_after(nested(Level::sum));
  const Token& name = expect_name("the name of a variable");
  Syntax variable = make_syntax(Kind::binder, name.span, name.text);
  if (peek().is_order() || peek().is("in")) {
    std::string relation = take().text;
    Syntax bound = nested(Level::sets);
    if (relation == "in" && bound.kind == Kind::naturals) return variable;
    variable.operators.push_back(std::move(relation));
    variable.parts.push_back(std::move(bound));
    reject_negative_start(variable);
  }
  return variable;
}

/// The rest of `0 <= n` or `0 <= n < a`.
Syntax Parser::binder_after(Syntax bound) {
  if (!peek().is_order()) fail("'<' or '<='", quantifier_forms);
  const std::string order = take().text;
  const Token& name = expect_name("the name of a variable");
  Syntax variable = make_syntax(Kind::binder, name.span, name.text, std::move(bound));
  variable.operators.push_back(reversed_order(order));
  if (peek().is(",") && peek(1).kind == TokenKind::name && colon_ahead()) throw shared_bounds_error(name.span);
  if (peek().is_order()) {
    if (peek().text[0] != order[0]) fail(fmt::format("a bound on the other side of '{}'", name.text), quantifier_forms);
    variable.operators.push_back(take().text);
    variable.parts.push_back(nested(Level::sets));
  }
  reject_negative_start(variable);
  if (peek().is_order()) fail("':'", "a chain bounds one variable; write 'forall j < N, i < j: F' for two");
  return variable;
}

/// The checker finds the variables that are written after their use, such as the heap of `at x`.
bool Parser::has_meaning(const std::string& name) const {
  static const Names about_game{"period", "preperiod", "saltus", "outcome_period", "outcome_preperiod"};
  return std::ranges::count(locals_, name) > 0 || role_of_(name) == Role::other_value ||
         (role_of_(name) == Role::other && about_game.contains(name));
}

/// In `exists k >= 1, n > k: F` the last of the `variables` so far, which is `written`, may be a condition on an
/// earlier n. A list of bare names has no conditions, so it may hide what it likes.
void Parser::reject_condition_as_variable(std::vector<Syntax>& variables, const Span& written) const {
  const auto is_bare = [](const Syntax& variable) { return variable.parts.empty(); };
  if (variables.size() == 1 || std::ranges::all_of(variables, is_bare)) return;
  variables.back().may_be_condition = true;
  for (const std::string& name : names_in(variables.back())) {
    if (!has_meaning(name)) continue;
    throw condition_or_variable_error(
        written, name,
        fmt::format("after the colon, as in 'exists k: {0} and F' or 'forall k: {0} implies F'",
                    is_bare(variables.back()) ? "k >= " + name : written.brief()));
  }
}

/// Without a colon, as in `∀m, n, F`, only the first variable can have bounds: any other would read as the formula.
std::vector<Syntax> Parser::quantified_variables(bool until_colon) {
  std::vector<Syntax> variables;
  const auto another_follows = [&] {
    const Token& after = peek(peek(2).is("in") && peek(3).is("ℕ") ? 4 : 2);
    return until_colon || (peek(1).kind == TokenKind::name && (after.is(",") || is_quantifier(after)));
  };
  do {
    if (!variables.empty()) descend();
    const Span start = peek().span;
    variables.push_back(binder());
    reject_condition_as_variable(variables, since(start));
    std::ranges::copy(names_in(variables.back()), std::back_inserter(locals_));
  } while (another_follows() && accept(","));
  if (!accept(until_colon ? ":" : ",") && !is_quantifier(peek())) fail("':'", quantifier_forms);
  for (std::size_t i = 0; i + 1 < variables.size(); ++i) {
    if (variables[i].parts.empty() && !variables[i + 1].parts.empty()) throw shared_bounds_error(variables[i].span);
  }
  return variables;
}

Syntax Parser::quantifier(const Token& keyword) {
  const Restored outer_depth(depth_, depth_);
  const Restored outer_locals(locals_, locals_);
  std::vector<Syntax> variables = quantified_variables(colon_ahead());
  const bool has_comma = tokens_[position_ - 1].is(",");
  Syntax body = nested();
  if (has_comma && peek().is(",") && !peek(1).is("then")) {
    throw InputError(body.span, "it is unclear whether this bounds a variable or is the formula",
                     "end the variables with a colon, as in 'forall m >= 1, n >= 1: F'");
  }
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    body = make_syntax(Kind::binding, since(keyword.span), keyword.text, std::move(*variable), std::move(body));
  }
  return body;
}

}  // namespace nimprove::lang
