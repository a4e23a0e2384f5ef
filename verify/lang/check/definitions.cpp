// The names of the checker: what a file defines, and what a name or a call then stands for.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "verify/base/restored.hpp"
#include "verify/base/suggest.hpp"
#include "verify/lang/check/checker.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

void require_arguments(const Syntax& call, std::size_t wanted, bool or_more) {
  const std::size_t given = call.parts.size();
  if (given == wanted || (or_more && given > wanted)) return;
  throw InputError(call.span, fmt::format("'{}' takes {}{} argument{}, not {}", call.text, or_more ? "at least " : "",
                                          wanted, wanted == 1 ? "" : "s", given));
}

bool lists_numbers(const Syntax& set) {
  const auto is_interval = [](const Syntax& part) {
    return part.kind == Syntax::Kind::chain && part.operators[0] == "..";
  };
  return set.kind == Syntax::Kind::listed && !set.parts.empty() && std::ranges::none_of(set.parts, is_interval);
}

bool asks_about_naturals_only(const Builtin& builtin, const std::vector<const Expr*>& args) {
  const Op op = builtin.op;
  if (op == Op::count) return is_evidently_nonnegative(*args[1]);
  return op == Op::density || op == Op::classes || op == Op::partition || builtin.name == "mex";
}

}  // namespace

Checker::Definition& Checker::declare(const Token& name) {
  const auto [entry, fresh] = definitions_.try_emplace(name.text);
  if (!fresh) {
    throw InputError(name.span,
                     fmt::format("'{}' is already defined, at {}", name.span.text(), entry->second.place.place()));
  }
  entry->second.place = name.span;
  entry->second.order = scope_.definitions++;
  return entry->second;
}

Checker::Definition* Checker::find(const std::string& name) {
  const auto entry = definitions_.find(name);
  return entry != definitions_.end() && entry->second.order < scope_.definitions ? &entry->second : nullptr;
}

bool Checker::is_known(const std::string& name) {
  return find_local(name) != nullptr || find(name) != nullptr || find_builtin(name) != nullptr;
}

const Expr* Checker::find_local(const std::string& name) const {
  const auto found = std::find_if(scope_.locals.rbegin(), scope_.locals.rend(),
                                  [&](const auto& local) { return local.first == name; });
  return found == scope_.locals.rend() ? nullptr : found->second;
}

Parser::Role Checker::role_of(const std::string& name) const {
  if (const auto entry = definitions_.find(name); entry != definitions_.end()) {
    const Expr* value = entry->second.value;
    return value == nullptr                                          ? Parser::Role::function
           : value->type == Type::set || value->type == Type::tuples ? Parser::Role::set
                                                                     : Parser::Role::other_value;
  }
  const Builtin* found = find_builtin(name, 1);
  return found != nullptr && !found->arguments.empty() ? Parser::Role::function : Parser::Role::other;
}

void Checker::define_parameter(const Token& name, std::uint32_t position) {
  declare(name).value = &leaf(Op::parameter, name.span, name.text, position);
}

std::pair<const Expr*, const Expr*> Checker::define_set_parameter(const Token& name, std::uint32_t position,
                                                                  const Syntax& universe) {
  const Derivation make(tree_, universe.span);
  const Expr& members = check(universe, Type::set);
  const Expr* mask = &leaf(Op::parameter, name.span, name.text, position);
  const Expr& set = label(name.text, name.span, tree_.add(Op::selection, Type::set, name.span, {&members, mask}));
  declare(name).value = &set;
  const Span whole = name.span.through(universe.span);
  if (is_evidently_infinite(members))
    return {&set, &tree_.add(Op::greater_equal, Type::formula, whole, {mask, make.constant(1)})};
  return {&set, &tree_.add(Op::member, Type::formula, whole, {mask, make.binary_numbers(make.size(&members))})};
}

const Expr* Checker::define(const Token& name, const Syntax& value) {
  const Restored outer(defining_, name.text);
  const Expr& named = label(name.text, name.span, typed(value));
  declare(name).value = &named;
  if (is_of_tuples(named.type)) return nullptr;
  reject_lost_integers(named);
  return roots_.is_irrational(named) ? nullptr : &roots_.eliminated(named);
}

void Checker::define_function(const Token& name, std::vector<std::string> arguments, Syntax body) {
  Definition& function = declare(name);
  function.arguments = std::move(arguments);
  function.body = std::move(body);
  std::vector<const Expr*> numbers;
  for (const std::string& argument : function.arguments) {
    numbers.push_back(&leaf(Op::variable, name.span, argument, tree_.new_variable()));
  }
  try {
    function.on_variables = &label(name.text, name.span, expand(function, numbers), numbers);
  } catch (const TypeError& error) {
    function.doubt = error;
  }
}

