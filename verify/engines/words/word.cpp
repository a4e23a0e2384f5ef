#include "verify/engines/words/word.hpp"

#include <algorithm>

namespace nimprove::words {
namespace {

/// The loops around an item, from the outermost.
using Loops = std::vector<const Item*>;

/// Requires `p >= 0` in every copy of the loops. It is linear in their variables, so the first and last copies do.
void require_throughout(const Polynomial& p, std::span<const Item* const> loops, Conditions& conditions) {
  if (p.is_plainly_nonnegative()) return;
  if (loops.empty()) return conditions.require(p);
  const Variable v = loops.back()->variable();
  if (!p.is_linear_in(v)) throw GivesUp("an exponent is not linear in the variable of its loop");
  const Polynomial rate = p.with(v, 1) - p.with(v, 0);
  const bool rises = rate.is_plainly_nonnegative();
  const auto outer = loops.first(loops.size() - 1);
  if (rises || !(-rate).is_plainly_nonnegative()) require_throughout(p.with(v, 0), outer, conditions);
  if (!rises) require_throughout(p.with(v, loops.back()->count() - 1), outer, conditions);
}

void require_item(const Item& item, Loops& loops, Conditions& conditions) {
  conditions.spend();
  if (item.count().denominator() != 1 || item.lift().denominator() != 1) throw GivesUp("an exponent is a fraction");
  require_throughout(item.count(), loops, conditions);
  require_throughout(item.lift(), loops, conditions);
  if (item.is_run()) return;
  if (!loops.empty() && item.variable() >= loops.back()->variable()) throw GivesUp("two nested loops share a variable");
  if (item.count().has(item.variable())) throw GivesUp("the count of a loop has its own variable");
  loops.push_back(&item);
  for (const Item& inner : item.body().items()) require_item(inner, loops, conditions);
  loops.pop_back();
}

}  // namespace

Item::Item(Letters letters, Polynomial count, Polynomial lift)
    : letters_(std::move(letters)), lift_(std::move(lift)), count_(std::move(count)) {
  NIMPROVE_ASSERT(!letters_.empty(), "a run has a letter");
}

Item::Item(Word body, Variable variable, Polynomial count)
    : body_(std::make_shared<const Word>(std::move(body))), variable_(variable), count_(std::move(count)) {
  NIMPROVE_ASSERT(variable >= first_bound && variable < first_index, "a loop binds a variable that is meant for it");
}

bool Item::drifts() const { return !is_run() && degree(body_->support(), variable_) > 0; }

Polynomial Item::unit() const { return is_run() ? Polynomial(letters_.size()) : body_->length(); }

Polynomial Item::length_of(const Polynomial& copies) const {
  return is_run() ? copies * letters_.size() : body_->length().sum(variable_, copies);
}

Monomial Item::support() const {
  return count_.support() | lift_.support() | (is_run() ? 0 : body_->support() & ~(7 * monomial(variable_)));
}

std::strong_ordering operator<=>(const Item& a, const Item& b) {
  const auto key = [](const Item& item) { return std::tie(item.letters_, item.lift_, item.variable_, item.count_); };
  const std::strong_ordering order = key(a) <=> key(b);
  return std::is_neq(order) || a.is_run() ? order : a.body() <=> b.body();
}

Item Item::with_count(Polynomial count) const {
  Item changed = *this;
  changed.count_ = std::move(count);
  return changed;
}

Word Item::copy(const Polynomial& number) const {
  if (is_run()) return Word(with_count(1));
  return drifts() ? body_->with([&](const Polynomial& p) { return p.with(variable_, number); }) : *body_;
}

Item Item::with(const std::function<Polynomial(const Polynomial&)>& substitution) const {
  return is_run() ? Item(letters_, substitution(count_), substitution(lift_))
                  : Item(body_->with(substitution), variable_, substitution(count_));
}

void Word::append(Item item) {
  starts_.push_back(length() + item.length_of(item.count()));
  support_ |= item.support();
  items_.push_back(std::move(item));
}

void Word::append(const Word& word) {
  for (const Item& item : word.items_) append(item);
}

void Word::truncate(std::size_t items) {
  items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(items), items_.end());
  starts_.resize(items + 1);
}

Variable Word::free_variable() const {
  Variable next = first_bound;
  for (const Item& item : items_) {
    if (!item.is_run()) next = std::max(next, item.variable() + 1);
  }
  if (next == first_index) throw GivesUp("its loops are nested more than 4 deep");
  return next;
}

Word Word::with(const std::function<Polynomial(const Polynomial&)>& substitution) const {
  Word changed;
  for (const Item& item : items_) changed.append(item.with(substitution));
  return changed;
}

// By Knuth, Morris and Pratt's table.
std::size_t least_shift(std::string_view digits) {
  std::vector<std::size_t> border(digits.size());
  for (std::size_t i = 1; i < digits.size(); ++i) {
    std::size_t length = border[i - 1];
    while (length > 0 && digits[i] != digits[length]) length = border[length - 1];
    border[i] = digits[i] == digits[length] ? length + 1 : 0;
  }
  const std::size_t shift = digits.size() - border.back();
  NIMPROVE_ASSERT(digits.starts_with(digits.substr(shift)), "a word repeats with its least shift");
  return shift;
}

void require_well_formed(const Word& word, Conditions& conditions) {
  if (has_bound_variable(word.support())) throw GivesUp("a word has a variable that no loop binds");
  Loops loops;
  for (const Item& item : word.items()) require_item(item, loops, conditions);
}

void require_well_formed(const Pattern& pattern, Conditions& conditions) {
  require_well_formed(pattern.head, conditions);
  if (pattern.tail.drifts()) throw GivesUp("the end of a word does not repeat");
  require_well_formed(Word(pattern.tail.with_count(1)), conditions);
  if (!conditions.less(0, pattern.tail.unit())) throw GivesUp("an empty word is repeated for ever");
}

}  // namespace nimprove::words
