#include "verify/lang/theory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "verify/base/suggest.hpp"
#include "verify/lang/check/checker.hpp"
#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/lang/syntax/refusals.hpp"
#include "verify/lang/syntax/spelling.hpp"

namespace nimprove::lang {
namespace {

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

constexpr std::string_view statement_needed = "add a line such as 'claim NAME: FORMULA'";

bool accept_subset(Parser& parser) {
  const bool found = parser.peek().is("⊆") || (parser.peek().kind == TokenKind::name && parser.peek().text == "subset");
  if (found) parser.take();
  return found;
}

/// The rest of a line. What is left over is reported before the names are, since in `F for all n` it is the cause.
Syntax last_expression(Parser& parser) {
  Syntax syntax = parser.expression();
  if (!parser.peek().ends_line()) parser.expect_line_end();
  return syntax;
}

/// The name of a statement is a name, a keyword or a number, or several of them and dots with no space: `3.1.2a`.
std::string take_statement_name(Parser& parser) {
  const auto fits = [](const Token& token) {
    return token.kind == TokenKind::name || token.kind == TokenKind::keyword || token.kind == TokenKind::number;
  };
  std::string name;
  for (std::size_t end = parser.peek().span.begin; parser.peek().span.begin == end;) {
    if (!fits(parser.peek()) && (name.empty() || !parser.peek().is(".") || !fits(parser.peek(1)))) break;
    end = parser.peek().span.end;
    name += parser.take().text;
  }
  return name;
}

/// The names that `params` and `let` declare. Flags are split into tokens before the file is read, and need them.
Names declared_names(std::span<const Token> tokens) {
  Names names;
  bool in_parameters = false;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    in_parameters = before.is("params") || (in_parameters && before.kind != TokenKind::line_end);
    if (before.is("let") || before.is("params") || (in_parameters && before.is(","))) names.insert(tokens[i].text);
  }
  return names;
}

class Reader {
 public:
  Reader(Theory& theory, Source source, std::span<const std::string> ranges)
      : theory_(theory),
        checker_(theory.tree),
        source_(theory.tree.keep(std::move(source))),
        tokens_(tokenize_file(source_, faulty_)),
        names_(declared_names(tokens_)) {
    theory.file = source_.name();
    theory.text = source_.text();
    theory.ranges.assign(ranges.begin(), ranges.end());
    // These are at hand before the file is read, since one may replace what a set parameter is a subset of.
    for (const std::string& range : ranges) range_flags_.push_back(flag_parser("--range", range));
  }

  void read(std::span<const std::string> columns) {
    Parser parser = checker_.parser(std::move(tokens_));
    if (parser.peek().kind == TokenKind::end && faulty_.empty()) {
      throw InputError(source_.name(), source_.text().empty() ? "the file is empty" : "the file has no statement",
                       statement_needed);
    }
    for (const FaultyLine& each : faulty_) give_up(each.tokens, each.error);
    while (parser.peek().kind != TokenKind::end && errors_.size() < most_errors) {
      const std::span<const Token> line = parser.rest_of_line();
      line_ = line.empty() ? parser.peek().span : line.front().span.through(line.back().span);
      try {
        read_line(parser);
        parser.expect_line_end();
      } catch (const InputError& error) {
        give_up(line, follows_from_others(parser.tokens(), error.diagnostic()) ? std::nullopt
                                                                               : std::optional(error.diagnostic()));
        parser.skip(line);
      }
    }
    if (!errors_.empty()) {
      theory_.reading = std::make_shared<const Reading>(std::move(checker_.reading()));
      std::ranges::stable_sort(errors_, {},
                               [](const Diagnostic& each) { return each.location ? each.location->begin : 0; });
      throw InputError(std::move(errors_));
    }
    checker_.finish();
    if (theory_.statements.empty() && columns.empty())
      throw InputError(theory_.file, "the file has no statement", statement_needed);
    ranged_.clear();  // A flag may replace a range of the file.
    for (Parser& flag : range_flags_) {
      read_ranges(flag);
      flag.expect_line_end();
    }
    for (const std::string& list : columns) read_columns(flag_parser("--of", list));
    theory_.reading = std::make_shared<const Reading>(std::move(checker_.reading()));
  }

 private:
  using LineKind = Reading::Line::Kind;

