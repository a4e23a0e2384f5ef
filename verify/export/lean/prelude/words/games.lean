/-! ## The checker for words: games

A sequence that obeys the mex rule at every heap is the game's. Its least period is found by ruling out each shorter
shift. -/

namespace Nimprove.Words
noncomputable section
open Scope

/-- The nim-values, or if `coarse` the outcomes. -/
def values (c : Convention) (coarse : Bool) (moves : List Nat) : Nat → Nat :=
  bif coarse then outcomes (grundy c moves) else grundy c moves

def passesZero : Convention → Bool | .sink => true | _ => false
def lastMoveLoses : Convention → Bool | .misere => true | _ => false

def hasSeed : Convention → Bool | .after _ => true | _ => false
def seedOf : Convention → Word | .after seed => seed | _ => ⟨[]⟩

def Reaches (sinks : Bool) (moves : List Nat) (f : Nat → Nat) (x v : Nat) : Prop :=
  ∃ s ∈ moves, s ≤ x ∧ f (x - s) = v ∨ x < s ∧ sinks ∧ v = 0

def IsMex (coarse : Bool) (R : Nat → Prop) (v : Nat) : Prop :=
  (∀ u, u < v → R u) ∧ (coarse → v ≤ 1) ∧ (coarse ∧ v = 1 ∨ ¬ R v)

def Lawful (c : Convention) (coarse : Bool) (moves : List Nat) (f : Nat → Nat) (x v : Nat) : Prop :=
  if passesZero c ∧ x = 0 then v = 0
  else if lastMoveLoses c ∧ ∀ s ∈ moves, x < s then v = 1
  else IsMex coarse (Reaches (passesZero c) moves f x) v

section
variable {c : Convention} {coarse : Bool} {moves : List Nat} {f : Nat → Nat}

theorem is_mex {l : List Nat} {R} (same : ∀ v, R v ↔ v ∈ l) : IsMex false R (missing l) := by
  have := mex_rule l; grind [IsMex]

theorem grundy_lawful (bare : !hasSeed c) (positive : ∀ s ∈ moves, 0 < s) (x : Nat) :
    Lawful c false moves (grundy c moves) x (grundy c moves x) := by
  have option (v) : v ∈ options moves (grundy c moves) x ↔ ∃ s ∈ moves, s ≤ x ∧ grundy c moves (x - s) = v := by
    simp [options]; grind
  have stuck : (options moves (grundy c moves) x).isEmpty ↔ ∀ s ∈ moves, x < s := by simp [options]; grind
  rw [grundy_eq c moves x, Lawful]
  generalize grundy c moves = g at *
  cases c <;> simp only [Convention.value, passesZero, lastMoveLoses, stuck, Bool.false_eq_true, false_and,
    true_and, if_false]
  · exact is_mex (by simp [Reaches, option])
  · split; rfl; exact is_mex (by simp [Reaches, option])
  · split; rfl; exact is_mex fun v => by split <;> simp_all [Reaches] <;> grind
  · cases bare

/-- Two sequences that obey the rule at a heap agree there, if they do at all earlier ones. -/
theorem lawful_step {g : Nat → Nat} {x : Nat} (positive : ∀ s ∈ moves, 0 < s) (true_ : Lawful c false moves g x (g x))
    (own : Lawful c coarse moves f x (f x)) (earlier : ∀ y, y < x → ∀ v, (coarse → v = 0) → (f y = v ↔ g y = v)) :
    (bif coarse then outcomes g else g) x = f x := by
  have same (v) (small : coarse → v = 0) : Reaches (passesZero c) moves f x v ↔ Reaches (passesZero c) moves g x v :=
    exists_congr fun s => and_congr_right fun move => or_congr_left (and_congr_right fun _ =>
      earlier (x - s) (by have := positive s move; omega) v small)
  simp only [Lawful, IsMex] at true_ own
  have := same 0; have := same (f x); have := same (g x)
  clear earlier same
  cases coarse <;> simp only [outcomes, cond] <;> grind

