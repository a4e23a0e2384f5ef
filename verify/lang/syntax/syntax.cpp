// Which names in a piece of syntax are its variables. The notation {w(n) : n >= 0} does not say: they are those on both
// sides of the colon that mean nothing yet, or else the one name before it, as in {x : F}.
#include "verify/lang/syntax/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

using Kind = Syntax::Kind;
using NameList = std::vector<std::string>;

constexpr std::size_t most_variables = 8;

bool lists(const NameList& names, const std::string& name) { return std::ranges::count(names, name) > 0; }

bool is_among(const Syntax& part, const NameList& names) { return part.kind == Kind::name && lists(names, part.text); }

bool mentions_any(const Syntax& syntax, const NameList& names) {
  return std::ranges::any_of(free_names(syntax), [&](const std::string& name) { return lists(names, name); });
}

/// The binder that `n in A`, `n >= 1` or `0 <= n < a` amounts to, for one of `names`, if its bounds use none of them.
std::optional<Syntax> as_binder(const Syntax& condition, const NameList& names, bool of_tuples = false) {
  const auto& [kind, span, text, parts, operators, bracketed, may_be_condition] = condition;
  const auto is_order = [](const std::string& symbol) { return symbol[0] == '<' || symbol[0] == '>'; };
  if (kind != Kind::chain || parts.size() > 3) return std::nullopt;
  const bool is_member = operators == NameList{"in"};
  if (!is_member && (!is_order(operators[0]) || operators.back()[0] != operators[0][0])) return std::nullopt;
  const std::size_t at = parts.size() == 3 || (!is_member && !is_among(parts[0], names)) ? 1 : 0;
  const auto is_new = [&](const Syntax& part) { return is_among(part, names); };
  if (is_member && of_tuples && parts[0].kind == Kind::tuple && std::ranges::all_of(parts[0].parts, is_new) &&
      free_names(parts[0]).size() == parts[0].parts.size() && !mentions_any(parts[1], names))
    return make_syntax(Kind::tuple_binder, span, "", parts[0], parts[1]);
  if (!is_new(parts[at])) return std::nullopt;
  Syntax binder = make_syntax(Kind::binder, parts[at].span, parts[at].text);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == at) continue;
    if (mentions_any(parts[i], names)) return std::nullopt;
    binder.operators.push_back(i < at ? reversed_order(operators[i]) : operators[i - 1]);
    binder.parts.push_back(parts[i]);
  }
  return binder;
}

/// A name in `(a, b) in ...` that already has a meaning, beside one that varies.
const Syntax* fixed_name_in_tuple(const Syntax& condition, const NameList& variables, const NameList& others) {
  if (condition.kind != Kind::chain || condition.parts[0].kind != Kind::tuple) return nullptr;
  const std::vector<Syntax>& parts = condition.parts[0].parts;
  const auto first_among = [&](const NameList& names) {
    return std::ranges::find_if(parts, [&](const Syntax& part) { return is_among(part, names); });
  };
  return first_among(variables) != parts.end() && first_among(others) != parts.end() ? &*first_among(others) : nullptr;
}

InputError unclear_variable_error(const Span& name, const std::string& other_way) {
  return {name, fmt::format("'{}' already has a meaning, so it is unclear whether it varies here", name.text()),
          "give the variable a new name, or " + other_way};
}

