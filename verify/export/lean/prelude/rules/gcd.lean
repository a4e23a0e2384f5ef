/-! ## Rules for the gcd -/

namespace Nimprove.Gcd

def of (a b : Int) : Int := Int.gcd a b

theorem nonnegative (a b : Int) : 0 ≤ of a b := Int.natCast_nonneg _

theorem of_naturals (a b : Nat) : Nat.gcd a b = of a b := rfl

theorem numbers (a b c : Int) (h : (of a b == c) = true) : of a b = c := eq_of_beq h

theorem swap (a b : Int) : of a b = of b a := congrArg Nat.cast (Int.gcd_comm a b)

theorem same (a b c : Int) (h : b = c) : of a b = of a c := h ▸ rfl

theorem step (a b q : Int) : of a b = of (a - q * b) b := by simp [of]

theorem negation (a b : Int) : of a b = of (-a) b := by simp [of]

theorem of_zero (a : Int) : Chooses (of a 0) (0 ≤ a) a (-a) := by simpa [of] using abs_rule a

theorem factor (c a b rest : Int) (h : of a b = rest) : Chooses (of (c * a) (c * b)) (0 ≤ c) (c * rest) (-c * rest) := by
  simp only [of, Int.gcd_mul_left, Int.natCast_mul, ← h]
  exact ⟨fun sign => by rw [(abs_rule c).1 sign], fun sign => by rw [(abs_rule c).2 sign]⟩

theorem listed (a : Int) (c : Nat) (positive : 0 < c) :
    Some (fun k : Nat => of a c = k) ((List.range (c + 1)).filter (c % · == 0)) := by
  have divides : Int.gcd a c ∣ c := Int.natCast_dvd_natCast.1 (Int.gcd_dvd_right ..)
  refine some_iff.2 ⟨Int.gcd a c, ?_, rfl⟩
  simp [Nat.mod_eq_zero_of_dvd divides, Nat.lt_succ_of_le (Nat.le_of_dvd positive divides)]

theorem zero (a b : Int) : of a b = 0 ↔ a = 0 ∧ b = 0 := by simp [of]

theorem combination (a b s t : Int) : s * a + t * b = 0 ∨ of a b ≤ s * a + t * b ∨ of a b ≤ -(s * a + t * b) := by
  have divides : of a b ∣ s * a + t * b :=
    Int.dvd_add (Int.dvd_mul_of_dvd_right (Int.gcd_dvd_left ..)) (Int.dvd_mul_of_dvd_right (Int.gcd_dvd_right ..))
  have := fun h => Int.le_of_dvd h divides
  have := fun h => Int.le_of_dvd h (Int.dvd_neg.2 divides)
  omega

theorem line (a b s t f h : Int) (unit : s * f + t * h = 1) (on : a * h = b * f) :
    of a b = s * a + t * b ∨ of a b = -(s * a + t * b) := by
  have coprime : of f h = 1 := by
    have := combination f h s t; have := nonnegative f h; have := zero f h; grind
  have := factor (s * a + t * b) f h 1 coprime
  rw [show (s * a + t * b) * f = a by grind, show (s * a + t * b) * h = b by grind] at this
  unfold Chooses at this; omega

theorem multiple (a b k : Int) : a % k = 0 ∧ b % k = 0 ↔ of a b % k = 0 := by
  simp only [← Int.dvd_iff_emod_eq_zero, of, Int.dvd_coe_gcd_iff]

theorem bezout (a b : Nat) : ∃ s t : Int, s * a + t * b = Nat.gcd a b := by
  induction a, b using Nat.gcd.induction with
  | H0 b => exact ⟨0, 1, by simp⟩
  | H1 a b _ ih =>
    obtain ⟨s, t, e⟩ := ih
    exact ⟨t - s * (b / a), s, by rw [Nat.gcd_rec, ← e, Int.natCast_emod, Int.emod_def]; grind⟩

