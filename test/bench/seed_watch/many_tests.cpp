// Runs many small tests, and prints the CPU microseconds that each took.
// Arguments: how many, and "idle", "draws" or "engine".

#include <vacuity/seed_watch.h>

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string>

namespace {

std::mt19937 Engine;

class Small : public testing::Test {
public:
  explicit Small(bool ShouldDraw) : Draws(ShouldDraw) {}

  void TestBody() override { EXPECT_GE(Draws ? rand() : 0, 0); }

private:
  bool Draws;
};

} // namespace

int main(int Count, char **Arguments) {
  testing::InitGoogleTest(&Count, Arguments);
  if (Count != 3)
    return 2;
  const int Tests = std::stoi(Arguments[1]);
  const std::string Kind = Arguments[2];
  if (Kind == "engine")
    vacuity::watchEngine("Engine", Engine);
  const bool Draws = Kind != "idle";
  for (int I = 0; I < Tests; ++I)
    testing::RegisterTest(("SuiteNumber" + std::to_string(I / 100)).c_str(),
                          ("TestNumber" + std::to_string(I)).c_str(), nullptr,
                          nullptr, __FILE__, __LINE__,
                          [Draws] { return new Small(Draws); });

  auto &Listeners = testing::UnitTest::GetInstance()->listeners();
  delete Listeners.Release(Listeners.default_result_printer());
  const std::clock_t Start = std::clock();
  const int Result = RUN_ALL_TESTS();
  const auto Ticks = static_cast<double>(std::clock() - Start);
  std::printf("%f\n", Ticks * 1e6 / CLOCKS_PER_SEC / Tests);
  return Result;
}
