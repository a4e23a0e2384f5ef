// The interface of a way to decide a statement. Each is one file in methods/, and method_table.cpp gives their order.
#pragma once

#include <memory>
#include <span>

#include "verify/decide/evidence.hpp"
#include "verify/decide/goal.hpp"

namespace nimprove::decide {

/// The statement has no counterexample. It may yet be vacuous.
struct Pass {
  Evidence evidence;
  bool witnessed = false;  ///< The method has met an instance that the statement is about.
};

/// The exact evaluator has confirmed the counterexample.
struct Refutation {
  enum class Rank {
    first,          ///< No instance before it fails.
    first_decided,  ///< Some before it are undecided, and another search would not decide them.
    any,            ///< There may be earlier ones.
  };
  Counterexample counterexample;
  Rank rank;
};

struct Declined {
  enum class Kind {
    not_applicable,  ///< The method is not for such a statement.
    inconclusive,    ///< It was worth a try. Only an explanation mentions it.
    stopped,         ///< Its reason is part of the verdict's.
  };
  Kind kind;
  std::string reason;
};

struct Outcome {
  std::variant<Pass, Refutation, Declined> result;
  sweep::Counts counts = {};
  std::string_view name = {};  ///< If it says more exactly than the method's own name what was done.
};

/// Made for one goal, when its turn comes. The goal's space has a box. Members may throw solver::Interrupted.
class Method {
 public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  /// Decides the statement on the whole space.
  virtual Outcome attempt() = 0;

  // The other two help to make a counterexample least, whichever method found it. Empty means that this one cannot.

  /// Looks for a counterexample among the instances of a smaller box.
  virtual std::optional<SearchResult> search_instances(const Box& /*box*/) { return std::nullopt; }
  /// The same at one instance. The sides of the box past the parameters bound the statement's outer variables.
  virtual std::optional<SearchResult> search_points(const Box& /*box*/) { return std::nullopt; }
};

/// The outcome of a search through the instances in order, whose evidence is given if it comes out clean.
Outcome outcome_of(SearchResult found, Evidence evidence);

struct MethodRow {
  std::string_view name;   ///< As the JSON gives it.
  std::string_view title;  ///< For people.
  Engine by;
  std::set<Engine> engines;  ///< The choices of `--engine` under which it is tried.
  std::unique_ptr<Method> (*make)(const Goal& goal);
};

/// In the order in which they are tried.
std::span<const MethodRow> method_table();

/// The methods that the options allow for one goal. Each is made when it is first needed.
class Methods {
 public:
  explicit Methods(const Goal& goal) : goal_(goal), made_(method_table().size()) {}

  /// Visits them in order, until `visitor` returns true.
  void each(const std::function<bool(const MethodRow&, Method&)>& visitor);

 private:
  const Goal& goal_;
  std::vector<std::unique_ptr<Method>> made_;
};

}  // namespace nimprove::decide
