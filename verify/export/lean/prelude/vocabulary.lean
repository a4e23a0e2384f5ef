/-! ## Vocabulary

The games, sets and words that the theorems speak of. -/

namespace Nimprove

/-- The least natural number with the property `P`. -/
noncomputable def least (P : Nat → Prop) : Nat :=
  Classical.epsilon fun n => P n ∧ ∀ m, P m → n ≤ m

noncomputable def mex (values : List Nat) : Nat := least (· ∉ values)

/-- A finite word. An infinite one is a function `Nat → Nat`, like the nim-values. -/
structure Word where
  letters : List Nat
  deriving DecidableEq

def Word.length (u : Word) : Nat := u.letters.length
def Word.at (u : Word) (i : Nat) : Nat := u.letters.getD i 0

inductive Convention
  /-- Who cannot move loses. -/
  | normal
  /-- Who cannot move wins: a heap with no move has the value 1. -/
  | misere
  /-- Every move is allowed from a heap of 1 or more, and heaps of 0 or less have the value 0. -/
  | sink
  /-- The heaps just below 0 have these values, the last being that of the heap -1. A move may land on them. -/
  | after (seed : Word)
  deriving DecidableEq

/-- The values of the seed that moves from the heap `x` land on. -/
def landings (seed : Word) (moves : List Nat) (x : Nat) : List Nat :=
  moves.filterMap fun s => if x < s ∧ s ≤ x + seed.length then some (seed.at (x + seed.length - s)) else none

/-- The nim-value of a heap of `x` tokens, from which a move takes `s` tokens for some `s` in `moves`. -/
noncomputable def grundy (convention : Convention) (moves : List Nat) (x : Nat) : Nat :=
  let options := moves.filterMap fun s =>
    if _legal : 0 < s ∧ s ≤ x then some (grundy convention moves (x - s)) else none
  match convention with
  | .normal => mex options
  | .misere => if options.isEmpty then 1 else mex options
  | .sink => if x = 0 then 0 else mex (if moves.any (x < ·) then 0 :: options else options)
  | .after seed => mex (options ++ landings seed moves x)
termination_by x
decreasing_by omega

/-- The numbers from `first` to `last`. -/
def between (first last : Nat) : List Nat := List.range' first (last + 1 - first)

/-- 0 at the P-positions, and 1 at the N-positions. -/
def outcomes (g : Nat → Nat) (x : Nat) : Nat := min (g x) 1

def Repeats (g : Nat → Nat) (start shift : Nat) : Prop := ∀ x, x ≥ start → g (x + shift) = g x

noncomputable def period (g : Nat → Nat) : Nat := least fun p => 0 < p ∧ ∃ q, Repeats g q p

noncomputable def preperiod (g : Nat → Nat) : Nat := least fun q => Repeats g q (period g)

def Some {α : Type} (P : α → Prop) : List α → Prop
  | [] => False
  | a :: rest => P a ∨ Some P rest

def Every {α : Type} (P : α → Prop) : List α → Prop
  | [] => True
  | a :: rest => P a ∧ Every P rest

/-- A set of natural numbers. -/
structure Set where
  has : Nat → Prop

def setOf (P : Nat → Prop) : Set := ⟨P⟩

instance : Membership Nat Set := ⟨Set.has⟩
instance : Union Set := ⟨fun A B => setOf fun x => x ∈ A ∨ x ∈ B⟩
instance : Inter Set := ⟨fun A B => setOf fun x => x ∈ A ∧ x ∈ B⟩
instance : SDiff Set := ⟨fun A B => setOf fun x => x ∈ A ∧ ¬ x ∈ B⟩
instance : HasSubset Set := ⟨fun A B => ∀ x, x ∈ A → x ∈ B⟩

/-- Membership of an integer, which may be negative. -/
def Set.holds (A : Set) (z : Int) : Prop := 0 ≤ z ∧ z.toNat ∈ A

/-- `A + c` and `A - c` move each member of `A`, and drop what falls below 0. -/
instance : HAdd Set Int Set := ⟨fun A c => setOf fun x => A.holds (x - c)⟩
instance : HSub Set Int Set := ⟨fun A c => setOf fun x => A.holds (x + c)⟩
instance : HAdd Set Nat Set := ⟨fun A c => A + (c : Int)⟩
instance : HSub Set Nat Set := ⟨fun A c => A - (c : Int)⟩

/-- The P-positions and the N-positions of the game with the nim-values `g`. -/
def cold (g : Nat → Nat) : Set := setOf fun x => g x = 0
def hot (g : Nat → Nat) : Set := setOf fun x => g x ≠ 0

def Same (A B : Set) : Prop := ∀ x, x ∈ A ↔ x ∈ B

open Classical in
/-- How many members of `A` are at least `low` and less than `high`. -/
noncomputable def count (A : Set) (low high : Nat) : Nat :=
  ((List.range high).filter fun x => low ≤ x ∧ x ∈ A).length

/-- The sum of `f n` for `low ≤ n < high`. -/
def sumOver (low high : Nat) (f : Nat → Int) : Int := ((List.range' low (high - low)).map f).sum

/-- The share of `A` among the first `n` numbers tends to `d`. -/
def HasDensity (A : Set) (d : Rat) : Prop :=
  ∀ ε : Rat, ε > 0 → ∃ N : Nat, ∀ n : Nat, n ≥ N → d - ε < count A 0 n / n ∧ count A 0 n / n < d + ε

noncomputable def density (A : Set) : Rat := Classical.epsilon (HasDensity A)

def InAtMostOne (x : Nat) : List Set → Prop
  | [] => True
  | A :: rest => ¬ (x ∈ A ∧ Some (x ∈ ·) rest) ∧ InAtMostOne x rest

def Disjoint (sets : List Set) : Prop := ∀ x, InAtMostOne x sets

def Partition (sets : List Set) : Prop := ∀ x, InAtMostOne x sets ∧ Some (x ∈ ·) sets

def ClassesFrom (g : Nat → Nat) (value : Nat) : List Set → Prop
  | [] => ∀ x, g x < value
  | A :: rest => (∀ x, g x = value ↔ x ∈ A) ∧ ClassesFrom g (value + 1) rest

/-- The sets are the heaps of value 0, 1, 2, ..., and no other value occurs. -/
def Classes (g : Nat → Nat) (sets : List Set) : Prop := ClassesFrom g 0 sets

def word (letters : List Nat) : Word := ⟨letters⟩

instance : Append Word := ⟨fun u v => ⟨u.letters ++ v.letters⟩⟩
instance : Pow Word Nat := ⟨fun u n => ⟨(List.replicate n u.letters).flatten⟩⟩
instance : HAppend Word (Nat → Nat) (Nat → Nat) := ⟨fun u g x => u.letters.getD x (g (x - u.letters.length))⟩

/-- The words `part j` for `first ≤ j < stop`, one after another. -/
def concat (first stop : Nat) (part : Nat → Word) : Word :=
  ⟨(List.range (stop - first)).flatMap fun i => (part (first + i)).letters⟩

def forever (u : Word) (x : Nat) : Nat := u.at (x % u.length)

def StartsWith (g : Nat → Nat) (u : Word) : Prop := ∀ x, x < u.length → g x = u.at x

end Nimprove
