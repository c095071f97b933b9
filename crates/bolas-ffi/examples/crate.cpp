// Swings a 100 kg Box2D crate on a 1 kg bolas rope, and prints the period and the stretch.

#include <bolas.hpp>
#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

bolas::Body stand_in(const b2Body &body) {
    const auto placement = bolas::Placement::at(body.GetWorldCenter()).angle(body.GetAngle());
    return bolas::Body(placement, body.GetMass())
        .inertia(body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared())
        .velocity(body.GetLinearVelocity())
        .spin(body.GetAngularVelocity());
}

} // namespace

int main() {
    const float dt = 1.0f / 60, length = 4;
    const b2Vec2 gravity(0, -10), hook(0, 0), start = length * b2Rot(0.1f - b2_pi / 2).GetXAxis();

    b2World physics(gravity);
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = start;
    b2Body *crate = physics.CreateBody(&def);
    b2PolygonShape box;
    box.SetAsBox(0.5f, 0.5f);
    crate->CreateFixture(&box, 100);

    auto world = bolas::World::create(2, gravity).value();
    const BolasRopeId rope = world.add_rope(bolas::Rope(hook, start)).value();
    const BolasBodyId body = world.add_body(stand_in(*crate)).value();
    world.tie(world.rope(rope).particle(-1).value(), body).value();

    std::vector<float> crossings;
    float stretch = 0;
    for (int step = 1; step <= 900; ++step) {
        const float before = crate->GetPosition().x;

        world.sync_body(body, stand_in(*crate)).value();
        world.step(dt).value();
        const BolasImpulse pull = world.body(body)->impulse;
        crate->ApplyLinearImpulseToCenter(bolas::to<b2Vec2>(pull.linear), true);
        crate->ApplyAngularImpulse(pull.angular.z, true);
        physics.Step(dt, 8, 3);

        const float after = crate->GetPosition().x;
        if (before > 0 && after <= 0) crossings.push_back(dt * (step - after / (after - before)));
        const float reach = b2Distance(crate->GetPosition(), hook);
        stretch = std::max(stretch, std::fabs(reach / length - 1));
    }
    const float period = (crossings.back() - crossings.at(0)) / (crossings.size() - 1);
    const float pendulum = 2 * b2_pi * std::sqrt(length / gravity.Length());
    std::printf("period %.3f s (a pendulum's is %.3f s), stretch %.4f%%\n", period, pendulum,
                stretch * 100);
    return std::fabs(period / pendulum - 1) < 0.01f && stretch < 0.005f ? 0 : 1;
}
