/-! ## Sums of games

The values of a game that ends obey the mex rule. In normal play, that of a sum is the nim-sum: `sprague_grundy`. -/

namespace Nimprove

def Options.All (P : List Position → Prop) : Options → Prop
  | .none => True
  | .to parts => P parts
  | .when test moves => test → moves.All P
  | .each moves => ∀ k ≥ (0 : Int), (moves k).All P
  | .or first second => first.All P ∧ second.All P

theorem Options.some_iff {P} {m : Options} : m.Some P ↔ ∃ parts, m.Some (· = parts) ∧ P parts := by
  induction m with
  | each moves ih => simp only [Options.Some, ih]; grind
  | _ => simp only [Options.Some] <;> grind

theorem Options.all_iff {P} {m : Options} : m.All P ↔ ∀ parts, m.Some (· = parts) → P parts := by
  induction m with
  | each moves ih => simp only [Options.Some, Options.All, ih]; grind
  | _ => simp only [Options.Some, Options.All] <;> grind

def IsMex (v : Nat) (P : Nat → Prop) : Prop := ¬ P v ∧ ∀ n, n < v → P n

theorem IsMex.eq {v P} (h : IsMex v P) : least (¬ P ·) = v :=
  least_eq h.1 fun m absent => Nat.le_of_not_lt fun less => absent (h.2 m less)

theorem least_holds {P : Nat → Prop} (n : Nat) : P n → P (least P) ∧ ∀ m, P m → least P ≤ m := by
  induction n using Nat.strongRecOn with | _ n ih
  intro h
  by_cases lower : ∃ m, m < n ∧ P m
  · have ⟨m, less, holds⟩ := lower; exact ih m less holds
  · have lowest (m) (holds : P m) : n ≤ m := Nat.le_of_not_lt fun less => lower ⟨m, less, holds⟩
    rw [least_eq h lowest]; exact ⟨h, lowest⟩

theorem IsMex.of_absent {P : Nat → Prop} {n} (h : ¬ P n) : IsMex (least (¬ P ·)) P :=
  have ⟨absent, lowest⟩ := least_holds (P := (¬ P ·)) n h
  ⟨absent, fun m less => Classical.byContradiction fun no => Nat.not_le_of_lt less (lowest m no)⟩

open Classical in
theorem by_recursion {α : Type} {r : α → α → Prop} (wf : WellFounded r) (F : (α → Nat) → α → Nat)
    (below : ∀ f g x, (∀ y, r y x → f y = g y) → F f x = F g x) : ∃ f : α → Nat, ∀ x, f x = F f x := by
  refine ⟨wf.fix fun x earlier => F (fun y => if h : r y x then earlier y h else 0) x, fun x => ?_⟩
  rw [WellFounded.fix_eq]
  exact below _ _ _ fun y h => dif_pos h

def xorOf (g : Position → Nat) (s : List Position) : Nat := s.foldr (g · ^^^ ·) 0

@[simp] theorem xorOf_nil {g} : xorOf g [] = 0 := rfl
@[simp] theorem xorOf_cons {g p s} : xorOf g (p :: s) = g p ^^^ xorOf g s := rfl
@[simp] theorem xorOf_append {g s t} : xorOf g (s ++ t) = xorOf g s ^^^ xorOf g t := by
  induction s <;> simp [*, Nat.xor_assoc]

theorem xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

theorem below_xor (n : Nat) : ∀ a b, n < a ^^^ b → n ^^^ b < a ∨ n ^^^ a < b := by
  suffices ∀ m n a b : Nat, a ^^^ b = m → n < m → n ^^^ b < a ∨ n ^^^ a < b from fun a b => this _ n a b rfl
  intro m
  induction m using Nat.strongRecOn with | _ m ih
  intro n a b sum less
  have half : a / 2 ^^^ b / 2 = m / 2 := by rw [← sum, Nat.xor_div_two]
  by_cases early : n / 2 < m / 2
  · have := ih (m / 2) (by omega) (n / 2) _ _ half early
    rw [← Nat.xor_div_two, ← Nat.xor_div_two] at this; omega
  · have same : n / 2 = a / 2 ^^^ b / 2 := by omega
    have : (n ^^^ b) / 2 = a / 2 := by rw [Nat.xor_div_two, same, xor_cancel]
    have : (n ^^^ a) / 2 = b / 2 := by rw [Nat.xor_div_two, same, Nat.xor_comm (a / 2), xor_cancel]
    have := @Nat.xor_mod_two_eq_one n a
    have := @Nat.xor_mod_two_eq_one n b
    have := @Nat.xor_mod_two_eq_one a b
    omega