theorem values_unique (bare : !hasSeed c) (positive : ∀ s ∈ moves, 0 < s) (lawful : ∀ x, Lawful c coarse moves f x (f x)) :
    values c coarse moves = f :=
  funext (by_induction fun x earlier => lawful_step positive (grundy_lawful bare positive x) (lawful x) fun y less v small => by
    rw [← earlier y less]; clear earlier lawful; cases coarse <;> simp_all [values, outcomes])

/-- A sequence that starts with the seed, and then obeys the rule of normal play, goes on with the game's values. -/
theorem values_after {seed : Word} (positive : ∀ s ∈ moves, 0 < s) (starts : ∀ y, y < seed.length → f y = seed.at y)
    (lawful : ∀ y, seed.length ≤ y → Lawful .normal coarse moves f y (f y)) (x : Nat) :
    values (.after seed) coarse moves x = f (x + seed.length) := by
  refine by_induction (P := fun x => values (.after seed) coarse moves x = f (x + seed.length)) (fun x earlier => ?_) x
  let g y := if y < seed.length then seed.at y else grundy (.after seed) moves (y - seed.length)
  have later (x) : g (x + seed.length) = grundy (.after seed) moves x := by simp [g]; omega
  have true_ : Lawful .normal false moves g (x + seed.length) (g (x + seed.length)) := by
    rw [later, grundy_eq]
    refine is_mex fun v => ?_
    simp only [Reaches, passesZero, options, landings, List.mem_append, List.mem_filterMap, ← exists_or, ← and_or_left]
    refine exists_congr fun s => and_congr_right fun move => ?_
    have := positive s move
    by_cases short : s ≤ x
    · rw [show x + seed.length - s = x - s + seed.length by omega, later]; grind
    · simp only [g]; grind
  rw [← lawful_step positive true_ (lawful _ (by omega)) fun y less v small => ?_]
  · cases coarse <;> simp [values, outcomes, later]
  · by_cases early : y < seed.length
    · simp [g, early, starts y early]
    · obtain ⟨z, rfl⟩ : ∃ z, y = z + seed.length := ⟨y - seed.length, by omega⟩
      rw [← earlier z (by omega), later]; clear earlier lawful; cases coarse <;> simp_all [values, outcomes]
end

/-- Each pair is the first and the last move of a range. -/
abbrev Ranges := List (Poly × Poly)

def Ranges.Lists (ranges : Ranges) (σ : Env) (moves : List Nat) : Prop :=
  ∀ s : Nat, s ∈ moves ↔ ∃ r ∈ ranges, r.1.value σ ≤ s ∧ s ≤ r.2.value σ

/-- A game in a case, and a guess at its values. -/
structure Game where
  convention : Convention
  coarse : Bool
  ranges : Ranges
  text : Text

namespace Game

abbrev sinks (G : Game) : Bool := passesZero G.convention
abbrev isMisere (G : Game) : Bool := lastMoveLoses G.convention

def isWellFormed (G : Game) : Bool :=
  G.ranges.all (fun r => r.1.before firstIndex && r.2.before firstIndex && top.le .one r.1 && top.le r.1 r.2)
    && G.text.spans top .zero none

/-- The hint gives a range of moves, and an option with the letter `v`. -/
def reaches (G : Game) (x : Poly) (Γ : Scope) (v : Poly) (hint : Hint) : Bool :=
  let option := hint.poly
  G.ranges[hint.choice]?.any fun r => Γ.le r.1 (x.sub option) && Γ.le (x.sub option) r.2 &&
    (G.sinks && Γ.lt option .zero && Γ.eq v .zero || (G.text.letter Γ option hint.left).any (Γ.eq v))

