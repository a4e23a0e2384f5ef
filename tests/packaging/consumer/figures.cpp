#include <iostream>
#include <nimprove/discover.hpp>
#include <nimprove/plot.hpp>

int main() {
  const nimprove::Discovery found = nimprove::discover_family({"{1, a}"});
  const nimprove::Theorems theorems{found.theorem_file};
  std::cout << found.conclusion << ' ' << theorems.prove().front().verdict << ' '
            << theorems.export_proofs(nimprove::ProofFormat::lean).files.front().first << ' '
            << plot(nimprove::Game("0.77")).bytes(nimprove::figure_format_of("kayles.pdf")).substr(0, 4) << '\n';
}
