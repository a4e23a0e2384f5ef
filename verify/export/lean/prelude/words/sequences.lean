/-! ## The checker for words: the games and words of a statement -/

namespace Nimprove.Words
noncomputable section
open Scope

abbrev Moves := Term fun σ (ranges : Ranges) (moves : List Nat) => ranges.Lists σ moves
abbrev Sequence := Term fun σ (text : Text) (f : Nat → Nat) => text.Agrees σ f

namespace Moves
def nil : Moves := ⟨fun _ => [], fun _ _ => some [], fun _ => .some (by simp [Ranges.Lists])⟩

def cons (s : Natural) (rest : Moves) : Moves := s.map₂ rest (· :: ·) (fun _ _ a others => some ((a, a) :: others))
  fun _ _ others => .some fun t => by simp only [List.mem_cons, exists_eq_or_imp, others t]; grind

def append (s t : Moves) : Moves := s.map₂ t (· ++ ·) (fun _ _ a b => some (a ++ b))
  fun _ first second => .some fun t => by simp only [List.mem_append, first t, second t]; grind

def between (s t : Natural) : Moves := s.map₂ t Nimprove.between (fun Γ _ a b => some (bif Γ.lt b a then [] else [(a, b)]))
  fun {Γ _ _ a b _ _} h _ _ => .some fun t => by
    have := @h.lt _ _ b a
    cases e : Γ.lt b a <;> simp [Nimprove.between, List.mem_range'_1] <;> grind

def same : Ranges → Ranges → Bool
  | r :: rs, s :: ss => r.1.equals s.1 && r.2.equals s.2 && same rs ss
  | rs, ss => rs.isEmpty && ss.isEmpty

theorem same_moves {σ : Env} {rs ss : Ranges} (ok : same rs ss) (s : Int) :
    (∃ r ∈ rs, r.1.value σ ≤ s ∧ s ≤ r.2.value σ) ↔ ∃ r ∈ ss, r.1.value σ ≤ s ∧ s ≤ r.2.value σ := by
  fun_induction same rs ss <;> simp only [Bool.and_eq_true, List.isEmpty_iff] at ok
  next ih => simp only [List.mem_cons, exists_eq_or_imp, ih ok.2, Poly.value_equals σ ok.1.1, Poly.value_equals σ ok.1.2]
  next => rw [ok.1, ok.2]

/-- The hint picks the game from those that are solved. -/
def solved (moves : Moves) (c : Convention) (coarse : Bool) :
    Term fun σ (S : Solved) (f : Nat → Nat) => S.text.Agrees σ f ∧ (S.period.value σ ≠ 0 →
      period f = S.period.value σ ∧ Repeats f (S.start.value σ).toNat (S.period.value σ).toNat) :=
  ⟨fun v => values c coarse (moves.value v),
    fun G hint => (moves.check G hint.left).bind fun ranges => G.solved[hint.choice]?.bind fun S =>
      provided (c == S.convention && coarse == S.coarse && same ranges S.ranges) S,
    fun h => (moves.sound h).bind fun _ lists => Gives.bind (P := fun _ => True) (fun _ _ => trivial) fun S _ =>
      .provided fun ok => .some (by
        simp only [Bool.and_eq_true, beq_iff_eq] at ok
        have lists : S.ranges.Lists _ _ := fun s => (lists s).trans (same_moves ok.2 s)
        rw [ok.1.2, ok.1.1]
        exact ⟨S.agrees h.natural lists, S.periodic h.natural lists⟩)⟩
end Moves

def Sequence.game (c : Convention) (coarse : Bool) (moves : Moves) : Sequence :=
  (moves.solved c coarse).map id (fun _ _ S => some S.text) fun _ is => .some is.1

def Natural.letter (f : Sequence) (x : Natural) : Natural :=
  ⟨fun v => f.value v (x.value v),
    fun G hint => (f.check G hint.left.left).bind fun text => (x.check G hint.left.right).bind fun a =>
      text.letter G.toScope a hint.right,
    fun h => (f.sound h).bind fun _ agrees => (x.sound h).bind fun _ is =>
      (agrees.letter h.toHolds).mono fun _ letter => by simpa [is, eq_comm] using letter⟩

def Formula.cold (c : Convention) (moves : Moves) (x : Natural) : Formula :=
  ((Natural.letter (.game c true moves) x).eq (.num 0)).as (fun v => grundy c (moves.value v) (x.value v) = 0)
    fun _ _ v (is : _ ↔ min (grundy c (moves.value v) (x.value v)) 1 = 0) => is.trans (by omega)

def Natural.period (c : Convention) (coarse : Bool) (moves : Moves) : Natural :=
  (moves.solved c coarse).map Nimprove.period (fun Γ _ S => provided (Γ.lt .zero S.period) S.period)
    fun h is => .provided fun ok => .some (is.2 (Int.ne_of_gt (h.lt ok))).1.symm

/-- The hint gives it, a walk from there to the start of the period, and a letter that the period changes before it. -/
def Natural.preperiod (c : Convention) (coarse : Bool) (moves : Moves) : Natural :=
  (moves.solved c coarse).map Nimprove.preperiod
    (fun Γ hint S => provided (Γ.lt .zero S.period && S.period.before Γ.next
      && passes (throughout (alike S.text S.text S.period) Γ hint.poly S.start hint.right.left)
      && (Γ.eq hint.poly .zero || unlike S.text S.text S.period Γ (hint.poly.sub .one) hint.right.right)) hint.poly)
    fun {_ σ hint S f} h ⟨agrees, periodic⟩ => .provided fun ok => .some (by
      simp only [Bool.and_eq_true, Bool.or_eq_true] at ok
      have ⟨⟨⟨positive, old⟩, early⟩, first⟩ := ok
      have ⟨period, late⟩ := periodic (Int.ne_of_gt (h.lt positive))
      replace early := throughout_sound h early (alike_shows h agrees agrees old)
      replace first := first.imp h.eq (unlike_sound h agrees agrees)
      simp only [← period, Poly.value_sub, Poly.value_one, Poly.value_zero, Int.toNat_natCast] at first early late
      obtain ⟨q, is⟩ := Int.eq_ofNat_of_zero_le (a := hint.poly.value σ) (by omega)
      rw [is, Repeats.preperiod_eq (q := q) (fun x _ => ?_) fun _ same => ?_]
      · by_cases (S.start.value σ).toNat ≤ x
        · exact late x ‹_›
        · exact (early x (by omega) (by omega)).symm
      · refine (first.resolve_left (by omega)).2 ?_
        rw [show hint.poly.value σ - 1 = (q - 1 : Nat) by omega]; exact same.symm)

/-! ### Words that a statement spells out -/

def Text.append : Text → Text → Text
  | nil, t => t
  | run item rest, t => run item (rest.append t)
  | loop index count place body rest, t => loop index count place body (rest.append t)

theorem Text.says_append {s t : Text} {σ x v} : (s.append t).Says σ x v ↔ s.Says σ x v ∨ t.Says σ x v := by
  induction s <;> simp [append, Says, or_assoc, *]

/-- The text has these letters from `start` on. -/
def Text.Spells (text : Text) (σ : Env) (start : Int) (letter : Nat → Option Nat) : Prop :=
  ∀ x v, text.Says σ x v → ∃ i u : Nat, x = start + i ∧ v = u ∧ letter i = some u

/-- A finite word. From a start, it gives a text and its end. -/
structure Spelling where
  value : Values → Word
  check : Given → Poly → Hint → Option (Text × Poly)
  sound : ∀ {G σ values start hint}, G.Fits σ values → Gives (check G start hint) fun made =>
    made.2.value σ = start.value σ + (value values).letters.length ∧
      made.1.Spells σ (start.value σ) ((value values).letters[·]?)

namespace Spelling

/-- The hint packs the letters, with four bits for each. -/
def digits (letters : List Nat) : Spelling where
  value _ := word letters
  check _ start hint :=
    let block : Block := ⟨letters.length, 4, hint.choice⟩
    let stop := start.add (.num block.size 0)
    provided (letters == (List.range block.size).map block.letter) (some (.run ⟨start, stop, .zero, block⟩ .nil, stop))
  sound _ := .provided fun ok => .some ⟨by simp [word], fun x _ says => by
    obtain ⟨low, high, rfl⟩ := says.resolve_right id
    obtain ⟨i, rfl⟩ := Int.le.dest low
    have := congrArg (·[i]?) (beq_iff_eq.1 ok)
    simp at high
    exact ⟨i, _, rfl, Int.zero_add _, by simpa [high, word, Int.add_comm _ (i : Int)] using this⟩⟩

def letter (n : Natural) : Spelling where
  value v := word [n.value v]
  check G start hint := (n.check G hint).bind fun lift =>
    some (.run ⟨start, start.add .one, lift, 1, 0, 0⟩ .nil, start.add .one)
  sound h := (n.sound h).bind fun _ is => .some ⟨by simp [word], fun x _ says => by
    obtain ⟨low, high, rfl⟩ := says.resolve_right id
    exact ⟨0, _, by simp at low high ⊢; omega, by simpa [Block.letter, show Nat.mod 0 1 = 0 from rfl] using is, rfl⟩⟩

def append (s t : Spelling) : Spelling where
  value v := s.value v ++ t.value v
  check G start hint := (s.check G start hint.left).bind fun a => (t.check G a.2 hint.right).bind fun b =>
    some (a.1.append b.1, b.2)
  sound {_ _ v _ _} h := (s.sound h).bind fun _ a => (t.sound h).bind fun _ b => .some (by
    rw [show (s.value v ++ t.value v).letters = (s.value v).letters ++ (t.value v).letters from rfl]
    refine ⟨by simp; omega, fun x u says => ?_⟩
    rcases Text.says_append.1 says with says | says
    · have ⟨i, w, _⟩ := a.2 x u says; exact ⟨i, w, by grind⟩
    · have ⟨i, w, _⟩ := b.2 x u says; exact ⟨(s.value v).letters.length + i, w, by grind⟩)

/-- The hint gives the place of each copy. -/
def copies (n : Natural) (part : Spelling) : Spelling where
  value v := ⟨(List.range (n.value v)).flatMap fun i => (part.value (i :: v)).letters⟩
  check G start hint := (n.check G hint.left).bind fun count =>
    let place := hint.poly
    provided ((count.sub .one).before G.next && start.equals (place.put G.next .zero)) <|
      (G.enter (G.upTo (count.sub .one)) (.var G.next) (part.check · place hint.right)).bind fun body =>
        provided (body.2.equals (place.put G.next ((Poly.var G.next).add .one)))
          (some (.loop G.next count place body.1 .nil, place.put G.next count))
  sound {G σ v start hint} h := (n.sound h).bind fun count is => .provided fun ok made found => by
    have ⟨old, first⟩ := Bool.and_eq_true_iff.1 ok
    obtain ⟨body, checked, found⟩ := Option.bind_eq_some_iff.1 found
    simp only [provided, branch, Option.ite_none_right_eq_some, Option.some.injEq] at found
    obtain ⟨next, rfl⟩ := found
    let place (j : Nat) := hint.poly.value (σ.put G.next j)
    let upTo (m : Nat) := (List.range m).flatMap fun i => (part.value (i :: v)).letters
    have copy (j : Nat) (less : j < n.value v) : place (j + 1) = place j + (part.value (j :: v)).letters.length ∧
        body.1.Spells (σ.put G.next j) (place j) ((part.value (j :: v)).letters[·]?) := by
      refine h.enter (P := fun made => made = body → _) (h.upTo old j (by simp; omega)) ?_ body checked rfl
      intro _ m same h made inner is
      cases (by simp at same; omega : j = m)
      simpa [is, Poly.value_equals _ next, place] using part.sound h made inner
    have whole (m : Nat) (most : m ≤ n.value v) : place m = start.value σ + (upTo m).length ∧ ∀ j, j < m →
        body.1.Spells (σ.put G.next j) (start.value σ) ((upTo m)[·]?) := by
      induction m with
      | zero => simp [upTo, place, Poly.value_equals σ first]
      | succ m ih =>
        have ⟨stop, earlier⟩ := ih (by omega)
        have ⟨length, own⟩ := copy m most
        rw [show upTo (m + 1) = upTo m ++ (part.value (m :: v)).letters by simp [upTo, List.range_succ]]
        refine ⟨by rw [List.length_append]; omega, fun j _ x u says => ?_⟩
        by_cases less : j < m
        · have ⟨i, w, _⟩ := earlier j less x u says; exact ⟨i, w, by grind⟩
        · have ⟨i, w, _⟩ := own x u ((by omega : j = m) ▸ says); exact ⟨(upTo m).length + i, w, by grind⟩
    have ⟨stop, spells⟩ := whole _ (Nat.le_refl _)
    refine ⟨by rwa [Poly.value_put, is], fun x u says => ?_⟩
    have ⟨j, less, says⟩ := says.resolve_right id
    exact spells j (by simp at less; omega) x u says

/-- As it is where the innermost variable is not bound. -/
def outside (s : Spelling) : Spelling where
  value v := s.value v.tail
  check G := s.check { G with variables := G.variables.tail }
  sound h := s.sound ⟨h.toHolds, by simpa [Denote] using congrArg List.tail h.denote,
    fun p member => h.old p (List.mem_of_mem_tail member)⟩

def power (n : Natural) (s : Spelling) : Spelling where
  value v := s.value v ^ n.value v
  check := (copies n s.outside).check
  sound {_ _ v _ _} h := by
    have same : (s.value v ^ n.value v).letters = ((copies n s.outside).value v).letters := by
      show (List.replicate _ _).flatten = _
      simp [copies, outside, List.flatMap, List.map_const']
    rw [same]; exact Spelling.sound _ h
end Spelling

/-- An infinite word. From a start, it gives a text. -/
structure Endless where
  value : Values → Nat → Nat
  check : Given → Poly → Hint → Option Text
  sound : ∀ {G σ values start hint}, G.Fits σ values →
    Gives (check G start hint) (·.Spells σ (start.value σ) fun i => some (value values i))

/-- The hint gives the length of the word. -/
def Endless.forever (s : Spelling) : Endless where
  value v := Nimprove.forever (s.value v)
  check G start hint :=
    let place := start.add ((Poly.var G.next).mul hint.poly)
    provided (start.before G.next && hint.poly.before G.next) <|
      (s.check ⟨G.endless, G.variables, G.solved⟩ place hint.left).bind fun body =>
        provided (body.2.equals (place.add hint.poly)) (some (.loop G.next none place body.1 .nil))
  sound {G σ v start hint} h := .provided fun ok made found x u says => by
    have ⟨old, fixed⟩ := Bool.and_eq_true_iff.1 ok
    obtain ⟨body, checked, found⟩ := Option.bind_eq_some_iff.1 found
    simp only [provided, branch, Option.ite_none_right_eq_some, Option.some.injEq] at found
    obtain ⟨next, rfl⟩ := found
    have ⟨j, _, says⟩ := says.resolve_right id
    have later := h.endless j
    have ⟨stop, spells⟩ := s.sound (h.later later) body checked
    have ⟨i, w, position, is, letter⟩ := spells x u says
    simp [Poly.value_equals _ next, later.value old, later.value fixed] at stop position
    have ⟨short, _⟩ := List.getElem?_eq_some_iff.1 letter
    refine ⟨j * (s.value v).letters.length + i, w, by simp [position, stop, Int.add_assoc], is, ?_⟩
    simp [Nimprove.forever, Word.at, Word.length, Nat.mod_eq_of_lt short, letter]

def Endless.prepend (s : Spelling) (t : Endless) : Endless where
  value v := s.value v ++ t.value v
  check G start hint := (s.check G start hint.left).bind fun a => (t.check G a.2 hint.right).bind (a.1.append ·)
  sound {_ _ v _ _} h := (s.sound h).bind fun _ a => (t.sound h).bind fun _ b => .some fun x u says => by
    show ∃ i w : Nat, _ ∧ _ ∧ some ((s.value v).letters.getD i (t.value v (i - (s.value v).letters.length))) = some w
    rcases Text.says_append.1 says with says | says
    · have ⟨i, w, _⟩ := a.2 x u says; exact ⟨i, w, by grind⟩
    · have ⟨i, w, _⟩ := b x u says; exact ⟨(s.value v).letters.length + i, w, by grind⟩

theorem Given.Fits.case {G : Given} {σ values} (h : G.Fits σ values) (top : Nat.beq G.next firstIndex) :
    G.Fits (σ.put firstIndex 0) values := by
  have k := h.endless 0
  have bounds := h.bounded
  rw [← Nat.eq_of_beq_eq_true top]
  exact ⟨⟨k.natural, h.indices, fun b member => ⟨(bounds b member).1, (bounds b member).2.1, (k.bounded b member).2.2⟩⟩,
    (h.later k).denote, h.old⟩

def Sequence.spelt (w : Endless) : Sequence :=
  ⟨w.value, fun G hint => provided (Nat.beq G.next firstIndex) (w.check G .zero hint),
    fun h => .provided fun top => (w.sound (h.case top)).mono fun _ spells x v says => by
      obtain ⟨i, u, rfl, rfl, ⟨⟩⟩ := spells x v says; simp⟩

/-- The hint is a walk, or gives a position where the letters differ. -/
def Formula.same (s t : Sequence) : Formula :=
  ⟨fun v => s.value v = t.value v,
    fun G hint => (s.check G hint.left.left).bind fun a => (t.check G hint.left.right).bind fun b =>
      bif Nat.beq hint.choice 1 then provided (unlike a b .zero G.toScope hint.poly hint.right) false
      else provided (passes (onward (alike a b .zero) G.toScope .zero hint.right)) true,
    fun h => (s.sound h).bind fun _ a => (t.sound h).bind fun _ b => .cond
      (fun _ => .provided fun ok => .some ⟨nofun, fun same => ((unlike_sound h.toHolds a b ok).2 (by simp [same])).elim⟩)
      (.provided fun ok => .some ⟨fun _ => funext fun x => by
        simpa using onward_sound h.toHolds ok (alike_shows h.toHolds a b rfl) x (by simp), fun _ => rfl⟩)⟩

def Formula.startsWith (s : Sequence) (w : Spelling) : Formula :=
  ⟨fun v => StartsWith (s.value v) (w.value v),
    fun G hint => provided (Nat.beq G.next firstIndex) <| (s.check G hint.left.left).bind fun a =>
      (w.check G .zero hint.left.right).bind fun b => provided (b.2.before firstIndex) <|
        bif Nat.beq hint.choice 1 then
          provided (G.lt hint.poly b.2 && unlike a b.1 .zero G.toScope hint.poly hint.right) false
        else provided (passes (throughout (alike a b.1 .zero) G.toScope .zero b.2 hint.right)) true,
    fun {_ σ v _} h => .provided fun top => (s.sound h).bind fun _ a => (w.sound (h.case top)).bind fun made ⟨stop, spells⟩ =>
      .provided fun old => by
        rw [Poly.value_before (σ := σ) (τ := σ.put firstIndex 0) old fun _ less => if_pos less, Poly.value_zero, Int.zero_add] at stop
        have b : made.1.Agrees σ (w.value v).at := fun x v says => by
          obtain ⟨i, u, rfl, rfl, is⟩ := spells x v says; simp [Word.at, show _ = some u from is]
        refine .cond (fun _ => .provided fun ok => .some ⟨nofun, fun same => ?_⟩)
          (.provided fun ok => .some ⟨fun _ x (less : x < List.length _) => ?_, fun _ => rfl⟩)
        · have ⟨less, ok⟩ := Bool.and_eq_true_iff.1 ok
          have ⟨_, differs⟩ := unlike_sound h.toHolds a b ok
          exact (differs (by simpa using same _ (show _ < List.length _ by have := h.lt less; omega))).elim
        · simpa using throughout_sound h.toHolds ok (alike_shows h.toHolds a b rfl) x (by simp) (by omega)⟩

end
end Nimprove.Words