  void give_up(std::span<const Token> line, std::optional<Diagnostic> error) {
    // An error in the body of a function shows at each call.
    const auto is_same = [&](const Diagnostic& other) {
      return other.cause == error->cause && other.location && error->location &&
             other.location->begin == error->location->begin;
    };
    if (error && std::ranges::none_of(errors_, is_same)) errors_.push_back(std::move(*error));
    lost_.merge(declared_names(line));
    const auto is_meant = [&](const std::string& word) {
      return !line.empty() && !suggest(line[0].text, {&word, 1}).empty();
    };
    if (is_meant("game")) lost_.insert("game");
    if (!is_meant("params")) return;
    // The tokens of a line that could not be split end at its error, so the names are taken from its text.
    const std::string_view text = source_.text();
    for (std::size_t at = line[0].span.end; at < std::min(text.find('\n', line.back().span.begin), text.size());) {
      std::size_t next = at;
      starts_name(next_character(text, next)) ? void(lost_.insert(take_name(text, at))) : void(at = next);
    }
  }

  /// Whether the error is at a name that an earlier error has left without its meaning.
  [[nodiscard]] bool follows_from_others(std::span<const Token> tokens, const Diagnostic& error) const {
    return error.location && std::ranges::any_of(tokens, [&](const Token& token) {
             const auto is_in = [&](const auto& part) {
               return token.span.end > part.begin && token.span.begin < part.end;
             };
             if (token.kind != TokenKind::name || (!is_in(*error.location) && !is_in(line_))) return false;
             const Builtin* builtin = find_builtin(token.text);
             // A built-in name that was to be hidden has its own type, which may clash anywhere in the line.
             if (lost_.contains(token.text)) return builtin != nullptr || is_in(*error.location);
             return builtin != nullptr && builtin->about_game && lost_.contains("game") && is_in(*error.location);
           });
  }

  Parser flag_parser(const std::string& flag, const std::string& text) {
    return checker_.parser(tokenize_flag(theory_.tree.keep({flag, text}), names_));
  }

  void record(LineKind kind, std::string name, std::string head, std::optional<Syntax> expression = {}) {
    checker_.reading().add({kind, std::move(name), std::move(head), std::move(expression), line_});
  }

  void read_columns(Parser parser) {
    do {
      const Syntax written = parser.expression();
      const Expr& value = checker_.check(written);
      if (value.type == Type::game)
        throw InputError(written.span, "a game has no value to print", "ask for its moves, period or sequence");
      if (is_of_tuples(value.type))
        throw InputError(written.span, "a column cannot hold tuples", "give each number a column of its own");
      theory_.columns.push_back({std::string(written.span.text()), &value});
    } while (parser.accept(","));
    parser.expect_line_end();
  }

  void read_line(Parser& parser) {
    if (parser.accept("params")) return read_parameters(parser);
    if (parser.accept("range")) return read_ranges(parser);
    if (parser.accept("let")) return read_definition(parser);
    if (parser.accept("assume")) return read_assumptions(parser);
    if (parser.peek().is("game")) {
      Syntax game = last_expression(parser);
      theory_.game = &checker_.define_game(game);
      return record(LineKind::setting, "", "", std::move(game));
    }
    for (const auto kind : {StatementKind::theorem, StatementKind::claim, StatementKind::refuted}) {
      const bool is_synonym =
          parser.peek().kind == TokenKind::name && statement_synonym(parser.peek().text) == keyword(kind);
      if (parser.peek().is(keyword(kind)) || is_synonym) return read_statement(parser, kind);
    }
    const std::vector<std::string> keywords{"params", "assume",      "range",     "let",   "game",       "theorem",
                                            "lemma",  "proposition", "corollary", "claim", "conjecture", "refuted"};
    const std::string nearest = suggest(parser.peek().text, keywords);
    parser.fail(fmt::format("one of {}", fmt::join(keywords, ", ")),
                nearest.empty() ? "indent a line to continue the one above; a comment starts with #" : nearest);
  }

  void read_assumptions(Parser& parser) {
    for (Syntax& formula : parser.conditions()) {
      const auto parts = conjuncts(checker_.check_assumption(formula));
      theory_.assumptions.insert(theory_.assumptions.end(), parts.begin(), parts.end());
      record(LineKind::setting, "", "assume ", std::move(formula));
    }
  }

  void read_parameters(Parser& parser) {
    std::vector<std::string> names;  // Since the last set parameter.
    const auto head = [&] { return fmt::format("params {}", fmt::join(std::exchange(names, {}), ", ")); };
    do {
      const Token& name = parser.expect_name("the name of a parameter");
      if (theory_.parameters.size() == max_parameters) throw InputError(name.span, "more than 256 parameters");
      const auto position = static_cast<std::uint32_t>(theory_.parameters.size());
      Parameter& parameter = theory_.parameters.emplace_back(Parameter{name.text, name.span});
      names.push_back(name.text);
      if (accept_subset(parser)) {
        const Syntax universe = read_universe(parser, name);
        const auto [set, bounds] = checker_.define_set_parameter(name, position, universe);
        parameter.universe = universe.span;
        parameter.set = set;
        parameter.may_be_infinite = bounds->op != Op::member;
        theory_.assumptions.push_back(bounds);
        if (const Expr* members = meaning(*set).args[0]; parameter.may_be_infinite && has_test(*members)) {
          const Derivation make(theory_.tree, universe.span);
          const auto is_any = [&](const Expr*) { return make.formula(Op::truth, {}); };
          theory_.assumptions.push_back(make.bind(Op::exists, Type::formula, "s", members, is_any));
        }
        record(LineKind::setting, "", head() + " subset ", universe);
      } else {
        checker_.define_parameter(name, position);
        if (parser.peek().is("in") && parser.peek(1).is("ℕ") && parser.accept("in")) parser.take();
      }
    } while (parser.accept(","));
    if (parser.peek().kind == TokenKind::name) parser.fail("',' between parameters");
    if (!names.empty()) record(LineKind::setting, "", head());
  }

