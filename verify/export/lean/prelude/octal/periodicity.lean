/-! ## Guy and Smith's periodicity theorem

By the Sprague–Grundy theorem, a move in an octal game leads to the nim-sum of the heaps that it leaves. The larger of
two such heaps is late enough to be moved by a period, so a period that has held for long enough holds for ever. -/

namespace Nimprove.Octal
variable {code : List Nat} {f g : Nat → Nat} {x v : Nat}

/-- A move that takes nothing must split the heap. -/
abbrev Proper (code : List Nat) : Prop := (code.getD 0 0).testBit 0 = false ∧ (code.getD 0 0).testBit 1 = false

theorem taken_lt {k n} (h : MayLeave code k n) : k < code.length :=
  Nat.lt_of_not_le fun late => by simp [MayLeave, late] at h

theorem taken_pos {k n} (proper : Proper code) (h : MayLeave code k n) (few : n < 2) : 0 < k := by
  have : n = 0 ∨ n = 1 := by omega
  grind [MayLeave]

/-- Some option of the heap `x` has the value `v`, if single heaps have the values `f`. -/
def Reaches (code : List Nat) (f : Nat → Nat) (x v : Nat) : Prop :=
  ∃ k, MayLeave code k 0 ∧ k = x ∧ v = 0 ∨ MayLeave code k 1 ∧ k < x ∧ v = f (x - k) ∨
    MayLeave code k 2 ∧ ∃ i j, 0 < i ∧ i ≤ j ∧ k + i + j = x ∧ v = f i ^^^ f j

theorem leaves_iff {parts} : (octalRules code).Leaves [x] parts ↔
    ∃ k, MayLeave code k 0 ∧ k = x ∧ parts = [] ∨ MayLeave code k 1 ∧ k < x ∧ parts = [[((x - k : Nat) : Int)]] ∨
      MayLeave code k 2 ∧ ∃ i j : Nat, 0 < i ∧ 0 < j ∧ k + i + j = x ∧ parts = [[(i : Int)], [(j : Int)]] := by
  refine ⟨fun ⟨_, k, sign, move⟩ => ?_, fun ⟨k, move⟩ => ⟨by simp [Ruleset.Has, octalRules], k, by omega, ?_⟩⟩
  · obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le sign
    rcases move with ⟨⟨may, _⟩, rfl⟩ | ⟨⟨may, _⟩, rfl⟩ | ⟨i, _, ⟨may, _, _⟩, rfl⟩
    · exact ⟨k, .inl ⟨may, by omega, rfl⟩⟩
    · exact ⟨k, .inr (.inl ⟨may, by omega, by simp; omega⟩)⟩
    · exact ⟨k, .inr (.inr ⟨may, i.toNat, x - k - i.toNat, by omega, by omega, by omega, by simp; omega⟩)⟩
  · rcases move with ⟨may, _, rfl⟩ | ⟨may, _, rfl⟩ | ⟨may, i, j, _, _, _, rfl⟩
    · exact .inl ⟨⟨may, by omega⟩, rfl⟩
    · exact .inr (.inl ⟨⟨may, by omega⟩, by simp [Options.Some]; omega⟩)
    · exact .inr (.inr ⟨i, by omega, ⟨may, by omega, by omega⟩, by simp [Options.Some]; omega⟩)

theorem ends (proper : Proper code) : (octalRules code).Ends := by
  refine Induction.ends_by_sum _ fun x _ _ k _ => ⟨fun _ => trivial, fun ⟨may, _⟩ => ?_, fun i _ ⟨_, _, _⟩ => ?_⟩
  · have := taken_pos proper may (by decide)
    simp [Options.All, Every, Induction.total]; omega
  · simp [Options.All, Every, Induction.total]; omega

theorem rule (proper : Proper code) (x) : IsMex (octal code x) (Reaches code (octal code) x) := by
  have sum := (ends proper).sprague_grundy rfl
  have none : (octalRules code).value [] = 0 := sum []
  have two (i j : Nat) : (octalRules code).value [[i], [j]] = octal code i ^^^ octal code j := by
    rw [sum]; simp [octal]
  suffices Reaches code (octal code) x = _ from this ▸ (ends proper).normal_rule rfl [x]
  funext v
  simp only [leaves_iff, eq_iff_iff]
  constructor
  · rintro ⟨k, ⟨may, all, rfl⟩ | ⟨may, less, rfl⟩ | ⟨may, i, j, _, _, _, rfl⟩⟩
    · exact ⟨_, ⟨k, .inl ⟨may, all, rfl⟩⟩, none⟩
    · exact ⟨_, ⟨k, .inr (.inl ⟨may, less, rfl⟩)⟩, rfl⟩
    · exact ⟨_, ⟨k, .inr (.inr ⟨may, i, j, ‹_›, by omega, ‹_›, rfl⟩)⟩, two i j⟩
  · rintro ⟨_, ⟨k, ⟨may, all, rfl⟩ | ⟨may, less, rfl⟩ | ⟨may, i, j, _, _, _, rfl⟩⟩, rfl⟩
    · exact ⟨k, .inl ⟨may, all, none⟩⟩
    · exact ⟨k, .inr (.inl ⟨may, less, rfl⟩)⟩
    · refine ⟨k, .inr (.inr ⟨may, ?_⟩)⟩
      by_cases order : i ≤ j
      · exact ⟨i, j, ‹_›, order, ‹_›, two i j⟩
      · exact ⟨j, i, ‹_›, by omega, by omega, (two i j).trans (Nat.xor_comm ..)⟩

