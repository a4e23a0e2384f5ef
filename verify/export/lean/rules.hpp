// Chooses the instances of the prelude's lemmas that a goal needs: the mex rule at a heap, and an anchor for each
// membership in a set {w(n)}.
#pragma once

#include "verify/export/lean/grounder.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

class Instantiator {
 public:
  /// `increasing` gives a Lean term for `Increasing w`, or throws Unexportable.
  Instantiator(Translator& translator, Grounder& grounder, std::function<std::string(const Symbol::Image&)> increasing)
      : translator_(translator), grounder_(grounder), increasing_(std::move(increasing)) {}

  /// The nim-values that have been mentioned so far.
  [[nodiscard]] std::vector<Grounder::Application> nim_values() const;
  void take_mex_rule(const Grounder::Application& nim_value);
  /// Takes what is known of each symbol that has been mentioned, until nothing new is.
  void take_definitions();

 private:
  struct Anchor {
    Poly heap, index, step;
    std::size_t family;
  };
  /// w(n + indices) = w(n) + heaps.
  struct Stride {
    Poly indices, heaps;
  };
  struct Bracket {
    std::optional<Stride> stride;
    std::vector<Anchor> anchors;
  };

  Premise mex_rule(const Symbol& values);
  [[nodiscard]] std::optional<Stride> stride_of(const Symbol::Image& image) const;
  Poly place(const Symbol& relation, const Poly& heap);
  void take_membership(const Grounder::Application& membership);

  Translator& translator_;
  Grounder& grounder_;
  std::function<std::string(const Symbol::Image&)> increasing_;
  std::size_t defined_ = 0;
  std::map<const Symbol*, Bracket> brackets_;
};

}  // namespace nimprove::lean