const Expr& Checker::define_game(const Syntax& game) {
  if (game_ != nullptr) {
    throw InputError(game.span, "this file already has a game, at " + game_->span.place(),
                     "name another with 'let H = game ...', and write H.g(x), H.P, H.period");
  }
  game_ = &label("game", game.span, typed(game, Type::game));
  return finished(*game_);
}

void Checker::finish() const {
  for (const auto& [name, definition] : definitions_) {
    if (definition.doubt) throw TypeError(*definition.doubt);
  }
}

const Expr& Checker::name(const Syntax& syntax) {
  if (const Expr* local = find_local(syntax.text)) {
    if (local->op == Op::variable && local->text == syntax.text) reading_.add({syntax.span, local->span});
    return *local;
  }
  const Definition* definition = find(syntax.text);
  if (definition != nullptr) reading_.add({syntax.span, definition->place});
  if (definition != nullptr && definition->value != nullptr) return *definition->value;
  const Builtin* found = find_builtin(syntax.text);
  if (definition == nullptr && found == nullptr) unknown_name(syntax);
  if (definition == nullptr && found->arguments.empty()) return builtin(*found, syntax, syntax.span, game_);
  throw InputError(syntax.span, fmt::format("'{}' is a function", syntax.text),
                   fmt::format("write its arguments in brackets: {}(...)", syntax.text));
}

void Checker::unknown_name(const Syntax& syntax) {
  const std::string cause = fmt::format("unknown name '{}'", syntax.span.brief());
  if (definitions_.contains(syntax.text)) {
    throw InputError(syntax.span, cause, "a definition can use only those above it, and not itself");
  }
  std::vector<std::string> names;
  std::vector<std::string> functions;
  for (const auto& [local, value] : scope_.locals) names.push_back(local);
  for (const auto& [global, definition] : definitions_) {
    names.push_back(global);
    if (definition.value == nullptr) functions.push_back(global);
  }
  throw InputError(syntax.span, cause, help_for_name(syntax.text, syntax.span, names, functions, defining_));
}

const Expr& Checker::call(const Syntax& syntax) {
  if (find_local(syntax.text) != nullptr)
    throw InputError(syntax.span, fmt::format("'{}' is both a variable and a function here", syntax.text),
                     "rename the variable");
  Definition* function = find(syntax.text);
  if (function == nullptr) {
    const Builtin* found = find_builtin(syntax.text, std::max<std::size_t>(syntax.parts.size(), 1));
    if (found == nullptr) unknown_name(syntax);
    if (found->arity != Builtin::Arity::numbers_or_set) return builtin(*found, syntax, syntax.span, game_);
    // min({a - 5, b}) is the lesser of two numbers, even if one is negative and so in no set.
    const bool is_listed = syntax.parts.size() == 1 && lists_numbers(syntax.parts[0]);
    const Syntax use = is_listed ? Syntax{Kind::call, syntax.span, syntax.text, syntax.parts[0].parts, {}} : syntax;
    reject_unclear_members(use.parts);
    if (is_listed) reject_dashes_for_dots(use.parts);
    const Expr& value = builtin(*found, use, syntax.span, game_);
    const auto is_signed = [](const Expr* arg) { return !is_evidently_nonnegative(*arg); };
    const bool keeps_negatives = is_listed && found->derive == nullptr && std::ranges::any_of(value.args, is_signed);
    return keeps_negatives ? of_integers(tree_, value) : value;
  }
  const std::size_t begin = syntax.span.source->text().find_first_not_of("( ", syntax.span.begin);
  reading_.add({{syntax.span.source, begin, syntax.span.source->text().find_first_of("({", begin)}, function->place});
  require_arguments(syntax, function->arguments.size(), false);
  std::vector<const Expr*> arguments;
  for (const Syntax& part : syntax.parts) arguments.push_back(&typed(part));
  const Expr& value = expand(*function, arguments);
  if (std::ranges::any_of(arguments, is_of_tuples, &Expr::type)) return value;  // No engine could show the call.
  return label(syntax.text, syntax.span, value, arguments, function->on_variables);
}

const Expr& Checker::expand(Definition& function, const std::vector<const Expr*>& arguments) {
  const Restored outer(scope_, Scope{{}, function.order});
  for (std::size_t i = 0; i < arguments.size(); ++i) scope_.locals.emplace_back(function.arguments[i], arguments[i]);
  const Expr& body = typed(function.body);
  function.doubt.reset();
  return body;
}

