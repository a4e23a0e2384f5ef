#include "verify/engines/exact/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nimprove::exact {
namespace {

constexpr int longest_value = 1'000'000;

void require_printable(const Number& length) {
  if (length > longest_value) throw Undecided("a set or word of more than a million terms is not printed");
}

std::string letters_of(const Word& word, const Number& from, const Number& end) {
  require_printable(end);
  std::vector<std::string> parts;
  for (Number x = from; x < end; x += 1) {
    if (const NimValue value = word.at(x); value > 9) {
      parts.push_back(fmt::format("letter({})", value));
    } else {
      if (parts.empty() || parts.back().front() != '"') parts.emplace_back("\"\"");
      parts.back().insert(parts.back().size() - 1, 1, static_cast<char>('0' + value));
    }
  }
  return parts.empty() ? "\"\"" : fmt::format("{}", fmt::join(parts, " "));
}

std::string word_text(const Word& word) {
  if (word.length) return letters_of(word, 0, *word.length);
  const Periodicity periodicity = word.periodicity();
  std::string cycle = letters_of(word, periodicity.preperiod, periodicity.horizon());
  cycle = cycle.find(' ') == std::string::npos ? cycle + "^inf" : "(" + cycle + ")^inf";
  return periodicity.preperiod == 0 ? cycle : letters_of(word, 0, periodicity.preperiod) + " " + cycle;
}

}  // namespace

Value value_of(Evaluator& evaluator, const Expr& e) {
  if (e.type == Type::number) return evaluator.number(e);
  if (e.type == Type::formula) return evaluator.formula(e);
  if (e.type != Type::set) return word_text(*evaluator.word(e));
  std::vector<Number> members;
  evaluator.for_each(e, [&](const Number& member) {
    members.push_back(member);
    require_printable(members.size());
  });
  return members;
}

std::string written(const Value& value) {
  if (const auto* number = std::get_if<Number>(&value)) return number->str();
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* word = std::get_if<std::string>(&value)) return *word;
  std::string list;
  for (const Number& member : std::get<std::vector<Number>>(value)) list += (list.empty() ? "" : ", ") + member.str();
  return "{" + list + "}";
}

std::vector<Value> parameter_values(const lang::Theory& theory, const lang::Instance& instance) {
  std::vector<Value> values(instance.begin(), instance.end());
  for (std::size_t i = 0; i < instance.size(); ++i) {
    if (theory.parameters[i].set == nullptr) continue;
    Evaluator evaluator(theory.tree, Limits().at_most(longest_value), instance);
    try {
      values[i] = value_of(evaluator, *theory.parameters[i].set);
    } catch (const std::runtime_error&) {  // What it is a subset of has no value here.
      values[i] = "?";
    }
  }
  return values;
}

std::string describe(const lang::Theory& theory, const lang::Instance& instance) {
  std::string text;
  for (std::size_t i = 0; const Value& value : parameter_values(theory, instance)) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", theory.parameters[i].declared.text(), written(value));
    ++i;
  }
  return text;
}

}  // namespace nimprove::exact
