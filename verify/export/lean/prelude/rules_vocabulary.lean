/-! ### Games that are given by their rules

A theorem about these has integers for its numbers, and says of each variable that it is not negative. -/

namespace Nimprove

/-- The sizes of the heaps. -/
abbrev Position := List Int

/-- The moves from one position. -/
inductive Options
  | none
  /-- One move, which leaves these positions side by side. -/
  | to (parts : List Position)
  | when (test : Prop) (moves : Options)
  /-- The moves for each of 0, 1, 2, ... -/
  | each (moves : Int → Options)
  | or (first second : Options)

/-- Some move leaves parts with the property `P`. -/
def Options.Some (P : List Position → Prop) : Options → Prop
  | .none => False
  | .to parts => P parts
  | .when test moves => test ∧ moves.Some P
  | .each moves => ∃ k ≥ (0 : Int), (moves k).Some P
  | .or first second => first.Some P ∨ second.Some P

structure Ruleset where
  heaps : Nat
  condition : Position → Prop := fun _ => True
  moves : Position → Options
  /-- Whether who cannot move wins. -/
  misere : Bool := false

def Ruleset.Has (G : Ruleset) (p : Position) : Prop := p.length = G.heaps ∧ (∀ x ∈ p, 0 ≤ x) ∧ G.condition p

/-- A move in a sum of positions is a move in one of them. -/
inductive Ruleset.Move (G : Ruleset) : List Position → List Position → Prop
  | first {p parts rest} : G.Has p → (G.moves p).Some (· = parts) → G.Move (p :: rest) (parts ++ rest)
  | later {p rest rest'} : G.Move rest rest' → G.Move (p :: rest) (p :: rest')

open Classical in
/-- The mex rule: the value of a sum is the least number that is not the value of an option. -/
noncomputable def Ruleset.mex (G : Ruleset) (value : List Position → Nat) (s : List Position) : Nat :=
  if G.misere ∧ ¬ ∃ t, G.Move s t then 1 else least fun n => ¬ ∃ t, G.Move s t ∧ value t = n

/-- The values that obey the mex rule. A game that ends has just one such function: see `value_unique`. -/
noncomputable def Ruleset.value (G : Ruleset) : List Position → Nat :=
  Classical.epsilon fun value => ∀ s, value s = G.mex value s

/-- The nim-value of a position. -/
noncomputable def Ruleset.grundy (G : Ruleset) (p : Position) : Int := G.value [p]

/-- The least of 0, 1, 2, ... with the property `P`. -/
noncomputable def leastWith (P : Int → Prop) : Int := least fun n => P n

def nimSum (a b : Int) : Int := (a.toNat ^^^ b.toNat : Nat)
def powerOf (base : Nat) (n : Int) : Int := (base ^ n.toNat : Nat)

def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n
def factorialOf (n : Int) : Int := factorial n.toNat

def fibonacci : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fibonacci n + fibonacci (n + 1)
def fibonacciAt (n : Int) : Int := fibonacci n.toNat

abbrev IsPrime (n : Int) : Prop := 2 ≤ n ∧ ∀ d : Nat, d < n.toNat → 2 ≤ d → n % d ≠ 0

end Nimprove