  /// What a set parameter is a subset of. A flag that names the parameter replaces a finite set.
  Syntax read_universe(Parser& parser, const Token& name) {
    Syntax universe = parser.expression();
    const auto replacement =
        std::ranges::find_if(range_flags_, [&](const Parser& range) { return range.peek().text == name.text; });
    if (replacement == range_flags_.end() || is_evidently_infinite(checker_.check(universe, Type::set)))
      return universe;
    replacement->take();
    if (!accept_subset(*replacement)) replacement->expect("=");
    universe = replacement->expression();
    if (!replacement->accept(",")) {
      replacement->expect_line_end();
      range_flags_.erase(replacement);
    }
    return universe;
  }

  void read_ranges(Parser& parser) {
    do {
      const Token& name = parser.expect_name("a range such as a = 2..60");
      const auto parameter = std::ranges::find(theory_.parameters, name.text, &Parameter::name);
      if (parameter == theory_.parameters.end()) {
        throw InputError(name.span, fmt::format("'{}' is not a parameter", name.span.text()),
                         suggest(name.text, names_of(theory_.parameters)));
      }
      if (parameter->set != nullptr && !parameter->may_be_infinite) {
        throw InputError(name.span, fmt::format("'{}' is a set, and has its range from 'params'", name.span.text()),
                         fmt::format("change that line, or give it one flag of its own: --range {}=1..10", name.text));
      }
      if (const auto [earlier, fresh] = ranged_.emplace(name.text, name.span); !fresh) {
        throw InputError(name.span,
                         fmt::format("'{}' already has a range, at {}", name.span.text(), earlier->second.place()));
      }
      if (!parser.accept("in") && (parameter->set == nullptr || !accept_subset(parser))) parser.expect("=");
      const Syntax written = parser.expression();
      reject_dashes_for_dots({&written, 1});
      record(LineKind::range, name.text, fmt::format("range {} = ", name.text), written);
      Operand values{natural_part(theory_.tree, &checker_.check(written)), written.span};
      reject_n_for_naturals(*values.expr);
      if (values.expr->type == Type::number) {
        values.expr = &theory_.tree.add(Op::interval, Type::set, written.span, {values.expr, values.expr});
      }
      const Derivation make(theory_.tree, name.span.through(written.span));
      const Expr* own = &checker_.check({Syntax::Kind::name, name.span, name.text, {}, {}});
      const Expr* set = require(Type::set, values);
      parameter->range =
          parameter->set != nullptr ? has_subset_range(make, meaning(*own), set) : make.formula(Op::member, {own, set});
    } while (parser.accept(","));
  }

  /// That the binary number of a set parameter is that of a subset of a finite set.
  static const Expr* has_subset_range(const Derivation& make, const Expr& selection, const Expr* set) {
    const Expr* universe = selection.args[0];
    const Expr* end = make.number(Op::add, {make.number(Op::max, {set}), make.constant(1)});
    const Expr* all = make.binary_numbers(make.number(Op::count, {universe, make.constant(0), end}));
    const auto is_subset = [&](const Expr* mask) {
      const auto is_member = [&](const Expr* s) { return make.formula(Op::member, {s, set}); };
      return make.bind(Op::forall, Type::formula, "s", make.set(Op::selection, {universe, mask}), is_member);
    };
    return make.formula(Op::member, {selection.args[1], make.bind(Op::where, Type::set, "mask", all, is_subset)});
  }

