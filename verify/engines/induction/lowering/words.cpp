// Lowers a word to its length, and to its letter at a place within it.
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::induction {

/// This also states what the word needs.
Term Lowering::length(const Expr& word) {
  constexpr std::size_t most_digits = 200;
  const Expr& e = lang::meaning(word);
  switch (e.op) {
    case Op::sequence:
    case Op::outcomes: return {};
    case Op::digits:
      if (e.text.size() > most_digits) break;
      return pool.number(e.text.size());
    case Op::letter: require(at_most(natural(e.arg(0)), pool.number(lang::max_letter))); return pool.number(1);
    case Op::repeat: {
      const Term block = length(e.arg(0));
      return natural(e.arg(1)) * block;
    }
    case Op::forever: require(at_least(length(e.arg(0)), 1)); return {};
    case Op::concat: {
      Term sum = pool.number(0);
      for (const Expr* part : e.args) {
        const Term own = length(*part);
        sum = own ? sum + own : own;  // Only the last may be infinite.
      }
      return sum;
    }
    default: break;
  }
  throw OutsideFragment(e, "induction has no rule for this word");
}

Term Lowering::letter(const Expr& word, Term place) {
  const Expr& e = lang::meaning(word);
  switch (e.op) {
    case Op::sequence: return nim_value(e.arg(0), {place});
    case Op::outcomes: return choice(equal(nim_value(e.arg(0), {place}), 0), pool.number(0), pool.number(1));
    case Op::letter: return integer(e.arg(0));
    case Op::repeat:
    case Op::forever: return letter(e.arg(0), place % length(e.arg(0)));
    case Op::digits: {
      Term found = pool.number(e.text.empty() ? 0 : e.text.back() - '0');
      for (std::size_t end = e.text.size(); end-- > 1;) {
        if (e.text[end - 1] != e.text[end])
          found = choice(below(place, pool.number(end)), pool.number(e.text[end - 1] - '0'), found);
      }
      return found;
    }
    default: break;
  }
  const std::function<Term(std::size_t, Term)> from = [&](std::size_t part, Term offset) {
    if (part + 1 == e.args.size()) return letter(e.arg(part), offset);
    const Term own = length(e.arg(part));
    const Term is_within = below(offset, own);
    const Term here = given(is_within, [&] { return letter(e.arg(part), offset); });
    return choice(is_within, here, given(~is_within, [&] { return from(part + 1, offset - own); }));
  };
  return from(0, place);
}

Term Lowering::about_words(const Expr& e, Term only_at) {
  const bool is_start = e.op == Op::starts_with;
  const Term own_end = is_start ? Term() : length(e.arg(0));
  const Term end = length(e.arg(1));
  const bool may_fit = is_start || static_cast<bool>(own_end) == static_cast<bool>(end);
  const Term fits = may_fit && own_end ? equal(own_end, end) : pool.truth(may_fit);
  if (only_at && !fits.is(true)) throw OutsideFragment(e, "its words may differ in length");
  const auto agree_at = [&](Term x) {
    const Term is_within = end ? below(x, end) : pool.truth(true);
    return implies(is_within, given(fits & is_within, [&] {
                     const Term left = is_start ? nim_value(e.arg(0), {x}) : letter(e.arg(0), x);
                     return equal(left, letter(e.arg(1), x));
                   }));
  };
  return only_at ? agree_at(only_at) : may_fit ? fits & for_every_heap(agree_at) : fits;
}

}  // namespace nimprove::induction
