/-! ## The checker for arithmetic

A certificate shows that some premises about two integers `x` and `y` cannot all hold. It lists clauses, each with its
reason: an instance of a premise, the meaning of a conjunction, a weighted sum of inequalities, or unit propagation.
The last clause is empty. `refute` is the result.

The functions that run most are written with recursors and `Nat`'s own operations, which the kernel reduces fastest. -/

namespace Nimprove.Arithmetic
noncomputable section

/-! ### Premises -/

/-- What the symbols of the premises stand for. -/
structure Context where
  inputs : List Nat
  naturals : List (Nat → Nat → Nat)
  integers : List (Int → Int → Int)
  relations : List (Nat → Nat → Prop)

open Classical in
/-- Every symbol as a function on the integers. A relation gives 0 where it holds, and -1 elsewhere. -/
def Context.apply (Γ : Context) (kind symbol : Nat) (x y : Int) : Int :=
  match kind with
  | 0 => (nth (fun _ _ => 0) Γ.naturals symbol x.toNat y.toNat : Nat)
  | 1 => nth (fun _ _ => 0) Γ.integers symbol x y
  | _ => if nth (fun _ _ => True) Γ.relations symbol x.toNat y.toNat then 0 else -1

inductive N
  | input (i : Nat) | bound (i : Nat) | num (n : Nat)
  | add (s t : N) | mul (s t : N) | div (s t : N) | mod (s t : N) | app (symbol : Nat) (s t : N)

inductive Z
  | x | y | num (n : Nat) | cast (t : N) | neg (t : Z)
  | add (s t : Z) | sub (s t : Z) | mul (s t : Z) | div (s t : Z) | mod (s t : Z) | app (kind symbol : Nat) (s t : Z)

inductive F
  | true | false | nle (s t : N) | nlt (s t : N) | neq (s t : N) | le (s t : Z) | lt (s t : Z) | eq (s t : Z)
  | rel (symbol : Nat) (s t : N) | not (p : F) | and (p q : F) | or (p q : F) | imp (p q : F) | iff (p q : F)
  /-- `t` is a natural number, and `p` holds of it. -/
  | given (t : Z) (p : F)
  /-- If `t` is a natural number, `p` holds of it. -/
  | whenever (t : Z) (p : F)

def N.value (Γ : Context) (bounds : List Nat) : N → Nat
  | input i => nth 0 Γ.inputs i
  | bound i => nth 0 bounds i
  | num n => n
  | add s t => s.value Γ bounds + t.value Γ bounds
  | mul s t => s.value Γ bounds * t.value Γ bounds
  | div s t => s.value Γ bounds / t.value Γ bounds
  | mod s t => s.value Γ bounds % t.value Γ bounds
  | app f s t => nth (fun _ _ => 0) Γ.naturals f (s.value Γ bounds) (t.value Γ bounds)

def Z.value (Γ : Context) (u v : Int) (bounds : List Nat) : Z → Int
  | x => u
  | y => v
  | num n => Int.ofNat n
  | cast t => (t.value Γ bounds : Nat)
  | neg t => - t.value Γ u v bounds
  | add s t => s.value Γ u v bounds + t.value Γ u v bounds
  | sub s t => s.value Γ u v bounds - t.value Γ u v bounds
  | mul s t => s.value Γ u v bounds * t.value Γ u v bounds
  | div s t => s.value Γ u v bounds / t.value Γ u v bounds
  | mod s t => s.value Γ u v bounds % t.value Γ u v bounds
  | app kind f s t => Γ.apply kind f (s.value Γ u v bounds) (t.value Γ u v bounds)

def F.Holds (Γ : Context) (u v : Int) (bounds : List Nat) : F → Prop
  | true => True
  | false => False
  | nle s t => s.value Γ bounds ≤ t.value Γ bounds
  | nlt s t => s.value Γ bounds < t.value Γ bounds
  | neq s t => s.value Γ bounds = t.value Γ bounds
  | le s t => s.value Γ u v bounds ≤ t.value Γ u v bounds
  | lt s t => s.value Γ u v bounds < t.value Γ u v bounds
  | eq s t => s.value Γ u v bounds = t.value Γ u v bounds
  | rel r s t => nth (fun _ _ => True) Γ.relations r (s.value Γ bounds) (t.value Γ bounds)
  | not p => ¬ p.Holds Γ u v bounds
  | and p q => p.Holds Γ u v bounds ∧ q.Holds Γ u v bounds
  | or p q => p.Holds Γ u v bounds ∨ q.Holds Γ u v bounds
  | imp p q => p.Holds Γ u v bounds → q.Holds Γ u v bounds
  | iff p q => p.Holds Γ u v bounds ↔ q.Holds Γ u v bounds
  | given t p => 0 ≤ t.value Γ u v bounds ∧ p.Holds Γ u v ((t.value Γ u v bounds).toNat :: bounds)
  | whenever t p => 0 ≤ t.value Γ u v bounds → p.Holds Γ u v ((t.value Γ u v bounds).toNat :: bounds)

/-! ### Polynomials -/

/-- Coefficients, each with a sorted list of variables. -/
abbrev Poly := List (Int × List Nat)

def product (ρ : Nat → Int) (variables : List Nat) : Int := variables.foldr (ρ · * ·) 1

def Poly.value (ρ : Nat → Int) (p : Poly) : Int := p.foldr (fun term => (term.1 * product ρ term.2 + ·)) 0

def same (m n : List Nat) : Bool :=
  m.rec (motive := fun _ => List Nat → Bool) (·.isEmpty)
    (fun a _ rest n => n.rec false fun b n _ => (Nat.beq a b).rec false (rest n)) n

def put (v : Nat) (m : List Nat) : List Nat := m.rec [v] fun a m rest => (Nat.ble v a).rec (a :: rest) (v :: a :: m)

def Poly.put (c : Int) (m : List Nat) (p : Poly) : Poly :=
  p.rec [(c, m)] fun term p rest => (same m term.2).rec (term :: rest) ((Int.add c term.1, m) :: p)

