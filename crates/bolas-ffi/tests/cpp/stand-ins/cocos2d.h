// As much of cocos2d-x's interface as the manual's recipe uses. It records what would be drawn.

#pragma once

#include <vector>

namespace cocos2d {

struct Vec2 {
    Vec2() : x(0), y(0) {}
    Vec2(float x_part, float y_part) : x(x_part), y(y_part) {}
    Vec2 operator*(float scale) const { return Vec2(x * scale, y * scale); }
    Vec2 operator/(float scale) const { return Vec2(x / scale, y / scale); }

    float x, y;
};

struct Color4F {
    Color4F(float, float, float, float) {}
};

struct DrawNode {
    void clear() { dots.clear(); }
    void drawDot(const Vec2 &position, float, const Color4F &) { dots.push_back(position); }

    std::vector<Vec2> dots;
};

} // namespace cocos2d
