/-! ## The checker for words

The exponents of a word, the moves and all positions are linear in one natural number `t`. Shifted copies of the word
are cut into cells in which each copy stays in one run. There one common period of letters stands for the whole cell,
whatever `t` is. `solves`, `repeats` and `leastPeriods` are the results. -/

namespace Nimprove.Words

structure Lin where
  slope : Nat
  base : Nat

namespace Lin
def value (t : Nat) (l : Lin) : Nat := l.slope * t + l.base
instance (n : Nat) : OfNat Lin n := ⟨⟨0, n⟩⟩
instance : Add Lin := ⟨fun l m => ⟨l.slope + m.slope, l.base + m.base⟩⟩
def times (n : Nat) (l : Lin) : Lin := ⟨n * l.slope, n * l.base⟩
def minus (l m : Lin) : Lin := ⟨l.slope - m.slope, l.base - m.base⟩
def le (l m : Lin) : Bool := l.slope.ble m.slope && l.base.ble m.base

variable {t : Nat} {l m : Lin}
@[simp] theorem value_number (n : Nat) : value t (no_index (OfNat.ofNat n)) = n := by
  show 0 * t + n = n; omega
@[simp] theorem value_add : (l + m).value t = l.value t + m.value t := by
  show (l.slope + m.slope) * t + (l.base + m.base) = _; grind [value]
@[simp] theorem value_times {n} : (l.times n).value t = n * l.value t := by grind [value, times]
theorem value_minus (t) (h : le m l) : (l.minus m).value t + m.value t = l.value t := by
  simp only [le, Bool.and_eq_true, Nat.ble_eq] at h
  have := Nat.mul_le_mul_right t h.1
  simp only [value, minus, Nat.sub_mul]; omega
theorem value_le (t) (h : le l m) : l.value t ≤ m.value t := by have := value_minus t h; omega
end Lin

/-! ### From words to runs -/

/-- A word whose exponents are places in a list. -/
inductive Shape | digits (letters : List Nat) | cat (u v : Shape) | pow (u : Shape) (exponent : Nat)
inductive Endless | forever (cycle : Shape) | cat (u : Shape) (rest : Endless)

def Shape.spelt (exponents : List Nat) : Shape → Word
  | digits letters => word letters
  | cat u v => u.spelt exponents ++ v.spelt exponents
  | pow u i => u.spelt exponents ^ nth 0 exponents i

def Endless.spelt (exponents : List Nat) : Endless → Nat → Nat
  | forever cycle => Nimprove.forever (cycle.spelt exponents)
  | cat u rest => u.spelt exponents ++ rest.spelt exponents

def Endless.cycle : Endless → Shape
  | forever cycle => cycle
  | cat _ rest => rest.cycle

def Endless.start : Endless → Shape
  | forever _ => .digits []
  | cat u rest => .cat u rest.start

/-- Blocks, each with its number of repeats. -/
abbrev Runs := List (List Nat × Lin)

def letters (t : Nat) (runs : Runs) : List Nat := runs.flatMap fun run => power run.1 (run.2.value t)
def length (runs : Runs) : Lin := runs.foldr (fun run => (run.2.times run.1.length + ·)) 0
def fixed (runs : Runs) : Bool := runs.all (·.2.slope == 0)

def repeated (runs : Runs) (n : Lin) : Option Runs :=
  if fixed runs then some [(letters 0 runs, n)] else
  if n.slope = 0 then some (List.replicate n.base runs).flatten else none

def Shape.runs (exponents : List Lin) : Shape → Option Runs
  | digits letters => some [(letters, 1)]
  | cat u v => do (← u.runs exponents) ++ (← v.runs exponents)
  | pow u i => do repeated (← u.runs exponents) (nth 0 exponents i)

variable {t : Nat}

theorem length_value {runs} : (length runs).value t = (letters t runs).length := by
  induction runs <;> simp_all [length, letters]