/-- `c * m * p + q`. -/
def Poly.addTimes (c : Int) (m : List Nat) (p q : Poly) : Poly :=
  p.rec q fun term _ rest => Poly.put (Int.mul c term.1) (m.rec term.2 fun v _ => Arithmetic.put v) rest

def Poly.add (p q : Poly) : Poly := Poly.addTimes 1 [] q p
def Poly.sub (p q : Poly) : Poly := Poly.addTimes (-1) [] q p
def Poly.mul (p q : Poly) : Poly := p.rec [] fun term _ => Poly.addTimes term.1 term.2 q
def Poly.num (c : Int) : Poly := [(c, [])]
def Poly.var (v : Nat) : Poly := [(1, [v])]
def Poly.equals (p q : Poly) : Bool := (p.sub q).all (·.1 == 0)
def Poly.Below (p : Poly) (n : Nat) : Bool := p.all (·.2.all (· < n))

section
variable {ρ : Nat → Int}

@[simp] theorem Poly.value_nil : Poly.value ρ [] = 0 := rfl
@[simp] theorem Poly.value_cons {t p} : Poly.value ρ (t :: p) = t.1 * product ρ t.2 + Poly.value ρ p := rfl
@[simp] theorem product_nil : product ρ [] = 1 := rfl
@[simp] theorem product_cons {v m} : product ρ (v :: m) = ρ v * product ρ m := rfl

theorem branch {α : Type} (b : Bool) (no yes : α) : Bool.rec (motive := fun _ => α) no yes b = if b then yes else no := by
  cases b <;> rfl

theorem same_eq {m n : List Nat} : same m n → m = n := by
  induction m generalizing n <;> cases n <;> simp_all [same, branch]
  grind

theorem product_put (v m) : product ρ (put v m) = ρ v * product ρ m := by
  induction m <;> simp_all [put, branch]
  split <;> simp_all <;> grind

theorem Poly.value_put (c m p) : (Poly.put c m p).value ρ = c * product ρ m + p.value ρ := by
  induction p <;> simp_all [Poly.put, branch]
  split
  · next h => cases same_eq h; simp; grind
  · simp_all; grind

@[simp] theorem Poly.value_addTimes (c m p q) :
    (Poly.addTimes c m p q).value ρ = c * product ρ m * p.value ρ + q.value ρ := by
  have merged (n : List Nat) : product ρ (m.rec n fun v _ => Arithmetic.put v) = product ρ m * product ρ n := by
    induction m <;> simp_all [product_put]; grind
  induction p <;> simp_all [Poly.addTimes, Poly.value_put]; grind

@[simp] theorem Poly.value_add (p q : Poly) : (p.add q).value ρ = p.value ρ + q.value ρ := by simp [Poly.add]; omega
@[simp] theorem Poly.value_sub (p q : Poly) : (p.sub q).value ρ = p.value ρ - q.value ρ := by simp [Poly.sub]; omega
@[simp] theorem Poly.value_num (c) : (Poly.num c).value ρ = c := by simp [Poly.num]
@[simp] theorem Poly.value_var (v) : (Poly.var v).value ρ = ρ v := by simp [Poly.var]
@[simp] theorem Poly.value_mul (p q : Poly) : (p.mul q).value ρ = p.value ρ * q.value ρ := by
  induction p <;> simp_all [Poly.mul]; grind

theorem Poly.value_equals {p q : Poly} (h : p.equals q) : p.value ρ = q.value ρ := by
  have zero (r : Poly) : r.all (·.1 == 0) → r.value ρ = 0 := by induction r <;> simp_all; grind
  have := zero _ h
  rw [Poly.value_sub] at this; omega

theorem Poly.value_below {σ : Nat → Int} {p : Poly} {n : Nat} (h : p.Below n) (agree : ∀ v, v < n → σ v = ρ v) :
    p.value σ = p.value ρ := by
  have each (m : List Nat) : m.all (· < n) → product σ m = product ρ m := by induction m <;> simp_all
  induction p with
  | nil => rfl
  | cons t p ih => simp only [Poly.Below, List.all_cons, Bool.and_eq_true] at h; simp [each _ h.1, ih h.2]
end

/-! ### Certificates -/

/-- Has the kernel compute `n` once, before it is used. -/
def force {α : Type} (n : Nat) (use : Nat → α) : α := n.rec (use 0) fun m _ => use m.succ

@[simp] theorem force_eq {α : Type} (n : Nat) (use : Nat → α) : force n use = use n := by cases n <;> rfl

/-- A list in one number. The lowest byte is the width of the entries, which follow up to a leading 1. -/
def unpack (n : Nat) : List Nat :=
  force (Nat.pow 2 (Nat.mod n 256)) fun base =>
    n.rec (motive := fun _ => Nat → List Nat) (fun _ => [])
      (fun _ more rest => force rest fun rest =>
        (Nat.ble rest 1).rec (force (Nat.mod rest base) (· :: more (Nat.div rest base))) [])
      (Nat.div n 256)

/-- The literal `2 * v` says that the proposition `v` holds, and `2 * v + 1` that it fails. -/
structure Certificate where
  premises : List F
  /-- The first variables are the inputs. -/
  inputs : Nat
  /-- Bits for one coefficient in a weighted sum. -/
  width : Nat
  /-- Its variables. Monomial 0 has none. -/
  monomial : Nat → List Nat
  /-- A polynomial. Each term is `2^17 * size + 2^16 * sign + monomial`. -/
  form : Nat → List Nat
  /-- `[kind, symbol, x, y, less]`: a later variable is the symbol's value at two forms, less a third. -/
  symbol : Nat → List Nat
  /-- `[top, bottom, quotient, low, high]`: three forms, and two literals that bound the remainder. -/
  floor : Nat → List Nat
  /-- `[form]` says that the form is not negative, and `[a, b]` that two earlier literals hold. -/
  proposition : Nat → List Nat
  clause : Nat → List Nat
  reason : Nat → List Nat

def opposite (l : Nat) : Nat := Nat.sub l.succ (Nat.mul 2 (Nat.mod l 2))

def Literal (V : Nat → Prop) (l : Nat) : Prop := V (l / 2) ↔ l % 2 = 0