theorem inverse {a b : Int} (coprime : of a b = 1) : ∃ s t, s * a + t * b = 1 := by
  obtain ⟨s, t, e⟩ := bezout a.natAbs b.natAbs
  refine ⟨s * a.sign, t * b.sign, ?_⟩
  rw [Int.mul_assoc, Int.mul_assoc, Int.sign_mul_self, Int.sign_mul_self, e]; exact coprime

theorem euclid (a b u v : Int) (h : 0 < a ∧ of a b = 1 ∧ a * u + b * v = 0) :
    u % b = 0 ∧ v % a = 0 ∧ a * u % (a * b) = 0 := by
  obtain ⟨s, t, e⟩ := inverse h.2.1
  simp only [← Int.dvd_iff_emod_eq_zero]
  exact ⟨⟨t * u - s * v, by grind⟩, ⟨s * v - t * u, by grind⟩, ⟨t * u - s * v, by grind⟩⟩

def Solves (m c y k : Int) : Prop := 0 ≤ k ∧ k < m ∧ (c * k - y) % m = 0

noncomputable def solution (m c y : Int) : Int := Classical.epsilon (Solves m c y)

theorem solution_rule (m c y : Int) (positive : 0 < m) (coprime : of c m = 1) : Solves m c y (solution m c y) := by
  obtain ⟨s, t, e⟩ := inverse coprime
  have ⟨low, high⟩ := division_rule (s * y) m positive
  exact Classical.epsilon_spec (p := Solves m c y)
    ⟨_, low, high, Int.emod_eq_zero_of_dvd ⟨-(t * y) - c * (s * y / m), by grind⟩⟩

theorem lcm (a b : Nat) : Nat.lcm a b * of a b = a * b ∧ (a = 0 → Nat.lcm a b = 0) :=
  ⟨by rw [Int.mul_comm]; exact congrArg Nat.cast (Nat.gcd_mul_lcm a b), fun h => by simp [h]⟩

theorem common_factor (a b : Nat) : ∃ u v d : Nat, a = u * d ∧ b = v * d ∧ of u v = 1 :=
  have ⟨u, v, coprime, first, second⟩ := Nat.exists_coprime a b
  ⟨u, v, _, first, second, congrArg Nat.cast coprime⟩

/-- `multiple` is divisible by `shared` times each part, and the parts are coprime in pairs. -/
def Divisors (multiple shared : Int) : List Int → Prop
  | [] => True
  | u :: rest => (0 < shared * u ∧ multiple % (shared * u) = 0) ∧ Every (of u · = 1) rest ∧ Divisors multiple shared rest

theorem common_multiple (multiple shared first : Int) (parts : List Int) (positive : 0 < multiple)
    (h : Divisors multiple shared (first :: parts)) : shared * (first :: parts).foldr (· * ·) 1 ≤ multiple := by
  obtain ⟨m, rfl⟩ : shared ∣ multiple := Int.dvd_trans (Int.dvd_mul_right ..) (Int.dvd_of_emod_eq_zero h.1.2)
  have nonzero : shared ≠ 0 := by rintro rfl; simp at positive
  have coprime (u : Int) (l : List Int) : Every (of u · = 1) l → Int.gcd u (l.foldr (· * ·) 1) = 1 := by
    induction l with
    | nil => simp
    | cons v l ih => exact fun h => (Int.gcd_mul_right_right_of_gcd_eq_one (Int.natCast_inj.1 h.1)).trans (ih h.2)
  have divides (l : List Int) : Divisors (shared * m) shared l → l.foldr (· * ·) 1 ∣ m := by
    induction l with
    | nil => simp
    | cons u l ih =>
      intro h
      have own := Int.dvd_of_mul_dvd_mul_left nonzero (Int.dvd_of_emod_eq_zero h.1.2)
      rw [← Int.natAbs_dvd_natAbs, List.foldr_cons, Int.natAbs_mul]
      exact Nat.Coprime.mul_dvd_of_dvd_of_dvd (coprime u l h.2.1) (Int.natAbs_dvd_natAbs.2 own)
        (Int.natAbs_dvd_natAbs.2 (ih h.2.2))
  exact Int.le_of_dvd positive (Int.mul_dvd_mul_left _ (divides _ h))

end Nimprove.Gcd
