/-! ## Laws of the named sets and functions -/

namespace Nimprove.Induction.Law

/-! The certificates take every formula for decidable by choice, with which the kernel cannot compute. So what it has to
compute is a `Bool` here. -/

theorem value (a b : Int) (h : (a == b) = true) : a = b := by simpa using h
def isPrime (n : Int) : Bool := IsPrime n
theorem prime (n : Int) (h : isPrime n = true) : IsPrime n := of_decide_eq_true h
theorem not_prime (n : Int) (h : isPrime n = false) : ¬ IsPrime n := of_decide_eq_false h

theorem prime_bound (n : Int) : IsPrime n → 2 ≤ n := And.left

theorem prime_multiple (m : Nat) (large : 2 ≤ m) (n : Int) : IsPrime n ∧ n % m = 0 → n = m := fun ⟨⟨_, prime⟩, rest⟩ => by
  have := Int.le_of_dvd (by omega) (Int.dvd_of_emod_eq_zero rest)
  have := prime m
  omega

theorem power_bound (base : Nat) (large : 2 ≤ base) (n : Int) : 0 ≤ n → n < powerOf base n := by
  have := @Nat.lt_pow_self n.toNat base large
  unfold powerOf; omega

theorem factorial_bound (n : Int) : 0 ≤ n → 1 ≤ factorialOf n ∧ n ≤ factorialOf n := by
  have all (k) : 1 ≤ factorial k ∧ k ≤ factorial k := by
    induction k with
    | zero => decide
    | succ k ih => have := Nat.mul_le_mul_left (k + 1) ih.1; rw [factorial]; omega
  have := all n.toNat
  unfold factorialOf; omega

theorem fibonacci_bound (n : Int) : 1 ≤ n → 1 ≤ fibonacciAt n ∧ n - 1 ≤ fibonacciAt n := by
  have all (k) : 1 ≤ k → 1 ≤ fibonacci k ∧ k - 1 ≤ fibonacci k := by fun_induction fibonacci k <;> grind
  have := all n.toNat
  unfold fibonacciAt; omega

theorem xor_le_add (a : Nat) : ∀ b, a ^^^ b ≤ a + b := by
  induction a using Nat.strongRecOn with | _ a ih
  intro b
  by_cases zero : a = 0
  · simp [zero]
  · have := ih (a / 2) (by omega) (b / 2)
    rw [← Nat.xor_div_two] at this
    have := @Nat.xor_mod_two_eq_one a b
    omega

theorem nim_sum_bound (n m : Int) : 0 ≤ n → 0 ≤ m → nimSum n m ≤ n + m ∧ n - m ≤ nimSum n m ∧ m - n ≤ nimSum n m ∧
    (nimSum n m = 0 ↔ n = m) ∧ nimSum n m % 2 = (n + m) % 2 := by
  intro first second
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le first
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le second
  have := xor_le_add a b
  have left := xor_le_add (a ^^^ b) b
  have right := xor_le_add (b ^^^ a) a
  rw [xor_cancel] at left right
  rw [Nat.xor_comm] at right
  have := @Nat.xor_mod_two_eq_one a b
  have : a = b → a ^^^ b = 0 := by simp +contextual
  simp only [nimSum, Int.toNat_natCast]
  omega

theorem power_repeats (base m start cycle) (h : decide (base ^ (start + cycle) % m = base ^ start % m)) :
    Repeats (base ^ · % m) start cycle := fun x late => by
  replace h := of_decide_eq_true h
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le late
  show base ^ (start + k + cycle) % m = base ^ (start + k) % m
  rw [Nat.add_right_comm, Nat.pow_add, Nat.mul_mod, h, ← Nat.mul_mod, ← Nat.pow_add]

theorem factorial_repeats (m start cycle) (h : decide (factorial start % m = 0)) :
    Repeats (factorial · % m) start cycle := by
  have zero (k) : factorial (start + k) % m = 0 := by
    induction k with
    | zero => exact of_decide_eq_true h
    | succ k ih => rw [← Nat.add_assoc, factorial, Nat.mul_mod, ih]; simp
  intro x late
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le late
  simp only [Nat.add_assoc, zero]

theorem fibonacci_repeats (m start cycle)
    (h : decide (fibonacci cycle % m = 0 % m ∧ fibonacci (cycle + 1) % m = 1 % m)) :
    Repeats (fibonacci · % m) start cycle := fun x late => by
  clear late
  replace h := of_decide_eq_true h
  show fibonacci (x + cycle) % m = fibonacci x % m
  induction x using fibonacci.induct with
  | case1 => simpa [fibonacci] using h.1
  | case2 => simpa [fibonacci, Nat.add_comm] using h.2
  | case3 n one two =>
    rw [show n.succ.succ + cycle = n + cycle + 2 by omega, fibonacci, Nat.add_mod, one, Nat.add_right_comm, two,
      ← Nat.add_mod]
    rfl

theorem early_residue (f : Nat → Nat) (m i r : Nat) (h : decide (f i % m = r)) (n : Int) :
    n = i → (f n.toNat : Int) % m = r := by
  rintro rfl; simp [← of_decide_eq_true h]

theorem late_residue (f : Nat → Nat) (m start cycle : Nat) (repeats : Repeats (f · % m) start cycle) (i j r : Nat)
    (h : decide (start ≤ i ∧ i % cycle = j ∧ f i % m = r)) (n : Int) :
    start ≤ n ∧ n % cycle = j → (f n.toNat : Int) % m = r := by
  replace h := of_decide_eq_true h
  intro ⟨late, same⟩
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (a := n) (by omega)
  have turns (x) (late : start ≤ x) (t) : f (x + cycle * t) % m = f x % m := by
    induction t with
    | zero => rfl
    | succ t ih => rw [Nat.mul_succ, ← Nat.add_assoc, ← ih]; exact repeats _ (by omega)
  have same : k % cycle = j := by exact_mod_cast same
  have meet : k + cycle * (i / cycle) = i + cycle * (k / cycle) := by
    have := Nat.div_add_mod k cycle; have := Nat.div_add_mod i cycle; omega
  have : f k % m = r := by rw [← turns k (by omega) (i / cycle), meet, turns i h.1, h.2.2]
  simp [← this]

end Nimprove.Induction.Law
