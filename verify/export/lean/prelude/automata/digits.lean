/-! ## Automata on digits

An automaton reads the greedy digits of a tuple side by side, from the highest place down. `Has N A xs` says that it
accepts the tuple `xs`, after enough leading zeros. -/

namespace Nimprove.Automata

/-- The base `a` if `b = 0`, and otherwise the Ostrowski system of `[a; a, a, ...]`. -/
structure Numeration where
  a : Nat
  b : Nat
  grows : b ≤ 1 ∧ (2 ≤ a ∨ a = 1 ∧ b = 1)

namespace Numeration
variable (N : Numeration)

def weights : Nat → Nat × Nat
  | 0 => (1, if N.a = 1 then 1 else 0)
  | n + 1 => (N.a * (weights n).1 + N.b * (weights n).2, (weights n).1)

/-- The weight of a place. -/
def U (n : Nat) : Nat := (N.weights n).1
/-- The weight of the place below. What follows the digit `a` is less than that. -/
def V (n : Nat) : Nat := (N.weights n).2

theorem U_zero : N.U 0 = 1 := rfl
theorem U_succ (n) : N.U (n + 1) = N.a * N.U n + N.b * N.V n := rfl
theorem V_succ (n) : N.V (n + 1) = N.U n := rfl

theorem sizes (n) : n < N.U n ∧ N.V n ≤ N.U n ∧ N.U n < N.U (n + 1) := by
  have step (n) (positive : 0 < N.U n) (below : N.a = 1 → 0 < N.V n) : N.U n < N.U (n + 1) := by
    rw [U_succ]
    rcases N.grows.2 with large | ⟨a, b⟩
    · have := Nat.mul_le_mul_right (N.U n) large; omega
    · have := below a; rw [a, b]; omega
  induction n with
  | zero => exact ⟨Nat.one_pos, by simp only [U, V, weights]; split <;> omega, step 0 Nat.one_pos (by simp +contextual [V, weights])⟩
  | succ n ih => exact ⟨by omega, by rw [V_succ]; omega, step _ (by omega) fun _ => by rw [V_succ]; omega⟩

theorem U_pos (n) : 0 < N.U n := Nat.zero_lt_of_lt (N.sizes n).1

theorem digit_lt {n x} (h : x < N.U (n + 1)) : x / N.U n < N.a + N.b := by
  have := Nat.mul_le_mul_left N.b (N.sizes n).2.1
  rw [Nat.div_lt_iff_lt_mul (N.U_pos n), Nat.add_mul]; rw [U_succ] at h; omega

def Fits (n : Nat) (xs : List Nat) : Prop := ∀ x ∈ xs, x < N.U n
def digits (n : Nat) (xs : List Nat) : List Nat := xs.map (· / N.U n)
def rests (n : Nat) (xs : List Nat) : List Nat := xs.map (· % N.U n)

theorem fits_rests (n xs) : N.Fits n (N.rests n xs) := by
  simpa [Fits, rests] using fun x _ => Nat.mod_lt x (N.U_pos n)

theorem fits_large {n} {xs : List Nat} (h : xs.sum ≤ n) : N.Fits n xs := by
  have := (N.sizes n).1
  induction xs <;> simp_all [Fits] <;> grind

variable {N}
theorem Fits.more {n xs} (h : N.Fits n xs) : N.Fits (n + 1) xs := fun x member => Nat.lt_trans (h x member) (N.sizes n).2.2

theorem Fits.leading {n xs} (h : N.Fits n xs) : N.digits n xs = List.replicate xs.length 0 ∧ N.rests n xs = xs := by
  induction xs <;> simp_all [Fits, digits, rests, List.replicate_succ, Nat.mod_eq_of_lt]

end Numeration

/-- The state 0 is dead. A letter is a list of digits. -/
structure Dfa where
  start : Nat
  step : Nat → List Nat → Nat
  final : Nat → Bool

noncomputable def Dfa.next (A : Dfa) (q : Nat) (letter : List Nat) : Nat := q.rec 0 fun _ _ => A.step q letter
noncomputable def Dfa.ends (A : Dfa) (q : Nat) : Bool := q.rec false fun _ _ => A.final q

theorem Dfa.next_eq (A : Dfa) (q l) : A.next q l = if q = 0 then 0 else A.step q l := by cases q <;> rfl
theorem Dfa.ends_eq (A : Dfa) (q) : A.ends q = (q != 0 && A.final q) := by cases q <;> rfl

def Accepts (N : Numeration) (A : Dfa) : Nat → Nat → List Nat → Prop
  | 0, q, _ => A.ends q = true
  | n + 1, q, xs => Accepts N A n (A.next q (N.digits n xs)) (N.rests n xs)

/-- A negative number is read as 0. -/
def Has (N : Numeration) (A : Dfa) (xs : List Int) : Prop :=
  ∃ first, ∀ n, first ≤ n → Accepts N A n A.start (xs.map Int.toNat)

variable {N : Numeration} {A : Dfa}

theorem dead {n xs} : ¬ Accepts N A n 0 xs := by
  induction n generalizing xs <;> simp_all [Accepts, Dfa.next_eq, Dfa.ends_eq]

theorem never {xs} (h : Has N A xs) (empty : A.start = 0 := by rfl) : False :=
  have ⟨n, h⟩ := h; dead (empty ▸ h n (Nat.le_refl n))

theorem has_of_fits {xs : List Int} (h : ∀ n, N.Fits n (xs.map Int.toNat) → Accepts N A n A.start (xs.map Int.toNat)) :
    Has N A xs := ⟨_, fun n large => h n (N.fits_large large)⟩

