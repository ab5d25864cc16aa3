// The checker on its own. It reads the text of a proof from standard input:
//
//     c++ -std=c++20 -O2 -pthread csrc/proof/main.cpp -o check-proof
//     gzip -dc 5x7.proof.gz | ./check-proof
#include <cstdio>
#include <thread>

#include "checker.hpp"

int main(int argc, char**) {
  using namespace cram::proof;
  if (argc > 1) {
    std::fputs("Usage: gzip -dc PROOF | check-proof\n", stderr);
    return 2;
  }
  try {
    Reader reader;
    char buffer[1 << 16];
    while (const std::size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) {
      reader.read({buffer, size});
    }
    const Proof& proof = reader.finish();
    check(proof, std::thread::hardware_concurrency(), [](Id) {});
    std::printf("Verified: board %s, rule %s, %s, by %zu claims.\n", proof.board_text.c_str(),
                proof.is_misere ? "misere" : "normal", proof.result_text.c_str(),
                proof.values.size());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "Not verified: %s.\n", error.what());
    const auto* refusal = dynamic_cast<const Refusal*>(&error);
    return refusal && refusal->is_limit ? 2 : 1;
  }
}
