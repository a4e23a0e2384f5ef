/-! ## General lemmas

Terms with two cases, the mex rule, and the letters of words. -/

namespace Nimprove

def nth {α : Type} (otherwise : α) : List α → Nat → α
  | [], _ => otherwise
  | a :: _, 0 => a
  | _ :: rest, i + 1 => nth otherwise rest i

theorem some_iff {α : Type} {P : α → Prop} {l : List α} : Some P l ↔ ∃ a ∈ l, P a := by
  induction l <;> simp [Some, *]

theorem every_iff {α : Type} {P : α → Prop} {l : List α} : Every P l ↔ ∀ a ∈ l, P a := by
  induction l <;> simp [Every, *]

theorem both {A B : Prop} (a : A) (b : A → B) : A ∧ B := ⟨a, b a⟩

theorem by_induction {P : Nat → Prop} (step : ∀ x, (∀ y, y < x → P y) → P x) (x : Nat) : P x :=
  Nat.strongRecOn x step

theorem earlier {P : Nat → Prop} {n : Nat} (ih : ∀ y, y < n → P y) (x : Int) (less : x < n) (natural : 0 ≤ x) :
    P x.toNat := ih _ (by omega)

/-- `value` is `yes` if the test holds, and `no` if it fails. -/
def Chooses {α : Type} (value : α) (test : Prop) (yes no : α) : Prop := (test → value = yes) ∧ (¬ test → value = no)

theorem if_rule {α : Type} (test : Prop) [Decidable test] (s t : α) : Chooses (if test then s else t) test s t :=
  ⟨fun h => if_pos h, fun h => if_neg h⟩
theorem min_rule_Nat (s t : Nat) : Chooses (min s t) (s ≤ t) s t := by unfold Chooses; omega
theorem min_rule_Int (s t : Int) : Chooses (min s t) (s ≤ t) s t := by unfold Chooses; omega
theorem max_rule_Nat (s t : Nat) : Chooses (max s t) (s ≤ t) t s := by unfold Chooses; omega
theorem max_rule_Int (s t : Int) : Chooses (max s t) (s ≤ t) t s := by unfold Chooses; omega
theorem abs_rule (z : Int) : Chooses (z.natAbs : Int) (0 ≤ z) z (-z) := by unfold Chooses; omega
theorem toNat_rule (z : Int) : Chooses (z.toNat : Int) (0 ≤ z) z 0 := by unfold Chooses; omega
theorem minus_rule (s t : Nat) : Chooses ((s - t : Nat) : Int) (t ≤ s) (s - t) 0 := by unfold Chooses; omega

theorem least_eq {P : Nat → Prop} {n : Nat} (h : P n) (lowest : ∀ m, P m → n ≤ m) : least P = n :=
  have found := Classical.epsilon_spec (p := fun n => P n ∧ ∀ m, P m → n ≤ m) ⟨n, h, lowest⟩
  Nat.le_antisymm (found.2 n h) (lowest _ found.1)

/-- `mex`, in a form that the kernel can compute. The kernel must not start on `grundy`, which takes exponential time. -/
def missing (values : List Nat) : Nat := ((List.range (values.sum + 2)).find? (· ∉ values)).getD 0

theorem mex_rule (l : List Nat) : missing l ∉ l ∧ ∀ j, j < missing l → j ∈ l := by
  have bounded : ∀ i ∈ l, i ≤ l.sum := by induction l <;> grind
  unfold missing
  cases found : (List.range (l.sum + 2)).find? (· ∉ l) with
  | none => have := List.find?_range_eq_none.1 found (l.sum + 1); grind
  | some m => have := List.find?_range_eq_some.1 found; grind

theorem mex_eq (l : List Nat) : mex l = missing l :=
  least_eq (mex_rule l).1 fun m absent => Nat.le_of_not_lt fun less => absent ((mex_rule l).2 m less)

/-- The values of the options of `x`, where `g` gives the values. -/
def options (moves : List Nat) (g : Nat → Nat) (x : Nat) : List Nat :=
  moves.filterMap fun s => if 0 < s ∧ s ≤ x then some (g (x - s)) else none

def Convention.value : Convention → (moves : List Nat) → (x : Nat) → (options : List Nat) → Nat
  | .normal, _, _, l => missing l
  | .misere, _, _, l => if l.isEmpty then 1 else missing l
  | .sink, moves, x, l => if x = 0 then 0 else missing (if moves.any (x < ·) then 0 :: l else l)
  | .after seed, moves, x, l => missing (l ++ landings seed moves x)

