#include "verify/engines/exact/batch/columns.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "verify/engines/exact/batch/columns.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::exact::batch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void execute_here(std::span<const Instruction> program, std::span<Column> columns) {
  const hn::CappedTag<double, 8> tag;
  using Values = hn::Vec<decltype(tag)>;
  const Values zero = hn::Zero(tag);
  const Values one = hn::Set(tag, 1);
  const Values none = hn::Set(tag, std::numeric_limits<double>::quiet_NaN());
  const auto bounded = [&](Values x)
                           HWY_ATTR { return hn::IfThenElse(hn::Le(hn::Abs(x), hn::Set(tag, largest)), x, none); };
  // A comparison with NaN is false, so a test and its opposite both fail there.
  const auto decided = [&](auto is_true, auto is_false, Values yes, Values no)
                           HWY_ATTR { return hn::IfThenElse(is_true, yes, hn::IfThenElse(is_false, no, none)); };
  const auto gcd = [&](Values a, Values b, Values) HWY_ATTR {
    const auto is_defined = hn::And(hn::Ge(a, zero), hn::Ge(b, zero));
    Values high = hn::IfThenElse(is_defined, hn::Max(a, b), none);
    for (Values low = hn::IfThenElseZero(is_defined, hn::Min(a, b)); !hn::AllTrue(tag, hn::Eq(low, zero));) {
      const auto is_done = hn::Eq(low, zero);
      const Values rest = hn::Abs(hn::NegMulAdd(hn::Round(hn::Div(high, low)), low, high));
      high = hn::IfThenElse(is_done, high, low);
      low = hn::IfThenZeroElse(is_done, rest);
    }
    return high;
  };
  for (const auto& [operation, result, operands] : program) {
    const auto apply = [&, out = columns[result].data(), a = columns[operands[0]].data(),
                        b = columns[operands[1]].data(),
                        c = columns[operands[2]].data()](const auto& function) HWY_ATTR {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < block_size; i += hn::Lanes(tag))
        hn::Store(function(hn::Load(tag, a + i), hn::Load(tag, b + i), hn::Load(tag, c + i)), tag, out + i);
    };
    switch (operation) {
      case Operation::add: apply([&](Values a, Values b, Values) HWY_ATTR { return bounded(hn::Add(a, b)); }); break;
      case Operation::subtract:
        apply([&](Values a, Values b, Values) HWY_ATTR { return bounded(hn::Sub(a, b)); });
        break;
      case Operation::multiply:
        apply([&](Values a, Values b, Values) HWY_ATTR { return bounded(hn::Mul(a, b)); });
        break;
      case Operation::quotient:
        apply([&](Values a, Values b, Values)
                  HWY_ATTR { return hn::IfThenElse(hn::Gt(b, zero), hn::Floor(hn::Div(a, b)), none); });
        break;
      case Operation::gcd: apply(gcd); break;
      case Operation::less:
        apply([&](Values a, Values b, Values) HWY_ATTR { return decided(hn::Lt(a, b), hn::Ge(a, b), one, zero); });
        break;
      case Operation::equal:
        apply([&](Values a, Values b, Values)
                  HWY_ATTR { return decided(hn::Eq(a, b), hn::Gt(hn::Abs(hn::Sub(a, b)), zero), one, zero); });
        break;
      case Operation::choose:
        apply([&](Values a, Values b, Values c)
                  HWY_ATTR { return decided(hn::Gt(hn::Abs(a), zero), hn::Eq(a, zero), b, c); });
        break;
    }
  }
}

}  // namespace nimprove::exact::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::exact::batch {

HWY_EXPORT(execute_here);

void execute(std::span<const Instruction> program, std::span<Column> columns) {
  HWY_DYNAMIC_DISPATCH(execute_here)(program, columns);
}

}  // namespace nimprove::exact::batch
#endif