namespace Ruleset
variable {G : Ruleset}

def Leaves (G : Ruleset) (p : Position) (parts : List Position) : Prop := G.Has p ∧ (G.moves p).Some (· = parts)

/-- No play goes on for ever, and the options of a position have finitely many parts between them. -/
structure Ends (G : Ruleset) : Prop where
  descends : WellFounded fun q p => ∃ parts, G.Leaves p parts ∧ q ∈ parts
  finite (p) (f : Position → Nat) : ∃ B, ∀ parts, G.Leaves p parts → ∀ q ∈ parts, G.Has q → f q ≤ B

theorem move_single {p t} : G.Move [p] t ↔ G.Leaves p t := by
  refine ⟨fun h => ?_, fun h => by simpa using Move.first (rest := []) h.1 h.2⟩
  cases h with
  | first has move => simpa using ⟨has, move⟩
  | later h => cases h

theorem Ends.sums (ends : G.Ends) : WellFounded fun t s => G.Move s t := by
  have more (p) : ∀ rest, Acc (fun t s => G.Move s t) rest → Acc (fun t s => G.Move s t) (p :: rest) := by
    induction p using ends.descends.induction with | _ p smaller
    intro rest acc
    induction acc with | _ rest acc ih
    refine ⟨_, fun t move => ?_⟩
    cases move with
    | later move => exact ih _ move
    | @first _ parts _ has move =>
      have each := fun q (member : q ∈ parts) => smaller q ⟨parts, ⟨has, move⟩, member⟩
      clear move
      induction parts with
      | nil => exact ⟨_, acc⟩
      | cons q parts ih => exact each q (by simp) _ (ih fun q member => each q (by simp [member]))
  exact ⟨fun s => s.rec ⟨_, nofun⟩ fun p rest => more p rest⟩

theorem mex_congr {f g s} (h : ∀ t, G.Move s t → f t = g t) : G.mex f s = G.mex g s := by
  have same (n) : (∃ t, G.Move s t ∧ f t = n) ↔ ∃ t, G.Move s t ∧ g t = n := by grind
  simp only [Ruleset.mex, same]

theorem Ends.value_eq (ends : G.Ends) : ∀ s, G.value s = G.mex G.value s :=
  Classical.epsilon_spec (by_recursion ends.sums G.mex fun _ _ _ => mex_congr)

theorem Ends.value_unique (ends : G.Ends) {v} (h : ∀ s, v s = G.mex v s) (s) : G.value s = v s := by
  induction s using ends.sums.induction with | _ s ih
  rw [ends.value_eq, h s, mex_congr ih]

theorem mex_of_sums {g} (rule : ∀ p, IsMex (g p) fun n => ∃ parts, G.Leaves p parts ∧ xorOf g parts = n) (s) :
    IsMex (xorOf g s) fun n => ∃ t, G.Move s t ∧ xorOf g t = n := by
  induction s with
  | nil => exact ⟨nofun, nofun⟩
  | cons p rest ih =>
    refine ⟨fun ⟨t, move, same⟩ => ?_, fun n less => ?_⟩
    · cases move with
      | first has move =>
        exact (rule p).1 ⟨_, ⟨has, move⟩, by simpa [xor_cancel] using congrArg (· ^^^ xorOf g rest) same⟩
      | later move => exact ih.1 ⟨_, move, by simpa [← Nat.xor_assoc] using congrArg (g p ^^^ ·) same⟩
    · rcases below_xor _ _ _ less with here | there
      · have ⟨parts, leaves, value⟩ := (rule p).2 _ here
        exact ⟨_, .first leaves.1 leaves.2, by rw [xorOf_append, value]; exact xor_cancel ..⟩
      · have ⟨t, move, value⟩ := ih.2 _ there
        exact ⟨_, .later move, by rw [xorOf_cons, value, Nat.xor_comm, xor_cancel]⟩

