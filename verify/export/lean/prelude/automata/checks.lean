/-! ### The two checks

`horn` shows that a tuple which two automata accept is accepted by a third. `for_all` shows that wherever one automaton
accepts, some further number makes another reject. A certificate for either is a list of nodes that is closed under all
letters. The kernel remembers each term that it has computed, so the indices of tables are computed before they are used. -/

namespace Nimprove.Automata
noncomputable section

def strict {α : Type} (n : Nat) (use : Nat → α) : α := (Nat.add n 1).rec (use 0) fun m _ => use m
/-- True for the dead state. -/
def unlessDead (q : Nat) (use : Nat → Bool) : Bool := q.rec true fun m _ => use (Nat.succ m)
def each {α : Type} (l : List α) (test : α → Bool) : Bool := l.rec true fun a _ rest => (test a).rec false rest
def union (l : List Nat) (mask : Nat → Nat) : Nat := l.rec 0 fun a _ rest => Nat.lor (strict a mask) rest
def bit (i : Nat) : Nat := Nat.pow 2 i

@[simp] theorem strict_eq {α} (n) (use : Nat → α) : strict n use = use n := rfl
@[simp] theorem unlessDead_iff {q use} : unlessDead q use = true ↔ (q ≠ 0 → use q = true) := by
  cases q
  · exact ⟨nofun, fun _ => rfl⟩
  · simp [unlessDead]
@[simp] theorem each_iff {α} {l : List α} {test} : each l test = true ↔ ∀ a ∈ l, test a = true := by
  induction l with
  | nil => simp [each]
  | cons a l ih => show (test a).rec false (each l test) = true ↔ _; cases h : test a <;> simp [h, ih]
@[simp] theorem union_iff {l mask i} : (union l mask).testBit i ↔ ∃ a ∈ l, (mask a).testBit i := by
  induction l with
  | nil => simp [union]
  | cons a l ih => show (mask a ||| union l mask).testBit i ↔ _; simp [ih]
@[simp] theorem bit_iff {i j} : (bit i).testBit j ↔ i = j := by
  show (2 ^ i).testBit j ↔ _; simp [Nat.testBit_two_pow]

/-- Numbers of `width` bits, with `count` of them on each page. -/
def entry (width count : Nat) (pages : List Nat) (i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight (strict (Nat.div i count) (nth 0 pages)) (Nat.mul width (Nat.mod i count))) (Nat.pow 2 width)

def index (digits : Nat) (letter : List Nat) : Nat := letter.rec 0 fun d _ rest => Nat.add d (Nat.mul digits rest)

def table (N : Numeration) (letters start : Nat) (rows : Nat → Nat) (finals : Nat) : Dfa :=
  ⟨start, fun q letter => strict (Nat.add (Nat.mul q letters) (index (N.a + N.b) letter)) rows, finals.testBit⟩

def letters (N : Numeration) : Nat → List (List Nat)
  | 0 => [[]]
  | k + 1 => (letters N k).flatMap fun rest => (List.range (N.a + N.b)).map (· :: rest)

theorem mem_letters {N : Numeration} {n xs} (h : N.Fits (n + 1) xs) : N.digits n xs ∈ letters N xs.length := by
  induction xs with
  | nil => simp [letters, Numeration.digits]
  | cons x xs ih =>
    rw [Numeration.Fits, List.forall_mem_cons] at h
    exact List.mem_flatMap.2 ⟨_, ih h.2, List.mem_map.2 ⟨_, List.mem_range.2 (N.digit_lt h.1), rfl⟩⟩

/-- The nodes are checked in groups, which bounds the memory. -/
def Checked (test : Nat → Bool) (count : Nat) : Prop := ∀ i, i < count → test i = true
def group (test : Nat → Bool) (first count : Nat) : Bool :=
  count.rec true fun i rest => (strict (Nat.add first i) test).rec false rest

theorem Checked.none (test) : Checked test 0 := nofun
theorem Checked.more {test first} (h : Checked test first) (count) (checked : group test first count = true) :
    Checked test (first + count) := by
  induction count with
  | zero => exact h
  | succ count ih =>
    have step : (test (first + count)).rec false (group test first count) = true := checked
    cases last : test (first + count) <;> rw [last] at step
    · cases step
    · exact fun i less => if earlier : i < first + count then ih step i earlier else (show first + count = i by omega) ▸ last

structure Triples where
  count : Nat
  (first second third : Nat → Nat)
  /-- Where a triple stands, if it is one of them. -/
  place : Nat → Nat → Nat → Nat

