// Geometry that the game keeps itself. Include bolas.hpp, not this.

#ifndef BOLAS_GEOMETRY_HPP
#define BOLAS_GEOMETRY_HPP

#include "obstacles.hpp"

#include <functional>
#include <memory>

namespace bolas {

// It lasts only until the callback that was given it returns.
class Vicinity {
public:
    explicit Vicinity(BolasVicinity *vicinity) : vicinity_(vicinity) {}

    Result<BolasVicinityState> state() const {
        return detail::record<BolasVicinityState>(bolas_vicinity_state, vicinity_);
    }
    Result<> add(uint64_t id, uint32_t part, const Obstacle &shape) {
        return bolas_vicinity_add(vicinity_, id, part, detail::address(shape.def()));
    }

private:
    BolasVicinity *vicinity_;
};

class Geometry : public detail::Handle<BolasGeometry, bolas_geometry_destroy> {
public:
    // Neither may throw.
    using Shapes = std::function<void(Vicinity)>;
    using AnswerSweep = std::function<bool(const BolasSweepDef &, BolasSurface &)>;

    using Handle::Handle;

    // One of the two may be nullptr.
    static Result<Geometry> create(uint32_t dimension, Shapes shapes,
                                   AnswerSweep answer_sweep = nullptr) {
        std::unique_ptr<Callbacks> own(new Callbacks{std::move(shapes), std::move(answer_sweep)});
        BolasGeometryDef def = BolasGeometryDef();
        bolas_geometry_def_init(&def, sizeof def);
        def.size = sizeof def;
        def.shapes = own->shapes ? &call_shapes : nullptr;
        def.answer_sweep = own->answer_sweep ? &call_answer_sweep : nullptr;
        def.context = own.get();

        BolasGeometry *handle = nullptr;
        const BolasStatus status = bolas_geometry_create(dimension, &def, &handle);
        Geometry geometry(handle);
        geometry.callbacks_ = std::move(own);
        return {status, std::move(geometry)};
    }

private:
    struct Callbacks {
        Shapes shapes;
        AnswerSweep answer_sweep;
    };

    static void call_shapes(void *own, BolasVicinity *vicinity) noexcept {
        static_cast<Callbacks *>(own)->shapes(Vicinity(vicinity));
    }
    static bool call_answer_sweep(void *own, const BolasSweepDef *sweep,
                                  BolasSurface *surface) noexcept {
        return static_cast<Callbacks *>(own)->answer_sweep(*sweep, *surface);
    }

    // On the heap, so that the library's pointer to them survives a move.
    std::unique_ptr<Callbacks> callbacks_;
};

} // namespace bolas

#endif