@[simp] theorem literal_opposite {V l} : Literal V (opposite l) ↔ ¬ Literal V l := by
  have : opposite l = l + 1 - 2 * (l % 2) := rfl
  have : opposite l / 2 = l / 2 := by omega
  grind [Literal]

def coefficient (term : Nat) : Int := if term / 65536 % 2 = 0 then (term / 131072 : Nat) else -(term / 131072 : Nat)

namespace Certificate
variable (c : Certificate)

def variables (monomial : Nat) : List Nat := force monomial fun m => if m = 0 then [] else c.monomial m

def poly (form : Nat) : Poly := (c.form form).map fun term => (coefficient term, c.variables (term % 65536))

/-- Values of the variables and the propositions that are as the certificate defines them. -/
structure Model (Γ : Context) (ρ : Nat → Int) (V : Nat → Prop) : Prop where
  input : ∀ i, i < c.inputs → ρ i = (nth 0 Γ.inputs i : Nat)
  symbol : ∀ v kind f x y less, c.symbol v = [kind, f, x, y, less] → c.inputs ≤ v →
    (c.poly x).Below v → (c.poly y).Below v → (c.poly less).Below v →
    ρ v = Γ.apply kind f ((c.poly x).value ρ) ((c.poly y).value ρ) - (c.poly less).value ρ
  atom : ∀ v form, c.proposition v = [form] → (V v ↔ 0 ≤ (c.poly form).value ρ)
  gate : ∀ v a b, c.proposition v = [a, b] → a / 2 < v → b / 2 < v → (V v ↔ Literal V a ∧ Literal V b)

def inOrder {α : Type} [Inhabited α] (next : Nat → (Nat → α) → α) (i : Nat) : α :=
  next i fun j => if _earlier : j < i then inOrder next j else default

theorem has_model (Γ : Context) : ∃ ρ V, c.Model Γ ρ V := by
  let ρ : Nat → Int := inOrder fun v ρ => if v < c.inputs then (nth 0 Γ.inputs v : Nat) else
    match c.symbol v with
    | [kind, f, x, y, less] => Γ.apply kind f ((c.poly x).value ρ) ((c.poly y).value ρ) - (c.poly less).value ρ
    | _ => 0
  let V : Nat → Prop := inOrder fun v V =>
    match c.proposition v with
    | [form] => 0 ≤ (c.poly form).value ρ
    | [a, b] => Literal V a ∧ Literal V b
    | _ => True
  refine ⟨ρ, V, fun i h => ?_, fun v kind f x y less h late hx hy hl => ?_, fun v form h => ?_, fun v a b h ha hb => ?_⟩
  · show inOrder _ _ = _; rw [inOrder, if_pos h]
  · show inOrder _ _ = _; rw [inOrder, if_neg (by omega), h]; dsimp only
    rw [Poly.value_below (ρ := ρ) hx, Poly.value_below (ρ := ρ) hy, Poly.value_below (ρ := ρ) hl]
    all_goals exact fun _ earlier => dif_pos earlier
  · show inOrder _ _ ↔ _; rw [inOrder, h]
  · show inOrder _ _ ↔ _; rw [inOrder, h]; simp only [Literal, dif_pos ha, dif_pos hb]; rfl

/-! ### Instances of premises -/

/-- Formulas with only these three connectives. -/
inductive Ground | nonnegative (p : Poly) | not (g : Ground) | and (g h : Ground)

def Ground.Holds (ρ : Nat → Int) : Ground → Prop
  | nonnegative p => 0 ≤ p.value ρ
  | not g => ¬ g.Holds ρ
  | and g h => g.Holds ρ ∧ h.Holds ρ

def Ground.le (p q : Poly) : Ground := nonnegative (q.sub p)
def Ground.eq (p q : Poly) : Ground := and (le p q) (le q p)
def Ground.imp (g h : Ground) : Ground := not (and g (not h))

/-- Whether `p ≥ 0` is `q ≥ 0` once the common factor of its terms is taken out. -/
def sameSign (p q : Poly) : Bool :=
  let factor : Nat := max 1 (p.foldr (fun term => if term.2.isEmpty then id else Nat.gcd term.1.natAbs) 0)
  let rest : Nat := ((p.foldr (fun term => if term.2.isEmpty then (term.1 + ·) else id) 0) % (factor : Int)).toNat
  rest < factor && p.equals (Poly.addTimes factor [] q (Poly.num rest))

theorem sameSign_iff {ρ p q} (h : sameSign p q) : 0 ≤ p.value ρ ↔ 0 ≤ q.value ρ := by
  simp only [sameSign, Bool.and_eq_true, decide_eq_true_eq] at h
  generalize max 1 _ = factor, Int.toNat _ = rest at h
  have := Poly.value_equals (ρ := ρ) h.2
  simp at this
  have := @Int.mul_nonneg factor (q.value ρ)
  have := @Int.mul_le_mul_of_nonneg_left (q.value ρ) (-1) factor
  omega

/-- Whether the literal means the formula. -/
def means : Ground → Nat → Bool
  | .not g, l => force (opposite l) (means g)
  | .and g h, l => force (l / 2) fun v =>
    match c.proposition v with
    | [a, b] => l % 2 == 0 && a / 2 < v && b / 2 < v && means g a && means h b
    | _ => false
  | .nonnegative p, l => force (l / 2) fun v =>
    match c.proposition v with
    | [form] => sameSign p (if l % 2 = 0 then c.poly form else (Poly.num (-1)).sub (c.poly form))
    | _ => false

/-- The polynomial for a symbol's value, from one of the listed variables. -/
def applied (known : List Nat) (kind f : Nat) (p q : Poly) : Option Poly :=
  known.findSome? fun v =>
    match c.symbol v with
    | [kind', f', x, y, less] =>
      if kind' == kind && f' == f && p.equals (c.poly x) && q.equals (c.poly y) && c.inputs ≤ v &&
          (c.poly x).Below v && (c.poly y).Below v && (c.poly less).Below v
        then some ((Poly.var v).add (c.poly less)) else none
    | _ => none