  void read_definition(Parser& parser) {
    const Token& name = parser.expect_name("a name");
    std::vector<std::string> arguments;
    if (parser.accept("(")) {
      do {
        const Token& argument = parser.expect_name("the name of an argument");
        if (std::ranges::count(arguments, argument.text) > 0)
          throw InputError(argument.span, "this argument is repeated");
        arguments.push_back(argument.text);
      } while (parser.accept(","));
      parser.expect(")");
    }
    parser.accept(":");
    parser.expect("=");
    if (arguments.empty()) {
      Syntax written = last_expression(parser);
      if (const Expr* value = checker_.define(name, written)) theory_.definitions.push_back(value);
      return record(LineKind::definition, name.text, fmt::format("let {} = ", name.text), std::move(written));
    }
    Syntax body = parser.expression(arguments);
    record(LineKind::definition, name.text, fmt::format("let {}({}) = ", name.text, fmt::join(arguments, ", ")), body);
    checker_.define_function(name, std::move(arguments), std::move(body));
  }

  void read_statement(Parser& parser, StatementKind kind) {
    const Token& opening = parser.take();
    const std::string form = fmt::format("a statement is written '{} NAME: FORMULA'", opening.text);
    const Span first = parser.peek().span;
    const std::string name = take_statement_name(parser);
    if (name.empty()) parser.fail("a name", form);
    if (!parser.accept(":")) parser.fail("':'", form);
    if (const auto [earlier, fresh] = stated_.emplace(name, first); !fresh)
      throw InputError(first, fmt::format("a statement '{}' already stands at {}", name, earlier->second.place()));
    Syntax formula = last_expression(parser);
    theory_.statements.push_back(
        {kind, name, opening.span.through(formula.span), &checker_.check(formula, Type::formula)});
    record(LineKind::statement, name, fmt::format("{} {}: ", keyword(kind), name), std::move(formula));
  }

  Theory& theory_;
  Checker checker_;
  const Source& source_;
  std::vector<FaultyLine> faulty_;
  std::vector<Diagnostic> errors_;
  Names lost_;  // What lines with an error were to declare. "game" stands for the game.
  Span line_;
  std::vector<Token> tokens_;
  Names names_;
  std::list<Parser> range_flags_;
  std::map<std::string, Span> ranged_;
  std::map<std::string, Span> stated_;
};

}  // namespace

std::string_view keyword(StatementKind kind) {
  return kind == StatementKind::theorem ? "theorem" : kind == StatementKind::claim ? "claim" : "refuted";
}

std::string Theory::read_as(const Statement& statement) const { return reading->of_statement(statement.name); }

std::vector<const Expr*> Theory::range_formulas() const {
  std::vector<const Expr*> formulas;
  for (const Parameter& parameter : parameters) {
    if (parameter.range != nullptr) formulas.push_back(parameter.range);
  }
  return formulas;
}

std::vector<std::string> Theory::range_texts() const {
  std::vector<std::string> texts;
  for (const Parameter& parameter : parameters) {
    if (parameter.range != nullptr) texts.emplace_back(parameter.range->span.text());
    if (parameter.set != nullptr)
      texts.push_back(fmt::format("{} subset {}", parameter.declared.text(), parameter.universe.text()));
  }
  return texts;
}

std::vector<std::size_t> Theory::choose_statements(std::span<const std::string> lists) const {
  std::set<std::size_t> named;
  for (const std::string_view list : lists) {
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
      end = std::min(list.find(',', start), list.size());
      named.insert(find_statement(list.substr(start, end - start)));
    }
  }
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (named.empty() || named.contains(i)) chosen.push_back(i);
  }
  return chosen;
}

std::size_t Theory::find_statement(std::string_view name) const {
  const Source flag("--only", name);
  Parser parser(tokenize_file(flag), {});
  std::string spelt = take_statement_name(parser);
  if (!parser.peek().ends_line()) spelt = name;
  const auto found = std::ranges::find(statements, spelt, &Statement::name);
  if (found != statements.end()) return static_cast<std::size_t>(found - statements.begin());
  const std::vector<std::string> names = names_of(statements);
  const std::string nearest = suggest(spelt, names);
  throw InputError(
      "--only", fmt::format("{} has no statement '{}'", file, name),
      nearest.empty() ? fmt::format("it has {:.400}", fmt::format("{}", fmt::join(names, ", "))) : nearest);
}

Theory Theory::sequel() const {
  return {tree.sequel(), file, text, ranges, parameters, assumptions, definitions, game, {}, {}, reading};
}

Statement read_statement(Tree& tree, Source source) {
  Theory theory;
  theory.tree = std::move(tree);
  Reader(theory, std::move(source), {}).read({});
  tree = std::move(theory.tree);
  return theory.statements.back();
}

Draft read_draft(Source source) {
  Draft draft;
  try {
    Reader(draft.theory, std::move(source), {}).read({});
  } catch (const InputError& error) {
    draft.errors = error.diagnostics();
  }
  return draft;
}

Theory read_theory(Source source, std::span<const std::string> ranges, std::span<const std::string> columns) {
  Theory theory;
  Reader(theory, std::move(source), ranges).read(columns);
  return theory;
}

}  // namespace nimprove::lang