NameList variables_of(const Syntax& builder, const std::function<bool(const std::string&)>& is_known) {
  const Syntax& term = builder.parts[0];
  if (term.kind == Kind::name) return {term.text};
  const Names in_term = free_names(term);
  const std::vector<Syntax> conditions = conditions_of(builder);
  Names in_conditions;
  for (const Syntax& condition : conditions) in_conditions.merge(free_names(condition));
  for (const Syntax& part : term.kind == Kind::tuple ? std::span(term.parts) : std::span<const Syntax>()) {
    if (part.kind != Kind::name) continue;
    if (!is_known(part.text)) in_conditions.insert(part.text);
    if (is_known(part.text) && in_conditions.contains(part.text))
      throw unclear_variable_error(part.span, fmt::format("name those that vary: {{{} for ...}}", term.span.brief()));
  }
  NameList variables;
  NameList others;
  for (const std::string& name : in_term)
    (in_conditions.contains(name) && !is_known(name) ? variables : others).push_back(name);
  for (const Syntax& condition : conditions) {
    if (const Syntax* name = fixed_name_in_tuple(condition, variables, others))
      throw unclear_variable_error(name->span, "compare the parts of the tuple one by one");
    const auto binder = mentions_any(condition, variables) ? std::nullopt : as_binder(condition, others);
    if (!binder) continue;
    throw unclear_variable_error(binder->span,
                                 fmt::format("write {{{} for {}}}", term.span.brief(), condition.span.brief()));
  }
  if (variables.empty()) {
    throw InputError(builder.span, "this set has no variable: no new name stands on both sides of its ':'",
                     "write {EXPR : n >= 0} or {x : F}, with a name that has no meaning yet");
  }
  if (variables.size() > most_variables) throw InputError(builder.span, "a set has at most 8 variables");
  return variables;
}

void reject_unclear_commas(const Syntax& builder, const NameList& variables) {
  for (std::size_t i = 1; i + 1 < builder.parts.size(); ++i) {
    const Syntax& condition = builder.parts[i];
    const Syntax& next = builder.parts[i + 1];
    if (is_among(condition, variables)) throw shared_bounds_error(condition.span);
    reject_loose_comma(condition, next);
    if (condition.kind != Kind::chain || next.kind != Kind::chain || condition.bracketed || next.bracketed) continue;
    const Syntax& end = condition.parts.back();
    if (is_among(end, variables) && is_among(next.parts[0], variables) &&
        !mentions_any(condition, {next.parts[0].text}) && !mentions_any(next, {end.text}))
      throw shared_bounds_error(end.span);
  }
}

bool is_bounded(const Syntax& binder) {
  if (binder.operators == NameList{"in"}) return binder.parts[0].kind != Kind::naturals;
  return std::ranges::any_of(binder.operators, [](const std::string& symbol) { return symbol[0] == '<'; });
}

Syntax conjunction_of(std::vector<Syntax> conditions) {
  if (conditions.size() == 1) return std::move(conditions[0]);
  const Span span = conditions.front().span.through(conditions.back().span);
  NameList operators(conditions.size() - 1, "and");
  return {Kind::chain, span, "", std::move(conditions), std::move(operators)};
}

Syntax loops_of(const Span& span, const Syntax& term, std::vector<Syntax> binders, std::vector<Syntax> tests) {
  Syntax loops{Kind::loops, span, "", std::move(binders), {""}};
  loops.operators.resize(loops.parts.size() + 1, "for");
  loops.parts.insert(loops.parts.begin(), term);
  if (tests.empty()) return loops;
  loops.operators.emplace_back("where");
  loops.parts.push_back(conjunction_of(std::move(tests)));
  return loops;
}

}  // namespace

std::vector<std::string> names_in(const Syntax& binder) {
  if (binder.kind == Kind::binder) return {binder.text};
  NameList names;
  for (const Syntax& name : (binder.kind == Kind::tuple ? binder : binder.parts[0]).parts) names.push_back(name.text);
  return names;
}