/-- The hint gives, for each range, its lowest option and a walk from there. -/
def avoids (G : Game) (Γ : Scope) (x v : Poly) : Ranges → Hint → Bool
  | [], _ => true
  | r :: ranges, hint =>
    (Γ.le hint.poly (x.sub r.2) || Γ.le hint.poly .zero && (!G.sinks || Γ.lt .zero v))
      && passes (throughout (each fun Δ y note => (G.text.letter Δ y note).any (Δ.ne v)) Γ hint.poly
        ((x.sub r.1).add .one) hint.left)
      && avoids G Γ x v ranges hint.right

def isPlayed (G : Game) (Γ : Scope) (x : Poly) : Bool :=
  (!G.sinks || Γ.le .one x) && (!G.isMisere || G.ranges.any fun r => Γ.le r.1 x)

/-- The mex rule at one heap. -/
def single (G : Game) (Γ : Scope) (x : Poly) (hint : Hint) : Bool :=
  (G.text.letter Γ x hint.left).any fun v =>
    G.sinks && Γ.eq x .zero && Γ.eq v .zero || G.isMisere && G.ranges.all (Γ.lt x ·.1) && Γ.eq v .one ||
    G.isPlayed Γ x && x.before Γ.next && v.before Γ.next && (!G.coarse || Γ.le v .one)
      && passes (throughout (each (G.reaches x)) Γ .zero v hint.right.left)
      && (G.coarse && Γ.eq v .one || G.avoids Γ x v G.ranges hint.right.right)

/-- The letters that single moves lead to from the heaps of a cell, by their distance from its start. -/
def optionViews (G : Game) (Γ : Scope) (a b : Poly) (n : Nat) : Ranges → Hint → Option (List (Nat → Nat))
  | [], _ => some []
  | r :: ranges, hint => provided (r.1.equals r.2) <| (optionViews G Γ a b n ranges hint.right).bind fun others =>
    bif Nat.beq hint.choice 1 then provided (Γ.le b r.1) (some (bif G.sinks then (fun _ => 0) :: others else others))
    else (G.text.view Γ (a.sub r.1) (b.sub r.1) n hint.left).bind fun view =>
      provided view.lift.isZero (some (view.letter :: others))

def hasLetter (views : List (Nat → Nat)) (d v : Nat) : Bool :=
  views.rec false fun view _ rest => (Nat.beq (view d) v).rec rest true

/-- The mex rule on a cell in which each move stays within one run. -/
def plain (G : Game) : RangeTest := fun Γ a b hint =>
  let n := hint.choice
  (G.text.view Γ a b n hint.left).any fun own => own.lift.isZero &&
    bif G.isMisere && G.ranges.all (Γ.le b ·.1) then allBelow n fun d => Nat.beq (own.letter d) 1
    else G.isPlayed Γ a && (G.optionViews Γ a b n G.ranges hint.right).any fun views => allBelow n fun d =>
      let v := own.letter d
      allBelow v (hasLetter views d) && (!G.coarse || Nat.ble v 1) && (G.coarse && Nat.beq v 1 || !hasLetter views d v)

def obeys (G : Game) : RangeTest := fun Γ a b hint =>
  bif Nat.beq hint.choice 0 then each G.single Γ a b hint else G.plain Γ a b hint

structure Sees (G : Game) (Γ : Scope) (σ : Env) (moves : List Nat) (f : Nat → Nat) : Prop extends Γ.Holds σ where
  agrees : G.text.Agrees σ f
  lists : G.ranges.Lists σ moves
  proper : ∀ r ∈ G.ranges, r.1.before firstIndex ∧ r.2.before firstIndex ∧ 1 ≤ r.1.value σ ∧ r.1.value σ ≤ r.2.value σ

variable {G : Game} {Γ Δ : Scope} {σ τ : Env} {moves : List Nat} {f : Nat → Nat} {hint : Hint} {a b x v : Poly}

