/-! ## Rules for quotients and fractions -/

namespace Nimprove

theorem division_rule (n d : Int) (h : 0 < d) : 0 ≤ n - n / d * d ∧ n - n / d * d < d := by
  have := Int.emod_nonneg n (Int.ne_of_gt h)
  have := Int.emod_lt_of_pos n h
  have := Int.emod_add_ediv_mul n d
  omega

theorem residue_rule (m u v x y : Int) (first : u % m = x) (second : v % m = y) : u * v % m = x * y % m := by
  rw [Int.mul_emod, first, second]

theorem sign_rule (n : Nat) : Chooses ((-1) ^ n : Int) (n % 2 = 0) 1 (-1) := by
  induction n with
  | zero => simp [Chooses]
  | succ n ih => rw [Int.pow_succ]; unfold Chooses at *; omega

/-- Where `defined` holds, `q` is the fraction `top / bottom`. -/
def Stands (defined : Prop) (q : Rat) (top bottom : Int) : Prop := defined → bottom ≠ 0 ∧ q * bottom = top

variable {A B : Prop} {p q : Rat} {s t b c : Int}

theorem Stands.cast (t : Int) : Stands True t t 1 := by simp [Stands]

theorem Stands.neg (h : Stands A p s b) : Stands A (-p) (-s) b := by
  simp only [Stands, Rat.intCast_neg] at *; grind

theorem Stands.add (h : Stands A p s b) (k : Stands B q t c) : Stands (A ∧ B) (p + q) (s * c + t * b) (b * c) :=
  fun ⟨a, b⟩ => ⟨Int.mul_ne_zero (h a).1 (k b).1, by
    simp only [Rat.intCast_add, Rat.intCast_mul, ← (h a).2, ← (k b).2]; grind⟩

theorem Stands.sub (h : Stands A p s b) (k : Stands B q t c) : Stands (A ∧ B) (p - q) (s * c + -t * b) (b * c) :=
  Rat.sub_eq_add_neg .. ▸ h.add k.neg

theorem Stands.mul (h : Stands A p s b) (k : Stands B q t c) : Stands (A ∧ B) (p * q) (s * t) (b * c) :=
  fun ⟨a, b⟩ => ⟨Int.mul_ne_zero (h a).1 (k b).1, by simp only [Rat.intCast_mul, ← (h a).2, ← (k b).2]; grind⟩

theorem Stands.div (h : Stands A p s b) (k : Stands B q t c) :
    Stands ((A ∧ B) ∧ ¬ t = 0) (p / q) (s * c) (b * t) := fun ⟨⟨a, b⟩, divisor⟩ => by
  refine ⟨Int.mul_ne_zero (h a).1 divisor, ?_⟩
  have : q ≠ 0 := fun zero => divisor (Rat.intCast_eq_zero_iff.1 (by rw [← (k b).2, zero, Rat.zero_mul]))
  simp only [Rat.intCast_mul, ← (h a).2, ← (k b).2]; grind

/-- `P` holds exactly if `top / bottom` is not negative. -/
def Signed (P : Prop) (top bottom : Int) : Prop :=
  ¬ bottom = 0 ∧ (0 < bottom → (P ↔ 0 ≤ top)) ∧ (bottom < 0 → (P ↔ top ≤ 0))

theorem Stands.le (h : Stands A (q - p) t b) (a : A) : Signed (p ≤ q) t b := by
  have scaled {d : Rat} {t b : Int} (e : d * b = t) (positive : 0 < b) : 0 ≤ d ↔ 0 ≤ t := by
    rw [← Rat.intCast_nonneg, ← e, ← Rat.not_lt, ← Rat.not_lt, Rat.mul_neg_iff_of_pos_right (Rat.intCast_pos.2 positive)]
  rw [Rat.le_iff_sub_nonneg]
  refine ⟨(h a).1, scaled (h a).2, fun _ => (scaled (t := -t) (b := -b) ?_ (by omega)).trans (by omega)⟩
  rw [Rat.intCast_neg, Rat.intCast_neg, ← (h a).2, Rat.mul_neg]

theorem Stands.lt (h : Stands A (p - q) t b) (a : A) : Signed (¬ p < q) t b := by
  rw [Rat.not_lt]; exact h.le a

theorem Stands.eq (h : Stands A (q - p) t b) (a : A) : p = q ↔ t = 0 := by
  have : (b : Rat) ≠ 0 := fun zero => (h a).1 (Rat.intCast_eq_zero_iff.1 zero)
  rw [← Rat.intCast_eq_zero_iff, ← (h a).2, Rat.mul_eq_zero]; grind

theorem Stands.floor (h : Stands A q t b) (a : A) :
    Signed True (t - q.floor * b) b ∧ Signed False (t - (q.floor + 1) * b) b := by
  have at_most (n : Int) : Signed (n ≤ q.floor) (t - n * b) b := by
    have := (h.sub (Stands.cast n)).le ⟨a, trivial⟩
    simpa [Rat.le_floor_iff, Int.sub_eq_add_neg, Int.neg_mul] using this
  exact ⟨by simpa using at_most q.floor, by simpa [show ¬ q.floor + 1 ≤ q.floor by omega] using at_most (q.floor + 1)⟩

theorem with_remainder (n d : Nat) : ∃ k r : Nat, n = d * k + r ∧ (0 < d → r < d) :=
  ⟨n / d, n % d, (Nat.div_add_mod n d).symm, Nat.mod_lt n⟩

end Nimprove
