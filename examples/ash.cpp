// When a pattern settles, and what it leaves.
#include <iostream>
#include <vivace/vivace.hpp>

int main() {
  const vivace::Analysis analysis = vivace::analyze(vivace::parse("b2o$2o$bo!"));
  std::cout << "settles at " << analysis.settles_at << '\n';
  for (const vivace::ObjectCount& object : analysis.objects) {
    std::cout << object.count << ' ' << object.name << '\n';
  }
}