theorem Sees.later (h : G.Sees Γ σ moves f) (later : Extends Γ σ Δ τ) : G.Sees Δ τ moves f := by
  have same {p : Poly} (old : p.before firstIndex) := later.value (Poly.before_mono old h.indices)
  have := h.lists; have := h.proper
  exact ⟨later.toHolds, h.agrees.later h.toHolds later, by grind [Ranges.Lists], by grind⟩

theorem Sees.move (h : G.Sees Γ σ moves f) {r s} (member : r ∈ G.ranges) (low : r.1.value σ ≤ s)
    (high : s ≤ r.2.value σ) : 1 ≤ s ∧ s.toNat ∈ moves :=
  have := (h.proper r member).2.2.1
  ⟨by omega, (h.lists _).2 ⟨r, member, by omega, by omega⟩⟩

theorem Sees.reaches (h : G.Sees Γ σ moves f) (heap : 0 ≤ x.value σ) (ok : G.reaches x Γ v hint) :
    Reaches G.sinks moves f (x.value σ).toNat (v.value σ).toNat := by
  simp only [Game.reaches, Option.any_eq_true, Bool.and_eq_true, Bool.or_eq_true] at ok
  obtain ⟨r, member, ⟨low, high⟩, ok⟩ := ok
  have ⟨positive, move⟩ := h.move (List.mem_of_getElem? member) (h.le low) (h.le high)
  refine ⟨_, move, ?_⟩
  simp only [Poly.value_sub] at *
  rcases ok with ⟨⟨sinks, negative⟩, zero⟩ | ⟨u, read, same⟩
  · have := h.lt negative; have := h.eq zero; simp only [Poly.value_zero] at *
    exact .inr ⟨by omega, sinks, by omega⟩
  · have ⟨_, _⟩ := h.agrees.letter h.toHolds u read; have := h.eq same
    exact .inl ⟨by omega, by rw [show _ - _ = (hint.poly.value σ).toNat by omega]; omega⟩

theorem Sees.avoids (h : G.Sees Γ σ moves f) (old : v.before Γ.next) {ranges : Ranges} {heap letter s : Nat}
    (at_ : x.value σ = heap) (is : v.value σ = letter) (ok : G.avoids Γ x v ranges hint) :
    ∀ r ∈ ranges, r.1.value σ ≤ s → s ≤ r.2.value σ → ¬ (s ≤ heap ∧ f (heap - s) = letter ∨ heap < s ∧ G.sinks ∧ letter = 0) := by
  induction ranges generalizing hint with
  | nil => nofun
  | cons r ranges ih =>
    simp only [Game.avoids, Bool.and_eq_true, Bool.or_eq_true] at ok
    refine List.forall_mem_cons.2 ⟨fun low high => ?_, ih ok.2⟩
    have differs := throughout_sound (P := fun y => 0 ≤ y ∧ f y.toNat ≠ letter) h.toHolds ok.1.2 (each_shows fun later ok => by
      have ⟨u, read, differs⟩ := ((h.later later).agrees.letter later.toHolds).any ok
      have := later.ne differs; have := later.value old; omega) (heap - s)
    have := @h.le _ _ hint.poly (x.sub r.2); have := @h.le _ _ hint.poly .zero; have := @h.lt _ _ .zero v
    simp only [Poly.value_sub, Poly.value_add, Poly.value_one, Poly.value_zero] at *
    rw [show ((heap : Int) - s).toNat = heap - s by omega] at differs
    have := ok.1.1; clear ih ok h; grind

theorem Sees.lawful (h : G.Sees Γ σ moves f) (ok : G.isPlayed Γ a) {heap letter : Nat} (low : a.value σ ≤ heap)
    (mex : IsMex G.coarse (Reaches G.sinks moves f heap) letter) : Lawful G.convention G.coarse moves f heap letter := by
  simp only [isPlayed, Bool.and_eq_true, Bool.or_eq_true, List.any_eq_true] at ok
  rwa [Lawful, if_neg, if_neg]
  · rintro ⟨misere, stuck⟩
    have ⟨r, member, short⟩ := ok.2.resolve_left (by simpa using misere)
    have := stuck _ (h.move member (Int.le_refl _) (h.proper r member).2.2.2).2
    have := h.le short; omega
  · rintro ⟨sinks, _⟩
    have := h.le (ok.1.resolve_left (by simpa using sinks)); simp at this; omega

