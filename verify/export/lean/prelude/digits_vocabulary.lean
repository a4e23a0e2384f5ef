/-! ### Digits and roots -/

namespace Nimprove

/-- `⌊√n⌋`. -/
noncomputable def floorSqrt (n : Int) : Int := least fun r => n < (r + 1) * (r + 1)

/-- `m` is one of the distinct powers of 2 that add up to `x`. -/
inductive IsBit : Int → Int → Prop
  | last {x} : x % 2 = 1 → IsBit 1 x
  | earlier {m x} : IsBit m (x / 2) → IsBit (2 * m) x

/-- `m` is in the Zeckendorf sum of `x`: the largest Fibonacci number that fits, and then the sum of the rest. -/
inductive InZeckendorf : Int → Int → Prop
  | first {k x} : 0 ≤ k → fibonacciAt (k + 2) ≤ x → x < fibonacciAt (k + 3) → InZeckendorf (fibonacciAt (k + 2)) x
  | later {k m x} : 0 ≤ k → fibonacciAt (k + 2) ≤ x → x < fibonacciAt (k + 3) →
    InZeckendorf m (x - fibonacciAt (k + 2)) → InZeckendorf m x

/-- The positive numbers that have only the digits 0 and 1 in base 4. -/
inductive IsMoserDeBruijn : Int → Prop
  | one : IsMoserDeBruijn 1
  | longer {x} : x % 4 < 2 → IsMoserDeBruijn (x / 4) → IsMoserDeBruijn x

end Nimprove