/-- The polynomial for a quotient, from one of the listed floors. -/
def divided (floors : List Nat) (p q : Poly) : Option Poly :=
  floors.findSome? fun i =>
    match c.floor i with
    | [top, bottom, quotient, _, _] =>
      if q.equals (c.poly bottom) && p.equals (c.poly top) then some (c.poly quotient) else none
    | _ => none

/-- What an instance may draw on. -/
structure Scope where
  known : List Nat
  floors : List Nat
  x : Poly
  y : Poly

def ofNatural (s : Scope) (bounds : List Poly) : N → Option Poly
  | .input i => if i < c.inputs then some (Poly.var i) else none
  | .bound i => some (nth [] bounds i)
  | .num n => some (Poly.num n)
  | .add a b => do (← ofNatural s bounds a).add (← ofNatural s bounds b)
  | .mul a b => do (← ofNatural s bounds a).mul (← ofNatural s bounds b)
  | .div a b => do c.divided s.floors (← ofNatural s bounds a) (← ofNatural s bounds b)
  | .mod a b => do
    let p ← ofNatural s bounds a
    let q ← ofNatural s bounds b
    p.sub (q.mul (← c.divided s.floors p q))
  | .app f a b => do c.applied s.known 0 f (← ofNatural s bounds a) (← ofNatural s bounds b)

def ofInteger (s : Scope) (bounds : List Poly) : Z → Option Poly
  | .x => some s.x
  | .y => some s.y
  | .num n => some (Poly.num n)
  | .cast t => c.ofNatural s bounds t
  | .neg a => do Poly.sub [] (← ofInteger s bounds a)
  | .add a b => do (← ofInteger s bounds a).add (← ofInteger s bounds b)
  | .sub a b => do (← ofInteger s bounds a).sub (← ofInteger s bounds b)
  | .mul a b => do (← ofInteger s bounds a).mul (← ofInteger s bounds b)
  | .div a b => do c.divided s.floors (← ofInteger s bounds a) (← ofInteger s bounds b)
  | .mod a b => do
    let p ← ofInteger s bounds a
    let q ← ofInteger s bounds b
    p.sub (q.mul (← c.divided s.floors p q))
  | .app kind f a b => do c.applied s.known kind f (← ofInteger s bounds a) (← ofInteger s bounds b)

def ground (s : Scope) (bounds : List Poly) : F → Option Ground
  | .true => some (.nonnegative [])
  | .false => some (.not (.nonnegative []))
  | .nle a b => do Ground.le (← c.ofNatural s bounds a) (← c.ofNatural s bounds b)
  | .nlt a b => do Ground.not (.le (← c.ofNatural s bounds b) (← c.ofNatural s bounds a))
  | .neq a b => do Ground.eq (← c.ofNatural s bounds a) (← c.ofNatural s bounds b)
  | .le a b => do Ground.le (← c.ofInteger s bounds a) (← c.ofInteger s bounds b)
  | .lt a b => do Ground.not (.le (← c.ofInteger s bounds b) (← c.ofInteger s bounds a))
  | .eq a b => do Ground.eq (← c.ofInteger s bounds a) (← c.ofInteger s bounds b)
  | .rel r a b => do
    Ground.nonnegative (← c.applied s.known 2 r (← c.ofNatural s bounds a) (← c.ofNatural s bounds b))
  | .not p => do Ground.not (← ground s bounds p)
  | .and p q => do Ground.and (← ground s bounds p) (← ground s bounds q)
  | .or p q => do Ground.imp (.not (← ground s bounds p)) (← ground s bounds q)
  | .imp p q => do Ground.imp (← ground s bounds p) (← ground s bounds q)
  | .iff p q => do
    let g ← ground s bounds p
    let h ← ground s bounds q
    Ground.and (.imp g h) (.imp h g)
  | .given t p => do
    let value ← c.ofInteger s bounds t
    Ground.and (.nonnegative value) (← ground s (value :: bounds) p)
  | .whenever t p => do
    let value ← c.ofInteger s bounds t
    Ground.imp (.nonnegative value) (← ground s (value :: bounds) p)

/-- The floor is right, unless a literal of the clause holds. -/
def guards (clause : List Nat) (i : Nat) : Bool :=
  match c.floor i with
  | [top, bottom, quotient, low, high] =>
    let remainder := (c.poly top).sub ((c.poly quotient).mul (c.poly bottom))
    clause.contains (opposite low) && clause.contains (opposite high) &&
      c.means (.nonnegative remainder) low && c.means (.not (.le (c.poly bottom) remainder)) high
  | _ => false

/-- `[premise, x, y, count]`, then that many floors, then variables. The clause begins with the instance. -/
def byPremise : List Nat → List Nat → Bool
  | clause@(l :: _), premise :: x :: y :: count :: rest =>
    (rest.take count).all (c.guards clause) &&
      (c.ground ⟨rest.drop count, rest.take count, c.poly x, c.poly y⟩ [] (nth .true c.premises premise)).any
        (c.means · l)
  | _, _ => false

variable {c} {Γ : Context} {ρ : Nat → Int} {V : Nat → Prop} (M : c.Model Γ ρ V)
include M