theorem Sees.stuck (h : G.Sees Γ σ moves f) (misere : G.isMisere) {heap : Nat}
    (long : ∀ r ∈ G.ranges, heap < r.1.value σ) : Lawful G.convention G.coarse moves f heap 1 := by
  rw [Lawful, if_neg (by cases e : G.convention <;> simp_all [passesZero, lastMoveLoses, isMisere]), if_pos]
  exact ⟨misere, fun s move => by have ⟨r, member, _⟩ := (h.lists s).1 move; have := long r member; omega⟩

theorem Sees.single (h : G.Sees Γ σ moves f) (ok : G.single Γ x hint) :
    Lawful G.convention G.coarse moves f (x.value σ).toNat (f (x.value σ).toNat) := by
  have ⟨v, ⟨heap, letter⟩, ok⟩ := (h.agrees.letter h.toHolds).any ok
  simp only [Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true] at ok
  rcases ok with (⟨⟨sinks, empty⟩, zero⟩ | ⟨⟨misere, long⟩, one⟩) | ⟨⟨⟨⟨⟨played, oldHeap⟩, oldLetter⟩, small⟩, lower⟩, own⟩
  · have := h.eq empty; have := h.eq zero; simp only [Poly.value_zero] at *
    rw [Lawful, if_pos ⟨sinks, by omega⟩]; omega
  · rw [show f _ = 1 by have := h.eq one; simp at this; omega]
    exact h.stuck misere fun r member => by have := h.lt (long r member); omega
  refine h.lawful played (by omega) ⟨fun u less => ?_, fun coarse => ?_, own.imp (fun one => ?_) fun ok => ?_⟩
  · refine throughout_sound (P := fun u => Reaches G.sinks moves f (x.value σ).toNat u.toNat) h.toHolds lower
      (each_shows fun later ok => ?_) u (by simp) (by omega)
    rw [← later.value oldHeap] at heap ⊢; exact (h.later later).reaches heap ok
  · have := h.le (small.resolve_left (by simpa)); simp at this; omega
  · have := h.eq one.2; simp at this; exact ⟨one.1, by omega⟩
  · rintro ⟨s, move, reached⟩
    have ⟨r, member, low, high⟩ := (h.lists s).1 move
    exact h.avoids oldLetter (by omega) letter.symm ok r member low high reached

theorem Sees.optionViews (h : G.Sees Γ σ moves f) {n d heap : Nat} (at_ : a.value σ + d = heap)
    (within : heap < b.value σ) {ranges : Ranges} (positive : ∀ r ∈ ranges, 1 ≤ r.1.value σ) :
    Gives (G.optionViews Γ a b n ranges hint) fun views => ∀ v, hasLetter views (d % n) v ↔
      ∃ r ∈ ranges, ∃ s : Nat, (r.1.value σ ≤ s ∧ s ≤ r.2.value σ) ∧
        (s ≤ heap ∧ f (heap - s) = v ∨ heap < s ∧ G.sinks ∧ v = 0) := by
  have cons (view views d v) : hasLetter (view :: views) d v ↔ view d = v ∨ hasLetter views d v := by
    simp [hasLetter]
  induction ranges generalizing hint with
  | nil => exact .some (by simp [hasLetter])
  | cons r ranges ih =>
    obtain ⟨s, move⟩ := Int.eq_ofNat_of_zero_le (a := r.1.value σ) (by have := positive r (.head _); omega)
    refine .provided fun one => (ih fun r member => positive r (.tail _ member)).bind fun others rest => ?_
    have only (t : Nat) : r.1.value σ ≤ t ∧ t ≤ r.2.value σ ↔ t = s := by have := Poly.value_equals σ one; omega
    simp only [List.mem_cons, exists_eq_or_imp, only, exists_eq_left, ← rest]
    clear ih rest only
    refine .cond (fun _ => .provided fun long => .some fun v => ?_) ((h.agrees.view h.toHolds).bind fun view shows =>
      .provided fun flat => .some fun v => ?_)
    · have := h.le long; cases G.sinks <;> simp only [cond, cons] <;> grind
    · have := shows d (by simp; omega)
      simp only [Poly.value_sub, Poly.value_isZero flat] at this
      rw [show (a.value σ - r.1.value σ + d).toNat = heap - s by omega] at this
      rw [cons]; grind