theorem repeated_letters {runs n whole} (h : repeated runs n = some whole) :
    letters t whole = power (letters t runs) (n.value t) := by
  unfold repeated at h
  split at h
  · next same =>
    have : letters 0 runs = letters t runs := by
      clear h; induction runs with
      | nil => rfl
      | cons run runs ih =>
        simp only [fixed, List.all_cons, Bool.and_eq_true, beq_iff_eq] at same
        simp only [letters, List.flatMap_cons] at *
        rw [ih same.2, Lin.value, Lin.value, same.1]; simp
    cases h; rw [this]; simp [letters]
  · split at h <;> cases h
    rw [show n.value t = n.base by simp [Lin.value, *]]
    induction n.base <;> simp_all [letters, power, List.replicate_succ]

theorem Shape.runs_letters {exponents : List Lin} (u : Shape) :
    ∀ runs, u.runs exponents = some runs → letters t runs = (u.spelt (exponents.map (·.value t))).letters := by
  induction u <;> intro runs h <;> simp only [Shape.runs, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  case digits => cases h; simp [letters, power, spelt, word]
  case cat ih ih' =>
    obtain ⟨a, ha, b, hb, ⟨⟩⟩ := h
    exact List.flatMap_append.trans (congr (congrArg _ (ih a ha)) (ih' b hb))
  case pow u i ih =>
    obtain ⟨a, ha, h⟩ := h
    have : (nth 0 exponents i).value t = nth 0 (exponents.map (·.value t)) i := by
      clear ih ha h; induction exponents generalizing i <;> cases i <;> simp [nth, *]
    rw [repeated_letters h, ih a ha, this]; rfl

theorem Endless.spelt_eq {exponents} (w : Endless) (x : Nat) : w.spelt exponents x =
    let start := (w.start.spelt exponents).letters
    start.getD x (Nimprove.forever (w.cycle.spelt exponents) (x - start.length)) := by
  induction w generalizing x with
  | forever => rfl
  | cat u rest ih =>
    show List.getD _ x (rest.spelt exponents _) = List.getD (_ ++ _) x (Nimprove.forever _ (x - List.length (_ ++ _)))
    rw [ih]; simp only [List.getD_eq_getElem?_getD, List.getElem?_append, List.length_append, Nat.sub_sub, cycle]
    split <;> simp [*]

/-- A word, and how many copies of its cycle are looked at. -/
structure Pattern where
  word : Endless
  exponents : List Lin
  copies : Lin

structure Layout where
  runs : Runs
  start : Lin
  cycle : Lin

def Pattern.layout (p : Pattern) : Option Layout := do
  let start ← p.word.start.runs p.exponents
  let cycle ← p.word.cycle.runs p.exponents
  let rest ← repeated cycle p.copies
  if Lin.le 1 (length cycle) then some ⟨start ++ rest, length start, length cycle⟩ else none

def Pattern.at (p : Pattern) (t : Nat) : Nat → Nat := p.word.spelt (p.exponents.map (·.value t))

structure Layout.Describes (l : Layout) (t : Nat) (g : Nat → Nat) : Prop where
  letter : ∀ x v, (letters t l.runs)[x]? = some v → g x = v
  repeats : Repeats g (l.start.value t) (l.cycle.value t)
  positive : 0 < l.cycle.value t

theorem Pattern.describes {p : Pattern} {l} (t) (h : p.layout = some l) : l.Describes t (p.at t) := by
  simp only [layout, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.ite_none_right_eq_some] at h
  obtain ⟨start, hs, cycle, hc, rest, hr, positive, ⟨⟩⟩ := h
  have spelt (x) : p.at t x = (letters t start).getD x
      ((letters t cycle).getD ((x - (letters t start).length) % (letters t cycle).length) 0) := by
    rw [Pattern.at, Endless.spelt_eq, Shape.runs_letters _ _ hs, Shape.runs_letters _ _ hc]; rfl
  refine ⟨fun x v h => ?_, fun x late => ?_, by simpa [Nat.lt_iff_add_one_le] using Lin.value_le t positive⟩
  · rw [show letters t (start ++ rest) = letters t start ++ letters t rest from List.flatMap_append,
      repeated_letters hr, List.getElem?_append] at h
    rw [spelt, List.getD_eq_getElem?_getD]
    split at h
    · simp [h]
    · rw [power_letter h, List.getElem?_eq_none (by omega)]; rfl
  · simp only [length_value] at late ⊢
    rw [spelt, spelt, Nat.sub_add_comm late, Nat.add_mod_right, List.getD_eq_getElem?_getD,
      List.getElem?_eq_none (by omega), List.getD_eq_getElem?_getD (i := x), List.getElem?_eq_none late]

/-! ### Walking along the runs -/

/-- A copy of the word, read `ahead - behind` from a position. Before its start there is no letter. -/
structure Track where
  ahead : Lin
  behind : Lin

def Track.read (g : Nat → Nat) (t x : Nat) (track : Track) : Option Nat :=
  if x + track.ahead.value t < track.behind.value t then none else some (g (x + track.ahead.value t - track.behind.value t))

/-- A block and a phase. With no block, there are no letters. -/
abbrev View := List Nat × Nat

def View.read (i : Nat) (view : View) : Option Nat := view.1[(view.2 + i) % view.1.length]?

def locate (x n : Lin) : Runs → Option View
  | [] => none
  | (block, count) :: rest =>
    let size := count.times block.length
    if (x + n).le size then if x.slope % block.length = 0 then some (block, x.base) else none
    else if size.le x then locate (x.minus size) n rest else none

def view (runs : Runs) (x n : Lin) (track : Track) : Option View :=
  if (x + track.ahead + n).le track.behind then some ([], 0)
  else if track.behind.le (x + track.ahead) then locate ((x + track.ahead).minus track.behind) n runs else none

def views (runs : Runs) (x n : Lin) : List Track → Option (List View)
  | [] => some []
  | track :: rest => do (← view runs x n track) :: (← views runs x n rest)

def commonPeriod (seen : List View) : Nat := seen.foldr (fun view => Nat.lcm (max 1 view.1.length)) 1

/-- Whether the letters on the tracks pass the test at each position from `x` up to `stop`. -/
def walk (runs : Runs) (tracks : List Track) (test : List (Option Nat) → Bool) (x stop : Lin) : List Lin → Bool
  | [] => stop.le x
  | n :: cuts =>
    (views runs x n tracks).any (fun seen =>
      (List.range (if n.slope = 0 then min n.base (commonPeriod seen) else commonPeriod seen)).all fun i =>
        test (seen.map (View.read i))) && walk runs tracks test (x + n) stop cuts

theorem locate_letter {runs x n seen i} (h : locate x n runs = some seen) (inside : i < n.value t) :
    ∃ v, seen.read i = some v ∧ (letters t runs)[x.value t + i]? = some v := by
  induction runs generalizing x with
  | nil => cases h
  | cons run rest ih =>
    obtain ⟨block, count⟩ := run
    simp only [locate] at h
    rw [letters, List.flatMap_cons, List.getElem?_append, power_length]
    split at h <;> split at h <;> try cases h
    · next fits whole =>
      have := Lin.value_le t fits
      simp only [Lin.value_add, Lin.value_times] at this
      have within : x.value t + i < (power block (count.value t)).length := by simp; omega
      have : 0 < block.length := Nat.pos_of_mul_pos_right (show 0 < block.length * count.value t by omega)
      have phase : (x.value t + i) % block.length = (x.base + i) % block.length := by
        obtain ⟨m, e⟩ := Nat.dvd_of_mod_eq_zero whole
        rw [Lin.value, e, Nat.mul_assoc, Nat.add_assoc, Nat.mul_add_mod]
      refine ⟨_, ?_, (if_pos (by simpa using within)).trans (List.getElem?_eq_getElem within)⟩
      rw [← power_letter (List.getElem?_eq_getElem within), phase]
      simp [View.read, Nat.mod_lt _ this]
    · next _ passed =>
      have := Lin.value_minus t passed
      simp only [Lin.value_times] at this
      obtain ⟨v, read, letter⟩ := ih h
      exact ⟨v, read, by rw [if_neg (by dsimp only; omega), ← letter]; congr 1; dsimp only; omega⟩

variable {l : Layout} {g : Nat → Nat} (D : l.Describes t g)

theorem read_periodic (seen : List View) (period i : Nat) (h : commonPeriod seen ∣ period) :
    0 < commonPeriod seen ∧ seen.map (View.read (i % period)) = seen.map (View.read i) := by
  induction seen with
  | nil => exact ⟨Nat.one_pos, rfl⟩
  | cons view rest ih =>
    have ⟨own, others⟩ := Nat.lcm_dvd_iff.1 h
    refine ⟨Nat.lcm_pos (by omega) (ih others).1, ?_⟩
    rw [List.map_cons, List.map_cons, (ih others).2, View.read, View.read]
    rcases view with ⟨_ | ⟨a, block⟩, phase⟩
    · rfl
    · rw [Nat.add_mod, Nat.mod_mod_of_dvd _ (by simpa using own), ← Nat.add_mod]

include D

theorem views_read {tracks x n seen i} (h : views l.runs x n tracks = some seen) (inside : i < n.value t) :
    seen.map (View.read i) = tracks.map (Track.read g t (x.value t + i)) := by
  induction tracks generalizing seen with
  | nil => cases h; rfl
  | cons track rest ih =>
    simp only [views, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
    obtain ⟨own, h, others, h', ⟨⟩⟩ := h
    rw [List.map_cons, List.map_cons, ih h', Track.read]
    congr 1
    unfold view at h
    split at h
    · have := Lin.value_le t ‹_›
      cases h; rw [if_pos (by simp at this; omega)]; rfl
    · split at h <;> try cases h
      have := Lin.value_minus t ‹_›
      obtain ⟨v, read, letter⟩ := locate_letter h inside
      simp only [Lin.value_add] at this
      rw [if_neg (by omega), read, ← D.letter _ _ letter]; congr 2; omega

theorem walk_sound {tracks test x stop cuts} (h : walk l.runs tracks test x stop cuts) (y : Nat)
    (low : x.value t ≤ y) (high : y < stop.value t) : test (tracks.map (Track.read g t y)) := by
  induction cuts generalizing x with
  | nil => have := Lin.value_le t h; omega
  | cons n cuts ih =>
    simp only [walk, Bool.and_eq_true, Option.any_eq_true, List.all_eq_true, List.mem_range] at h
    obtain ⟨⟨seen, found, passes⟩, later⟩ := h
    obtain ⟨i, rfl⟩ := Nat.le.dest low
    by_cases inside : i < n.value t
    · have ⟨positive, periodic⟩ := read_periodic seen _ i (Nat.dvd_refl _)
      rw [← views_read D found inside, ← periodic]
      have := Nat.mod_lt i positive
      have := Nat.mod_le i (commonPeriod seen)
      exact passes _ (by split <;> simp_all [Lin.value] <;> omega)
    · exact ih later (by simp; omega)

omit D

/-! ### What is checked -/

/-- The letters are those of a heap, of the heap before it, and of its options. -/
def obeys (c : Convention) : List (Option Nat) → Bool
  | here :: before :: options => here == some (c.value before.isNone (options.any (·.isNone)) (options.filterMap id))
  | _ => false

def Layout.solves (l : Layout) (c : Convention) (moves : List Lin) (greatest : Lin) (cuts : List Lin) : Bool :=
  Lin.le 1 greatest && moves.all (fun s => Lin.le 1 s && s.le greatest) &&
    walk l.runs (⟨0, 0⟩ :: ⟨0, 1⟩ :: moves.map (⟨0, ·⟩)) (obeys c) 0 (l.start + l.cycle + greatest) cuts

theorem Layout.Describes.solves (D : l.Describes t g) {c moves greatest cuts} (h : l.solves c moves greatest cuts) :
    grundy c (moves.map (·.value t)) = g := by
  simp only [Layout.solves, Bool.and_eq_true, List.all_eq_true] at h
  have bounds (s) (member : s ∈ moves) : 1 ≤ s.value t ∧ s.value t ≤ greatest.value t :=
    ⟨by simpa using Lin.value_le t (h.1.2 s member).1, Lin.value_le t (h.1.2 s member).2⟩
  let read (x) := (⟨0, 0⟩ :: ⟨0, 1⟩ :: moves.map (⟨0, ·⟩)).map (Track.read g t x)
  have everywhere : ∀ x, obeys c (read x) := by
    refine by_induction fun x earlier => ?_
    by_cases early : x < (l.start + l.cycle + greatest).value t
    · exact walk_sound D h.2 x (by simp) early
    simp only [Lin.value_add] at early
    have := D.positive
    have : 1 ≤ greatest.value t := by simpa using Lin.value_le t h.1.1
    have same (s : Lin) (small : s.value t ≤ greatest.value t) :
        Track.read g t x ⟨0, s⟩ = Track.read g t (x - l.cycle.value t) ⟨0, s⟩ := by
      simp only [Track.read, Lin.value_number]
      rw [if_neg (by omega), if_neg (by omega), ← D.repeats (x - _ + 0 - _) (by omega)]; congr 2; omega
    rw [← earlier (x - l.cycle.value t) (by omega)]
    simp only [read, List.map_cons, List.map_map]
    rw [same 0 (by simp), same 1 (by simpa)]
    congr 3; exact List.map_congr_left fun s member => same s (bounds s member).2
  refine grundy_unique fun x => ?_
  have rule := everywhere x
  simp only [read, List.map_cons, obeys, beq_iff_eq] at rule
  refine (Option.some.inj (Eq.trans (by simp [Track.read]) rule)).trans ?_
  congr 1
  · cases x <;> simp [Track.read]
  · simp only [List.any_map]; congr 1; funext s; by_cases x < s.value t <;> simp [Track.read, *]
  · clear rule everywhere read h
    induction moves with
    | nil => rfl
    | cons s moves ih =>
      have := (bounds s (by simp)).1
      have := ih (by grind)
      simp only [options, List.map_cons, List.filterMap_cons, Track.read, Lin.value_number, id] at *
      grind

def equalPair : List (Option Nat) → Bool
  | [a, b] => a == b
  | _ => false

def Layout.repeats (l : Layout) (start shift settled : Lin) (cuts : List Lin) : Bool :=
  start.le settled && l.start.le settled && walk l.runs [⟨0, 0⟩, ⟨shift, 0⟩] equalPair start (settled + l.cycle) cuts

theorem Layout.Describes.shifts (D : l.Describes t g) {start shift settled cuts}
    (h : l.repeats start shift settled cuts) : Repeats g (start.value t) (shift.value t) := by
  simp only [Layout.repeats, Bool.and_eq_true] at h
  refine by_induction fun x earlier late => ?_
  by_cases early : x < (settled + l.cycle).value t
  · exact Eq.symm (by simpa [equalPair, Track.read] using walk_sound D h.2 x late early)
  simp only [Lin.value_add] at early
  have := Lin.value_le t h.1.1; have := Lin.value_le t h.1.2; have := D.positive
  obtain ⟨y, rfl⟩ := Nat.exists_eq_add_of_le' (show l.cycle.value t ≤ x by omega)
  rw [D.repeats y (by omega), Nat.add_right_comm, D.repeats _ (by omega), earlier y (by omega) (by omega)]

structure LeastPeriods where
  preperiod : Lin
  period : Lin
  settled : Lin
  repeatCuts : List Lin
  /-- Every shorter shift changes the letter at one of these positions. -/
  marks : List Lin
  marked : List Nat
  markCuts : List Lin

def Layout.hasLeastPeriods (l : Layout) (r : LeastPeriods) : Bool :=
  let tracks := r.marks.map (Track.mk · 0)
  Lin.le 1 r.period && l.repeats r.preperiod r.period r.settled r.repeatCuts &&
    (r.preperiod.le 0 || Lin.le 1 r.preperiod &&
      walk l.runs [⟨0, 1⟩, ⟨r.period, 1⟩] (!equalPair ·) r.preperiod (r.preperiod + 1) [1]) &&
    r.marks.all r.preperiod.le && walk l.runs tracks (· == r.marked.map some) 0 1 [1] &&
    walk l.runs tracks (· != r.marked.map some) 1 r.period r.markCuts

/-- A shift that holds in the end holds wherever a period does. -/
theorem repeats_early {q p q' shift : Nat} (h : Repeats g q p) (positive : 0 < p) (late : Repeats g q' shift) :
    Repeats g q shift := by
  have many (x) (hx : x ≥ q) (n) : g (x + p * n) = g x := by
    induction n with
    | zero => rfl
    | succ n ih => rw [Nat.mul_succ, ← Nat.add_assoc, h _ (by omega), ih]
  intro x hx
  have := Nat.le_mul_of_pos_left q' positive
  rw [← many x hx q', ← many (x + shift) (by omega) q', Nat.add_right_comm, late _ (by omega)]

theorem Layout.Describes.leastPeriods (D : l.Describes t g) {r} (h : l.hasLeastPeriods r) :
    preperiod g = r.preperiod.value t ∧ period g = r.period.value t := by
  simp only [Layout.hasLeastPeriods, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true] at h
  obtain ⟨⟨⟨⟨⟨positive, repeats⟩, before⟩, late⟩, marked⟩, moved⟩ := h
  replace positive : 1 ≤ r.period.value t := by simpa using Lin.value_le t positive
  replace repeats := D.shifts repeats
  have period_eq : period g = r.period.value t := by
    refine least_eq ⟨positive, _, repeats⟩ fun shift ⟨_, _, also⟩ => Nat.le_of_not_lt fun shorter => ?_
    refine bne_iff_ne.1 (walk_sound D moved shift (by simpa) shorter) ?_
    rw [← eq_of_beq (walk_sound D marked 0 (by simp) (by simp)), List.map_map, List.map_map]
    refine List.map_congr_left fun mark member => ?_
    simpa [Track.read, Nat.add_comm] using repeats_early repeats positive also _ (Lin.value_le t (late mark member))
  refine ⟨least_eq (period_eq ▸ repeats) fun q also => ?_, period_eq⟩
  rcases before with zero | ⟨one, differs⟩
  · have := Lin.value_le t zero; simp at this; omega
  · replace one : 1 ≤ r.preperiod.value t := by simpa using Lin.value_le t one
    have differs := walk_sound D differs _ (Nat.le_refl _) (by simp)
    have same := also (r.preperiod.value t - 1)
    rw [period_eq, ← Nat.sub_add_comm one] at same
    simp only [List.map, Track.read, Lin.value_number, equalPair] at differs
    grind

/-! ### The results, for a game whose moves and exponents are given as numbers -/

theorem agree {n slope base : Nat} {numbers : List Nat} {lins : List Lin} (h : n = slope * t + base)
    (rest : numbers = lins.map (·.value t)) : n :: numbers = (⟨slope, base⟩ :: lins).map (Lin.value t) := by
  rw [h, rest]; rfl

theorem agreed : ([] : List Nat) = [].map (Lin.value t) := rfl

theorem Pattern.solves (p : Pattern) (c : Convention) (moves : List Lin) (greatest : Lin) (cuts : List Lin)
    (h : p.layout.any (·.solves c moves greatest cuts)) (t : Nat) {numbers : List Nat}
    (same : numbers = moves.map (·.value t)) : grundy c numbers = p.at t := by
  obtain ⟨l, laid, h⟩ := (Option.any_eq_true ..).1 h
  exact same ▸ (p.describes t laid).solves h

theorem Pattern.spelling (p : Pattern) (solved : g = p.at t) {numbers : List Nat}
    (same : numbers = p.exponents.map (·.value t)) : g = p.word.spelt numbers := same ▸ solved

theorem Pattern.repeats (p : Pattern) (start shift settled : Lin) (cuts : List Lin)
    (h : p.layout.any (·.repeats start shift settled cuts)) (solved : g = p.at t) (x y : Nat)
    (late : x ≥ start.slope * t + start.base) (shifted : y = x + (shift.slope * t + shift.base)) : g y = g x := by
  obtain ⟨l, laid, h⟩ := (Option.any_eq_true ..).1 h
  exact shifted ▸ solved ▸ (p.describes t laid).shifts h x late

theorem Pattern.leastPeriods (p : Pattern) (r : LeastPeriods) (h : p.layout.any (·.hasLeastPeriods r)) (solved : g = p.at t) :
    preperiod g = r.preperiod.slope * t + r.preperiod.base ∧ period g = r.period.slope * t + r.period.base := by
  obtain ⟨l, laid, h⟩ := (Option.any_eq_true ..).1 h
  exact solved ▸ (p.describes t laid).leastPeriods h

end Nimprove.Words
