// Trains the model of each rule, on a thread each, and writes their source. See scripts/train.
//
//     train OUTPUT [WORK [fresh]]
//
// It goes on from the weights that it was built with, or starts from random ones.
#include <fstream>
#include <future>
#include <string>
#include <string_view>

#include "trainer.hpp"

namespace cram {
namespace {

void write(std::ostream& out, std::span<const Model::Row> rows) {
  out << "{\n";
  for (const Model::Row& row : rows) {
    for (int i = 0; i < Model::kHidden; ++i) out << (i == 0 ? '{' : ',') << row[i];
    out << "},\n";
  }
  out << "},\n";
}

void write(std::ostream& out, const char* name, const Model& model) {
  constexpr std::size_t kLine = 4 * Model::kHidden;
  out << "const Model " << name << " = {\n";
  write(out, model.traits);
  write(out, model.outlook);
  write(out, model.parities);
  write(out, model.cases);
  write(out, model.heads);
  for (std::string_view rest = model.patterns; !rest.empty(); rest.remove_prefix(kLine)) {
    out << "R\"(" << rest.substr(0, kLine) << ")\"\n";
  }
  out << "};\n";
}

}  // namespace
}  // namespace cram

int main(int count, char** words) {
  using namespace cram;
  if (count < 2) return 2;
  const double work = count > 2 ? std::stod(words[2]) : 2e8;
  const bool is_fresh = count > 3 && std::string_view(words[3]) == "fresh";
  Trainer normal(Rule::kNormal, is_fresh ? Network() : Network(kNormalModel));
  Trainer misere(Rule::kMisere, is_fresh ? Network() : Network(kMisereModel));
  auto other = std::async(std::launch::async, [&] { return &misere.train(work); });
  const Model& normal_model = normal.train(work);
  const Model& misere_model = *other.get();

  std::ofstream out(words[1]);
  out << "// Written by scripts/train.\n#include \"ordering/model.hpp\"\n\n"
         "namespace cram {\n\n// clang-format off\n";
  write(out, "kNormalModel", normal_model);
  write(out, "kMisereModel", misere_model);
  out << "// clang-format on\n\n}  // namespace cram\n";
  return out.flush() ? 0 : 1;
}
