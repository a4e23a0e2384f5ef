/-! ### The values of a game, by an automaton

An automaton that passes the mex rule has every position with its nim-value. It may have other pairs too, which is how
one for the cold positions says nothing of the higher values. -/

namespace Nimprove.Graphs
open Automata Induction

def Natural : Nat → List Int → Prop
  | 0, [] => True
  | d + 1, x :: rest => 0 ≤ x ∧ Natural d rest
  | _, _ => False

theorem natural_iff {d p} : Natural d p ↔ Tuple d p := by
  induction d generalizing p <;> cases p <;> simp_all [Natural, Tuple] <;> grind

variable (N : Numeration) (A : Dfa) (G : Ruleset)

def Known (p : Position) : Prop := Natural G.heaps p → Has N A (p ++ [G.grundy p])

/-- The mex rule at `p`, where all parts of its options are known. -/
def Reaches (p : Position) (v : Int) : Prop := (G.moves p).Some fun parts => Every (Known N A G) parts ∧ valueOf G parts = v
def Differs (p : Position) : Prop := (G.moves p).All fun parts => Every (Known N A G) parts ∧ ¬ valueOf G parts = G.grundy p
def Obeys (p : Position) : Bool → Prop
  | false => Differs N A G p ∧ ∀ v ≥ (0 : Int), v < G.grundy p → Reaches N A G p v
  | true => (G.grundy p = 1 ∧ ¬ (G.moves p).Some fun _ => True) ∨ ((G.moves p).Some fun _ => True) ∧
    Differs N A G p ∧ ∀ v ≥ (0 : Int), v < G.grundy p → Reaches N A G p v

theorem by_mex (ends : G.Ends) (play : if G.misere then Misere G else Normal G)
    (step : ForAll G.heaps fun p => (G.condition p → Obeys N A G p G.misere) → Has N A (p ++ [G.grundy p])) :
    ∀ p, Known N A G p := by
  intro p
  induction p using ends.descends.induction with | _ p ih
  intro natural
  have tuple := natural_iff.1 natural
  refine forAll_iff.1 step p tuple fun condition => ?_
  have has : G.Has p := ⟨tuple.1, tuple.2, condition⟩
  have known (parts) (move : (G.moves p).Some (· = parts)) : Every (Known N A G) parts :=
    every_iff.2 fun q member => ih q ⟨parts, ⟨has, move⟩, member⟩
  have differs (option : AtEach G fun p => (G.moves p).All fun parts => ¬ valueOf G parts = G.grundy p) : Differs N A G p :=
    Options.all_iff.2 fun parts move => ⟨known parts move, Options.all_iff.1 (atEach_iff.1 option p has) parts move⟩
  have reaches {v} (some : (G.moves p).Some (valueOf G · = v)) : Reaches N A G p v :=
    have ⟨parts, move, value⟩ := Options.some_iff.1 some
    Options.some_iff.2 ⟨parts, move, known parts move, value⟩
  cases misere : G.misere <;> rw [misere] at play
  · have play : Normal G := play
    exact ⟨differs play.option, fun v sign less => reaches (forAll_iff.1 play.reach p tuple v sign condition less)⟩
  · have play : Misere G := play
    by_cases some : (G.moves p).Some fun _ => True
    · exact .inr ⟨some, differs play.option, fun v sign less =>
        reaches ((forAll_iff.1 play.reach p tuple v sign condition less).resolve_right (·.2 some))⟩
    · exact .inl ⟨(atEach_iff.1 play.ending p has).resolve_right some, some⟩

end Nimprove.Graphs
