/-! ## The checker for words: tables

The values of an octal game are a head and then copies of a tail. The checker reads them like the word of any game. -/

namespace Nimprove.Tables
noncomputable section
open Words
variable {f : Nat → Nat}

def entry (head tail : Block) (x : Nat) : Nat :=
  (Nat.ble head.size x).rec (head.letter x) (tail.letter (Nat.sub x head.size))

theorem entry_eq {head tail x} :
    entry head tail x = if head.size ≤ x then tail.letter (x - head.size) else head.letter x := by
  cases e : Nat.ble head.size x <;> simp only [entry, e] <;> simp [← Nat.ble_eq, e]

theorem entry_repeats (head tail) : Repeats (entry head tail) head.size tail.size := fun x late => by
  rw [entry_eq, entry_eq, if_pos late, if_pos (by omega)]
  exact Block.letter_congr (by rw [Nat.sub_add_comm late, Nat.add_mod_right])

/-- Two sequences with a common period are equal if they are so up to its end. -/
theorem same_of_repeats {g q p} (first : Repeats f q p) (second : Repeats g q p) (positive : 0 < p)
    (h : ∀ x, x < q + p → f x = g x) (x) : f x = g x := by
  induction x using Nat.strongRecOn with | _ x ih
  by_cases early : x < q + p
  · exact h x early
  · rw [show x = x - p + p by omega, first _ (by omega), second _ (by omega), ih _ (by omega)]

structure Table (f : Nat → Nat) where
  head : Block
  tail : Block
  positive : 0 < tail.size
  is : f = entry head tail

def Table.ofCode (code : List Nat) (head tail : Block)
    (shape : decide (Octal.Proper code ∧ 0 < head.size ∧ 0 < tail.size))
    (ok : allBelow (2 * head.size + 2 * tail.size + code.length) (Octal.obeys code (entry head tail))) :
    Table (octal code) :=
  have shape := of_decide_eq_true shape
  have agrees := Octal.agrees shape.1 fun x less => Octal.obeys_sound (allBelow_iff.1 ok x less)
  have repeats : Repeats (octal code) head.size tail.size := Octal.guy_smith shape.1 shape.2.1 fun x late _ => by
    rw [agrees _ (by omega), agrees _ (by omega), entry_repeats _ _ _ late]
  ⟨head, tail, shape.2.2, funext (same_of_repeats repeats (entry_repeats _ _) shape.2.2 fun x _ => agrees x (by omega))⟩

def Table.outcomes (T : Table f) (head tail : Block) (shape : decide (head.size = T.head.size ∧ tail.size = T.tail.size))
    (ok : allBelow (head.size + tail.size) fun x => Nat.beq (outcomes (entry T.head T.tail) x) (entry head tail x)) :
    Table (outcomes f) :=
  have shape := of_decide_eq_true shape
  have positive := shape.2 ▸ T.positive
  ⟨head, tail, positive, (congrArg _ T.is).trans <| funext <| same_of_repeats
    (fun x late => congrArg (min · 1) (shape.2 ▸ entry_repeats T.head T.tail x (shape.1 ▸ late))) (entry_repeats _ _)
    positive fun x less => Nat.eq_of_beq_eq_true (allBelow_iff.1 ok x less)⟩

def Table.sequence (T : Table f) : Sequence :=
  ⟨fun _ => f, fun _ _ => some (.run ⟨.zero, some (.num T.head.size 0), .zero, T.head⟩
      (.run ⟨.num T.head.size 0, none, .zero, T.tail⟩ .nil)),
    fun _ => .some fun x v says => by
      rw [congrFun T.is, entry_eq]
      rcases says with says | says | says <;> simp [Text.Says, Run.Says] at says
      · rw [if_neg (by omega)]; omega
      · rw [if_pos (by omega)]; omega⟩

def Table.cold (T : Table (Nimprove.outcomes f)) (x : Natural) : Formula :=
  ((Natural.letter T.sequence x).eq (.num 0)).as (fun v => f (x.value v) = 0)
    fun _ _ v (is : _ ↔ min (f (x.value v)) 1 = 0) => is.trans (by omega)

/-- The period `p` holds from `q` on, and not from just before. Each shorter one fails in the tail. -/
def isLeast (head tail : Block) (q p : Nat) : Bool :=
  let holds (shift x : Nat) := Nat.beq (entry head tail (x + shift)) (entry head tail x)
  decide (0 < p ∧ q ≤ head.size) && allBelow (head.size + tail.size) (fun i => holds p (q + i))
    && (Nat.beq q 0 || !holds p (q - 1))
    && allBelow p fun d => !decide (0 < d ∧ d ∣ p) || !allBelow tail.size fun i => holds d (head.size + i)

theorem Table.least (T : Table f) (q p) (ok : isLeast T.head T.tail q p) : preperiod f = q ∧ period f = p := by
  have own := entry_repeats T.head T.tail
  simp only [isLeast, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', Bool.eq_false_iff, ne_eq, allBelow_iff,
    decide_eq_true_eq, Nat.beq_eq, ← T.is] at ok own
  obtain ⟨⟨⟨⟨positive, early⟩, holds⟩, first⟩, shortest⟩ := ok
  have repeats : Repeats f q p := fun x late => by
    obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le late
    refine same_of_repeats (f := fun i => f (q + i + p)) (g := fun i => f (q + i)) (q := T.head.size)
      (fun i _ => ?_) (fun i _ => ?_) T.positive holds i <;> exact (congrArg f (by omega)).trans (own _ (by omega))
  have least := repeats.period_eq positive fun d above less divides repeats =>
    (shortest d less).elim (· ⟨above, divides⟩) (· fun i _ => repeats _ (by omega))
  exact ⟨Repeats.preperiod_eq (least ▸ repeats) fun _ => least ▸ first.resolve_left (by omega), least⟩

def Table.preperiod (T : Table f) (q p) (ok : isLeast T.head T.tail q p) : Natural :=
  (Natural.num q).as (fun _ => Nimprove.preperiod f) fun _ _ _ is => (T.least q p ok).1.symm ▸ is

def Table.period (T : Table f) (q p) (ok : isLeast T.head T.tail q p) : Natural :=
  (Natural.num p).as (fun _ => Nimprove.period f) fun _ _ _ is => (T.least q p ok).2.symm ▸ is

end
end Nimprove.Tables
