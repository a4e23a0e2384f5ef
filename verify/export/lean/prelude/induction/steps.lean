/-! ## The steps of a proof by induction

Each lemma unfolds, for a given number of variables, to the fact that the prover has recorded. -/

namespace Nimprove.Induction

def ForAll : Nat → (List Int → Prop) → Prop
  | 0, P => P []
  | d + 1, P => ∀ x ≥ (0 : Int), ForAll d fun rest => P (x :: rest)

def ForSome : Nat → (List Int → Prop) → Prop
  | 0, P => P []
  | d + 1, P => ∃ x ≥ (0 : Int), ForSome d fun rest => P (x :: rest)

def Tuple (d : Nat) (p : List Int) : Prop := p.length = d ∧ ∀ x ∈ p, 0 ≤ x

theorem tuple_zero {p} : Tuple 0 p ↔ p = [] := by cases p <;> simp [Tuple]
theorem tuple_succ {d p} : Tuple (d + 1) p ↔ ∃ x rest, p = x :: rest ∧ 0 ≤ x ∧ Tuple d rest := by
  cases p <;> simp [Tuple]; grind

theorem forAll_iff {d P} : ForAll d P ↔ ∀ p, Tuple d p → P p := by
  induction d generalizing P with
  | zero => simp [ForAll, tuple_zero]
  | succ d ih => simp only [ForAll, ih, tuple_succ]; grind

theorem forSome_iff {d P} : ForSome d P ↔ ∃ p, Tuple d p ∧ P p := by
  induction d generalizing P with
  | zero => simp [ForSome, tuple_zero]
  | succ d ih =>
    simp only [ForSome, ih, tuple_succ]
    exact ⟨fun ⟨x, a, p, b, c⟩ => ⟨_, ⟨x, p, rfl, a, b⟩, c⟩, fun ⟨_, ⟨x, p, e, a, b⟩, c⟩ => ⟨x, a, p, b, e ▸ c⟩⟩

def total : List Int → Int
  | [] => 0
  | x :: rest => rest.foldl (· + ·) x

def Lexical (q p : List Int) (axis : Nat) : List Nat → Prop
  | [] => nth 0 q axis < nth 0 p axis
  | next :: rest => nth 0 q axis < nth 0 p axis ∨ nth 0 q axis = nth 0 p axis ∧ Lexical q p next rest

/-- Lexicographic on these axes, or with none by the sum. -/
def Precedes : List Nat → List Int → List Int → Prop
  | [], q, p => total q < total p
  | axis :: rest, q, p => Lexical q p axis rest

theorem total_bounds {p : List Int} (h : ∀ x ∈ p, 0 ≤ x) : 0 ≤ total p ∧ ∀ x ∈ p, x ≤ total p := by
  have fold (l : List Int) : ∀ a : Int, 0 ≤ a → (∀ x ∈ l, 0 ≤ x) →
      a ≤ l.foldl (· + ·) a ∧ ∀ x ∈ l, x ≤ l.foldl (· + ·) a := by
    induction l with
    | nil => simp
    | cons y l ih =>
      simp only [List.forall_mem_cons, List.foldl_cons]
      exact fun a _ ⟨_, h⟩ => have ⟨_, rest⟩ := ih (a + y) (by omega) h; ⟨by omega, by omega, rest⟩
  cases p with
  | nil => simp [total]
  | cons a l =>
    simp only [List.forall_mem_cons, total] at h ⊢
    have ⟨first, rest⟩ := fold l a h.1 h.2
    exact ⟨by omega, first, rest⟩

theorem nth_natural {p : List Int} (h : ∀ x ∈ p, 0 ≤ x) (i) : 0 ≤ nth 0 p i := by
  induction p generalizing i <;> cases i <;> simp_all [nth]

/-- What has a tuple has a first one. -/
theorem has_first (order : List Nat) {P : List Int → Prop} (natural : ∀ p, P p → ∀ x ∈ p, 0 ≤ x) (some : ∃ p, P p) :
    ∃ p, P p ∧ ∀ q, P q → ¬ Precedes order q p := by
  have lowest (P : List Int → Prop) (f : List Int → Int) (sign : ∀ p, P p → 0 ≤ f p) : (∃ p, P p) →
      ∃ p, P p ∧ ∀ q, P q → f p ≤ f q := fun ⟨p, h⟩ =>
    have ⟨⟨p, h, value⟩, low⟩ := least_holds (P := fun n => ∃ p, P p ∧ (f p).toNat = n) _ ⟨p, h, rfl⟩
    ⟨p, h, fun q other => by have := low _ ⟨q, other, rfl⟩; have := sign q other; omega⟩
  cases order with
  | nil => simpa [Precedes] using lowest P total (fun p h => (total_bounds (natural p h)).1) some
  | cons axis rest =>
    induction rest generalizing axis P with
    | nil => simpa [Precedes, Lexical] using lowest P _ (fun p h => nth_natural (natural p h) axis) some
    | cons next rest ih =>
      have ⟨a, h, low⟩ := lowest P _ (fun p h => nth_natural (natural p h) axis) some
      have ⟨p, h, first⟩ := ih (P := fun p => P p ∧ nth 0 p axis = nth 0 a axis) (fun p h => natural p h.1) ⟨a, h, rfl⟩ next
      exact ⟨p, h.1, fun q other => by have := first q; have := low q other; grind [Precedes, Lexical]⟩