theorem Sees.obeys (h : G.Sees Γ σ moves f) :
    G.obeys.Shows Γ σ fun x => Lawful G.convention G.coarse moves f x.toNat (f x.toNat) := by
  intro Δ τ a b hint later ok
  cases kind : Nat.beq hint.choice 0 <;> simp only [Game.obeys, kind, cond] at ok
  case true =>
    exact each_shows (P := fun x => Lawful _ _ _ _ x.toNat (f x.toNat)) (fun later ok => (h.later later).single ok) later ok
  replace h := h.later later
  intro x low high
  obtain ⟨d, rfl⟩ := Int.le.dest low
  have short := Nat.mod_lt d (Nat.pos_of_ne_zero (Nat.ne_of_beq_eq_false kind))
  have ⟨own, shows, ok⟩ := (h.agrees.view h.toHolds).any ok
  have ⟨flat, ok⟩ := Bool.and_eq_true_iff.1 ok
  have ⟨heap, letter⟩ := shows d high
  rw [Poly.value_isZero flat, Int.zero_add, Int.natCast_inj] at letter
  rw [letter]
  rw [Bool.cond_eq_ite] at ok; split at ok
  next stuck =>
    simp only [Bool.and_eq_true, List.all_eq_true, allBelow_iff, Nat.beq_eq] at stuck ok
    exact ok _ short ▸ h.stuck stuck.1 fun r member => by have := h.le (stuck.2 r member); omega
  have ⟨played, ok⟩ := Bool.and_eq_true_iff.1 ok
  have ⟨views, option, ok⟩ := (h.optionViews (d := d) (heap := (a.value τ + d).toNat) (by omega) (by omega)
    fun r member => (h.proper r member).2.2.1).any ok
  have reached (v) : Reaches G.sinks moves f (a.value τ + d).toNat v ↔ hasLetter views (d % hint.choice) v := by
    simp only [option, Reaches, h.lists _]
    exact ⟨fun ⟨s, ⟨r, m, i⟩, k⟩ => ⟨r, m, s, i, k⟩, fun ⟨r, m, s, i, k⟩ => ⟨s, ⟨r, m, i⟩, k⟩⟩
  refine h.lawful played (by omega) ?_
  have := allBelow_iff.1 ok _ short
  simp only [IsMex, reached]
  simpa [and_assoc, Decidable.imp_iff_not_or (a := G.coarse = true)] using this

end Game

/-- A game whose text is right in the whole case. Unless `period` is 0, it is the least one, and holds from `start`. -/
structure Solved extends Game where
  start : Poly
  period : Poly
  agrees : ∀ {σ moves}, (∀ v, 0 ≤ σ v) → ranges.Lists σ moves → text.Agrees σ (values convention coarse moves)
  periodic : ∀ {σ moves}, (∀ v, 0 ≤ σ v) → ranges.Lists σ moves → period.value σ ≠ 0 →
    Nimprove.period (values convention coarse moves) = period.value σ ∧
      Repeats (values convention coarse moves) (start.value σ).toNat (period.value σ).toNat

