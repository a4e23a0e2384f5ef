#include "cli/editor/verdicts.hpp"

#include <fmt/format.h>

#include <condition_variable>

#include "verify/decide/verifier.hpp"
#include "verify/show/text/result_text.hpp"

namespace nimprove::editor {
namespace {

using namespace std::chrono_literals;

decide::Scope scope_of(const lang::Statement& statement) {
  return statement.kind == lang::StatementKind::theorem ? decide::Scope::all : decide::Scope::range;
}

/// What each kind of verdict on a statement is remembered by. Only the meaning counts for a true one. A counterexample
/// is told in the statement's own names, and another lemma above it may decide what was left open.
using Keys = std::array<std::string, 3>;

std::vector<Keys> keys_of(const lang::Theory& theory) {
  std::vector<Keys> all;
  std::size_t earlier = 0;
  for (const lang::Statement& statement : theory.statements) {
    std::vector<const lang::Expr*> parts =
        scope_of(statement) == decide::Scope::range ? theory.range_formulas() : std::vector<const lang::Expr*>();
    parts.insert(parts.end(), theory.assumptions.begin(), theory.assumptions.end());
    parts.push_back(statement.formula);
    const std::string meaning = fmt::format("{} {}\n{}", static_cast<int>(scope_of(statement)),
                                            theory.parameters.size(), lang::canonical_form(parts));
    const std::string as_written = meaning + theory.read_as(statement);
    all.push_back({meaning, as_written, as_written + std::to_string(earlier)});
    earlier = 31 * earlier + std::hash<std::string>()(meaning);
  }
  return all;
}

Verdict verdict_on(const lang::Theory& theory, decide::Verifier& verifier, std::size_t statement) {
  using enum Verdict::Kind;
  try {
    const decide::Result& result = verifier.decide(statement, scope_of(theory.statements[statement]));
    const std::string whole = print::result_text(theory, result, 0);
    const std::string details = whole.substr(whole.find('\n'), whole.size() - whole.find('\n') - 1);
    const std::string verdict(name_of(result.verdict));
    if (result.is_true()) return {is_true, verdict + print::instances_text(result)};
    // An editor shows the first line beside the statement.
    const std::size_t start = details.find_first_not_of("\n ");
    return {result.is_decided() ? refuted : undecided,
            start == std::string::npos ? verdict : verdict + ": " + details.substr(start)};
  } catch (const InputError& failure) {
    const Diagnostic& own = failure.diagnostic();
    return {error, own.cause + (own.help.empty() ? "" : "\nhelp: " + own.help)};
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& limit) {
    return {undecided, std::string("unknown: ") + limit.what()};
  }
}

}  // namespace

void Verdicts::cancel() {
  for (Worker& each : workers_) each.thread.request_stop();
  workers_.remove_if([](const Worker& each) { return each.has_ended.load(); });
}

void Verdicts::start(std::shared_ptr<const Document> document, std::function<void()> on_verdict) {
  cancel();
  if (!document->errors().empty()) return;
  Worker& worker = workers_.emplace_back();
  worker.thread = std::jthread(
      [this, &worker, document = std::move(document), tell = std::move(on_verdict)](const std::stop_token& stop) {
        try {
          work(*document, stop, tell);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
          // An edit has cancelled it, or the editor has gone.
        }
        worker.has_ended = true;
      });
}

void Verdicts::work(const Document& document, const std::stop_token& stop, const std::function<void()>& on_verdict) {
  constexpr auto pause_in_typing = 250ms;
  std::mutex idle;
  std::unique_lock waiting(idle);
  std::condition_variable_any().wait_for(waiting, stop, pause_in_typing, [] { return false; });
  if (stop.stop_requested()) return;
  const lang::Theory& theory = document.theory();
  const std::vector<Keys> keys = keys_of(theory);
  decide::Options options = options_;
  options.limits.stop = stop;
  decide::Verifier verifier(theory, options);
  const std::vector<std::optional<Verdict>> before = of(document);
  for (std::size_t i = 0; i < keys.size() && !stop.stop_requested(); ++i) {
    if (before[i]) continue;
    Verdict verdict = verdict_on(theory, verifier, i);
    if (stop.stop_requested()) return;
    {
      const std::scoped_lock lock(mutex_);
      const std::string& key = keys[i].at(std::min<std::size_t>(static_cast<std::size_t>(verdict.kind), 2));
      known_.insert_or_assign(key, std::move(verdict));
    }
    on_verdict();
  }
}

std::vector<std::optional<Verdict>> Verdicts::of(const Document& document) {
  std::vector<std::optional<Verdict>> found(document.theory().statements.size());
  if (!document.errors().empty()) return found;
  const std::vector<Keys> keys = keys_of(document.theory());
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    for (const std::string& key : keys[i]) {
      if (!found[i] && known_.contains(key)) found[i] = known_.at(key);
    }
  }
  return found;
}

}  // namespace nimprove::editor