theorem means_iff {g : Ground} {l : Nat} (h : c.means g l) : Literal V l ↔ g.Holds ρ := by
  induction g generalizing l with
  | not g ih => have := @ih (opposite l) (by simpa [means] using h); simp at this; simp [Ground.Holds, ← this]
  | and g g' ih ih' =>
    simp only [means, force_eq] at h
    split at h <;> simp at h
    next a b e => rw [Ground.Holds, ← ih h.1.2, ← ih' h.2, ← M.gate _ a b e] <;> simp [Literal, h]
  | nonnegative p =>
    simp only [means, force_eq] at h
    split at h
    · next form e =>
      rw [Ground.Holds, sameSign_iff h, Literal, M.atom _ form e]
      split <;> simp [*] <;> omega
    · cases h

theorem applied_value {known kind f p q r} (h : c.applied known kind f p q = some r) :
    r.value ρ = Γ.apply kind f (p.value ρ) (q.value ρ) := by
  obtain ⟨v, _, h⟩ := List.exists_of_findSome?_eq_some h
  split at h <;> simp at h
  next e =>
    obtain ⟨⟨⟨⟨⟨⟨⟨⟨rfl, rfl⟩, hp⟩, hq⟩, late⟩, hx⟩, hy⟩, hl⟩, rfl⟩ := h
    simp [M.symbol _ _ _ _ _ _ e late hx hy hl, Poly.value_equals hp, Poly.value_equals hq]

theorem divided_value {clause floors p q r} (guarded : floors.all (c.guards clause))
    (fails : ∀ l ∈ clause, ¬ Literal V l) (h : c.divided floors p q = some r) :
    r.value ρ = p.value ρ / q.value ρ := by
  obtain ⟨i, member, h⟩ := List.exists_of_findSome?_eq_some h
  have guard := List.all_eq_true.1 guarded i member
  split at h <;> simp at h
  next e =>
    obtain ⟨⟨hq, hp⟩, rfl⟩ := h
    simp only [guards, e, Bool.and_eq_true, List.contains_iff_mem] at guard
    have low := (means_iff M guard.1.2).1 (by simpa using fails _ guard.1.1.1)
    have high := (means_iff M guard.2).1 (by simpa using fails _ guard.1.1.2)
    simp [Ground.Holds, Ground.le] at low high
    rw [Poly.value_equals hp, Poly.value_equals hq, eq_comm, Int.ediv_eq_iff_of_pos] <;> omega

variable {s : Scope} (D : ∀ {p q r}, c.divided s.floors p q = some r → r.value ρ = p.value ρ / q.value ρ)
include D

theorem ofNatural_value {polys bounds} (B : ∀ i, Poly.value ρ (nth [] polys i) = (nth 0 bounds i : Nat)) (t : N) :
    ∀ p, c.ofNatural s polys t = some p → p.value ρ = t.value Γ bounds := by
  induction t <;> intro p h <;> simp only [ofNatural, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  case input => split at h <;> cases h; simpa [N.value] using M.input _ ‹_›
  case bound | num => cases h; simp [N.value, B]
  case add ih ih' | mul ih ih' => obtain ⟨a, ha, b, hb, ⟨⟩⟩ := h; simp [N.value, ih a ha, ih' b hb]
  case div ih ih' => obtain ⟨a, ha, b, hb, h⟩ := h; simp [N.value, D h, ih a ha, ih' b hb]
  case mod ih ih' => obtain ⟨a, ha, b, hb, q, h, ⟨⟩⟩ := h; simp [N.value, D h, ih a ha, ih' b hb, Int.emod_def]
  case app ih ih' =>
    obtain ⟨a, ha, b, hb, h⟩ := h; simp [N.value, applied_value M h, ih a ha, ih' b hb, Context.apply]

theorem ofInteger_value {polys bounds} (B : ∀ i, Poly.value ρ (nth [] polys i) = (nth 0 bounds i : Nat)) (t : Z) :
    ∀ p, c.ofInteger s polys t = some p → p.value ρ = t.value Γ (s.x.value ρ) (s.y.value ρ) bounds := by
  induction t <;> intro p h <;> simp only [ofInteger, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  case x | y | num => cases h; simp [Z.value]
  case cast => exact ofNatural_value M D B _ _ h
  case neg ih => obtain ⟨a, ha, ⟨⟩⟩ := h; simp [Z.value, ih a ha]
  case add ih ih' | sub ih ih' | mul ih ih' => obtain ⟨a, ha, b, hb, ⟨⟩⟩ := h; simp [Z.value, ih a ha, ih' b hb]
  case div ih ih' => obtain ⟨a, ha, b, hb, h⟩ := h; simp [Z.value, D h, ih a ha, ih' b hb]
  case mod ih ih' => obtain ⟨a, ha, b, hb, q, h, ⟨⟩⟩ := h; simp [Z.value, D h, ih a ha, ih' b hb, Int.emod_def]
  case app ih ih' => obtain ⟨a, ha, b, hb, h⟩ := h; simp [Z.value, applied_value M h, ih a ha, ih' b hb]

theorem ground_iff (f : F) : ∀ polys bounds g, (∀ i, Poly.value ρ (nth [] polys i) = (nth 0 bounds i : Nat)) →
    c.ground s polys f = some g → (g.Holds ρ ↔ f.Holds Γ (s.x.value ρ) (s.y.value ρ) bounds) := by
  induction f <;> intro polys bounds g B h <;>
    simp only [ground, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.some.injEq] at h
  case true | false => subst h; simp [Ground.Holds, F.Holds]
  case nle | nlt | neq =>
    obtain ⟨p, hp, q, hq, rfl⟩ := h
    have := ofNatural_value M D B _ _ hp; have := ofNatural_value M D B _ _ hq
    simp only [Ground.Holds, F.Holds, Ground.eq, Ground.le, Poly.value_sub]; omega
  case le | lt | eq =>
    obtain ⟨p, hp, q, hq, rfl⟩ := h
    have := ofInteger_value M D B _ _ hp; have := ofInteger_value M D B _ _ hq
    simp only [Ground.Holds, F.Holds, Ground.eq, Ground.le, Poly.value_sub]; omega
  case rel =>
    obtain ⟨p, hp, q, hq, r, hr, rfl⟩ := h
    rw [Ground.Holds, F.Holds, applied_value M hr, ofNatural_value M D B _ _ hp, ofNatural_value M D B _ _ hq]
    simp only [Context.apply]
    split <;> simp_all only [Int.toNat_natCast] <;> decide
  case not ih => obtain ⟨g, hg, rfl⟩ := h; exact not_congr (ih _ _ _ B hg)
  case and ih ih' | or ih ih' | imp ih ih' | iff ih ih' =>
    obtain ⟨g, hg, g', hg', rfl⟩ := h
    have := ih _ _ _ B hg; have := ih' _ _ _ B hg'
    simp only [Ground.Holds, F.Holds, Ground.imp]; grind only
  case given ih | whenever ih =>
    obtain ⟨p, hp, g, hg, rfl⟩ := h
    simp only [Ground.Holds, F.Holds, Ground.imp, ← ofInteger_value M D B _ _ hp]
    have := fun natural : 0 ≤ p.value ρ => ih (p :: polys) ((p.value ρ).toNat :: bounds) _
      (fun | 0 => (Int.toNat_of_nonneg natural).symm | i + 1 => B i) hg
    grind only