theorem mex_unique {R S : Nat → Prop} {u v} (first : IsMex u R) (second : IsMex v S) (same : ∀ n, R n ↔ S n) : u = v := by
  rw [← first.eq, ← second.eq]; simp only [same]

theorem guy_smith (proper : Proper code) {q p : Nat} (positive : 0 < q)
    (h : ∀ x, q ≤ x → x < 2 * q + p + code.length → octal code (x + p) = octal code x) : Repeats (octal code) q p := by
  intro x
  induction x using Nat.strongRecOn with | _ x ih
  intro late
  by_cases early : x < 2 * q + p + code.length
  · exact h x late early
  refine mex_unique (rule proper _) (rule proper _) fun v => exists_congr fun k => or_congr ?_ (or_congr ?_ ?_) <;>
    refine and_congr_right fun may => ?_ <;> have := taken_lt may
  · omega
  · have := taken_pos proper may (by decide)
    rw [show x + p - k = x - k + p by omega, ih _ (by omega) (by omega)]; omega
  · refine ⟨fun ⟨i, j, _, _, _, is⟩ => ?_, fun ⟨i, j, _, _, _, is⟩ => ?_⟩
    · rw [show j = j - p + p by omega, ih (j - p) (by omega) (by omega)] at is
      by_cases order : i ≤ j - p
      · exact ⟨i, j - p, ‹_›, order, by omega, is⟩
      · exact ⟨j - p, i, by omega, by omega, by omega, is.trans (Nat.xor_comm ..)⟩
    · exact ⟨i, j + p, ‹_›, by omega, by omega, by rwa [ih j (by omega) (by omega)]⟩

/-- Values that obey the mex rule up to some heap are the game's. -/
theorem agrees (proper : Proper code) {n} (h : ∀ x, x < n → IsMex (f x) (Reaches code f x)) (x) :
    x < n → octal code x = f x := by
  induction x using Nat.strongRecOn with | _ x ih
  intro small
  refine mex_unique (rule proper x) (h x small) fun v => exists_congr fun k => or_congr .rfl (or_congr ?_ ?_) <;>
    refine and_congr_right fun may => ?_
  · have := taken_pos proper may (by decide)
    exact and_congr_right fun _ => by rw [ih (x - k) (by omega) (by omega)]
  · refine exists_congr fun i => exists_congr fun j => and_congr_right fun _ => and_congr_right fun _ =>
      and_congr_right fun _ => ?_
    rw [ih i (by omega) (by omega), ih j (by omega) (by omega)]

/-! ### The mex rule, as the kernel computes it -/

noncomputable def union (n : Nat) (bits : Nat → Nat) : Nat := n.rec 0 fun i rest => Nat.lor (bits i) rest

theorem union_bit {n bits} : (union n bits).testBit v ↔ ∃ i, i < n ∧ (bits i).testBit v := by
  induction n with
  | zero => simp [show union 0 bits = 0 from rfl]
  | succ n ih => rw [show union (n + 1) bits = bits n ||| union n bits from rfl, Nat.testBit_or]; grind

/-- It has a bit for the value of each option. -/
noncomputable def reached (code : List Nat) (f : Nat → Nat) (x : Nat) : Nat := union code.length fun k =>
  (if (code.getD k 0).testBit 0 ∧ k = x then 2 ^ 0 else 0) |||
  ((if (code.getD k 0).testBit 1 ∧ k < x then 2 ^ f (x - k) else 0) |||
  (if (code.getD k 0).testBit 2 then
    union ((x - k) / 2) fun i => Nat.pow 2 (Nat.xor (f (Nat.add i 1)) (f (Nat.sub (Nat.sub x k) (Nat.add i 1)))) else 0))

theorem reached_bit : (reached code f x).testBit v ↔ Reaches code f x v := by
  have only (P) [Decidable P] (n : Nat) : (if P then n else 0).testBit v ↔ P ∧ n.testBit v := by split <;> simp [*]
  have one (n) : (2 ^ n).testBit v ↔ v = n := by rw [Nat.testBit_two_pow]; grind
  simp only [reached, union_bit, Nat.testBit_or, Bool.or_eq_true, only, Nat.pow_eq, one, and_assoc, Nat.add_eq, Nat.sub_eq]
  refine exists_congr fun k => Iff.trans ⟨And.right, fun h => ⟨?_, h⟩⟩ (or_congr .rfl (or_congr .rfl (and_congr .rfl ?_)))
  · rcases h with h | h | h <;> exact taken_lt h.1
  · exact ⟨fun ⟨i, _, is⟩ => ⟨i + 1, _, by omega, by omega, by omega, is⟩, fun ⟨i, j, _, _, _, is⟩ =>
      ⟨i - 1, by omega, by rwa [show i - 1 + 1 = i by omega, show x - k - i = j by omega]⟩⟩

noncomputable def obeys (code : List Nat) (f : Nat → Nat) (x : Nat) : Bool :=
  Nat.beq (reached code f x % 2 ^ (f x + 1)) (2 ^ f x - 1)

theorem obeys_sound (ok : obeys code f x) : IsMex (f x) (Reaches code f x) := by
  have bit (v) := congrArg (·.testBit v) (Nat.eq_of_beq_eq_true ok)
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one] at bit
  simp only [IsMex, ← reached_bit]
  exact ⟨by simpa using bit (f x), fun v _ => by have := bit v; grind⟩

end Nimprove.Octal
