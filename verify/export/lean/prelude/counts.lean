/-! ## Lemmas on counts and densities -/

namespace Nimprove
variable {A : Set}

open Classical in
theorem count_succ (low n : Nat) : count A low (n + 1) = count A low n + if low ≤ n ∧ n ∈ A then 1 else 0 := by
  by_cases h : low ≤ n ∧ n ∈ A <;> simp only [count, List.range_succ, List.filter_append] <;> simp [h]

@[simp] theorem count_zero (low : Nat) : count A low 0 = 0 := rfl

theorem count_empty {low high : Nat} (h : high ≤ low) : count A low high = 0 := by
  induction high <;> grind [count_succ, count_zero]

theorem count_split {low high : Nat} (h : low ≤ high) : count A 0 high = count A 0 low + count A low high := by
  induction h with
  | refl => rw [count_empty (Nat.le_refl low)]; rfl
  | step h ih => have : low ≤ _ := h; simp [count_succ, ih, Nat.add_assoc]; congr 1; simp [this]

theorem count_le (low high : Nat) : count A low high ≤ high - low := by
  induction high <;> grind [count_succ, count_zero]

theorem density_eq {d : Rat} (h : HasDensity A d) : density A = d := by
  have own : HasDensity A (density A) := Classical.epsilon_spec ⟨d, h⟩
  have order {u v : Rat} (hu : HasDensity A u) (hv : HasDensity A v) : ¬ u < v := fun less => by
    have ⟨M, near⟩ := hu ((v - u) / 2) (by grind)
    have ⟨N, close⟩ := hv ((v - u) / 2) (by grind)
    have := (near (M + N) (by omega)).2
    have := (close (M + N) (by omega)).1
    grind
  have := order h own; have := order own h
  grind

/-- A count that stays within `slack` of a straight line gives the density. -/
theorem density_of_line {length members slack : Int} (positive : 0 < length) (start : Nat)
    (near : ∀ n : Nat, start ≤ n →
      n * members - slack ≤ count A 0 n * length ∧ count A 0 n * length ≤ n * members + slack) :
    density A * length = members := by
  have long : (0 : Rat) < length := Rat.intCast_pos.2 positive
  suffices HasDensity A (members / length) by rw [density_eq this]; grind
  intro ε small
  refine ⟨start + (slack / (ε * length) : Rat).ceil.toNat + 1, fun n large => ?_⟩
  have many : (0 : Rat) < n := Rat.natCast_pos.2 (by omega)
  have room : (slack : Rat) < n * (ε * length) := by
    rw [← Rat.div_lt_iff (Rat.mul_pos small long)]
    have := @Rat.le_ceil (slack / (ε * length))
    have : (((slack / (ε * length) : Rat).ceil : Int) : Rat) < (n : Int) := Rat.intCast_lt_intCast.2 (by omega)
    rw [Rat.intCast_natCast] at this
    grind
  have low := Rat.intCast_le_intCast.2 (near n (by omega)).1
  have high := Rat.intCast_le_intCast.2 (near n (by omega)).2
  simp only [Rat.intCast_add, Rat.intCast_sub, Rat.intCast_mul, Rat.intCast_natCast] at low high
  have share : members / length * length = (members : Rat) := by grind
  generalize (members / length : Rat) = d at share
  rw [← share] at low high
  rw [Rat.lt_div_iff many, Rat.div_lt_iff many]
  constructor <;> apply Rat.lt_of_mul_lt_mul_right _ (Rat.le_of_lt long) <;> grind

/-- From `start` on, each window of this length has so many members. -/
theorem density_of_windows {start length : Nat} {before members : Int} (positive : 0 < length)
    (windows : ∀ i : Nat, count A 0 (start + i * length) = before + i * members) :
    density A * (length : Int) = members := by
  have none := windows 0
  have one := windows 1
  have := @count_split A start (start + length) (by omega)
  simp at none one
  refine density_of_line (slack := (before + length) * length + (start + length) * members) (by omega) start ?_
  intro n large
  obtain ⟨i, r, rfl, short⟩ : ∃ i r, n = start + i * length + r ∧ r < length :=
    ⟨(n - start) / length, (n - start) % length, by have := Nat.div_add_mod' (n - start) length; omega,
      Nat.mod_lt _ positive⟩
  have := @count_le A (start + i * length) (start + i * length + r)
  rw [count_split (Nat.le_add_right ..), Int.natCast_add (count ..), windows]
  generalize count A (start + i * length) _ = c at this
  have := @Int.mul_nonneg (2 * before + length + c) length (by omega) (by omega)
  have := @Int.mul_nonneg (length - c) length (by omega) (by omega)
  have := @Int.mul_nonneg (length - r) members (by omega) (by omega)
  have := @Int.mul_nonneg (2 * start + length + r) members (by omega) (by omega)
  simp only [Int.natCast_add, Int.natCast_mul, Int.add_mul, Int.sub_mul, Int.mul_assoc, Int.mul_comm members] at *
  omega

end Nimprove
