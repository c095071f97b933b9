// Conversions to and from the game's own vector types. Include bolas.hpp, not this.

#ifndef BOLAS_VECTOR_HPP
#define BOLAS_VECTOR_HPP

#include "../bolas.h"

#include <utility>

namespace bolas {
namespace detail {

// Called with 0, the overload that takes an int wins if the type has a z.
template <class V> auto z_of(const V &vector, int) -> decltype(static_cast<double>(vector.z)) {
    return static_cast<double>(vector.z);
}
template <class V> double z_of(const V &, long) { return 0; }

template <class V> auto set_z(V &vector, double z, int) -> decltype(void(vector.z)) {
    vector.z = static_cast<decltype(vector.z)>(z);
}
template <class V> void set_z(V &, double, long) {}

} // namespace detail

// One vector as another type, such as to<b2Vec2>(solution.velocity).
template <class To, class From> To to(const From &from) {
    To vector = To();
    vector.x = static_cast<decltype(vector.x)>(from.x);
    vector.y = static_cast<decltype(vector.y)>(from.y);
    detail::set_z(vector, detail::z_of(from, 0), 0);
    return vector;
}

// An argument that takes {x, y}, {x, y, z}, or anything with those members.
template <class Plain> struct Vector : Plain {
    Vector() : Plain() {}

    Vector(double x_part, double y_part, double z_part = 0)
        : Vector(BolasDVec{x_part, y_part, z_part}) {}

    template <class V, class = decltype(void(std::declval<V>().x), void(std::declval<V>().y))>
    Vector(const V &vector) : Plain(to<Plain>(vector)) {}
};

using Vec = Vector<BolasVec>;
using DVec = Vector<BolasDVec>;

// Where an anchor or a body is, and how it is turned.
struct Placement : BolasPlacement {
    explicit Placement(Vec at, float radians = 0) : BolasPlacement{at, radians, BolasQuat()} {}
    Placement(Vec at, BolasQuat turn) : BolasPlacement{at, 0, turn} {}
    Placement(const BolasPlacement &placement) : BolasPlacement(placement) {}
};

} // namespace bolas

#endif