/-- The text of a well-formed game spells some sequence, and its moves are positive. -/
theorem Game.sees {G : Game} {σ moves} (natural : ∀ v, 0 ≤ σ v) (lists : G.ranges.Lists σ moves) (ok : G.isWellFormed) :
    (∃ f, G.Sees top σ moves f) ∧ ∀ s ∈ moves, 0 < s := by
  simp only [isWellFormed, Bool.and_eq_true, List.all_eq_true] at ok
  have h := top_holds natural
  have ⟨f, agrees⟩ := Text.exists_sequence natural ok.2
  have sees : G.Sees top σ moves f := ⟨h, agrees, lists, fun r member =>
    have ⟨⟨⟨first, last⟩, positive⟩, order⟩ := ok.1 r member
    ⟨first, last, h.le positive, h.le order⟩⟩
  refine ⟨⟨f, sees⟩, fun s move => ?_⟩
  have ⟨r, member, _⟩ := (lists s).1 move
  have := (sees.proper r member).2.2.1; omega

theorem passes_append (l m : List Bool) : passes (l ++ m) = (passes l && passes m) := by
  induction l; rfl; simp [*, Bool.and_assoc]

def Game.checks (G : Game) (hint : Hint) : List Bool :=
  (!hasSeed G.convention && G.isWellFormed) :: onward G.obeys top .zero hint

def Game.solve (G : Game) (hint : Hint) (ok : passes (G.checks hint)) : Solved where
  toGame := G
  start := .zero
  period := .zero
  periodic _ _ known := absurd rfl known
  agrees {σ moves} natural lists := by
    simp only [checks, passes_cons, Bool.and_eq_true] at ok
    have ⟨⟨f, sees⟩, positive⟩ := Game.sees natural lists ok.1.2
    rw [values_unique (f := f) ok.1.1 positive fun x => onward_sound sees.toHolds ok.2 sees.obeys x (by simp)]
    exact sees.agrees

/-- Normal play on a text that has the seed and then the rest. -/
def Game.fromSeed (G : Game) (seed : Block) (rest : Text) : Game :=
  ⟨.normal, G.coarse, G.ranges, .run ⟨.zero, some (.num seed.size 0), .zero, seed⟩ rest⟩

/-- For a game with a seed. `rest` is the game's own text, placed after the seed. -/
def Game.checksAfter (G : Game) (seed : Block) (rest : Text) (hint : Hint) : List Bool :=
  (hasSeed G.convention && (seedOf G.convention).letters == (List.range seed.size).map seed.letter
      && G.isWellFormed && (G.fromSeed seed rest).isWellFormed && (Poly.num seed.size 0).before firstIndex) ::
    (onward (G.fromSeed seed rest).obeys top (.num seed.size 0) hint.left ++
      onward (alike G.text (G.fromSeed seed rest).text (.num seed.size 0)) top .zero hint.right)

def Game.solveAfter (G : Game) (seed : Block) (rest : Text) (hint : Hint) (ok : passes (G.checksAfter seed rest hint)) :
    Solved where
  toGame := G
  start := .zero
  period := .zero
  periodic _ _ known := absurd rfl known
  agrees {σ moves} natural lists := by
    simp only [checksAfter, passes_cons, passes_append, Bool.and_eq_true, beq_iff_eq] at ok
    obtain ⟨⟨⟨⟨⟨seeded, letters⟩, own⟩, whole⟩, old⟩, obeys, shifted⟩ := ok
    have ⟨⟨f, sees⟩, positive⟩ := Game.sees natural lists own
    have ⟨⟨F, all⟩, _⟩ := Game.sees (G := G.fromSeed seed rest) natural lists whole
    obtain ⟨w, is⟩ : ∃ w, G.convention = .after w := by cases e : G.convention <;> simp_all [hasSeed]
    simp only [is, seedOf] at letters ⊢
    have length : w.length = seed.size := by simp [Word.length, letters]
    suffices values (.after w) G.coarse moves = f from this ▸ sees.agrees
    funext x
    rw [values_after (f := F) positive (fun y less => ?_) fun y late => ?_]
    · have := onward_sound sees.toHolds shifted (alike_shows sees.toHolds sees.agrees all.agrees old) x (by simp)
      exact (this.trans (congrArg F (by simp; omega))).symm
    · have := (all.agrees y (seed.letter y) (.inl (by simp [Run.Says]; omega))).2
      simp [Word.at, letters, length ▸ less] at this ⊢; omega
    · exact onward_sound all.toHolds obeys all.obeys y (by simp; omega)