theorem first_witness (d order) (U : List Int → Prop) {none : Prop} (h : ForAll d U → none) :
    ForSome d fun c => none ∨ ¬ U c ∧ ForAll d fun v => Precedes order v c → U v := by
  simp only [forSome_iff, forAll_iff] at *
  by_cases some : ∃ p, Tuple d p ∧ ¬ U p
  · have ⟨p, shows, first⟩ := has_first order (fun p (h : Tuple d p ∧ ¬ U p) => h.1.2) some
    exact ⟨p, shows.1, .inr ⟨shows.2, by grind⟩⟩
  · exact ⟨List.replicate d 0, by simp +contextual [Tuple], .inl (h (by grind))⟩

theorem some_witness (d) (U : List Int → Prop) {none : Prop} (h : ForAll d U → none) : ForSome d fun c => none ∨ ¬ U c :=
  have ⟨p, tuple, shows⟩ := forSome_iff.1 (first_witness d [] U h)
  forSome_iff.2 ⟨p, tuple, shows.imp id And.left⟩

theorem not_some (d) (P : List Int → Prop) : (¬ ForSome d P) ↔ ForAll d fun v => ¬ P v := by
  simp [forSome_iff, forAll_iff]

theorem least_rule (P : Int → Prop) :
    (P (leastWith P) ∨ ∀ y ≥ (0 : Int), ¬ P y) ∧ ∀ y ≥ (0 : Int), P y → leastWith P ≤ y := by
  have spec (y : Int) (sign : y ≥ 0) (h : P y) : P (leastWith P) ∧ leastWith P ≤ y := by
    obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le sign
    have := least_holds (P := fun n => P n) n h
    exact ⟨this.1, Int.ofNat_le.2 (this.2 n h)⟩
  grind

theorem bounded_on_box (n : Nat) (d) : ∀ f : List Int → Nat, ∃ B, ∀ p, Tuple d p → (∀ x ∈ p, x < n) → f p ≤ B := by
  induction d with
  | zero => exact fun f => ⟨f [], by simp [tuple_zero]⟩
  | succ d ih =>
    intro f
    have rows (m : Nat) : ∃ B, ∀ x : Int, 0 ≤ x → x < m → ∀ p, Tuple d p → (∀ x ∈ p, x < n) → f (x :: p) ≤ B := by
      induction m with
      | zero => exact ⟨0, by omega⟩
      | succ m earlier =>
        have ⟨A, a⟩ := earlier
        have ⟨B, b⟩ := ih fun p => f (m :: p)
        refine ⟨A + B, fun x sign less p tuple small => ?_⟩
        by_cases last : x = m
        · have := b p tuple small; subst last; omega
        · have := a x sign (by omega) p tuple small; omega
    have ⟨B, bound⟩ := rows n
    refine ⟨B, fun p tuple small => ?_⟩
    obtain ⟨x, rest, rfl, sign, tuple⟩ := tuple_succ.1 tuple
    exact bound x sign (small x (by simp)) rest tuple fun y member => small y (by simp [member])

variable (G : Ruleset)

def AtEach (P : Position → Prop) : Prop := ForAll G.heaps fun p => G.condition p → P p

theorem atEach_iff {G P} : AtEach G P ↔ ∀ p, G.Has p → P p := by
  simp only [AtEach, forAll_iff, Ruleset.Has, Tuple]; grind

theorem ends_by_order (order)
    (h : AtEach G fun p => ∃ n, (G.moves p).All (Every fun q => Precedes order q p ∧ total q ≤ n)) : G.Ends := by
  simp only [atEach_iff, Options.all_iff, every_iff] at h
  refine ⟨⟨fun p => Classical.byContradiction fun endless => ?_⟩, fun p f => ?_⟩
  · let r := fun q p => ∃ parts, G.Leaves p parts ∧ q ∈ parts
    have has (p) (endless : ¬ Acc r p) : G.Has p :=
      Classical.byContradiction fun no => endless ⟨_, fun _ ⟨_, leaves, _⟩ => (no leaves.1).elim⟩
    have ⟨p, endless, first⟩ := has_first order (P := (¬ Acc r ·)) (fun p h => (has p h).2.1) ⟨p, endless⟩
    have ⟨_, lower⟩ := h p (has p endless)
    exact endless ⟨_, fun q ⟨parts, leaves, member⟩ =>
      Classical.byContradiction fun no => first q no (lower parts leaves.2 q member).1⟩
  · by_cases has : G.Has p
    · have ⟨n, lower⟩ := h p has
      have ⟨B, bound⟩ := bounded_on_box (n.toNat + 1) G.heaps f
      refine ⟨B, fun parts leaves q member has => bound q ⟨has.1, has.2.1⟩ fun x within => ?_⟩
      have := (lower parts leaves.2 q member).2
      have := (total_bounds has.2.1).2 x within
      omega
    · exact ⟨0, fun _ leaves => (has leaves.1).elim⟩