theorem grundy_eq (c : Convention) (moves : List Nat) (x : Nat) :
    grundy c moves x = c.value moves x (options moves (grundy c moves) x) := by
  rw [grundy.eq_def]; cases c <;> simp [Convention.value, options, mex_eq]

theorem grundy_unique {c : Convention} {moves : List Nat} {g : Nat → Nat}
    (h : ∀ x, g x = c.value moves x (options moves g x)) : grundy c moves = g := by
  refine funext (by_induction fun x earlier => ?_)
  rw [grundy_eq, h x, options, options]
  congr 2; funext s; split
  · rw [earlier _ (by omega)]
  · rfl

/-- What the mex rule says of the value `v` of a heap and a number `j`, where `reached` says that an option has it. -/
def Mex (v : Nat) (j : Int) (reached : Prop) : Prop := (↑v = j → ¬ reached) ∧ (0 ≤ j → j < v → reached)

theorem mex_at {l : List Nat} {j : Int} {reached : Prop} (h : reached ↔ ∃ v ∈ l, (v : Int) = j) :
    Mex (missing l) j reached := by
  have ⟨absent, present⟩ := mex_rule l
  refine ⟨by grind, fun _ _ => h.2 ⟨j.toNat, present _ (by omega), by omega⟩⟩

def Leads (g : Nat → Nat) (x : Nat) (j s : Int) : Prop := 0 < s ∧ 0 ≤ x - s ∧ ↑(g (x - s : Int).toNat) = j

theorem leads_iff {moves : List Int} {g : Nat → Nat} {x : Nat} {j : Int} :
    Some (Leads g x j) moves ↔ ∃ v ∈ options (moves.map Int.toNat) g x, (v : Int) = j := by
  have heap (s : Int) (h : 0 < s) : (x - s : Int).toNat = x - s.toNat := by omega
  simp only [some_iff, options, Leads, List.mem_filterMap, List.mem_map]
  constructor
  · rintro ⟨s, member, positive, legal, value⟩
    exact ⟨_, ⟨_, ⟨s, member, rfl⟩, if_pos (by omega)⟩, heap s positive ▸ value⟩
  · rintro ⟨v, ⟨_, ⟨s, member, rfl⟩, option⟩, value⟩
    split at option
    · exact ⟨s, member, by omega, by omega, by rw [heap s (by omega), Option.some.inj option, value]⟩
    · cases option

theorem normal_rule (moves : List Int) (x : Nat) (j : Int) :
    let g := grundy .normal (moves.map Int.toNat)
    Mex (g x) j (Some (Leads g x j) moves) := by
  intro g; rw [show g x = _ from grundy_eq ..]; exact mex_at leads_iff

theorem misere_rule (moves : List Int) (x : Nat) (j : Int) :
    let g := grundy .misere (moves.map Int.toNat)
    let movable := Some (fun s : Int => 0 < s ∧ s ≤ x) moves
    (¬ movable → g x = 1) ∧ (movable → Mex (g x) j (Some (Leads g x j) moves)) := by
  intro g movable
  have stuck : (options (moves.map Int.toNat) g x).isEmpty ↔ ¬ movable := by
    simp [movable, options, some_iff]
  rw [show g x = _ from grundy_eq .., Convention.value]
  exact ⟨fun h => if_pos (stuck.2 h), fun h => by rw [if_neg fun e => stuck.1 e h]; exact mex_at leads_iff⟩

theorem sink_rule (moves : List Int) (x : Nat) (j : Int) :
    let g := grundy .sink (moves.map Int.toNat)
    (x = 0 → g x = 0) ∧
    (0 < x → Mex (g x) j (Some (Leads g x j) moves ∨ Some (fun s : Int => x < s) moves ∧ j = 0)) := by
  intro g
  have overshot : Some (fun s : Int => x < s) moves ↔ (moves.map Int.toNat).any (x < ·) := by simp [some_iff]
  rw [show g x = _ from grundy_eq .., Convention.value]
  refine ⟨fun h => if_pos h, fun h => ?_⟩
  rw [if_neg (by omega)]
  apply mex_at
  rw [leads_iff, overshot]
  split <;> grind

