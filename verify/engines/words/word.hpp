// Nested words whose exponents are polynomials, such as 0^s ∏(1^(s - j) 0^j for j < s) (01)^inf.
#pragma once

#include <memory>

#include "verify/engines/words/conditions.hpp"

namespace nimprove::words {

/// Each is a value.
using Letters = std::u32string;

class Word;

/// `count` copies of a block: of some letters, which makes a run, or of a word, which makes a loop.
class Item {
 public:
  /// `lift` is added to each letter, so that a value may depend on the variables. There is a letter.
  explicit Item(Letters letters, Polynomial count = 1, Polynomial lift = 0);
  /// Copy number i is the body with i for `variable`, which is one that loops bind.
  Item(Word body, Variable variable, Polynomial count);

  [[nodiscard]] bool is_run() const { return !body_; }
  [[nodiscard]] const Letters& letters() const { return letters_; }
  [[nodiscard]] const Polynomial& lift() const { return lift_; }
  [[nodiscard]] const Word& body() const { return *body_; }
  [[nodiscard]] Variable variable() const { return variable_; }
  [[nodiscard]] const Polynomial& count() const { return count_; }
  /// Whether the copies of a loop differ.
  [[nodiscard]] bool drifts() const;
  /// The length of one copy, which may depend on the loop's variable.
  [[nodiscard]] Polynomial unit() const;
  /// The length of the first copies.
  [[nodiscard]] Polynomial length_of(const Polynomial& copies) const;
  /// As `Polynomial::support`, without the variables that are bound within it.
  [[nodiscard]] Monomial support() const;

  /// An order for keys. Items that differ in it may still spell the same.
  friend std::strong_ordering operator<=>(const Item& a, const Item& b);
  friend bool operator==(const Item& a, const Item& b) { return std::is_eq(a <=> b); }

  [[nodiscard]] Item with_count(Polynomial count) const;
  /// One copy of the block.
  [[nodiscard]] Word copy(const Polynomial& number) const;
  /// With a substitution applied to each polynomial. It leaves alone the variables that are bound within the item.
  [[nodiscard]] Item with(const std::function<Polynomial(const Polynomial&)>& substitution) const;

 private:
  Letters letters_;
  Polynomial lift_;
  std::shared_ptr<const Word> body_;
  Variable variable_ = first_bound;
  Polynomial count_;
};

class Word {
 public:
  Word() = default;
  explicit Word(Item item) { append(std::move(item)); }

  void append(Item item);
  void append(const Word& word);
  /// Keeps the first items.
  void truncate(std::size_t items);

  [[nodiscard]] std::span<const Item> items() const { return items_; }
  /// The position of each item, and last the length.
  [[nodiscard]] std::span<const Polynomial> starts() const { return starts_; }
  [[nodiscard]] const Polynomial& length() const { return starts_.back(); }
  /// As for an item. After `truncate` it may have more.
  [[nodiscard]] Monomial support() const { return support_; }
  /// The first variable above those that its loops bind. Throws GivesUp if there is none.
  [[nodiscard]] Variable free_variable() const;
  [[nodiscard]] Word with(const std::function<Polynomial(const Polynomial&)>& substitution) const;

  friend std::strong_ordering operator<=>(const Word& a, const Word& b) { return a.items_ <=> b.items_; }
  friend bool operator==(const Word& a, const Word& b) { return a.items_ == b.items_; }

 private:
  std::vector<Item> items_;
  std::vector<Polynomial> starts_{0};
  Monomial support_ = 0;
};

/// An infinite word: the head, and then copies of the tail's block without end. The tail's count plays no part.
struct Pattern {
  Word head;
  Item tail;
};

/// Refers to a finite word, or to an infinite one whose tail may even drift.
struct Text {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Text(const Word& word, const Item* endless = nullptr) : head(word), tail(endless) {}
  Text(const Pattern& pattern) : Text(pattern.head, &pattern.tail) {}  // NOLINT(google-explicit-constructor)

  const Word& head;
  const Item* tail;
};

/// The least p such that each digit is the same as the one p before it. There is a digit.
std::size_t least_shift(std::string_view digits);

/// The positions of a word mean something only under these conditions: every count is a natural number, every letter
/// is one, and the tail's block is fixed and not empty. Throws GivesUp.
void require_well_formed(const Word& word, Conditions& conditions);
void require_well_formed(const Pattern& pattern, Conditions& conditions);

}  // namespace nimprove::words