omit D in
theorem byPremise_sound {clause reason} (premises : ∀ i x y, (nth F.true c.premises i).Holds Γ x y [])
    (h : c.byPremise clause reason) (fails : ∀ l ∈ clause, ¬ Literal V l) : False := by
  unfold byPremise at h
  split at h
  · rw [Bool.and_eq_true, Option.any_eq_true] at h
    obtain ⟨guarded, g, hg, meant⟩ := h
    exact fails _ (by simp) ((means_iff M meant).2
      ((ground_iff M (divided_value M guarded fails) _ [] [] g (fun _ => rfl) hg).2 (premises ..)))
  · cases h

end Certificate

/-! ### Weighted sums

A linear form is packed into one number, with `width` bits for each coefficient. While the sizes of the coefficients add
up to less than `2 ^ width`, that number is 0 only if the form is. -/

def total (μ : Nat → Int) (terms : List (Int × Nat)) : Int := terms.foldr (fun term => (term.1 * μ term.2 + ·)) 0

def size (terms : List (Int × Nat)) : Nat := terms.foldr (·.1.natAbs + ·) 0

@[grind =] theorem total_cons {μ t terms} : total μ (t :: terms) = t.1 * μ t.2 + total μ terms := rfl
@[grind =] theorem size_cons {t terms} : size (t :: terms) = t.1.natAbs + size terms := rfl

theorem total_eq_zero (base : Nat) : ∀ (n : Nat) (μ : Nat → Int) (terms : List (Int × Nat)), (∀ t ∈ terms, t.2 < n) →
    size terms < base → total (base ^ ·) terms = 0 → total μ terms = 0 := by
  have split (terms : List (Int × Nat)) : ∃ (low : Int) (high : List (Int × Nat)),
      low.natAbs + size high ≤ size terms ∧ (∀ t ∈ high, (t.1, t.2 + 1) ∈ terms) ∧
      (∀ μ, total μ terms = low * μ 0 + total (fun i => μ (i + 1)) high) ∧
      total (fun i => base ^ (i + 1)) high = base * total (base ^ ·) high := by
    induction terms with
    | nil => exact ⟨0, [], by simp [size, total]⟩
    | cons t terms ih =>
      obtain ⟨low, high, ih⟩ := ih
      obtain ⟨c, _ | i⟩ := t
      · exact ⟨c + low, high, by grind, by grind, fun μ => by grind, by grind⟩
      · exact ⟨low, (c, i) :: high, by grind, by grind, fun μ => by grind, by grind⟩
  intro n
  induction n with
  | zero => rintro μ (_ | ⟨t, _⟩) h _ _; rfl; cases h t (by simp)
  | succ n ih =>
    intro μ terms bounded small zero
    obtain ⟨low, high, sizes, members, value, scaled⟩ := split terms
    rw [value, scaled, Int.pow_zero] at zero
    have : low = 0 := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (d := base) ⟨-total (base ^ ·) high, by grind⟩ (by omega)
    rw [value, this, ih _ high (fun t h => Nat.lt_of_succ_lt_succ (bounded _ (members t h))) (by omega)]
    · simp
    · exact (Int.mul_eq_zero.1 (show (base : Int) * _ = 0 by omega)).resolve_left (by omega)

/-- `packed` and `value` come from one linear form, whose coefficients have sizes that add up to at most `bound`. -/
def Packs (base : Nat) (μ : Nat → Int) (packed : Int) (bound : Nat) (value : Int) : Prop :=
  ∃ terms, total (base ^ ·) terms = packed ∧ size terms ≤ bound ∧ total μ terms = value

section
variable {base : Nat} {μ : Nat → Int}

theorem Packs.single (c : Int) (i : Nat) : Packs base μ (c * base ^ i) c.natAbs (c * μ i) :=
  ⟨[(c, i)], by simp [total, size]⟩

