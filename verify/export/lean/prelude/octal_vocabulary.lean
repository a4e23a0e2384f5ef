/-! ### Octal games

In Guy and Smith's notation, the digit number `k` of a code says what may be left of a heap after `k` tokens are taken
from it. It is the sum of 1 for nothing, 2 for one heap, and 4 for two heaps. Kayles is 0.77, or `[0, 7, 7]`. -/

namespace Nimprove

def MayLeave (code : List Nat) (taken heaps : Nat) : Prop := (code.getD taken 0).testBit heaps

def octalRules (code : List Nat) : Ruleset where
  heaps := 1
  moves
    | [x] => .each fun k =>
      .or (.when (MayLeave code k.toNat 0 ∧ k = x) (.to [])) <|
      .or (.when (MayLeave code k.toNat 1 ∧ k < x) (.to [[x - k]])) <|
      .each fun i => .when (MayLeave code k.toNat 2 ∧ 0 < i ∧ k + i < x) (.to [[i], [x - k - i]])
    | _ => .none

/-- The nim-value of a heap of `x` tokens. -/
noncomputable def octal (code : List Nat) (x : Nat) : Nat := (octalRules code).value [[x]]

end Nimprove
