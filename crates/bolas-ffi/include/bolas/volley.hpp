// Many launches of one shot, flown together. Include bolas.hpp, not this.

#ifndef BOLAS_VOLLEY_HPP
#define BOLAS_VOLLEY_HPP

#include "flight.hpp"

namespace bolas {

struct VolleyDef : detail::Builder<VolleyDef, BolasVolleyDef, bolas_volley_def_init> {
    explicit VolleyDef(uint32_t count) { steps(count); }

    BOLAS_VOLLEY_SETTERS
};

struct Volley : detail::Handle<BolasVolley, bolas_volley_destroy> {
    using Handle::Handle;

    static Result<Volley> create(uint32_t dimension, const VolleyDef &def) {
        return make<Volley>(bolas_volley_create, dimension, detail::address(def.def()));
    }

    // An empty `Fields()` stands for none.
    template <class V>
    Result<> fly(const Engine &engine, const Fields &fields, const Shot &shot,
                 const std::vector<V> &velocities) {
        std::vector<BolasDVec> &plain = detail::scratch<BolasDVec>();
        if (plain.size() < velocities.size()) plain.resize(velocities.size());
        for (size_t i = 0; i < velocities.size(); ++i) plain[i] = to<BolasDVec>(velocities[i]);
        return bolas_volley_fly(get(), engine.get(), fields.get(), detail::address(shot.def()),
                                plain.data(), velocities.size());
    }
    Result<BolasVolleyState> state() const {
        return detail::record<BolasVolleyState>(bolas_volley_state, get());
    }
    template <class V> Result<> dots(uint32_t shot, std::vector<V> &out) const {
        return detail::vectors<BolasDVec>(out, bolas_volley_dots, get(), shot);
    }
    Result<Maybe<BolasCrash>> crash(uint32_t shot) const {
        return detail::search<BolasCrash>(bolas_volley_crash, get(), shot);
    }
};

} // namespace bolas

#endif
