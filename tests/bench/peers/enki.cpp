// The wander workload in Enki: enki ROBOTS SECONDS prints robot-steps a second, and the mean speed.
//
// Enki's own infrared sensors cast three rays each and model their response. This gives each robot
// one plain sensor of eight rays instead, so that the work is the same as Botyard's.

#include <enki/PhysicalEngine.h>
#include <enki/robots/DifferentialWheeled.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

constexpr double RADIUS = 0.1;
constexpr double REACH = 1.0 + RADIUS;
constexpr double TICK = 0.1;
constexpr double TRACK = 0.15;
constexpr int RAYS = 8;

class Ring : public Enki::LocalInteraction {
 public:
  std::array<double, RAYS> distances{};

  explicit Ring(Enki::Robot* robot) : LocalInteraction(REACH, robot) {}

  void init(double, Enki::World*) override {
    const double half = std::sqrt(0.5);
    rays[0] = {std::cos(owner->angle), std::sin(owner->angle)};
    for (int ray = 1; ray < RAYS; ray++) {
      const Enki::Vector last = rays[ray - 1];
      rays[ray] = {half * (last.x - last.y), half * (last.x + last.y)};
    }
    distances.fill(REACH);
  }

  void objectStep(double, Enki::World*, Enki::PhysicalObject* other) override {
    const Enki::Vector offset = other->pos - owner->pos;
    const double gap = offset.norm2() - RADIUS * RADIUS;
    for (int ray = 0; ray < RAYS; ray++) {
      const double along = offset * rays[ray];
      if (along > 0 && along * along >= gap) {
        distances[ray] = std::min(distances[ray], along - std::sqrt(along * along - gap));
      }
    }
  }

  void wallsStep(double, Enki::World* world) override {
    const Enki::Point at = owner->pos;
    for (int ray = 0; ray < RAYS; ray++) {
      const double across = (rays[ray].x > 0 ? world->w - at.x : at.x) / std::abs(rays[ray].x);
      const double up = (rays[ray].y > 0 ? world->h - at.y : at.y) / std::abs(rays[ray].y);
      distances[ray] = std::min({distances[ray], across, up});
    }
  }

 private:
  std::array<Enki::Vector, RAYS> rays;
};

class Wanderer : public Enki::DifferentialWheeled {
 public:
  explicit Wanderer(int id)
      : DifferentialWheeled(TRACK, 10, 0), ring(this), spin(id % 2 ? 1.5 : -1.5), dice(id + 1) {
    setCylindric(RADIUS, RADIUS, 1);
    addLocalInteraction(&ring);
  }

  void controlStep(double seconds) override {
    const auto& seen = ring.distances;
    const bool is_blocked = std::min({seen[0], seen[1], seen[RAYS - 1]}) < 0.2 + RADIUS;
    const double ahead = is_blocked ? 0 : 0.3;
    const double turn = is_blocked ? spin : std::uniform_real_distribution<>(-0.5, 0.5)(dice);
    leftSpeed = ahead - turn * TRACK / 2;
    rightSpeed = ahead + turn * TRACK / 2;
    travelled += ahead * seconds;
    DifferentialWheeled::controlStep(seconds);
  }

  double distance() const { return travelled; }

 private:
  Ring ring;
  double spin;
  double travelled = 0;
  std::minstd_rand dice;
};

}  // namespace

int main(int count, const char** words) {
  if (count != 3) return 2;
  const int robots = std::atoi(words[1]);
  const double seconds = std::atof(words[2]);
  const double side = std::sqrt(robots * M_PI * RADIUS * RADIUS / 0.05);
  const long columns = std::lround(std::ceil(std::sqrt(robots)));
  const double pitch = side / columns;

  Enki::World world(side, side);
  std::mt19937 dice(1);
  std::uniform_real_distribution<> jitter(-0.5, 0.5);
  std::vector<const Wanderer*> all;
  for (int id = 0; id < robots; id++) {
    const long cell = id * columns * columns / robots;
    const auto place = [&](long index) { return (index + 0.5) * pitch + jitter(dice) * (pitch - 0.3); };
    auto* robot = new Wanderer(id);  // The world deletes it.
    robot->pos = {place(cell % columns), place(cell / columns)};
    robot->angle = 2 * M_PI * jitter(dice);
    world.addObject(robot);
    all.push_back(robot);
  }

  const auto began = std::chrono::steady_clock::now();
  double ticks = 0, elapsed = 0, travelled = 0;
  while (elapsed < seconds) {
    for (int left = 1 + 1000 / robots; left > 0; left--, ticks++) world.step(TICK);
    elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }
  for (const auto* robot : all) travelled += robot->distance();
  std::printf("%f %f\n", robots * ticks / elapsed, travelled / (robots * ticks * TICK));
}