theorem Packs.add_times {p b v p' b' v'} (k : Int) (h : Packs base μ p b v) (h' : Packs base μ p' b' v') {p'' b'' v''}
    (hp : p'' = k * p + p') (hb : k.natAbs * b + b' ≤ b'') (hv : v'' = k * v + v') : Packs base μ p'' b'' v'' := by
  obtain ⟨terms, rfl, small, rfl⟩ := h
  obtain ⟨terms', rfl, small', rfl⟩ := h'
  have sums (μ) : total μ (terms.map (fun t => (k * t.1, t.2)) ++ terms') = k * total μ terms + total μ terms' := by
    clear small hp hv; induction terms <;> simp_all [total]; grind
  have sizes : size (terms.map (fun t => (k * t.1, t.2)) ++ terms') = k.natAbs * size terms + size terms' := by
    clear small hp hv sums; induction terms <;> simp_all [size, Int.natAbs_mul]; grind
  have := Nat.mul_le_mul_left k.natAbs small
  exact ⟨_, (sums _).trans hp.symm, by omega, (sums _).trans hv.symm⟩

theorem Packs.zero {b v} (h : Packs base μ 0 b v) (small : b < base) : v = 0 := by
  obtain ⟨terms, zero, _, rfl⟩ := h
  refine total_eq_zero base ((terms.map (·.2 + 1)).sum) μ terms ?_ (by omega) zero
  clear zero ‹size terms ≤ b›; induction terms <;> grind
end

namespace Certificate
variable (c : Certificate)

/-- The terms of one sign, packed. -/
def side (sign : Nat) (terms : List Nat) : Nat :=
  terms.rec 0 fun term _ rest => (Nat.beq (Nat.mod (Nat.div term 65536) 2) sign).rec rest
    (Nat.add (Nat.shiftLeft (Nat.div term 131072) (Nat.mul c.width (Nat.mod term 65536))) rest)

/-- The terms of a form that is not negative if the literal fails. -/
def denial (l : Nat) : List Nat :=
  match c.proposition (l / 2) with
  | [form] => if l % 2 = 1 then c.form form else 196608 :: (c.form form).map fun term =>
    if term / 65536 % 2 = 0 then term + 65536 else term - 65536
  | _ => []

def positive (l : Nat) : Nat := c.side 0 (c.denial l)
def negative (l : Nat) : Nat := c.side 1 (c.denial l)
def magnitude (l : Nat) : Nat := (c.denial l).rec 0 fun term _ => Nat.add (Nat.div term 131072)

def weigh (f : Nat → Nat) (clause weights : List Nat) : Nat :=
  clause.rec (motive := fun _ => List Nat → Nat) (fun _ => 0)
    (fun l _ rest weights => weights.rec 0 fun w weights _ => Nat.add (Nat.mul w (f l)) (rest weights)) weights

/-- `[gap]`, then a weight for each literal. If they all failed, the weighted sum would give `-1 - gap ≥ 0`. -/
def bySum (clause : List Nat) : List Nat → Bool
  | gap :: weights =>
    Nat.beq (Nat.add (weigh c.positive clause weights) gap.succ) (weigh c.negative clause weights) &&
      Nat.blt (Nat.add (weigh c.magnitude clause weights) gap.succ) (Nat.pow 2 c.width)
  | [] => false

variable {c} {Γ : Context} {ρ : Nat → Int} {V : Nat → Prop} (M : c.Model Γ ρ V)

def formValue (c : Certificate) (ρ : Nat → Int) (terms : List Nat) : Int :=
  Poly.value ρ (terms.map fun term => (coefficient term, c.variables (term % 65536)))

theorem packs_terms (terms : List Nat) :
    Packs (2 ^ c.width) (fun i => product ρ (c.variables i)) (c.side 0 terms - c.side 1 terms)
      (terms.rec 0 fun term _ => Nat.add (Nat.div term 131072)) (c.formValue ρ terms) := by
  induction terms with
  | nil => exact ⟨[], rfl, Nat.le_refl _, rfl⟩
  | cons t terms ih =>
    have step (sign) : c.side sign (t :: terms) = if t / 65536 % 2 = sign
        then t / 131072 * (2 ^ c.width) ^ (t % 65536) + c.side sign terms else c.side sign terms := by
      rw [← Nat.pow_mul, ← Nat.shiftLeft_eq]; exact (branch ..).trans (by simp only [Nat.beq_eq]; rfl)
    refine Packs.add_times 1 (Packs.single (coefficient t) (t % 65536)) ih ?_ ?_ (by simp [formValue])
    · rw [step, step, coefficient]
      rcases Nat.mod_two_eq_zero_or_one (t / 65536) with h | h <;> simp [h] <;> grind
    · exact Nat.add_le_add_right (show _ ≤ t / 131072 by
        rw [Int.natAbs_one]; unfold coefficient; split <;> omega) _

include M

theorem denial_value {l : Nat} (fails : ¬ Literal V l) : 0 ≤ c.formValue ρ (c.denial l) := by
  have flipped (terms : List Nat) : c.formValue ρ (terms.map fun term =>
      if term / 65536 % 2 = 0 then term + 65536 else term - 65536) = - c.formValue ρ terms := by
    induction terms with
    | nil => rfl
    | cons t terms ih =>
      simp only [formValue, List.map_cons, Poly.value_cons] at *
      generalize e : (if t / 65536 % 2 = 0 then t + 65536 else t - 65536) = u
      have : u % 65536 = t % 65536 ∧ coefficient u = - coefficient t := by
        unfold coefficient; split at e <;> omega
      grind
  unfold denial
  split
  · next form e =>
    rw [Literal, M.atom _ form e] at fails
    change ¬ (0 ≤ c.formValue ρ (c.form form) ↔ _) at fails
    split
    · omega
    · change 0 ≤ -1 * 1 + c.formValue ρ _
      rw [flipped]; omega
  · exact Int.le_refl _

theorem bySum_sound {clause reason} (h : c.bySum clause reason) (fails : ∀ l ∈ clause, ¬ Literal V l) : False := by
  have sum : ∀ weights, ∃ v, 0 ≤ v ∧ Packs (2 ^ c.width) (fun i => product ρ (c.variables i))
      (weigh c.positive clause weights - weigh c.negative clause weights) (weigh c.magnitude clause weights) v := by
    clear h
    induction clause with
    | nil => exact fun _ => ⟨0, Int.le_refl _, [], rfl, Nat.le_refl _, rfl⟩
    | cons l clause ih =>
      rintro (_ | ⟨w, weights⟩)
      · exact ⟨0, Int.le_refl _, [], rfl, Nat.le_refl _, rfl⟩
      obtain ⟨v, hv, packs⟩ := ih (by grind) weights
      have step (f) : weigh f (l :: clause) (w :: weights) = w * f l + weigh f clause weights := rfl
      refine ⟨_, Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg w) (denial_value M (fails l (by simp)))) hv,
        Packs.add_times w (packs_terms (c.denial l)) packs ?_ (Nat.le_refl _) rfl⟩
      rw [step, step, positive, negative]; grind
  cases reason with
  | nil => cases h
  | cons gap weights =>
    simp only [bySum, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq, Nat.add_eq, Nat.pow_eq] at h
    obtain ⟨v, _, packs⟩ := sum weights
    have := Packs.zero (Packs.add_times (gap + 1) (Packs.single 1 0) packs (by simp; omega)
      (by simp; omega) rfl) h.2
    simp [variables] at this; omega

end Certificate

/-! ### Clauses -/

def bit (l : Nat) : Nat := Nat.shiftLeft 1 l
def mask (clause : List Nat) : Nat := clause.rec 0 fun l _ => Nat.lor (bit l)
def within (part whole : Nat) : Bool := Nat.beq (Nat.lor part whole) whole

/-- Every literal of the mask fails. -/
def Fail (V : Nat → Prop) (m : Nat) : Prop := ∀ l, m.testBit l → ¬ Literal V l

theorem fail_with {V l m} : Fail V (Nat.lor (bit l) m) ↔ ¬ Literal V l ∧ Fail V m := by
  change Fail V (1 <<< l ||| m) ↔ _
  simp only [Fail, Nat.one_shiftLeft, Nat.testBit_or, Nat.testBit_two_pow]; grind

theorem fail_mask {V clause} : Fail V (mask clause) ↔ ∀ l ∈ clause, ¬ Literal V l := by
  induction clause with
  | nil => simp [mask, Fail]
  | cons l clause ih => rw [List.forall_mem_cons, ← ih]; exact fail_with

theorem Fail.part {V part whole} (h : within part whole) (fails : Fail V whole) : Fail V part := by
  have : part ||| whole = whole := Nat.eq_of_beq_eq_true h
  exact fun l member => fails l (by rw [← this, Nat.testBit_or, member]; rfl)

namespace Certificate
variable (c : Certificate)

def clauseMask (i : Nat) : Nat := mask (c.clause i)

/-- Each hint is `2^16 * clause + literal`: an earlier clause of which only that literal is left. Of the clause `last`,
none is left. -/
def propagates (limit last : Nat) (hints : List Nat) : Nat → Bool :=
  hints.rec (fun failed => Nat.blt last limit && within (c.clauseMask last) failed) fun hint _ rest failed =>
    force failed fun failed => force (Nat.div hint 65536) fun i => force (Nat.mod hint 65536) fun l =>
      (Nat.ble limit i).rec ((within (c.clauseMask i) (Nat.lor (bit l) failed)).rec false
        (rest (Nat.lor (bit (opposite l)) failed))) false

def byGate (clause : List Nat) (v : Nat) : Bool :=
  match c.proposition v with
  | [a, b] => a / 2 < v && b / 2 < v && (same clause [opposite (2 * v), a] || same clause [opposite (2 * v), b] ||
      same clause [2 * v, opposite a, opposite b])
  | _ => false

def justifies (i : Nat) : Bool :=
  match c.reason i with
  | 0 :: last :: hints => c.propagates i last hints (c.clauseMask i)
  | 1 :: rest => c.bySum (c.clause i) rest
  | [2, v] => c.byGate (c.clause i) v
  | 3 :: rest => c.byPremise (c.clause i) rest
  | _ => false

def checks (first count : Nat) : Bool :=
  count.rec true fun k rest => (force (Nat.add first k) c.justifies).rec false rest

def Checked (count : Nat) : Prop := ∀ i, i < count → c.justifies i

theorem begin : c.Checked 0 := nofun

variable {c}

theorem Checked.more {first : Nat} (done : c.Checked first) (count : Nat) (h : c.checks first count) :
    c.Checked (first + count) := by
  induction count with
  | zero => exact done
  | succ k ih =>
    have : c.justifies (first + k) ∧ c.checks first k := by simpa [checks, branch] using h
    exact fun i _ => if last : i = first + k then last ▸ this.1 else ih this.2 i (by omega)

theorem propagates_sound {V limit last hints} (earlier : ∀ i, i < limit → ¬ Fail V (c.clauseMask i)) :
    ∀ failed, c.propagates limit last hints failed → ¬ Fail V failed := by
  induction hints with
  | nil =>
    intro failed h fails
    simp only [propagates, Bool.and_eq_true, Nat.blt_eq] at h
    exact earlier _ h.1 (fails.part h.2)
  | cons hint hints ih =>
    intro failed h fails
    simp only [propagates, force_eq, branch, Nat.ble_eq, Bool.if_false_left, Bool.if_false_right, Bool.and_eq_true,
      Bool.not_eq_true', decide_eq_false_iff_not, decide_eq_true_eq] at h ih
    refine ih _ h.2.2 (fail_with.2 ⟨fun negated => ?_, fails⟩)
    exact earlier _ (Nat.not_le.1 h.1) (Fail.part h.2.1 (fail_with.2 ⟨literal_opposite.1 negated, fails⟩))

theorem byGate_sound {Γ ρ V clause v} (M : c.Model Γ ρ V) (h : c.byGate clause v)
    (fails : ∀ l ∈ clause, ¬ Literal V l) : False := by
  unfold byGate at h
  split at h <;> simp at h
  next a b e =>
    have gate := M.gate v a b e h.1.1 h.1.2
    have own : Literal V (2 * v) ↔ V v := by simp [Literal]
    rcases h.2 with (h | h) | h <;> cases same_eq h <;> simp at fails <;> grind

def Refutes (c : Certificate) : Prop := ∀ Γ, ¬ Every (fun premise : F => ∀ x y, premise.Holds Γ x y []) c.premises

/-- The premises of a checked certificate that ends with the empty clause do not all hold. -/
theorem Checked.refute {count : Nat} (checked : c.Checked count)
    (ends : (count != 0 && (c.clause (count - 1)).isEmpty)) : c.Refutes := by
  intro Γ premises
  obtain ⟨ρ, V, M⟩ := c.has_model Γ
  have each (i x y) : (nth F.true c.premises i).Holds Γ x y [] := by
    generalize c.premises = l at premises
    induction l generalizing i with
    | nil => trivial
    | cons _ _ ih => cases i; exact premises.1 x y; exact ih _ premises.2
  have true_clause : ∀ i, i < count → ¬ Fail V (c.clauseMask i) := by
    refine by_induction fun i earlier small fails => ?_
    have h := checked i small
    unfold justifies at h
    split at h
    · exact propagates_sound (fun j less => earlier j less (by omega)) _ h fails
    · exact bySum_sound M h (fail_mask.1 fails)
    · exact byGate_sound M h (fail_mask.1 fails)
    · exact byPremise_sound M each h (fail_mask.1 fails)
    · cases h
  simp at ends
  exact true_clause (count - 1) (by omega) (fail_mask.2 (by simp [ends.2]))

end Certificate

/-- A row of a table. -/
def row (table : Lean.RArray Nat) (i : Nat) : List Nat := force (table.get i) unpack

end
end Nimprove.Arithmetic
