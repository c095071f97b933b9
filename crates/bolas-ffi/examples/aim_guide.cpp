// Draws an aim guide with bolas, then flies the ball in Box2D 2.4 and prints how far apart they
// are.

#include <bolas.hpp>
#include <box2d/box2d.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace {

const b2Vec2 gravity(0, -10), start(1, 1), launch(9, 11);
const b2Vec2 floor_center(12, -0.5f), floor_half(20, 0.5f), peg_center(16.5f, 1.5f);
const float peg_radius = 1, radius = 0.25f, damping = 0.2f, restitution = 0.6f, friction = 0.2f;
const int steps = 210;

std::vector<b2Vec2> predict() {
    auto engine = bolas::Engine::create(2, bolas::EngineDef("box2d-2.4").gravity(gravity)).value();
    auto level = bolas::Obstacles::create(2).value();
    level.add(bolas::Obstacle::cuboid(floor_center, floor_half).friction(friction)).value();
    level.add(bolas::Obstacle::ball(peg_center, peg_radius).friction(friction)).value();

    // A game keeps `path` and `dots`, and repeats these lines while the player aims.
    auto path = bolas::Prediction::create(2).value();
    std::vector<b2Vec2> dots;
    bolas::Shot shot(start, launch);
    shot.radius(radius).damping(damping).restitution(restitution).friction(friction);
    bolas::Predictor(engine).obstacles(level).steps(steps).predict_into(shot, path).value();
    path.positions(dots).value();

    std::printf("%u bounces\n", path.state()->hit_count);
    return dots;
}

std::vector<b2Vec2> fly() {
    b2World world(gravity);
    b2BodyDef body;
    b2Body *level = world.CreateBody(&body);
    b2PolygonShape floor;
    floor.SetAsBox(floor_half.x, floor_half.y, floor_center, 0);
    level->CreateFixture(&floor, 0)->SetFriction(friction);
    b2CircleShape circle;
    circle.m_p = peg_center;
    circle.m_radius = peg_radius;
    level->CreateFixture(&circle, 0)->SetFriction(friction);

    body.type = b2_dynamicBody;
    body.position = start;
    body.linearVelocity = launch;
    body.linearDamping = damping;
    b2Body *ball = world.CreateBody(&body);
    circle.m_p.SetZero();
    circle.m_radius = radius;
    b2Fixture *skin = ball->CreateFixture(&circle, 1);
    skin->SetRestitution(restitution);
    skin->SetFriction(friction);

    std::vector<b2Vec2> positions{start};
    for (int step = 0; step < steps; ++step) {
        world.Step(1.0f / 60, 8, 3);
        positions.push_back(ball->GetPosition());
    }
    return positions;
}

// A character is a third of a metre wide and two thirds tall.
void draw(const std::vector<b2Vec2> &dots) {
    std::vector<std::string> screen(12, std::string(78, ' '));
    const auto plot = [&](b2Vec2 at, char mark) {
        const int column = static_cast<int>(at.x * 3), row = 11 - static_cast<int>(at.y * 1.5f);
        if (column >= 0 && column < 78 && row >= 0 && row < 12) screen[row][column] = mark;
    };
    for (float turn = 0; turn < 6.3f; turn += 0.1f)
        plot(peg_center + peg_radius * b2Rot(turn).GetXAxis(), '#');
    for (size_t step = 0; step < dots.size(); step += 5) plot(dots[step], 'o');
    for (const std::string &row : screen) std::puts(row.c_str());
    std::puts(std::string(78, '#').c_str());
}

} // namespace

int main() {
    const std::vector<b2Vec2> dots = predict(), real = fly();
    draw(dots);
    float gap = 0;
    for (int step = 0; step <= steps; ++step)
        gap = std::max(gap, b2Distance(dots.at(step), real.at(step)));
    std::printf("largest gap from Box2D over %d steps: %.3f mm\n", steps, gap * 1000);
    return gap < 0.001f ? 0 : 1;
}
