/-! ### Linear forms

With `n` places left, the digits that have been read give a form the value `s * U n + t * V n`. So a state is a pair
`(s, t)`, until that is so far from 0 that the remaining digits cannot change the sign. -/

namespace Nimprove.Automata

inductive Sign | atMost | zero | nonzero
  deriving DecidableEq

abbrev Sign.Holds : Sign → Int → Prop
  | .atMost, z => z ≤ 0
  | .zero, z => z = 0
  | .nonzero, z => z ≠ 0

instance (sign : Sign) (z : Int) : Decidable (sign.Holds z) := by cases sign <;> infer_instance

def dot : List Int → List Nat → Int
  | c :: cs, x :: xs => c * x + dot cs xs
  | _, _ => 0

def size : List Int → Nat
  | [] => 0
  | c :: cs => c.natAbs + size cs

theorem dot_bound {bound : Nat} (cs) {xs : List Nat} (h : ∀ x ∈ xs, x ≤ bound) : (dot cs xs).natAbs ≤ size cs * bound := by
  induction cs generalizing xs with
  | nil => simp [dot]
  | cons c cs ih =>
    cases xs with
    | nil => simp [dot]
    | cons x xs =>
      rw [List.forall_mem_cons] at h
      have := ih h.2
      have : (c * x).natAbs ≤ c.natAbs * bound := by rw [Int.natAbs_mul]; exact Nat.mul_le_mul_left _ h.1
      rw [dot, size, Nat.add_mul]; omega

theorem dot_split (N : Numeration) (n cs xs) : dot cs xs = dot cs (N.digits n xs) * N.U n + dot cs (N.rests n xs) := by
  induction cs generalizing xs with
  | nil => simp [dot]
  | cons c cs ih =>
    cases xs with
    | nil => simp [dot, Numeration.digits, Numeration.rests]
    | cons x xs =>
      have split : (x : Int) = (x / N.U n : Nat) * N.U n + (x % N.U n : Nat) := by exact_mod_cast (Nat.div_add_mod' ..).symm
      show c * x + dot cs xs = (c * (x / N.U n : Nat) + dot cs (N.digits n xs)) * _ + (c * (x % N.U n : Nat) + dot cs (N.rests n xs))
      have := ih xs
      generalize x / N.U n = d, x % N.U n = r at *
      grind

/-- The state 1 accepts everything. -/
def pairState (sign : Sign) (far : Nat) (s t : Int) : Nat :=
  if far ≤ s ∧ 0 ≤ t then (if sign = .nonzero then 1 else 0)
  else if far ≤ -s ∧ t ≤ 0 then (if sign = .zero then 0 else 1)
  else if s.natAbs < 4096 ∧ t.natAbs < 4096 then (s + 4096).toNat + 8192 * (t + 4096).toNat else 1

def firstOf (q : Nat) : Int := (q % 8192 : Nat) - 4096
def secondOf (q : Nat) : Int := (q / 8192 : Nat) - 4096

def linear (N : Numeration) (sign : Sign) (cs : List Int) (c : Int) : Dfa :=
  let state := pairState sign (size cs + c.natAbs + 1)
  ⟨state 0 0, fun q letter => if q = 1 then 1 else state (N.a * firstOf q + secondOf q + dot cs letter) (N.b * firstOf q),
    fun q => q = 1 ∨ sign.Holds (firstOf q + secondOf q * N.V 0 + c)⟩

theorem has_linear (N sign cs c) (xs : List Int) (h : Sign.Holds sign (dot cs (xs.map Int.toNat) + c)) :
    Has N (linear N sign cs c) xs := by
  have all (n) : ∀ xs, Accepts N (linear N sign cs c) n 1 xs := by
    induction n with
    | zero => simp [Accepts, Dfa.ends_eq, linear]
    | succ n ih => exact fun _ => ih _
  have positive (n) (s t : Int) (far : (size cs + c.natAbs + 1 : Nat) ≤ s) (sign : 0 ≤ t) :
      size cs * N.U n + c.natAbs < s * N.U n + t * N.V n := by
    have := Int.mul_le_mul_of_nonneg_right far (Int.natCast_nonneg (N.U n))
    have := Int.mul_nonneg sign (Int.natCast_nonneg (N.V n))
    have : c.natAbs + 1 ≤ (c.natAbs + 1) * N.U n := Nat.le_mul_of_pos_right _ (N.U_pos n)
    generalize c.natAbs = k at *
    grind
  have run (n) : ∀ (s t : Int) xs, N.Fits n xs → sign.Holds (s * N.U n + t * N.V n + dot cs xs + c) →
      Accepts N (linear N sign cs c) n (pairState sign (size cs + c.natAbs + 1) s t) xs := by
    induction n using Nat.strongRecOn with | _ n ih
    intro s t xs fits holds
    have bound : ((dot cs xs).natAbs : Int) ≤ size cs * N.U n := by
      exact_mod_cast dot_bound cs fun x member => Nat.le_of_lt (fits x member)
    unfold pairState
    split
    · next far =>
      have := positive n s t far.1 far.2
      cases sign <;> first | exact all .. | (simp only [Sign.Holds] at holds; omega)
    split
    · next far =>
      have := positive n (-s) (-t) far.1 (by omega)
      rw [Int.neg_mul, Int.neg_mul] at this
      cases sign <;> first | exact all .. | (simp only [Sign.Holds] at holds; omega)
    split
    · have ⟨q, state⟩ : ∃ q, (s + 4096).toNat + 8192 * (t + 4096).toNat = q := ⟨_, rfl⟩
      have first : firstOf q = s := by unfold firstOf; omega
      have second : secondOf q = t := by unfold secondOf; omega
      have ⟨live, own⟩ : q ≠ 0 ∧ q ≠ 1 := by omega
      rw [state]
      cases n with
      | zero =>
        have := dot_bound (bound := 0) cs fun x member => Nat.le_of_lt_succ (fits x member)
        have none : dot cs xs = 0 := by omega
        simpa [Accepts, Dfa.ends_eq, linear, first, second, live, own, none, N.U_zero] using holds
      | succ n =>
        have next (l) : (linear N sign cs c).next q l = pairState sign (size cs + c.natAbs + 1) (N.a * s + t + dot cs l) (N.b * s) := by
          simp [Dfa.next_eq, linear, first, second, live, own]
        rw [Accepts, next]
        refine ih n (Nat.lt_succ_self n) _ _ _ (N.fits_rests n xs) (cast (congrArg sign.Holds ?_) holds)
        rw [dot_split N n cs xs, N.U_succ, N.V_succ]; push_cast; grind
    · exact all ..
  exact has_of_fits fun n fits => run n 0 0 _ fits (by simpa using h)

end Nimprove.Automata
