#include "verify/engines/words/conditions.hpp"

#include <algorithm>

#include "verify/engines/words/repetition.hpp"

namespace nimprove::words {
namespace {

/// `a - b`, if that is a constant.
std::optional<Number> constant_difference(const Polynomial& a, const Polynomial& b) {
  auto left = a.terms().begin();
  auto right = b.terms().begin();
  for (;; ++left, ++right) {
    if (left != a.terms().end() && left->monomial == 0) ++left;
    if (right != b.terms().end() && right->monomial == 0) ++right;
    if (left == a.terms().end() && right == b.terms().end()) return a.constant() - b.constant();
    if (left == a.terms().end() || right == b.terms().end() || *left != *right) return std::nullopt;
  }
}

/// Of a polynomial that is linear in the index.
Polynomial rate_of(const Polynomial& p, Variable index) {
  if (!p.is_linear_in(index)) throw GivesUp("a comparison is not linear in the index of a loop");
  return p.with(index, 1) - p.with(index, 0);
}

}  // namespace

Conditions::Conditions(const Case* instances, Budget& budget)
    : case_(instances), budget_(budget), scopes_{{instances != nullptr}} {
  for (Variable v = 0; instances != nullptr && v < first_bound; ++v)
    has_upper_bounds_ = has_upper_bounds_ || instances->bounds(v).high;
}

bool Conditions::seems_less(const Polynomial& a, const Polynomial& b) const {
  return has_upper_bounds_ ? case_->pinned(a) < case_->pinned(b) : a < b;
}

bool Conditions::seems_negative(const Polynomial& p) const {
  const auto is_negative = [](const Polynomial& q) {
    return q.generic_sign() < 0 && !has_index(q.terms()[0].monomial);
  };
  return has_upper_bounds_ ? is_negative(case_->pinned(p)) : is_negative(p);
}

void Conditions::require(const Polynomial& p) {
  const Monomial support = p.support();
  if (has_bound_variable(support)) throw GivesUp("a word chooses its parts by the variable of a 'concat'");
  if (support >= monomial(scopes_.back().next_index)) throw GivesUp("an index is used outside its stretch");
  if (!scopes_.back().keeps || p.is_plainly_nonnegative()) return;
  for (Polynomial& known : scopes_.back().conditions) {
    const std::optional<Number> slack = constant_difference(p, known);
    if (!slack) continue;
    if (*slack < 0) known = p;
    return;
  }
  scopes_.back().conditions.push_back(p);
}

bool Conditions::less(const Polynomial& a, const Polynomial& b) {
  Polynomial gap = a - b;
  if (const Number scale = gap.denominator(); scale != 1) gap = gap * scale;
  const bool is_less = seems_negative(gap);
  require(is_less ? -1 - gap : gap);
  return is_less;
}

Polynomial Conditions::floor(const Polynomial& n, const Polynomial& d) {
  if (d == 1 && n.denominator() == 1) return n;
  Polynomial quotient = guess_quotient(n, d, *this);
  const Polynomial rest = n - quotient * d;
  if (quotient.denominator() != 1 || less(rest, 0) || !less(rest, d)) throw GivesUp("a quotient was not found");
  return quotient;
}

std::size_t Conditions::residue(const Polynomial& n, std::size_t modulus) {
  for (const auto& [m, coefficient] : n.terms()) {
    if (m != 0 && mod(coefficient, modulus) != 0) ask_for_residues(m, (coefficient / modulus).denominator());
  }
  const std::optional<std::uint64_t> rest = mod(n.constant(), modulus).natural();
  NIMPROVE_ASSERT(rest.has_value(), "a position is a whole number");
  return *rest;
}

std::vector<Polynomial> Conditions::within(Scope scope, const std::function<void()>& work) {
  scopes_.push_back(std::move(scope));
  try {
    work();
  } catch (...) {
    scopes_.pop_back();
    throw;
  }
  std::vector<Polynomial> conditions = std::move(scopes_.back().conditions);
  scopes_.pop_back();
  return conditions;
}

void Conditions::tentatively(const std::function<void()>& work) { within({false, scopes_.back().next_index}, work); }

void Conditions::once_for_all(const std::function<void()>& work) {
  const std::vector<Polynomial> found = within({}, work);
  std::swap(scopes_.front(), scopes_.back());
  for (const Polynomial& condition : found) require(condition);
  std::swap(scopes_.front(), scopes_.back());
}

/// A guess at the last index at which the conditions hold, or nothing if none of them falls.
std::optional<Polynomial> Conditions::longest(std::span<const Polynomial> conditions, Variable index) {
  std::optional<std::pair<Polynomial, Polynomial>> tightest;  // Its value at 0, and how fast it falls.
  for (const Polynomial& condition : conditions) {
    if (!condition.has(index)) continue;
    Polynomial fall = -rate_of(condition, index);
    if (!seems_negative(-fall)) continue;
    Polynomial start = condition.with(index, 0);
    if (!tightest || seems_less(start * tightest->second, tightest->first * fall))
      tightest = {std::move(start), std::move(fall)};
  }
  if (!tightest) return std::nullopt;
  return guess_quotient(tightest->first, tightest->second, *this);
}

std::optional<StretchResult> Conditions::stretch(
    const std::function<std::optional<Polynomial>(const Polynomial&)>& step) {
  constexpr int largest_group = 3000;
  const Variable index = scopes_.back().next_index;
  if (index == variable_count) throw GivesUp("its loops are nested too deeply");
  Number group = 1;
  std::optional<Polynomial> weight;
  std::vector<Polynomial> conditions;
  for (bool is_checked = false; !is_checked;) {
    try {
      conditions = within({true, index + 1}, [&] {
        weight = 0;
        for (Number i = 0; i < group && weight; i += 1) {
          const std::optional<Polynomial> own = step(Polynomial::of(index) * group + i);
          weight = own ? std::optional(*weight + *own) : std::nullopt;
        }
      });
      is_checked = true;
    } catch (const NeedsGroups& needed) {
      if (needed.index != index) throw;
      if ((group *= needed.size) > largest_group) throw GivesUp("too many copies of a loop must be taken together");
    }
  }
  const auto fails_at_once = [&](const Polynomial& condition) { return seems_negative(condition); };
  if (!weight || std::ranges::any_of(conditions, fails_at_once)) return std::nullopt;

  // What is linear in the index, and is not negative at the first and the last, is not negative between them.
  const std::optional<Polynomial> last = longest(conditions, index);
  for (const Polynomial& condition : conditions) {
    const Polynomial rate = rate_of(condition, index);
    const bool rises = rate.is_plainly_nonnegative();
    if (!last || rises || !(-rate).is_plainly_nonnegative()) require(condition.with(index, 0));
    if (!rises) require(last ? condition.with(index, *last) : rate);
  }
  if (!last) return StretchResult{group, true, *weight};
  NIMPROVE_ASSERT(last->denominator() == 1 && !last->has(index), "a stretch has a whole number of steps");
  require(*last + 1);
  return StretchResult{(*last + 1) * group, false, weight->sum(index, *last + 1), *last};
}

}  // namespace nimprove::words
