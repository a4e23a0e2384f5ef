// The one place that lists the proof methods, and so decides their order.
#include "verify/decide/method.hpp"

namespace nimprove::decide {

// Each is defined in its file in methods/.

std::unique_ptr<Method> arithmetic_method(const Goal& goal);
std::unique_ptr<Method> arithmetic_by_instance_method(const Goal& goal);
std::unique_ptr<Method> deep_induction_method(const Goal& goal);
std::unique_ptr<Method> enumeration_method(const Goal& goal);
std::unique_ptr<Method> small_cases_method(const Goal& goal);
std::unique_ptr<Method> words_method(const Goal& goal);

std::span<const MethodRow> method_table() {
  using enum Engine;
  static const std::vector<MethodRow> rows{
      {"words", "checked words, case by case", exact, {automatic}, words_method, Turn::early},
      {"arithmetic", "Z3, on all instances at once", z3, {automatic, z3}, arithmetic_method, Turn::brief},
      {"deep_induction",
       "Z3, with a deeper induction and earlier theorems",
       z3,
       {automatic, z3},
       deep_induction_method,
       Turn::brief},
      {"words", "checked words, case by case", exact, {automatic}, words_method, Turn::brief},
      {"arithmetic", "Z3, on all instances at once", z3, {automatic, z3}, arithmetic_method},
      {"arithmetic_by_instance", "Z3, one instance at a time", z3, {z3}, arithmetic_by_instance_method},
      {"small_cases", "a search of the small instances", exact, {automatic, z3, exact}, small_cases_method},
      {"enumeration", "the exact evaluator, one instance at a time", exact, {automatic, exact}, enumeration_method},
      {"deep_induction",
       "Z3, with a deeper induction and earlier theorems",
       z3,
       {automatic, z3},
       deep_induction_method},
      {"words", "checked words, case by case", exact, {automatic}, words_method},
  };
  return rows;
}

}  // namespace nimprove::decide
