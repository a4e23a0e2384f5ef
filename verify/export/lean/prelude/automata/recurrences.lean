/-! ### Roots, powers and digits

None of these lemmas looks at the digits. Each says that a relation which obeys some recurrence is the right one. That
an automaton obeys it is a statement like any other, which automata prove. -/

namespace Nimprove.Recurrences

theorem at_most {a b : Int} (h : decide (a ≤ b) = true) : a ≤ b := of_decide_eq_true h

theorem descend {P : Int → Int → Prop} (size : Int → Int → Int)
    (step : ∀ x y, (∀ x' y', 0 ≤ size x' y' → size x' y' < size x y → P x' y') → P x y) (x y) : P x y := by
  induction h : (size x y).toNat using Nat.strongRecOn generalizing x y with | _ n ih
  exact step x y fun x' y' _ _ => ih _ (by omega) x' y' rfl

/-- `m ≤ n θ` for `θ = [a; a, a, ...]`, by Euclid's algorithm. -/
theorem below (a : Int) (large : 1 ≤ a) {R : Int → Int → Prop}
    (step : ∀ m ≥ (0 : Int), ∀ n ≥ (0 : Int), R m n ↔ m ≤ a * n ∨ ¬ R n (m - a * n)) (m n) :
    0 ≤ m → 0 ≤ n → (R m n ↔ m * m ≤ a * n * m + n * n) ∧ (m * m = a * n * m + n * n → n = 0 ∧ m = 0) := by
  induction m, n using descend (fun m n => 2 * m + n) with | _ m n ih
  intro first second
  have := step m first n second
  have := Int.mul_le_mul_of_nonneg_right large second
  by_cases small : m ≤ a * n
  · have := Int.mul_le_mul_of_nonneg_right small first
    by_cases zero : n = 0
    · subst zero; obtain rfl : m = 0 := by omega
      grind
    · have := Int.mul_pos (a := n) (b := n) (by omega) (by omega); grind
  · have := ih n (m - a * n) (by omega) (by omega) second (by omega)
    have : n * n - (a * (m - a * n) * n + (m - a * n) * (m - a * n)) = a * n * m + n * n - m * m := by grind
    generalize a * (m - a * n) * n + (m - a * n) * (m - a * n) = u, a * n * m = w, a * n = z at *
    generalize n * n = nn, m * m = mm at *
    grind

theorem floorSqrt_bounds {n : Int} (sign : 0 ≤ n) :
    floorSqrt n * floorSqrt n ≤ n ∧ n < (floorSqrt n + 1) * (floorSqrt n + 1) := by
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le sign
  have ⟨above, lowest⟩ := least_holds (P := fun r : Nat => (k : Int) < (r + 1) * (r + 1)) k
    (by have := Int.mul_nonneg sign sign; grind)
  refine ⟨?_, above⟩
  unfold floorSqrt
  generalize least _ = r at *
  cases r with
  | zero => omega
  | succ r => exact Int.not_lt.1 fun less => by have := lowest r less; omega

/-- If `√radicand` is `n √(a² + 4) / q`, which is `n (2θ - a) / q`. -/
theorem root (a : Int) (large : 1 ≤ a) {R : Int → Int → Prop}
    (step : ∀ m ≥ (0 : Int), ∀ n ≥ (0 : Int), R m n ↔ m ≤ a * n ∨ ¬ R n (m - a * n))
    (q radicand n : Int) (whole : 1 ≤ q) (square : q * q * radicand = (a * a + 4) * (n * n)) (sign : 0 ≤ n) :
    R (q * floorSqrt radicand + a * n) (2 * n) ∧ ¬ R (q * floorSqrt radicand + a * n + q) (2 * n) := by
  have positive : 0 < q := by omega
  have scale := Int.mul_pos positive positive
  have natural : 0 ≤ radicand := Int.nonneg_of_mul_nonneg_right (square ▸ Int.mul_nonneg
    (by have := Int.mul_pos (a := a) (b := a) (by omega) (by omega); omega) (Int.mul_nonneg sign sign)) scale
  have ⟨low, high⟩ := floorSqrt_bounds natural
  have low := Int.mul_le_mul_of_nonneg_left low (Int.le_of_lt scale)
  have high := Int.mul_lt_mul_of_pos_left high scale
  have : 0 ≤ q * floorSqrt radicand := Int.mul_nonneg (by omega) (Int.natCast_nonneg _)
  have : 0 ≤ a * n := Int.mul_nonneg (by omega) sign
  rw [(below a large step _ _ (by omega) (by omega)).1, (below a large step _ _ (by omega) (by omega)).1]
  generalize floorSqrt radicand = r at *
  constructor <;> grind