/-- From keys in increasing order, which have the second, the first and the third state as digits in some base. -/
def Triples.sorted (count base : Nat) (key : Nat → Nat) : Triples :=
  ⟨count, fun i => Nat.mod (Nat.div (key i) base) base, fun i => Nat.div (Nat.div (key i) base) base,
    fun i => Nat.mod (key i) base, fun p q r => strict (Nat.add (Nat.mul (Nat.add (Nat.mul q base) p) base) r) fun wanted =>
      (Nat.succ count.log2).rec (motive := fun _ => Nat → Nat) (fun i => i)
        (fun depth search i => strict (Nat.add i (Nat.pow 2 depth)) fun j =>
          (Nat.ble count j).rec ((Nat.ble (key j) wanted).rec (search i) (search j)) (search i)) 0⟩

namespace Triples
variable (T : Triples)

def knows (p q r : Nat) : Bool := strict (T.place p q r) fun i =>
  Nat.blt i T.count && Nat.beq (T.first i) p && Nat.beq (T.second i) q && Nat.beq (T.third i) r

def closed (alphabet : List (List Nat)) (A B C : Dfa) (i : Nat) : Bool :=
  strict (T.first i) fun p => strict (T.second i) fun q => strict (T.third i) fun r =>
    (!A.ends p || !B.ends q || C.ends r) && each alphabet fun letter =>
      unlessDead (A.next p letter) fun p => unlessDead (B.next q letter) fun q => strict (C.next r letter) (T.knows p q)

def starts (A B C : Dfa) : Bool := unlessDead A.start fun p => unlessDead B.start fun q => T.knows p q C.start
end Triples

theorem horn {N A B C a b c} (T : Triples) (xs : List Int) (k) (length : xs.length = k)
    (closed : Checked (T.closed (letters N k) (Dfa.on A a) (Dfa.on B b) (Dfa.on C c)) T.count)
    (starts : T.starts A B C = true) : Has N A (pick 0 a xs) → Has N B (pick 0 b xs) → Has N C (pick 0 c xs) := by
  have run (n) : ∀ p q r ys, ys.length = k → N.Fits n ys → (p ≠ 0 → q ≠ 0 → T.knows p q r = true) →
      Accepts N (A.on a) n p ys → Accepts N (B.on b) n q ys → Accepts N (C.on c) n r ys := by
    induction n using Nat.strongRecOn with | _ n ih
    intro p q r ys length fits known first second
    have known := known (fun zero => dead (zero ▸ first)) (fun zero => dead (zero ▸ second))
    simp only [Triples.knows, strict_eq, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq] at known
    have node := closed _ known.1.1.1
    simp only [Triples.closed, strict_eq, known.1.1.2, known.1.2, known.2, Bool.and_eq_true, each_iff, unlessDead_iff] at node
    cases n with
    | zero => simp only [Accepts] at *; simpa [first, second] using node.1
    | succ n =>
      exact ih n (Nat.lt_succ_self n) _ _ _ _ (by simpa [Numeration.rests] using length) (N.fits_rests n ys)
        (node.2 _ (length ▸ mem_letters fits)) first second
  simp only [← has_on, Triples.starts, unlessDead_iff] at *
  exact fun ⟨i, first⟩ ⟨j, second⟩ => ⟨i + j + (xs.map Int.toNat).sum, fun n large =>
    run n _ _ _ _ (by simpa using length) (N.fits_large (by omega)) starts (first n (by omega)) (second n (by omega))⟩

/-- A node is a state of the accepting automaton, with a set of members. A member `2p` is the state `p` of the rejecting
automaton, and `2p + 1` is that state just after the hidden digit `a`. -/
structure Subsets where
  count : Nat
  state : Nat → Nat
  /-- Where the members of each node begin in `member`. -/
  offset : Nat → Nat
  member : Nat → Nat
  /-- The next node, for each node and letter. -/
  edges : Dfa

def successors (N : Numeration) (A : Dfa) (letter : List Nat) (m : Nat) : Nat :=
  strict (Nat.div m 2) fun p => union (List.range (if m % 2 = 1 then 1 else N.a + N.b)) fun d =>
    bit (Nat.add (Nat.mul 2 (A.next p (d :: letter))) (if d = N.a then 1 else 0))

namespace Subsets
variable (S : Subsets)
def members (i : Nat) : List Nat :=
  (Nat.sub (strict (i + 1) S.offset) (S.offset i)).rec [] fun j rest => strict (Nat.add (S.offset i) j) S.member :: rest
