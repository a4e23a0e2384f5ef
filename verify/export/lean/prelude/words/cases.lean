/-! ## The checker for words: cases

In a case, each parameter is a polynomial in variables that range over all natural numbers. A formula is shown on a case
by evaluating it there, or by a walk over one variable whose cells lie in other cases. -/

namespace Nimprove.Words
noncomputable section
open Scope

structure Covered (F : Formula) where
  parameters : List Poly
  holds : ∀ {σ values}, (∀ v, 0 ≤ σ v) → Denote σ parameters values → F.value values

def samePolys : List Poly → List Poly → Bool
  | p :: ps, q :: qs => p.equals q && samePolys ps qs
  | ps, qs => ps.isEmpty && qs.isEmpty

theorem samePolys_sound (σ : Env) {ps qs} (ok : samePolys ps qs) : ps.map (·.value σ) = qs.map (·.value σ) := by
  fun_induction samePolys ps qs <;> simp only [Bool.and_eq_true, List.isEmpty_iff] at ok
  next ih => simp only [List.map, ih ok.2, Poly.value_equals σ ok.1]
  next => rw [ok.1, ok.2]

def isTrue (F : Formula) (parameters : List Poly) (solved : List Solved) (hint : Hint) : Bool :=
  parameters.all (·.before firstIndex) && (F.check ⟨top, parameters, solved⟩ hint).any id

def Covered.whole (F : Formula) (parameters solved hint) (ok : isTrue F parameters solved hint) : Covered F where
  parameters := parameters
  holds natural denote :=
    have ⟨old, ok⟩ := Bool.and_eq_true_iff.1 ok
    have ⟨_, is, true_⟩ := (F.sound (G := ⟨top, parameters, solved⟩) ⟨top_holds natural, denote, List.all_eq_true.1 old⟩).any ok
    is.1 true_

def Hint.polys : Hint → List Poly | .link p more => p :: more.polys | _ => []

/-- With `x` for the variable `u`, the instance lies in a part. The hint picks it, and gives its variables. -/
def liesIn {F} (parameters : List Poly) (u : Nat) (parts : List (Covered F)) (Γ : Scope) (x : Poly) (hint : Hint) : Bool :=
  parts[hint.choice]?.any fun part => hint.left.polys.all (Γ.le .zero) &&
    samePolys (part.parameters.map (·.subst 0 (hint.left.polys.getD · .zero)))
      (parameters.map (·.subst 0 fun v => bif Nat.beq v u then x else .var v))

def isSplit {F} (parameters : List Poly) (u : Nat) (parts : List (Covered F)) (hint : Hint) : Bool :=
  parameters.all (·.before firstIndex) && passes (onward (each (liesIn parameters u parts)) top .zero hint)

def Covered.split (F : Formula) (parameters u) (parts : List (Covered F)) (hint) (ok : isSplit parameters u parts hint) :
    Covered F where
  parameters := parameters
  holds {σ values} natural denote := by
    have ⟨old, ok⟩ := Bool.and_eq_true_iff.1 ok
    refine onward_sound (P := fun x => x = σ u → F.value values) (top_holds natural) ok
      (each_shows fun {_ τ _ note} later ok is => ?_) _ (natural u) rfl
    simp only [liesIn, Option.any_eq_true, Bool.and_eq_true, List.all_eq_true] at ok old
    obtain ⟨part, _, natural, same⟩ := ok
    refine part.holds (σ := fun v => (note.left.polys.getD v .zero).value τ) (fun v => ?_) (.trans ?_ denote)
    · rw [List.getD_eq_getElem?_getD]
      cases e : note.left.polys[v]?
      · exact Int.le_refl _
      · exact later.le (natural _ (List.mem_of_getElem? e))
    · have same := samePolys_sound τ same
      simp only [List.map_map, Function.comp_def, Poly.value_subst] at same
      refine same.trans (List.map_congr_left fun p member => Poly.value_before (old p member) fun v less => ?_)
      cases e : Nat.beq v u <;> simp_all [mix, later.same v less]

/-- The case in which each parameter is a variable of its own holds every instance. -/
theorem Covered.all {F} (c : Covered F) (n : Nat) (ok : samePolys c.parameters ((List.range n).reverse.map .var))
    (values : Values) (length : values.length = n) : F.value values := by
  refine c.holds (σ := fun v => values.getD (n - 1 - v) 0) (fun _ => Int.natCast_nonneg _) ((samePolys_sound _ ok).trans ?_)
  refine List.ext_getElem (by simp [length]) fun i _ less => ?_
  rw [List.length_map] at less
  simp [show n - 1 - (n - 1 - i) = i by omega, less]

/-- A case in which each parameter is a number holds that instance. -/
theorem Covered.one {F} (c : Covered F) (values : Values) (ok : samePolys c.parameters (values.map (.num · 0))) :
    F.value values :=
  c.holds (σ := fun _ => 0) (fun _ => Int.le_refl _) ((samePolys_sound _ ok).trans (by simp [Function.comp_def]))

end
end Nimprove.Words
