// A C interface to as much of Box2D 2.4 as the checks need. See box2d_2.rs.
#include <box2d/box2d.h>

struct Body {
    b2Vec2 position, velocity;
    float angle, spin, damping, angular_damping;
    int type;
    bool fixed_rotation;
};

extern "C" {

b2World* bridge_world(float x, float y, bool sleeps, bool continuous) {
    auto* world = new b2World({x, y});
    world->SetAllowSleeping(sleeps);
    world->SetContinuousPhysics(continuous);
    return world;
}

void bridge_free(b2World* world) { delete world; }

b2Body* bridge_body(b2World* world, const Body* body) {
    b2BodyDef def;
    def.type = b2BodyType(body->type);
    def.position = body->position;
    def.linearVelocity = body->velocity;
    def.angle = body->angle;
    def.angularVelocity = body->spin;
    def.linearDamping = body->damping;
    def.angularDamping = body->angular_damping;
    def.fixedRotation = body->fixed_rotation;
    return world->CreateBody(&def);
}

// With no points it is a circle. A chain's first and last points are its ghosts.
void bridge_fixture(b2Body* body, const b2Vec2* points, int count, bool is_chain, float radius,
                    float restitution, float friction, float threshold) {
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2ChainShape chain;
    b2FixtureDef def;
    if (count == 0) {
        circle.m_radius = radius;
        def.shape = &circle;
    } else if (is_chain) {
        chain.CreateChain(points + 1, count - 2, points[0], points[count - 1]);
        def.shape = &chain;
    } else {
        polygon.Set(points, count);
        def.shape = &polygon;
    }
    def.density = 1;
    def.restitution = restitution;
    def.friction = friction;
    def.restitutionThreshold = threshold;
    body->CreateFixture(&def);
}

void bridge_step(b2Body* ball, float dt, float x, float y) {
    ball->ApplyForceToCenter(ball->GetMass() * b2Vec2(x, y), false);
    ball->GetWorld()->Step(dt, 8, 3);
}

void bridge_state(const b2Body* ball, b2Vec2* state) {
    state[0] = ball->GetPosition();
    state[1] = ball->GetLinearVelocity();
}
}