theorem nim_sum {R : Int → Int → Int → Prop} (zero : R 0 0 0)
    (step : ∀ x ≥ (0 : Int), ∀ y ≥ (0 : Int), ∀ z ≥ (0 : Int), (x + y + z) % 2 = 0 → R (x / 2) (y / 2) (z / 2) → R x y z)
    (x y) : 0 ≤ x → 0 ≤ y → R x y (nimSum x y) := by
  induction x, y using descend (· + ·) with | _ x y ih
  intro first second
  by_cases none : x = 0 ∧ y = 0
  · rw [none.1, none.2]; exact zero
  have half : nimSum (x / 2) (y / 2) = nimSum x y / 2 := by
    have := @Nat.xor_div_two x.toNat y.toNat
    rw [nimSum, nimSum, show (x / 2).toNat = x.toNat / 2 by omega, show (y / 2).toNat = y.toNat / 2 by omega]; omega
  have := @Nat.xor_mod_two_eq_one x.toNat y.toNat
  exact step x first y second _ (Int.natCast_nonneg _) (by unfold nimSum; omega)
    (half ▸ ih _ _ (by omega) (by omega) (by omega) (by omega))

theorem bits {R : Int → Int → Prop}
    (step : ∀ m ≥ (0 : Int), ∀ x ≥ (0 : Int), R m x ↔ m = 1 ∧ x % 2 = 1 ∨ 2 ≤ m ∧ m % 2 = 0 ∧ R (m / 2) (x / 2))
    (m x) : 0 ≤ m → 0 ≤ x → (IsBit m x ↔ R m x) := by
  have positive {m x} (h : IsBit m x) : 1 ≤ m := by induction h <;> omega
  induction m, x using descend (fun m _ => m) with | _ m x ih
  intro first second
  rw [step m first x second]
  refine ⟨fun h => ?_, ?_⟩
  · cases h with
    | last odd => exact .inl ⟨rfl, odd⟩
    | @earlier k _ h =>
      have := positive h
      exact .inr ⟨by omega, by omega, (ih _ _ (by omega) (by omega) (by omega) (by omega)).1 (by rwa [show 2 * k / 2 = k by omega])⟩
  · rintro (⟨rfl, odd⟩ | ⟨_, _, h⟩)
    · exact .last odd
    · exact (show 2 * (m / 2) = m by omega) ▸ .earlier ((ih _ _ (by omega) (by omega) (by omega) (by omega)).2 h)

theorem moser_de_bruijn {R : Int → Prop} (step : ∀ x ≥ (0 : Int), R x ↔ x = 1 ∨ 4 ≤ x ∧ x % 4 < 2 ∧ R (x / 4)) (x) :
    0 ≤ x → (IsMoserDeBruijn x ↔ R x) := by
  have positive {x} (h : IsMoserDeBruijn x) : 1 ≤ x := by induction h <;> omega
  refine descend (P := fun x _ => 0 ≤ x → (IsMoserDeBruijn x ↔ R x)) (fun x _ => x) (fun x _ ih sign => ?_) x 0
  rw [step x sign]
  refine ⟨fun h => ?_, ?_⟩
  · cases h with
    | one => exact .inl rfl
    | longer digit h => have := positive h; exact .inr ⟨by omega, digit, (ih _ 0 (by omega) (by omega) (by omega)).1 h⟩
  · rintro (rfl | ⟨_, digit, h⟩)
    · exact .one
    · exact .longer digit ((ih _ 0 (by omega) (by omega) (by omega)).2 h)

