// Translates words to Lean. For the checker, the letters of a word are a symbol, whose rule passes the position on to
// the word's parts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/engines/words/word.hpp"
#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {
namespace {

/// The checker for arithmetic takes the words of a formula only if they have no more letters.
constexpr std::size_t most_letters = 400;

Phrase copies_of(const Phrase& block, const Phrase& count) {
  return {block.at(call) + " ^ " + count.at(call), power,
          operation(Kind::repeated, Sort::object, {count.term, block.term})};
}

Phrase followed_by(const Phrase& first, const Phrase& second, Kind kind) {
  return {first.at(sum) + " ++ " + second.at(sum + 1), sum, operation(kind, Sort::object, {first.term, second.term})};
}

/// A long one is written as copies of its shortest block, as the prover reads it, since Lean is slow on a long list.
Phrase literal_phrase(const std::string& digits) {
  const std::size_t block = digits.size() > most_letters ? words::least_shift(digits) : digits.size();
  if (2 * block >= digits.size()) {
    return {fmt::format("word [{}]", fmt::join(digits.begin(), digits.end(), ",")), call,
            make({.kind = Kind::digits, .sort = Sort::object, .text = digits})};
  }
  const std::size_t count = digits.size() / block;
  const Phrase copies = copies_of(literal_phrase(digits.substr(0, block)), constant(count));
  return digits.size() == count * block
             ? copies
             : followed_by(copies, literal_phrase(digits.substr(count * block)), Kind::append);
}

}  // namespace

Phrase Translator::concatenation(const Expr& e) {
  const Expr& domain = lang::meaning(e.arg(0));
  if (domain.op != Op::interval || !e.arg(0).arguments.empty()) throw refusal(e, "is not over an interval");
  const auto [first, stop] = ends_of(domain);
  const Bound index(*this, e.index, e.text);
  const Phrase part = word(e.arg(1));
  const Term copy = variable(fresh());
  const Term body = substitute(part.term, index.phrase.term, first.term + copy);
  return {fmt::format("concat {} {} fun {} => {}", first.at(atom), stop.at(atom), index.phrase.text, part.text), binder,
          make({Kind::copies,
                Sort::object,
                {operation(Kind::sub, Sort::natural, {stop.term, first.term}), body},
                copy->id})};
}

Phrase Translator::word(const Expr& e) {
  switch (e.op) {
    case Op::named: return named(e);
    case Op::sequence:
    case Op::outcomes: {
      const Phrase values = game(e.arg(0));
      if (e.op == Op::sequence) return {values.text, values.level, sequence_of(values)};
      return {"outcomes " + values.at(atom), call, sequence_of(values, Kind::outcomes)};
    }
    case Op::digits: return literal_phrase(e.text);
    case Op::letter: {
      const Phrase value = natural(e.arg(0));
      return {"word [" + value.text + "]", call, operation(Kind::one_letter, Sort::object, {value.term})};
    }
    case Op::forever: {
      const Phrase block = word(e.arg(0));
      return {"forever " + block.at(atom), call, operation(Kind::forever, Sort::object, {block.term})};
    }
    case Op::repeat: {
      const Phrase block = word(e.arg(0));
      return copies_of(block, natural(e.arg(1)));
    }
    case Op::concat_over: return concatenation(e);
    case Op::concat: {
      Phrase whole = word(e.arg(0));
      for (std::size_t i = 1; i < e.args.size(); ++i) {
        const Phrase next = word(e.arg(i));
        const Kind kind = e.arg(i).type == lang::Type::word ? Kind::append : Kind::prepend;
        if (kind == Kind::prepend && next.term->kind != Kind::forever && next.term->kind != Kind::prepend)
          throw refusal(e, "ends in the sequence of a game");
        whole = followed_by(whole, next, kind);
      }
      return whole;
    }
    default: throw refusal(e, "has no translation to Lean");
  }
}

Letters Translator::with_rule(const std::string& text, bool is_finite,
                              const std::function<Term(const Term&, const Term&)>& rule, const std::string& proof) {
  const std::string function = fmt::format("fun (i _ : Nat) => {}{} i", is_finite ? "Word.at " : "", text);
  const Symbol& made = symbol(Sort::natural, function, [&](Symbol& own) {
    const Term position = variable(fresh());
    own.rule = {whenever(position->id, the_x(), rule(position, apply(own, Sort::natural, position))),
                fmt::format("fun x _ _ => {} x.toNat", proof)};
  });
  return {text, &made};
}