theorem Ends.exists_nim_values (ends : G.Ends) :
    ∃ g, ∀ p, IsMex (g p) fun n => ∃ parts, G.Leaves p parts ∧ xorOf g parts = n := by
  have ⟨g, rule⟩ := by_recursion ends.descends
      (fun g p => least fun n => ¬ ∃ parts, G.Leaves p parts ∧ xorOf g parts = n) fun f g p same => by
    have agree (parts) : (∀ q ∈ parts, f q = g q) → xorOf f parts = xorOf g parts := by induction parts <;> simp_all
    have each (parts) (h : G.Leaves p parts) := agree parts fun q member => same q ⟨parts, h, member⟩
    congr 1; funext n; grind
  refine ⟨g, fun p => ?_⟩
  have ⟨B, bound⟩ := ends.finite p g
  have outside (q) (h : ¬ G.Has q) : g q = 0 :=
    (rule q).trans (least_eq (fun ⟨_, leaves, _⟩ => h leaves.1) fun _ _ => Nat.zero_le _)
  have small (parts) : (∀ q ∈ parts, g q ≤ B) → xorOf g parts < 2 ^ B := by
    induction parts with
    | nil => exact fun _ => Nat.two_pow_pos B
    | cons q parts ih =>
      exact fun h => Nat.xor_lt_two_pow (Nat.lt_of_le_of_lt (h q (by simp)) Nat.lt_two_pow_self) (ih (by simp_all))
  rw [rule p]
  refine IsMex.of_absent (n := 2 ^ B) fun ⟨parts, leaves, value⟩ => Nat.ne_of_lt (small parts fun q member => ?_) value
  by_cases has : G.Has q
  · exact bound parts leaves q member has
  · simp [outside q has]

/-- Any values of single positions that obey the mex rule with nim-sums are those of the game. -/
theorem Ends.value_of_sum (ends : G.Ends) (normal : G.misere = false) {g}
    (rule : ∀ p, IsMex (g p) fun n => ∃ parts, G.Leaves p parts ∧ xorOf g parts = n) (s) : G.value s = xorOf g s :=
  ends.value_unique (fun s => by rw [Ruleset.mex, if_neg (by simp [normal]), (mex_of_sums rule s).eq]) s

theorem Ends.sprague_grundy (ends : G.Ends) (normal : G.misere = false) (s) :
    G.value s = xorOf (fun p => G.value [p]) s := by
  have ⟨g, rule⟩ := ends.exists_nim_values
  simp [ends.value_of_sum normal rule]

theorem Ends.normal_rule (ends : G.Ends) (normal : G.misere = false) (p) :
    IsMex (G.value [p]) fun n => ∃ parts, G.Leaves p parts ∧ G.value parts = n := by
  have ⟨g, rule⟩ := ends.exists_nim_values
  simpa [ends.value_of_sum normal rule] using rule p

theorem Ends.stuck (ends : G.Ends) (misere : G.misere = true) {p} (h : ¬ ∃ parts, G.Leaves p parts) :
    G.value [p] = 1 := by
  rw [ends.value_eq, Ruleset.mex, if_pos ⟨misere, by simpa only [move_single] using h⟩]

theorem Ends.misere_rule (ends : G.Ends) (misere : G.misere = true) {p} (h : ∃ parts, G.Leaves p parts)
    (single : ∀ parts, G.Leaves p parts → ∃ q, parts = [q]) :
    IsMex (G.value [p]) fun n => ∃ parts, G.Leaves p parts ∧ G.value parts = n := by
  have ⟨B, bound⟩ := ends.finite p fun q => G.value [q]
  rw [ends.value_eq [p], Ruleset.mex, if_neg (by simp only [move_single]; exact fun no => no.2 h)]
  simp only [move_single]
  refine IsMex.of_absent (n := B + 2) fun ⟨parts, leaves, value⟩ => ?_
  obtain ⟨q, rfl⟩ := single parts leaves
  by_cases has : G.Has q
  · have := bound _ leaves q (by simp) has; omega
  · have := ends.stuck misere (p := q) fun ⟨_, leaves⟩ => has leaves.1; omega

end Ruleset
end Nimprove
