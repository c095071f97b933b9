// Runs the manual's cocos2d-x recipe on stand-ins, and compares its dots with the real Box2D.

#include <AimGuide.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

// The furthest that a dot is from the ball, in pixels.
static float gap(const char *engine) {
    b2World world(b2Vec2(0, -10));
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position.Set(2, 3);
    def.linearDamping = 1;
    def.gravityScale = 0.8f;
    b2Body *ball = world.CreateBody(&def);
    b2CircleShape circle;
    circle.m_radius = 0.25f;
    ball->CreateFixture(&circle, 1);

    const cocos2d::Vec2 launch(640, 800);
    cocos2d::DrawNode node;
    AimGuide(engine, world).draw(node, *ball, launch);
    if (node.dots.size() != 20) return INFINITY;

    ball->SetLinearVelocity(b2Vec2(launch.x / PTM_RATIO, launch.y / PTM_RATIO));
    float worst = 0;
    for (const cocos2d::Vec2 &dot : node.dots) {
        worst = std::max(worst, b2Distance(b2Vec2(dot.x, dot.y), PTM_RATIO * ball->GetPosition()));
        for (int step = 0; step < 6; ++step) world.Step(1.0f / 60, 8, 3);
    }
    return worst;
}

int main() {
    const float right = gap("box2d-2.4"), wrong = gap("box2d-2.2");
    std::printf("the recipe's dots miss Box2D 2.4 by %.4f pixels as box2d-2.4, %.1f as box2d-2.2\n",
                right, wrong);
    return right < 0.01f && wrong > 1 ? 0 : 1;
}