/-- Leading zeros do not matter. -/
abbrev Stable (A : Dfa) (tracks : Nat) : Prop := A.next A.start (List.replicate tracks 0) = A.start

theorem Stable.has {xs : List Int} (stable : Stable A xs.length) {n} (fits : N.Fits n (xs.map Int.toNat)) :
    Has N A xs ↔ Accepts N A n A.start (xs.map Int.toNat) := by
  have same (k) : N.Fits (n + k) (xs.map Int.toNat) ∧
      (Accepts N A (n + k) A.start (xs.map Int.toNat) ↔ Accepts N A n A.start (xs.map Int.toNat)) := by
    induction k with
    | zero => exact ⟨fits, .rfl⟩
    | succ k ih =>
      refine ⟨ih.1.more, ?_⟩
      rw [← Nat.add_assoc, Accepts, ih.1.leading.1, ih.1.leading.2, List.length_map, stable]; exact ih.2
  refine ⟨fun ⟨k, h⟩ => (same k).2.1 (h _ (Nat.le_add_left ..)), fun h => ⟨n, fun m more => ?_⟩⟩
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le more
  exact (same k).2.2 h

/-- It accepts what `A` rejects. Each state goes up by one. -/
noncomputable def Dfa.flip (A : Dfa) : Dfa :=
  ⟨A.start + 1, fun q letter => Nat.succ (A.next (Nat.sub q 1) letter), fun q => !A.ends (Nat.sub q 1)⟩

theorem accepts_flip {n q xs} : Accepts N A.flip n (q + 1) xs ↔ ¬ Accepts N A n q xs := by
  induction n generalizing q xs with
  | zero => show (!A.ends q) = true ↔ _; simp [Accepts]
  | succ n ih => exact ih

theorem flipped {xs : List Int} (h : ¬ Has N A xs) (k) (length : xs.length = k) (stable : Stable A k) :
    Has N A.flip xs := by
  subst length
  exact has_of_fits fun _ fits => accepts_flip.2 fun yes => h ((stable.has fits).2 yes)

def pick {α : Type} (zero : α) (tracks : List Nat) (xs : List α) : List α := tracks.map (nth zero xs)

theorem pick_map {α β : Type} (f : α → β) {a b} (zero : f a = b) (tracks xs) :
    pick b tracks (xs.map f) = (pick a tracks xs).map f := by
  simp only [pick, List.map_map]
  congr 1; funext i
  induction xs generalizing i <;> cases i <;> simp_all [nth]

/-- It reads only these tracks of a longer tuple. -/
def Dfa.on (A : Dfa) (tracks : List Nat) : Dfa := ⟨A.start, fun q letter => A.step q (pick 0 tracks letter), A.final⟩

theorem has_on {tracks xs} : Has N (A.on tracks) xs ↔ Has N A (pick 0 tracks xs) := by
  have same (n q xs) : Accepts N (A.on tracks) n q xs ↔ Accepts N A n q (pick 0 tracks xs) := by
    induction n generalizing q xs with
    | zero => exact .rfl
    | succ n ih =>
      simp only [Accepts, ih, Numeration.digits, Numeration.rests, ← pick_map (· / N.U n) (Nat.zero_div _),
        ← pick_map (· % N.U n) (Nat.zero_mod _)]
      exact .rfl
  simp only [Has, same]
  rw [pick_map Int.toNat (a := 0) (b := 0) rfl]
  exact .rfl

/-- The greedy digits of one number. In the state 2 the last digit was `a`, so 0 must follow. -/
def greedy (N : Numeration) : Dfa :=
  ⟨1, fun q letter => if q = 2 ∧ nth 0 letter 0 ≠ 0 then 0 else if nth 0 letter 0 = N.a then 2 else 1,
    fun q => q = 1 ∨ 0 < N.V 0⟩

theorem has_greedy (N) (x : Int) : Has N (greedy N) [x] := by
  have run (n) : ∀ x, (x < N.U n → Accepts N (greedy N) n 1 [x]) ∧ (x < N.V n → Accepts N (greedy N) n 2 [x]) := by
    induction n with
    | zero => intro x; simp [Accepts, Dfa.ends_eq, greedy]; omega
    | succ n ih =>
      intro x
      have ⟨free, bound⟩ := ih (x % N.U n)
      have free := free (Nat.mod_lt x (N.U_pos n))
      have grows := N.grows
      refine ⟨fun less => ?_, fun less => ?_⟩
      · show Accepts N _ n (if 1 = 2 ∧ x / N.U n ≠ 0 then 0 else if x / N.U n = N.a then 2 else 1) [x % N.U n]
        rw [if_neg (by omega)]
        split
        · next top =>
          have split := Nat.div_add_mod' x (N.U n)
          have := Nat.mul_le_mul_right (N.V n) grows.1
          rw [top] at split; rw [N.U_succ] at less
          exact bound (by omega)
        · exact free
      · have := Nat.div_eq_of_lt (show x < N.U n from less)
        have same : (greedy N).next 2 (N.digits n [x]) = 1 := by
          rw [show N.digits n [x] = [0] from congrArg (· :: []) this]
          exact (if_neg (c := 2 = 2 ∧ 0 ≠ 0) (t := 0) (by omega)).trans (if_neg (c := 0 = N.a) (by omega))
        rw [Accepts, same]; exact free
  exact has_of_fits fun n fits => (run n _).1 (fits _ (by simp))

end Nimprove.Automata