Names free_names(const Syntax& syntax) {
  if (syntax.kind == Kind::name) return {syntax.text};
  Names names;
  if (syntax.kind == Kind::member) {
    for (const Syntax& argument : syntax.parts[1].parts) names.merge(free_names(argument));
    names.merge(free_names(syntax.parts[0]));
    return names;
  }
  if (syntax.kind == Kind::game && syntax.operators[0] != "moves" && syntax.operators[0] != "rules") return names;
  if (syntax.kind == Kind::tuple_binder) return free_names(syntax.parts[1]);
  if (syntax.kind == Kind::loops) {
    names = free_names(syntax.parts[0]);
    for (std::size_t i = syntax.parts.size(); i-- > 1;) {
      for (const std::string& name : syntax.operators[i] == "for" ? names_in(syntax.parts[i]) : NameList())
        names.erase(name);
      names.merge(free_names(syntax.parts[i]));
    }
    return names;
  }
  if (syntax.kind == Kind::call) names.insert(syntax.text);
  for (const Syntax& part : syntax.parts) names.merge(free_names(part));
  if (syntax.kind == Kind::binding) {
    // The bounds of a variable lie outside its reach.
    const Syntax& binder = syntax.parts[0];
    for (const std::string& name : names_in(binder)) names.erase(name);
    if (binder.kind == Kind::tuple_binder) names.merge(free_names(binder));
    for (std::size_t i = 0; i < binder.operators.size() && binder.operators[i] != "where"; ++i)
      names.merge(free_names(binder.parts[i]));
  }
  for (const std::string& name : syntax.kind == Kind::rules ? names_in(syntax.parts[0]) : NameList()) names.erase(name);
  if (syntax.kind == Kind::game && syntax.operators.back() == "at") names.erase(syntax.parts.back().text);
  if (syntax.kind == Kind::builder && syntax.parts[0].kind == Kind::name) names.erase(syntax.parts[0].text);
  return names;
}

std::vector<Syntax> conditions_of(const Syntax& builder) {
  std::vector<Syntax> conditions;
  for (const Syntax& part : std::span(builder.parts).subspan(1)) {
    if (part.kind == Kind::chain && part.operators[0] == "and") {
      conditions.insert(conditions.end(), part.parts.begin(), part.parts.end());
    } else {
      conditions.push_back(part);
    }
  }
  return conditions;
}

Syntax with_binders(const Syntax& builder, const std::function<bool(const std::string&)>& is_known) {
  const Span& span = builder.span;
  const Syntax& term = builder.parts[0];
  const NameList variables = variables_of(builder, is_known);
  reject_unclear_commas(builder, variables);

  // The first conditions give the variables their domains, as far as they can. The others are tested.
  std::vector<Syntax> tests = conditions_of(builder);
  std::vector<Syntax> binders;
  NameList unbound = variables;
  while (auto binder = tests.empty() ? std::nullopt : as_binder(tests.front(), unbound, term.kind == Kind::tuple)) {
    reject_negative_start(*binder);
    for (const std::string& name : names_in(*binder)) std::erase(unbound, name);
    binders.push_back(std::move(*binder));
    tests.erase(tests.begin());
  }
  for (const std::string& name : unbound) binders.push_back(make_syntax(Kind::binder, span, name));
  if (term.kind == Kind::tuple) return loops_of(span, term, std::move(binders), std::move(tests));
  // Only the innermost variable of a set that can be decided ranges over infinitely many values.
  if (std::ranges::none_of(binders, [&](const Syntax& binder) { return mentions_any(binder, variables); }))
    std::stable_partition(binders.begin(), binders.end(), is_bounded);

  Syntax innermost = std::move(binders.back());
  binders.pop_back();
  if (term.kind == Kind::name && !tests.empty())
    return make_syntax(Kind::binding, span, "where", std::move(innermost), conjunction_of(std::move(tests)));
  if (term.kind == Kind::name) {
    innermost.span = span;
    return innermost;  // A binder stands for its domain.
  }
  if (!tests.empty()) {
    innermost.operators.emplace_back("where");
    innermost.parts.push_back(conjunction_of(std::move(tests)));
  }
  Syntax image = make_syntax(Kind::binding, span, "for", std::move(innermost), term);
  if (binders.empty()) return image;

  // {f(i, j) : i in A, j in B} is {y where exists i in A: y in {f(i, j) for j in B}}.
  const Names taken = free_names(builder);
  std::string member = "y";
  while (taken.contains(member)) member += '\'';
  Syntax test = make_chain(make_syntax(Kind::name, span, member), std::string(among_values), std::move(image));
  for (auto binder = binders.rbegin(); binder != binders.rend(); ++binder)
    test = make_syntax(Kind::binding, span, "exists", std::move(*binder), std::move(test));
  return make_syntax(Kind::binding, span, "where", make_syntax(Kind::binder, span, member), std::move(test));
}

}  // namespace nimprove::lang