theorem after_rule {seed : Word} {n : Nat} (length : seed.length = n) (moves : List Int) (x : Nat) (j : Int) :
    let g := grundy (.after seed) (moves.map Int.toNat)
    Mex (g x) j (Some (Leads g x j) moves ∨
      Some (fun s : Int => x < s ∧ 0 ≤ x - s + n ∧ ↑(seed.at (x - s + n : Int).toNat) = j) moves) := by
  intro g
  rw [show g x = _ from grundy_eq ..]
  apply mex_at
  simp only [List.mem_append, or_and_right, exists_or]
  refine or_congr leads_iff ?_
  have place (s : Int) (h : x < s) : (x - s + n : Int).toNat = x + seed.length - s.toNat := by omega
  simp only [some_iff, landings, List.mem_filterMap, List.mem_map]
  constructor
  · rintro ⟨s, member, long, legal, value⟩
    exact ⟨_, ⟨_, ⟨s, member, rfl⟩, if_pos (by omega)⟩, place s long ▸ value⟩
  · rintro ⟨v, ⟨_, ⟨s, member, rfl⟩, option⟩, value⟩
    split at option
    · exact ⟨s, member, by omega, by omega, by rw [place s (by omega), Option.some.inj option, value]⟩
    · cases option

def power (block : List Nat) (n : Nat) : List Nat := (List.replicate n block).flatten

@[simp] theorem power_length {block n} : (power block n).length = block.length * n := by simp [power, Nat.mul_comm]

theorem power_letter {block : List Nat} {n i v} (h : (power block n)[i]? = some v) :
    block.getD (i % block.length) 0 = v := by
  induction n generalizing i with
  | zero => cases h
  | succ n ih =>
    rw [power, List.replicate_succ, List.flatten_cons, List.getElem?_append] at h
    split at h
    · simp [Nat.mod_eq_of_lt ‹_›, h]
    · rw [Nat.mod_eq_sub_mod (by omega), ih h]

section
variable {u v : Word} {m n : Nat}

theorem Word.length_append (hu : u.length = m) (hv : v.length = n) : (u ++ v).length = m + n :=
  hu ▸ hv ▸ List.length_append

theorem Word.length_power (hu : u.length = m) (n : Nat) : (u ^ n).length = m * n := hu ▸ power_length

def LettersFrom (i letter first : Nat) : List Nat → Prop
  | [] => True
  | a :: rest => (i = first → letter = a) ∧ LettersFrom i letter (first + 1) rest

theorem letters_rule (u : Word) (i : Nat) : LettersFrom i (u.at i) 0 u.letters := by
  have all (l : List Nat) : ∀ first, (first ≤ i → u.at i = l.getD (i - first) 0) → LettersFrom i (u.at i) first l := by
    induction l with
    | nil => exact fun _ _ => trivial
    | cons a rest ih => exact fun first h => ⟨by grind, ih _ (by grind)⟩
  exact all _ 0 fun _ => rfl

/-- `whole` is `first` below `m`, and then `second`. -/
def Joins (whole first second : Nat → Nat) (m i : Nat) : Prop :=
  (i < m → whole i = first i) ∧ ((0 : Int) ≤ i - m → whole i = second (i - m : Int).toNat)

theorem prepend_rule (hu : u.length = m) (g : Nat → Nat) (i : Nat) : Joins (u ++ g) u.at g m i := by
  show Joins (fun x => u.letters.getD x (g (x - u.letters.length))) _ _ _ _
  have : (i - m : Int).toNat = i - m := by omega
  grind [Joins, Word.at, Word.length]

theorem append_rule (hu : u.length = m) (v : Word) (i : Nat) : Joins (u ++ v).at u.at v.at m i := by
  show Joins (fun x => (u.letters ++ v.letters).getD x 0) _ _ _ _
  have : (i - m : Int).toNat = i - m := by omega
  grind [Joins, Word.at, Word.length]

theorem forever_rule (hu : u.length = m) (i : Nat) : forever u i = u.at (i % m) := hu ▸ rfl

theorem power_rule (hu : u.length = m) (n i : Nat) (inside : i < m * n) : (u ^ n).at i = u.at (i % m) := by
  subst hu
  have letter := List.getElem?_eq_getElem (show i < (power u.letters n).length from power_length ▸ inside)
  show (power u.letters n).getD i 0 = u.letters.getD (i % u.letters.length) 0
  rw [power_letter letter, List.getD_eq_getElem?_getD, letter]; rfl
end

end Nimprove