Letters Translator::concatenated(const Letters& first, const Letters& second) {
  const auto rule = [&](const Term& position, const Term& letter) {
    const Term later = variable(fresh());
    return implies(below(position, first.length), equal(letter, apply(*first.symbol, Sort::natural, position))) &
           whenever(later->id, position - cast(first.length),
                    equal(letter, apply(*second.symbol, Sort::natural, later)));
  };
  const bool is_finite = second.length != nullptr;
  Letters whole = with_rule(fmt::format("({} ++ {})", first.text, second.text), is_finite, rule,
                            fmt::format("{}_rule {} {}", is_finite ? "append" : "prepend", first.measure, second.text));
  if (is_finite) {
    whole.length = first.length + second.length;
    whole.measure = fmt::format("(Word.length_append {} {})", first.measure, second.measure);
  }
  return whole;
}

Letters Translator::letters(const Expr& whole) {
  const Expr& e = lang::meaning(whole);
  if (e.op == Op::sequence) return {{}, game(e.arg(0)).term->symbol, nullptr, {}};
  if (e.op == Op::digits) {
    const auto rule = [&](const Term& position, const Term& letter) {
      std::vector<Term> cases;
      for (std::size_t i = 0; i < e.text.size(); ++i)
        cases.push_back(implies(equal(position, numeral(i)), equal(letter, numeral(e.text[i] - '0'))));
      return unfolded(Kind::conjunction, cases);
    };
    const std::string text = word(e).at(atom);
    return {text, with_rule(text, true, rule, "letters_rule " + text).symbol, numeral(e.text.size()),
            fmt::format("(rfl : Word.length {} = {})", text, e.text.size())};
  }
  Letters first = letters(e.arg(0));
  if (e.op == Op::concat) {
    for (std::size_t i = 1; i < e.args.size(); ++i) first = concatenated(first, letters(e.arg(i)));
    return first;
  }
  const auto cyclic = [&](const Term& position, const Term& letter) {
    return equal(letter, apply(*first.symbol, Sort::natural, position % first.length));
  };
  if (e.op == Op::forever)
    return with_rule("(forever " + first.text + ")", false, cyclic, "forever_rule " + first.measure);
  const Phrase count = natural(e.arg(1));
  const Term length = first.length * count.term;
  const auto rule = [&](const Term& position, const Term& letter) {
    return implies(below(position, length), cyclic(position, letter));
  };
  Letters made = with_rule(fmt::format("({} ^ {})", first.text, count.at(atom)), true, rule,
                           fmt::format("power_rule {} {}", first.measure, count.at(atom)));
  made.length = length;
  made.measure = fmt::format("(Word.length_power {} {})", first.measure, count.at(atom));
  return made;
}

bool Translator::has_letter_rules(const Expr& e) {
  std::size_t size = 0;
  bool is_plain = e.closed();
  lang::visit(e, [&](const Expr& part) {
    if (part.op == Op::digits) size += part.text.size();
    if (part.is_any({Op::letter, Op::concat_over, Op::outcomes})) is_plain = false;
    if (part.op == Op::game && !listed(part.arg(0))) is_plain = false;
    return true;
  });
  return is_plain && size <= most_letters;
}

Phrase Translator::about_words(const Expr& e) {
  const bool is_start = e.op == Op::starts_with;
  if (!is_start && e.arg(0).type == lang::Type::word) throw refusal(e, "compares finite words");
  const Phrase first = is_start ? game(e.arg(0)) : word(e.arg(0));
  const Phrase second = word(e.arg(1));
  const Term meaning = is_start ? operation(Kind::starts_with, Sort::formula, {sequence_of(first), second.term})
                                : operation(Kind::same, Sort::formula, {first.term, second.term});
  Phrase whole = is_start ? Phrase{fmt::format("StartsWith {} {}", first.at(atom), second.at(atom)), call}
                          : Phrase{first.at(relation + 1) + " = " + second.at(relation + 1), relation};
  if (!has_letter_rules(e)) {
    whole.term = only_for_words(meaning, refusal(e, "is about words that are long, or not plain").what());
    return whole;
  }
  const Term x = variable(fresh());
  const Letters right = letters(e.arg(1));
  const Symbol& left = is_start ? *game(e.arg(0)).term->symbol : *letters(e.arg(0)).symbol;
  const Term same = equal(apply(left, Sort::natural, x), apply(*right.symbol, Sort::natural, x));
  if (!is_start) {
    whole.term = with_meaning(make(Kind::functions, {bind(Kind::forall, x->id, {same})}), meaning);
    return whole;
  }
  const Symbol& length = symbol(Sort::natural, "fun (_ _ : Nat) => Word.length " + right.text, [&](Symbol& own) {
    own.rule = {equal(apply(own, Sort::natural), right.length), "fun _ _ => " + right.measure};
  });
  const Term each_letter = bind(Kind::forall, x->id, {implies(below(x, apply(length, Sort::natural)), same)});
  whole.term = from(e, with_meaning(each_letter, meaning));
  return whole;
}

}  // namespace nimprove::lean