/-- A sequence of powers, or the Fibonacci numbers. -/
structure Grows (f : Int → Int) (a b : Int) : Prop where
  next (n) : 0 ≤ n → f (n + 2) = a * f (n + 1) + b * f n
  sign (n) : 0 ≤ f n
  rises (n) : 0 ≤ n → f n < f (n + 2)

theorem powers (base : Nat) (large : 2 ≤ base) : Grows (powerOf base) base 0 := by
  refine ⟨fun n sign => ?_, fun _ => Int.natCast_nonneg _, fun n sign => Int.ofNat_lt.2 (Nat.pow_lt_pow_right large (by omega))⟩
  rw [powerOf, powerOf, show (n + 2).toNat = (n + 1).toNat + 1 by omega, Nat.pow_succ']; simp

theorem fibonacci_numbers : Grows fibonacciAt 1 1 := by
  have positive (n) : 0 < fibonacci (n + 1) := by induction n <;> simp only [fibonacci] <;> omega
  have next (n : Int) (sign : 0 ≤ n) : fibonacciAt (n + 2) = fibonacciAt n + fibonacci (n.toNat + 1) := by
    rw [fibonacciAt, show (n + 2).toNat = n.toNat + 2 by omega, fibonacci]; rfl
  refine ⟨fun n sign => ?_, fun _ => Int.natCast_nonneg _, fun n sign => by have := positive n.toNat; have := next n sign; omega⟩
  rw [next n sign, fibonacciAt, fibonacciAt, show (n + 1).toNat = n.toNat + 1 by omega]; omega

theorem zeckendorf {R : Int → Int → Prop}
    (step : ∀ m ≥ (0 : Int), ∀ x ≥ (0 : Int), R m x ↔ ∃ k ≥ (0 : Int), fibonacciAt (k + 2) ≤ x ∧ x < fibonacciAt (k + 3) ∧
      (m = fibonacciAt (k + 2) ∨ R m (x - fibonacciAt (k + 2)))) (m x) : 0 ≤ m → 0 ≤ x → (InZeckendorf m x ↔ R m x) := by
  have positive (k) (sign : 0 ≤ k) := Int.lt_of_le_of_lt (fibonacci_numbers.sign k) (fibonacci_numbers.rises k sign)
  induction m, x using descend (fun _ x => x) with | _ m x ih
  intro first second
  rw [step m first x second]
  refine ⟨fun h => ?_, ?_⟩
  · cases h with
    | first sign low high => exact ⟨_, sign, low, high, .inl rfl⟩
    | later sign low high h =>
      have := positive _ sign
      exact ⟨_, sign, low, high, .inr ((ih _ _ (by omega) (by omega) first (by omega)).1 h)⟩
  · rintro ⟨k, sign, low, high, rfl | h⟩
    · exact .first sign low high
    · have := positive _ sign
      exact .later sign low high ((ih _ _ (by omega) (by omega) first (by omega)).2 h)

/-- The factors of `f n` and `f (n + 1)` in `f (n + m)`. -/
def factors (a b : Int) : Nat → Int × Int
  | 0 => (1, 0)
  | m + 1 => match factors a b m with | (u, v) => (b * v, u + a * v)

namespace Grows
variable {f : Int → Int} {a b : Int} (grows : Grows f a b)
include grows

theorem ahead (m : Nat) (u v : Int) (computed : factors a b m = (u, v)) (n k : Int) (h : 0 ≤ n ∧ k = n + m) :
    f k = u * f n + v * f (n + 1) := by
  induction m generalizing n u v with
  | zero => cases computed; rw [show k = n by omega]; omega
  | succ m ih =>
    cases computed
    rw [ih _ _ rfl (n + 1) (by omega), show n + 1 + 1 = n + 2 by omega, grows.next n h.1]; grind

theorem ordered {n m : Int} (sign : 0 ≤ n) (less : n < m) : f n + f (n + 1) < f m + f (m + 1) := by
  obtain ⟨d, rfl⟩ : ∃ d : Nat, m = n + d + 1 := ⟨(m - n - 1).toNat, by omega⟩
  have step (n) (sign : 0 ≤ n) : f n + f (n + 1) < f (n + 1) + f (n + 1 + 1) := by
    have := grows.rises n sign; rw [show n + 1 + 1 = n + 2 by omega]; omega
  induction d with
  | zero => simpa using step n sign
  | succ d ih => rw [Int.natCast_succ, ← Int.add_assoc]; exact Int.lt_trans (ih (by omega)) (step _ (by omega))

/-- The sum of two neighbours tells where they are. -/
theorem place (m sum : Int) (computed : 0 ≤ m ∧ f m + f (m + 1) = sum) (n : Int) (sign : 0 ≤ n) :
    (n < m → f n + f (n + 1) < sum) ∧ (n = m → f n + f (n + 1) = sum) ∧ (m < n → sum < f n + f (n + 1)) :=
  computed.2 ▸ ⟨grows.ordered sign, fun same => by rw [same], grows.ordered computed.1⟩

/-- `R` has just the neighbours at the multiples of `s`. -/
theorem neighbours (s : Nat) (u v u' v' x₀ y₀ : Int) {R : Int → Int → Prop}
    (computed : factors a b s = (u, v) ∧ factors a b (s + 1) = (u', v') ∧ f 0 = x₀ ∧ f 1 = y₀)
    (first : R x₀ y₀) (forth : ∀ x ≥ (0 : Int), ∀ y ≥ (0 : Int), R x y → R (u * x + v * y) (u' * x + v' * y))
    (back : ∀ x' ≥ (0 : Int), ∀ y' ≥ (0 : Int), R x' y' → x' = x₀ ∧ y' = y₀ ∨
      ∃ x ≥ (0 : Int), ∃ y ≥ (0 : Int), R x y ∧ x + y < x' + y' ∧ x' = u * x + v * y ∧ y' = u' * x + v' * y) :
    (∀ k ≥ (0 : Int), R (f (s * k)) (f (s * k + 1))) ∧ ∀ P : Int → Int → Prop, (∀ k ≥ (0 : Int), P (f (s * k)) (f (s * k + 1))) →
      (∀ x y, ¬ R x y → P x y) → ∀ x ≥ (0 : Int), ∀ y ≥ (0 : Int), P x y := by
  obtain ⟨own, later, rfl, rfl⟩ := computed
  have step (k : Int) (sign : 0 ≤ k) : f (s * (k + 1)) = u * f (s * k) + v * f (s * k + 1) ∧
      f (s * (k + 1) + 1) = u' * f (s * k) + v' * f (s * k + 1) :=
    have := Int.mul_nonneg (Int.natCast_nonneg s) sign
    ⟨grows.ahead _ _ _ own _ _ ⟨this, by grind⟩, grows.ahead _ _ _ later _ _ ⟨this, by grind⟩⟩
  have onto (x y) : 0 ≤ x → 0 ≤ y → R x y → ∃ k ≥ (0 : Int), x = f (s * k) ∧ y = f (s * k + 1) := by
    induction x, y using descend (· + ·) with | _ x y ih
    intro p q h
    rcases back x p y q h with start | ⟨x', p', y', q', h', less, rfl, rfl⟩
    · exact ⟨0, by simpa using start⟩
    · obtain ⟨k, sign, rfl, rfl⟩ := ih x' y' (by omega) less p' q' h'
      exact ⟨k + 1, by omega, (step k sign).1.symm, (step k sign).2.symm⟩
  refine ⟨fun k sign => ?_, fun P at_each elsewhere x p y q => Classical.byCases (fun h => ?_) (elsewhere x y)⟩
  · obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le sign
    induction k with
    | zero => simpa using first
    | succ k ih =>
      rw [Int.natCast_succ, (step k (by omega)).1, (step k (by omega)).2]
      exact forth _ (grows.sign _) _ (grows.sign _) (ih (by omega))
  · obtain ⟨k, sign, rfl, rfl⟩ := onto x y p q h
    exact at_each k sign

end Grows
end Nimprove.Recurrences