def mask (i : Nat) : Nat := union (S.members i) bit

def closed (N : Numeration) (alphabet : List (List Nat)) (A C : Dfa) (i : Nat) : Bool :=
  strict (S.state i) fun r =>
    (!C.ends r || (S.members i).any fun m => !A.ends (m / 2) && (m % 2 != 1 || 0 < N.V 0)) &&
    each alphabet fun letter => unlessDead (C.next r letter) fun r => strict (S.edges.step i letter) fun j =>
      Nat.blt j S.count && Nat.beq (S.state j) r &&
        Nat.beq (Nat.land (S.mask j) (union (S.members i) (successors N A letter))) (S.mask j)

/-- The hidden number may be the longest. So each member of the first node follows, by zeros on the other tracks, from
the start or from a member before it. -/
def reached (N : Numeration) (A : Dfa) (zeros : List Nat) (l : List Nat) : Nat → Bool :=
  l.rec (fun _ => true) fun m _ rest known =>
    strict m fun m => known.testBit m && strict (Nat.lor known (successors N A zeros m)) rest

def starts (N : Numeration) (k : Nat) (A C : Dfa) : Bool :=
  0 < S.count && S.state 0 == C.start && reached N A (List.replicate k 0) (S.members 0) (bit (2 * A.start))
end Subsets

def Fails (N : Numeration) (A : Dfa) (n : Nat) (ys : List Nat) (m : Nat) : Prop :=
  ∃ x, x < (if m % 2 = 1 then N.V n else N.U n) ∧ ¬ Accepts N A n (m / 2) (x :: ys)

