/-! ## Rules for nim-values, beside the mex rule -/

namespace Nimprove

theorem grundy_le (c : Convention) (moves : List Nat) (x : Nat) (some : 0 < moves.length) :
    grundy c moves x ≤ moves.length := by
  have few (l : List Nat) : missing l ≤ l.length := by
    suffices ∀ n (l : List Nat), (∀ j, j < n → j ∈ l) → n ≤ l.length from this _ l (mex_rule l).2
    intro n
    induction n with
    | zero => simp
    | succ n ih =>
      intro l h
      have := ih (l.erase n) fun j less => (List.mem_erase_of_ne (by omega)).2 (h j (by omega))
      have := List.length_pos_of_mem (h n (by omega))
      rw [List.length_erase_of_mem (h n (by omega))] at *
      omega
  have all : (options moves (grundy c moves) x).length ≤ moves.length := List.length_filterMap_le ..
  have fewer : moves.any (x < ·) → (options moves (grundy c moves) x).length < moves.length := fun h => by
    obtain ⟨s, member, large⟩ := List.any_eq_true.1 h
    exact List.length_filterMap_lt_length_iff_exists.2 ⟨s, member, if_neg (by simp at large; omega)⟩
  have landed (seed) : (options moves (grundy c moves) x ++ landings seed moves x).length ≤ moves.length := by
    clear all fewer some
    generalize grundy c moves = g
    induction moves with
    | nil => simp [options, landings]
    | cons s moves ih => simp only [options, landings, List.filterMap_cons, List.length_append] at ih ⊢; grind
  rw [grundy_eq]
  generalize options moves (grundy c moves) x = l at *
  have := few l; have := few (0 :: l)
  cases c <;> simp only [Convention.value]
  case after seed => exact Nat.le_trans (few _) (landed seed)
  all_goals grind

theorem sunk (moves : List Nat) (x : Int) (h : x ≤ 0) : (grundy .sink moves x.toNat : Int) = 0 := by
  rw [Int.toNat_of_nonpos h, grundy_eq]; rfl

theorem outcomes_rule (g : Nat → Nat) (x : Nat) : Chooses (outcomes g x) (g x = 0) 0 1 := by
  unfold Chooses outcomes; omega

end Nimprove