/-- No shift from `a` up to `b` is the least period: it does not divide `period`, or it changes a letter. -/
def rulesOut (text : Text) (start period : Poly) : RangeTest := fun Γ a b hint =>
  bif Nat.beq hint.choice 1 then period.natural?.any fun p => a.natural?.any fun a => b.natural?.any fun b =>
    allBelow (Nat.sub b a) fun i => !Nat.beq (Nat.mod p (Nat.add a i)) 0
  else each (fun Γ shift hint => Γ.le start hint.poly && unlike text text shift Γ hint.poly hint) Γ a b hint

def Solved.checks (S : Solved) (start period : Poly) (hint : Hint) : List Bool :=
  (start.before firstIndex && period.before firstIndex && top.le .one period) ::
    (onward (alike S.text S.text period) top start hint.left ++
      throughout (rulesOut S.text start period) top .one period hint.right)

def Solved.withPeriod (S : Solved) (start period : Poly) (hint : Hint) (ok : passes (S.checks start period hint)) :
    Solved where
  toGame := S.toGame
  start := start
  period := period
  agrees := S.agrees
  periodic {σ moves} natural lists _ := by
    simp only [checks, passes_cons, passes_append, Bool.and_eq_true] at ok
    have ⟨⟨⟨oldStart, old⟩, positive⟩, repeats, shortest⟩ := ok
    have h := top_holds natural
    have agrees := S.agrees natural lists
    generalize values S.convention S.coarse moves = f at *
    replace positive : 1 ≤ period.value σ := h.le positive
    replace repeats : Repeats f (start.value σ).toNat (period.value σ).toNat := fun x large => by
      have := onward_sound h repeats (alike_shows h agrees agrees old) x (by omega)
      exact (congrArg f (by omega)).trans this.symm
    refine ⟨?_, repeats⟩
    rw [repeats.period_eq (by omega) fun d _ _ => ?_]; omega
    refine throughout_sound (P := fun d => 0 < d → d.toNat ∣ (period.value σ).toNat → ¬ Repeats f (start.value σ).toNat d.toNat)
      h shortest ?_ d (by simp; omega) (by omega) (by omega)
    intro Δ τ a b hint later ok
    cases kind : Nat.beq hint.choice 1 <;> simp only [rulesOut, kind, cond] at ok
    · refine each_shows (fun {Δ τ shift hint} later ok positive _ repeats => ?_) later ok
      have ⟨large, ok⟩ := Bool.and_eq_true_iff.1 ok
      have ⟨_, differs⟩ := unlike_sound later.toHolds (agrees.later h later) (agrees.later h later) ok
      have := later.le large; have := later.value oldStart
      exact differs ((repeats _ (by omega)).symm.trans (congrArg f (by omega)))
    · simp only [Option.any_eq_true, allBelow_iff] at ok
      obtain ⟨p, whole, m, first, n, last, ok⟩ := ok
      rw [Poly.value_natural σ whole, Poly.value_natural τ first, Poly.value_natural τ last]
      intro x _ _ _ divides
      have := ok (x.toNat - m) (by simp; omega)
      rw [Nat.add_eq, show m + (x.toNat - m) = x.toNat by omega] at this
      exact absurd (Nat.mod_eq_zero_of_dvd divides) (Nat.ne_of_beq_eq_false (Bool.not_eq_true' _ ▸ this))

end
end Nimprove.Words