theorem Fails.earlier {N : Numeration} {A n ys m m'} (edge : (successors N A (N.digits n ys) m).testBit m')
    (h : Fails N A n (N.rests n ys) m') : Fails N A (n + 1) ys m := by
  simp only [successors, strict_eq, union_iff, bit_iff, List.mem_range] at edge
  obtain ⟨d, digit, next⟩ := edge
  obtain ⟨x, bound, rejects⟩ := h
  have next : 2 * A.next (m / 2) (d :: N.digits n ys) + (if d = N.a then 1 else 0) = m' := next
  have := (N.sizes n).2.1
  have grows := N.grows
  have less : x < N.U n := by split at bound <;> omega
  refine ⟨x + d * N.U n, ?_, fun yes => rejects ?_⟩
  · split at digit
    · next flag => rw [if_pos flag, N.V_succ, show d = 0 by omega]; omega
    · next flag =>
      rw [if_neg flag, N.U_succ]
      split at next
      · next top => rw [if_pos (by omega)] at bound; rw [top, show N.b = 1 by omega]; omega
      · have := Nat.mul_le_mul_right (N.U n) (show d + 1 ≤ N.a by omega); rw [Nat.add_mul] at this; omega
  · have yes : Accepts N A n (A.next (m / 2) ((x + d * N.U n) / N.U n :: N.digits n ys))
        ((x + d * N.U n) % N.U n :: N.rests n ys) := yes
    rw [Nat.add_mul_div_right _ _ (N.U_pos n), Nat.add_mul_mod_self_right, Nat.div_eq_of_lt less, Nat.mod_eq_of_lt less,
      Nat.zero_add] at yes
    rwa [show m' / 2 = A.next (m / 2) (d :: N.digits n ys) by split at next <;> omega]

theorem for_all {N A C a} (S : Subsets) (ys : List Int) (k) (length : ys.length = k)
    (closed : Checked (S.closed N (letters N k) (Dfa.on A a) C) S.count) (starts : S.starts N k (Dfa.on A a) C = true)
    (stable : Stable (Dfa.on A a) (k + 1)) (h : ∀ x ≥ (0 : Int), Has N A (pick 0 a (x :: ys))) : Has N C.flip ys := by
  simp only [← has_on] at h
  generalize A.on a = A at *
  have run (n) : ∀ i zs, zs.length = k → N.Fits n zs → i < S.count → Accepts N C n (S.state i) zs →
      ∃ m ∈ S.members i, Fails N A n zs m := by
    induction n using Nat.strongRecOn with | _ n ih
    intro i zs length fits less accepts
    have node := closed i less
    simp only [Subsets.closed, strict_eq, Bool.and_eq_true, each_iff, unlessDead_iff, Nat.beq_eq, Nat.blt_eq] at node
    cases n with
    | zero =>
      have some := node.1
      simp only [show C.ends (S.state i) = true from accepts] at some
      obtain ⟨m, member, rejects, room⟩ : ∃ m ∈ S.members i, A.ends (m / 2) = false ∧ (m % 2 = 0 ∨ 0 < N.V 0) := by simpa using some
      exact ⟨m, member, 0, by have := N.U_zero; split <;> omega, by simp [Accepts, rejects]⟩
    | succ n =>
      have accepts : Accepts N C n (C.next (S.state i) (N.digits n zs)) (N.rests n zs) := accepts
      have ⟨⟨less, state⟩, subset⟩ := node.2 _ (length ▸ mem_letters fits) fun zero => dead (zero ▸ accepts)
      have ⟨m', member, fails⟩ := ih n (Nat.lt_succ_self n) _ (N.rests n zs) (by simpa [Numeration.rests] using length)
        (N.fits_rests n zs) less (state ▸ accepts)
      have inside : (S.mask (S.edges.step i (N.digits n zs))).testBit m' := union_iff.2 ⟨m', member, bit_iff.2 rfl⟩
      rw [← subset, Nat.land_eq, Nat.testBit_and, Bool.and_eq_true] at inside
      have ⟨m, member, edge⟩ := union_iff.1 inside.2
      exact ⟨m, member, fails.earlier edge⟩
  let Sound (m : Nat) := ∀ n, N.Fits n (ys.map Int.toNat) → ¬ Fails N A n (ys.map Int.toNat) m
  have grown (l) : ∀ known, (∀ m, known.testBit m → Sound m) → Subsets.reached N A (List.replicate k 0) l known = true →
      ∀ m ∈ l, Sound m := by
    induction l with
    | nil => simp
    | cons m l ih =>
      intro known sound checked
      have ⟨own, rest⟩ : known.testBit m ∧ Subsets.reached N A _ l (known ||| successors N A (List.replicate k 0) m) :=
        Bool.and_eq_true_iff.1 checked
      refine List.forall_mem_cons.2 ⟨sound m own, ih _ (fun m' either => ?_) rest⟩
      rw [Nat.testBit_or, Bool.or_eq_true] at either
      refine either.elim (sound m') fun edge n fits fails => sound m own _ fits.more (.earlier (m' := m') ?_ ?_)
      · rwa [fits.leading.1, List.length_map, length]
      · rwa [fits.leading.2]
  simp only [Subsets.starts, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at starts
  refine has_of_fits fun n fits => accepts_flip.2 fun accepts => ?_
  have ⟨m, member, fails⟩ := run n 0 _ (by simpa using length) fits starts.1.1 (starts.1.2 ▸ accepts)
  refine grown _ _ (fun m start n fits ⟨x, bound, rejects⟩ => ?_) starts.2 m member n fits fails
  obtain rfl := bit_iff.1 start
  rw [if_neg (by omega)] at bound
  rw [Nat.mul_div_cancel_left _ Nat.two_pos] at rejects
  subst length
  exact rejects ((Stable.has (xs := ↑x :: ys) stable (List.forall_mem_cons.2 ⟨bound, fits⟩)).1 (h x (Int.natCast_nonneg x)))

/-! These take a formula apart. The second case of each split has the opposite of the first. -/

theorem of_or {P Q : Prop} (h : P ∨ Q) : P ∨ ¬ P ∧ Q := by grind
theorem of_implies {P Q : Prop} (h : P → Q) : ¬ P ∨ P ∧ Q := by grind
theorem of_not_and {P Q : Prop} (h : ¬ (P ∧ Q)) : ¬ P ∨ P ∧ ¬ Q := by grind
theorem of_iff {P Q : Prop} (h : P ↔ Q) : P ∧ Q ∨ ¬ P ∧ ¬ Q := by grind
theorem of_not_iff {P Q : Prop} (h : ¬ (P ↔ Q)) : P ∧ ¬ Q ∨ ¬ P ∧ Q := by grind
theorem of_not_or {P Q : Prop} (h : ¬ (P ∨ Q)) : ¬ P ∧ ¬ Q := by grind
theorem of_not_implies {P Q : Prop} (h : ¬ (P → Q)) : P ∧ ¬ Q := by grind
theorem of_not_not {P : Prop} (h : ¬ ¬ P) : P := by grind
theorem of_not_all {P : Int → Prop} (h : ¬ ∀ x ≥ (0 : Int), P x) : ∃ x ≥ (0 : Int), ¬ P x := by grind
theorem of_not_some {P : Int → Prop} (h : ¬ ∃ x ≥ (0 : Int), P x) : ∀ x ≥ (0 : Int), ¬ P x := by grind

end
end Nimprove.Automata
