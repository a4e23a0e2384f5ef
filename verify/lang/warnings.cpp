#include "verify/lang/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "verify/lang/derived.hpp"

namespace nimprove::lang {
namespace {

/// The bare name `N` that a set such as `N`, `N \ {0}` or `N + 1` is made from, if there is one.
const Expr* bare_n_in(const Expr& set) {
  const Expr& e = meaning(set);
  if (e.op == Op::difference || e.op == Op::shift) return bare_n_in(e.arg(0));
  return e.op == Op::hot && e.span.text().find('.') == std::string_view::npos ? &e : nullptr;
}

/// The N in a condition of a set in a paper's form, such as {3n : n >= 1, n in N}.
const Expr* n_among_conditions(const Expr& set) {
  if (set.op != Op::where || set.span.text().find("where") != std::string_view::npos) return nullptr;
  const Expr& test = set.arg(1);
  for (const Expr* condition : test.op == Op::conjunction ? test.args : std::vector{&test}) {
    const bool is_of_variable = condition->op == Op::member && condition->arg(0).op == Op::variable;
    if (const Expr* n = is_of_variable ? bare_n_in(condition->arg(1)) : nullptr) return n;
  }
  return nullptr;
}

/// Papers write N for the natural numbers where they bind a variable, introduce a parameter or take a complement.
const Expr* doubtful_n_in(const Expr& e) {
  if (const Expr* n = n_among_conditions(e)) return n;
  if (binds(e.op) || e.op == Op::difference) return bare_n_in(e.arg(0));
  return e.op == Op::member && e.arg(0).op == Op::parameter ? bare_n_in(e.arg(1)) : nullptr;
}

/// A later variable of one quantifier that has the name of the first or of a parameter, as in `exists k < 3, n > k`.
const Expr* condition_read_as_variable(const Theory& theory, const Expr& e) {
  if (e.op != Op::forall && e.op != Op::exists) return nullptr;
  for (const Expr* later = e.args[1]; later->op == e.op && later->span.begin == e.span.begin; later = later->args[1]) {
    if (later->text == e.text || std::ranges::count(theory.parameters, later->text, &Parameter::name) > 0) return later;
  }
  return nullptr;
}

/// A member with a subtraction, of a set whose least member is asked for.
const Expr* member_lost_by_min(const Expr& e) {
  if (e.op != Op::min || e.arg(0).type != Type::set) return nullptr;
  const Expr& set = meaning(e.arg(0));
  if (set.op != Op::listed && set.op != Op::image) return nullptr;
  const auto found = std::ranges::find_if(
      set.args, [](const Expr* member) { return member->type == Type::number && !is_evidently_nonnegative(*member); });
  return found != set.args.end() && (*found)->span.text().find('-') != std::string_view::npos ? *found : nullptr;
}

}  // namespace

std::vector<std::string> warnings_about(const Theory& theory) {
  std::vector<const Expr*> roots = theory.range_formulas();
  roots.insert(roots.end(), theory.assumptions.begin(), theory.assumptions.end());
  for (const Statement& statement : theory.statements) roots.push_back(statement.formula);
  for (const Column& column : theory.columns) roots.push_back(column.value);

  std::map<std::pair<std::string, std::size_t>, std::string> by_place;
  std::unordered_set<std::uint32_t> seen;
  for (const Expr* root : roots) {
    visit(*root, [&](const Expr& e) {
      if (!seen.insert(e.id).second) return false;
      if (const Expr* later = condition_read_as_variable(theory, e)) {
        by_place[{e.span.source->name(), e.span.begin}] =
            warning(e.span, fmt::format("'{0}' is a new variable here, and hides the other '{0}'", later->text),
                    "put a condition after the colon, as in 'exists k < 3: n > k and F'");
      }
      if (const Expr* member = member_lost_by_min(e)) {
        by_place[{member->span.source->name(), member->span.begin}] =
            warning(member->span, "where this is negative it is in no set, and 'min' leaves it out",
                    "min(a - 5, b) takes negative numbers too");
      }
      if (const Expr* n = doubtful_n_in(e)) {
        by_place[{n->span.source->name(), n->span.begin}] =
            warning(n->span, "'N' is the set of N-positions, not of the natural numbers",
                    "variables and parameters are natural numbers already, as in 'forall n: F', and their set is ℕ or "
                    "'naturals'; if the N-positions are meant, '{x where x in N}' says so without this warning");
      }
      return true;
    });
  }
  std::vector<std::string> messages;
  for (auto& [place, message] : by_place) messages.push_back(std::move(message));
  return messages;
}

std::vector<std::string> warnings_about_moves(const Expr& game) {
  if (game.op != Op::game) return {};
  const Expr& moves = game.arg(0);
  if (moves.op != Op::listed) return {};
  for (const Expr* move : moves.args) {
    const std::string_view text = move->span.text();
    if (move->op != Op::literal || !move->value.is_integer() || move->value < 1) continue;
    const std::string value = move->value.brief();
    if (text == game.span.text() && text.find('.') != std::string_view::npos &&
        text.find_first_of("eE") == std::string_view::npos) {
      return {warning(move->span, fmt::format("'{}' is read as the set of moves {{{}}}", move->span.brief(), value),
                      text.starts_with("4.")
                          ? fmt::format("write 4 for that, or 'octal({})' for the octal game", move->span.brief())
                          : fmt::format("write {} for that, and a comma between two moves", value))};
    }
    if (text.size() == 3 && text[0] == '0' && text[1] != '.' && move != moves.args.front()) {
      return {warning(move->span, fmt::format("'{}' is read as a move of its own, {}", text, value),
                      "write thousands without a comma or a space, as in 1024 or 1_024")};
    }
  }
  return {};
}

}  // namespace nimprove::lang