theorem ends_by_sum (h : AtEach G fun p => (G.moves p).All (Every fun q => total q < total p)) : G.Ends := by
  refine ends_by_order G [] ?_
  simp only [atEach_iff, Options.all_iff, every_iff] at *
  exact fun p has => ⟨total p, fun parts move q member =>
    have less := h p has parts move q member; ⟨less, Int.le_of_lt less⟩⟩

noncomputable def valueOf : List Position → Int
  | [] => 0
  | [p] => G.grundy p
  | p :: q :: rest => nimSum (G.grundy p) (valueOf (q :: rest))

structure Normal : Prop where
  option : AtEach G fun p => (G.moves p).All fun parts => ¬ valueOf G parts = G.grundy p
  reach : ForAll G.heaps fun p => ∀ v ≥ (0 : Int), G.condition p → v < G.grundy p → (G.moves p).Some (valueOf G · = v)

structure Misere : Prop where
  option : AtEach G fun p => (G.moves p).All fun parts => ¬ valueOf G parts = G.grundy p
  reach : ForAll G.heaps fun p => ∀ v ≥ (0 : Int), G.condition p → v < G.grundy p →
    (G.moves p).Some (valueOf G · = v) ∨ G.grundy p = 1 ∧ ¬ (G.moves p).Some fun _ => True
  ending : AtEach G fun p => G.grundy p = 1 ∨ (G.moves p).Some fun _ => True

theorem from_mex {G : Ruleset} {p} (has : G.Has p) (same : ∀ parts, G.Leaves p parts → valueOf G parts = G.value parts)
    (rule : IsMex (G.value [p]) fun n => ∃ parts, G.Leaves p parts ∧ G.value parts = n) :
    ((G.moves p).All fun parts => ¬ valueOf G parts = G.grundy p) ∧
      ∀ v ≥ (0 : Int), v < G.grundy p → (G.moves p).Some (valueOf G · = v) := by
  unfold Ruleset.grundy
  refine ⟨Options.all_iff.2 fun parts move equal => rule.1 ⟨parts, ⟨has, move⟩, ?_⟩, fun v _ _ => ?_⟩
  · have := same parts ⟨has, move⟩; omega
  · have ⟨parts, leaves, value⟩ := rule.2 v.toNat (by omega)
    exact Options.some_iff.2 ⟨parts, leaves.2, by have := same parts leaves; omega⟩

theorem normal_play (ends : G.Ends) (normal : G.misere = false) : Normal G := by
  have same (parts) : valueOf G parts = G.value parts := by
    rw [ends.sprague_grundy normal]
    induction parts with
    | nil => rfl
    | cons p rest ih => cases rest <;> simp_all [valueOf, Ruleset.grundy, nimSum]
  have rule (p) (has : G.Has p) := from_mex has (fun parts _ => same parts) (ends.normal_rule normal p)
  exact ⟨atEach_iff.2 fun p has => (rule p has).1,
    forAll_iff.2 fun p tuple v sign condition => (rule p ⟨tuple.1, tuple.2, condition⟩).2 v sign⟩

theorem misere_play (ends : G.Ends) (misere : G.misere = true)
    (single : AtEach G fun p => (G.moves p).All fun parts => parts.length = 1) : Misere G := by
  have single (p parts) (leaves : G.Leaves p parts) : ∃ q, parts = [q] :=
    List.length_eq_one_iff.1 (Options.all_iff.1 (atEach_iff.1 single p leaves.1) parts leaves.2)
  have rule (p) (has : G.Has p) (some : (G.moves p).Some fun _ => True) :=
    have ⟨parts, move, _⟩ := Options.some_iff.1 some
    from_mex has (fun parts leaves => by obtain ⟨q, rfl⟩ := single p parts leaves; rfl)
      (ends.misere_rule misere ⟨parts, has, move⟩ (single p))
  have stuck (p) (none : ¬ (G.moves p).Some fun _ => True) : G.grundy p = 1 :=
    congrArg Nat.cast (ends.stuck misere fun ⟨parts, leaves⟩ => none (Options.some_iff.2 ⟨parts, leaves.2, trivial⟩))
  refine ⟨atEach_iff.2 fun p has => Options.all_iff.2 fun parts move => ?_,
    forAll_iff.2 fun p tuple v sign condition less => ?_, atEach_iff.2 fun p _ => ?_⟩
  · exact Options.all_iff.1 (rule p has (Options.some_iff.2 ⟨parts, move, trivial⟩)).1 parts move
  · exact (Classical.em _).imp (fun some => (rule p ⟨tuple.1, tuple.2, condition⟩ some).2 v sign less)
      fun none => ⟨stuck p none, none⟩
  · exact (Classical.em _).symm.imp (stuck p) id

end Nimprove.Induction
