#include "base/timeline.hpp"

#include <doctest/doctest.h>

#include "base/random.hpp"

using namespace formicarium;

namespace {

class Drift : public Clonable<Drift, Run> {
 public:
  void step() override {
    position += random_.nextNormal();
    ++steps_;
  }
  bool isDone() const override { return steps_ == 500; }
  double getProgress() const override { return steps_ / 500.0; }
  std::size_t byteCount() const override { return 100; }

  double position = 0;

 private:
  Random random_{5};
  int steps_ = 0;
};

}  // namespace

TEST_CASE("random access to a timeline matches a sequential run, in bounded memory") {
  std::vector<double> straight{0};
  for (Drift run; !run.isDone();) {
    run.step();
    straight.push_back(run.position);
  }
  Timeline timeline(std::make_unique<Drift>(), 1000);
  Random visits(9);
  while (!timeline.getHead().isDone()) {
    timeline.extend();
    const int step = visits.nextInt(timeline.stepCount() + 1);
    REQUIRE(static_cast<const Drift&>(timeline.getRunAt(step)).position == straight[step]);
    REQUIRE(timeline.checkpointCount() <= 10);
  }
  CHECK_THROWS_AS(timeline.getRunAt(501), std::out_of_range);
}
