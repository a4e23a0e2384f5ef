// Translates words to Lean. For the checker, the letters of a word are a symbol, whose rule passes the position on to
// the word's parts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

using lang::Op;

Phrase Translator::word(const Expr& e) {
  switch (e.op) {
    case Op::named: return named(e);
    case Op::sequence: return game(e.arg(0));
    case Op::digits: return {fmt::format("word [{}]", fmt::join(e.text.begin(), e.text.end(), ",")), call};
    case Op::forever: return {"forever " + word(e.arg(0)).at(atom), call};
    case Op::repeat: return {word(e.arg(0)).at(call) + " ^ " + natural(e.arg(1)).at(call), power};
    case Op::concat: {
      Phrase whole = word(e.arg(0));
      for (std::size_t i = 1; i < e.args.size(); ++i)
        whole = {whole.at(sum) + " ++ " + word(e.arg(i)).at(sum + 1), sum};
      return whole;
    }
    default: throw refusal(e, "has no translation to Lean");
  }
}

Translator::Letters Translator::with_rule(const std::string& text, bool is_finite,
                                          const std::function<Term(const Term&, const Term&)>& rule,
                                          const std::string& proof) {
  const std::string function = fmt::format("fun (i _ : Nat) => {}{} i", is_finite ? "Word.at " : "", text);
  const Symbol& made = symbol(Sort::natural, function, [&](Symbol& own) {
    const Term position = variable(fresh());
    own.rule = {
        bind(Kind::whenever, position->id, {make(Kind::x), rule(position, apply(own, Sort::natural, position))}),
        fmt::format("fun x _ _ => {} x.toNat", proof)};
  });
  return {text, &made, nullptr, {}};
}

Translator::Letters Translator::concatenated(const Letters& first, const Letters& second) {
  const auto rule = [&](const Term& position, const Term& letter) {
    const Term later = variable(fresh());
    const auto is_from = [&](const Letters& part, const Term& at) {
      return make(Kind::eq, {letter, apply(*part.symbol, Sort::natural, at)});
    };
    const Term rest = make(Kind::sub, {position, make(Kind::cast, {first.length})});
    return make(Kind::conjunction,
                {make(Kind::implication, {make(Kind::lt, {position, first.length}), is_from(first, position)}),
                 bind(Kind::whenever, later->id, {rest, is_from(second, later)})});
  };
  const bool is_finite = second.length != nullptr;
  Letters whole = with_rule(fmt::format("({} ++ {})", first.text, second.text), is_finite, rule,
                            fmt::format("{}_rule {} {}", is_finite ? "append" : "prepend", first.measure, second.text));
  if (is_finite) {
    whole.length = make(Kind::add, {first.length, second.length});
    whole.measure = fmt::format("(Word.length_append {} {})", first.measure, second.measure);
  }
  return whole;
}

Translator::Letters Translator::letters(const Expr& whole) {
  const Expr& e = lang::meaning(whole);
  if (e.op == Op::sequence) return {{}, game(e.arg(0)).term->symbol, nullptr, {}};
  if (e.op == Op::digits) {
    const auto rule = [&](const Term& position, const Term& letter) {
      std::vector<Term> cases;
      for (std::size_t i = 0; i < e.text.size(); ++i) {
        cases.push_back(make(Kind::implication, {make(Kind::eq, {position, numeral(i)}),
                                                 make(Kind::eq, {letter, numeral(e.text[i] - '0')})}));
      }
      return unfolded(Kind::conjunction, cases);
    };
    const std::string text = word(e).at(atom);
    Letters made = with_rule(text, true, rule, "letters_rule " + text);
    made.length = numeral(e.text.size());
    made.measure = fmt::format("(rfl : Word.length {} = {})", text, e.text.size());
    return made;
  }
  Letters first = letters(e.arg(0));
  if (e.op == Op::concat) {
    for (std::size_t i = 1; i < e.args.size(); ++i) first = concatenated(first, letters(e.arg(i)));
    return first;
  }
  const auto cyclic = [&](const Term& position, const Term& letter) {
    return make(Kind::eq, {letter, apply(*first.symbol, Sort::natural, make(Kind::mod, {position, first.length}))});
  };
  if (e.op == Op::forever)
    return with_rule("(forever " + first.text + ")", false, cyclic, "forever_rule " + first.measure);
  const Phrase count = natural(e.arg(1));
  const Term length = make(Kind::mul, {first.length, count.term});
  const auto rule = [&](const Term& position, const Term& letter) {
    return make(Kind::implication, {make(Kind::lt, {position, length}), cyclic(position, letter)});
  };
  Letters made = with_rule(fmt::format("({} ^ {})", first.text, count.at(atom)), true, rule,
                           fmt::format("power_rule {} {}", first.measure, count.at(atom)));
  made.length = length;
  made.measure = fmt::format("(Word.length_power {} {})", first.measure, count.at(atom));
  return made;
}

Phrase Translator::about_words(const Expr& e) {
  constexpr std::size_t most_letters = 400;
  const bool is_start = e.op == Op::starts_with;
  Phrase whole = is_start
                     ? Phrase{fmt::format("StartsWith {} {}", game(e.arg(0)).at(atom), word(e.arg(1)).at(atom)), call}
                     : Phrase{word(e.arg(0)).at(relation + 1) + " = " + word(e.arg(1)).at(relation + 1), relation};
  std::size_t size = 0;
  bool is_plain = e.closed() && (is_start || e.arg(0).type == lang::Type::infinite_word);
  lang::visit(e, [&](const Expr& part) {
    if (part.op == Op::digits) size += part.text.size();
    if (part.op == Op::concat && part.uses_game) is_plain = false;
    return true;
  });
  if (!is_plain || size > most_letters) {
    whole.term =
        foreign(Sort::formula, refusal(e, "is about finite or very long words, or has a variable in a word").what());
    return whole;
  }
  const Term x = variable(fresh());
  const Letters right = letters(e.arg(1));
  const Symbol& left = is_start ? *game(e.arg(0)).term->symbol : *letters(e.arg(0)).symbol;
  const Term same = make(Kind::eq, {apply(left, Sort::natural, x), apply(*right.symbol, Sort::natural, x)});
  if (!is_start) {
    whole.term = make(Kind::functions, {bind(Kind::forall, x->id, {same})});
    return whole;
  }
  const Symbol& length = symbol(Sort::natural, "fun (_ _ : Nat) => Word.length " + right.text, [&](Symbol& own) {
    own.rule = {make(Kind::eq, {apply(own, Sort::natural), right.length}), "fun _ _ => " + right.measure};
  });
  whole.term =
      bind(Kind::forall, x->id, {make(Kind::implication, {make(Kind::lt, {x, apply(length, Sort::natural)}), same})});
  return whole;
}

}  // namespace nimprove::lean