const Expr& Checker::builtin(const Builtin& builtin, const Syntax& use, const Span& span, const Expr* game) {
  if (builtin.name == "sum") throw InputError(span, "a sum is written sum(EXPR for i in SET)");
  if (builtin.op == Op::concat_over)
    throw InputError(span, "'concat' is written concat(WORD for i in SET)",
                     "to join a few words, write them side by side");
  if (builtin.op == Op::library_set)
    return tree_.add({.op = builtin.op, .type = Type::set, .span = span, .text = use.text});
  std::vector<const Expr*> args;
  if (builtin.about_game) {
    if (game == nullptr) {
      throw InputError(span, fmt::format("'{}' is about a game, and none is declared above", builtin.name),
                       builtin.op == Op::hot ? "'N' is the N-positions; to bind a natural number, write 'forall n: F'"
                                             : "add a line such as 'game {2, 5, 7}'");
    }
    if (game->arity > 1) return about_position(builtin, use, span, game);
    if (const Expr& rules = meaning(*game);
        builtin.op == Op::moves && rules.op != Op::game && rules.op != Op::condition)
      throw InputError(span, "only a subtraction game has one set of moves");
    args.push_back(game);
  }
  require_arguments(use, builtin.arguments.size(), builtin.arity != Builtin::Arity::fixed);
  for (std::size_t i = 0; i < use.parts.size(); ++i) {
    const Operand given = operand(use.parts[i]);
    if (builtin.op == Op::subset && (given.expr->type == Type::tuples))
      return apply_relations(tree_, span, operands(use), std::array{std::string("⊆")});
    const bool one_set =
        builtin.arity == Builtin::Arity::numbers_or_set && use.parts.size() == 1 && given.expr->type == Type::set;
    args.push_back(one_set ? given.expr : require(builtin.arguments[std::min(i, builtin.arguments.size() - 1)], given));
  }
  if (asks_about_naturals_only(builtin, args)) {
    for (const Expr*& arg : args) arg = arg->type == Type::set ? natural_part(tree_, arg) : arg;
  }
  // Disjoint sets can share no negative number if only one of them has any.
  for (std::size_t i = 0; builtin.op == Op::disjoint && i < args.size(); ++i) {
    if (const Expr* before = std::exchange(args[i], natural_part(tree_, args[i])); before != args[i]) break;
  }
  if (builtin.op == Op::hot && is_in_script(span)) reading_.note(use);
  if (builtin.op == Op::subset) args[1] = natural_part(tree_, args[1]);
  if (builtin.op == Op::starts_with) reject_outcomes(*args.back());
  if (builtin.name == "sqrt") return roots_.root(*args[0], span);
  if (builtin.derive != nullptr) return *builtin.derive(Derivation(tree_, span), args);
  return tree_.add(builtin.op, builtin.result, span, std::move(args));
}

const Expr& Checker::about_position(const Builtin& builtin, const Syntax& use, const Span& span, const Expr* game) {
  const Tuples make(tree_, span);
  if (builtin.op == Op::cold || builtin.op == Op::hot) return *make.positions(game, builtin.op == Op::cold);
  const std::string shape = fmt::format("a position of this game has {} coordinates", game->arity);
  if (builtin.op != Op::nim_value && builtin.op != Op::remoteness) {
    throw InputError(span, fmt::format("'{}' is about one heap, but {}", builtin.name, shape),
                     "such a game has g, remoteness, P and N");
  }
  std::vector<const Expr*> args{game};
  for (const Operand& given : operands(use)) {
    const bool is_whole = use.parts.size() == 1 && given.expr->type == Type::tuple;
    std::ranges::copy(is_whole ? meaning(*given.expr).args : std::vector{require(Type::number, given)},
                      std::back_inserter(args));
  }
  if (args.size() - 1 != game->arity) throw TypeError(span, fmt::format("{}, not {}", shape, args.size() - 1));
  return *make.number(builtin.op, std::move(args));
}

const Expr& Checker::member(const Syntax& syntax) {
  const Expr& game = typed(syntax.parts[0], Type::game);
  const Syntax& use = syntax.parts[1];
  const Builtin* found = find_builtin(use.text);
  if (found != nullptr && found->about_game) return builtin(*found, use, syntax.span, &game);
  std::vector<std::string> names;
  for (const Builtin& known : builtins()) {
    if (known.about_game) names.emplace_back(known.name);
  }
  throw InputError(use.span, fmt::format("a game has no '{}'", use.text), suggest(use.text, names));
}

}  // namespace nimprove::lang
