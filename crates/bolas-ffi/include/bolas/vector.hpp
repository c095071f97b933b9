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

// Where an anchor or a body is, and how it is turned. A bare vector converts into one.
class Placement {
public:
    static Placement at(Vec position) { return position; }

    Placement(const BolasPlacement &placement) : plain_(placement) {}
    Placement(double x, double y, double z = 0) : Placement(Vec(x, y, z)) {}

    template <class V, class = decltype(void(std::declval<V>().x), void(std::declval<V>().y))>
    Placement(const V &position) : plain_{to<BolasVec>(position), 0, BolasQuat()} {}

    Placement angle(float radians) const {
        return BolasPlacement{plain_.position, radians, BolasQuat()};
    }
    Placement rotation(BolasQuat turn) const { return BolasPlacement{plain_.position, 0, turn}; }

    // For the C functions.
    const BolasPlacement *get() const { return &plain_; }

private:
    BolasPlacement plain_;
};

} // namespace bolas

#endif
