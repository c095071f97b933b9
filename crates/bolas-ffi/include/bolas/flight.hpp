// Shots: their flight, their bounces and their aim. Include bolas.hpp, not this.

#ifndef BOLAS_FLIGHT_HPP
#define BOLAS_FLIGHT_HPP

#include "engine.hpp"
#include "geometry.hpp"

#include <functional>

namespace bolas {

// A shot's path through still, empty space. The engine must outlast it.
class Flight {
public:
    Flight(const Engine &engine, const BolasShotDef &shot) : engine_(engine.get()), shot_(shot) {}

    template <class V>
    Result<> dots_by_step(uint32_t every, size_t count, std::vector<V> &out) const {
        const BolasStatus status =
            bolas_flight_dots_by_step(engine_, &shot_, every, room(count), count);
        return keep(status, count, out);
    }
    template <class V>
    Result<> dots_by_time(double interval, size_t count, std::vector<V> &out) const {
        const BolasStatus status =
            bolas_flight_dots_by_time(engine_, &shot_, interval, room(count), count);
        return keep(status, count, out);
    }
    template <class V>
    Result<> dots_by_distance(double spacing, size_t most, std::vector<V> &out) const {
        size_t count = 0;
        const BolasStatus status =
            bolas_flight_dots_by_distance(engine_, &shot_, spacing, room(most), most, &count);
        return keep(status, count, out);
    }
    Result<BolasMoment> at_step(uint32_t step) const {
        return detail::record<BolasMoment>(bolas_flight_at_step, engine_, &shot_, step);
    }
    Result<BolasMoment> at_time(double time) const {
        return detail::record<BolasMoment>(bolas_flight_at_time, engine_, &shot_, time);
    }
    Result<Maybe<BolasMoment>> apex() const {
        return detail::search<BolasMoment>(bolas_flight_apex, engine_, &shot_);
    }
    Result<> height_crossings(double height, std::vector<BolasMoment> &out) const {
        return detail::records(out, bolas_flight_height_crossings, engine_, &shot_, height);
    }
    Result<> plane_crossings(DVec point, DVec normal, std::vector<BolasMoment> &out) const {
        return detail::records(out, bolas_flight_plane_crossings, engine_, &shot_, point, normal);
    }

private:
    // Nothing is allocated for a negative count, which the library then refuses.
    static BolasDVec *room(size_t count) {
        std::vector<BolasDVec> &dots = detail::scratch<BolasDVec>();
        if (count > dots.max_size()) return nullptr;
        if (count > dots.size()) dots.resize(count);
        return dots.data();
    }
    template <class V> static Result<> keep(BolasStatus status, size_t count, std::vector<V> &out) {
        detail::from_scratch<BolasDVec>(out, status == BOLAS_OK ? count : 0);
        return status;
    }

    const BolasEngine *engine_;
    BolasShotDef shot_;
};

struct Shot : detail::Builder<Shot, BolasShotDef, bolas_shot_def_init> {
    explicit Shot(DVec start, DVec launch = DVec()) { from(start).velocity(launch); }

    BOLAS_SHOT_SETTERS

    Flight flight(const Engine &engine) const { return Flight(engine, def_); }
};

struct Prediction : detail::Handle<BolasPrediction, bolas_prediction_destroy> {
    using Handle::Handle;

    static Result<Prediction> create(uint32_t dimension) {
        return make<Prediction>(bolas_prediction_create, dimension);
    }

    Result<BolasPredictionState> state() const {
        return detail::record<BolasPredictionState>(bolas_prediction_state, get());
    }
    template <class V> Result<> positions(std::vector<V> &out) const {
        return detail::vectors<BolasDVec>(out, bolas_prediction_positions, get());
    }
    template <class V> Result<> velocities(std::vector<V> &out) const {
        return detail::vectors<BolasDVec>(out, bolas_prediction_velocities, get());
    }
    Result<> hits(std::vector<BolasHit> &out) const {
        return detail::records(out, bolas_prediction_hits, get());
    }
    Result<> struck(Prediction &out) const { return bolas_prediction_struck(get(), out.get()); }
    Result<Maybe<BolasMoment>> at_time(double time) const {
        return detail::search<BolasMoment>(bolas_prediction_at_time, get(), time);
    }
};

// An acceleration, from a position, a velocity and the seconds since launch. It must not throw.
using Force = std::function<DVec(DVec, DVec, double)>;
// The same, with the spin before the seconds.
using SpinForce = std::function<DVec(DVec, DVec, DVec, double)>;
// Where a target is, from the seconds since launch. It must not throw.
using TargetPath = std::function<DVec(double)>;

namespace detail {

struct Callbacks {
    Force force;
    SpinForce spin_force;
    TargetPath target_path;

    static void call_force(void *self, const BolasDVec *position, const BolasDVec *velocity,
                           double time, BolasDVec *acceleration) noexcept {
        *acceleration = static_cast<Callbacks *>(self)->force(*position, *velocity, time);
    }
    static void call_spin_force(void *self, const BolasDVec *position, const BolasDVec *velocity,
                                const BolasDVec *spin, double time, BolasDVec *out) noexcept {
        *out = static_cast<Callbacks *>(self)->spin_force(*position, *velocity, *spin, time);
    }
    static void call_target_path(void *self, double time, BolasDVec *position) noexcept {
        *position = static_cast<Callbacks *>(self)->target_path(time);
    }
};

// What a predictor and an aim share. The obstacles, geometry and fields must outlast it.
template <class Derived, class Def, BolasStatus (*Init)(Def *, size_t)>
class Surroundings : public Builder<Derived, Def, Init> {
public:
    Derived &obstacles(const Obstacles &value) {
        this->def_.obstacles = value.get();
        return static_cast<Derived &>(*this);
    }
    Derived &geometry(const Geometry &value) {
        this->def_.geometry = value.get();
        return static_cast<Derived &>(*this);
    }
    Derived &fields(const Fields &value) {
        this->def_.fields = value.get();
        return static_cast<Derived &>(*this);
    }
    Derived &force(Force value) {
        callbacks_.force = std::move(value);
        this->def_.force = callbacks_.force ? &Callbacks::call_force : nullptr;
        return static_cast<Derived &>(*this);
    }

    Def def() const {
        Def whole = this->def_;
        whole.context = const_cast<Callbacks *>(&callbacks_);
        return whole;
    }

protected:
    Callbacks callbacks_;
};

} // namespace detail

struct Predictor : detail::Surroundings<Predictor, BolasPredictorDef, bolas_predictor_def_init> {
    // The engine must outlast it.
    explicit Predictor(const Engine &engine) : engine_(engine.get()) {}

    BOLAS_PREDICTOR_SETTERS

    Predictor &spin_force(SpinForce value) {
        callbacks_.spin_force = std::move(value);
        def_.spin_force = callbacks_.spin_force ? &detail::Callbacks::call_spin_force : nullptr;
        return *this;
    }

    Result<> predict_into(const Shot &shot, Prediction &out) const {
        return bolas_predict(engine_, detail::address(shot.def()), detail::address(def()),
                             out.get());
    }

private:
    const BolasEngine *engine_;
};

struct Answer : detail::Handle<BolasAnswer, bolas_answer_destroy> {
    using Handle::Handle;

    static Result<Answer> create(uint32_t dimension) {
        return make<Answer>(bolas_answer_create, dimension);
    }

    Result<BolasAnswerState> state() const {
        return detail::record<BolasAnswerState>(bolas_answer_state, get());
    }
    Result<> solutions(std::vector<BolasSolution> &out) const {
        return detail::records(out, bolas_answer_solutions, get());
    }
    Result<> blocked(std::vector<BolasBlocked> &out) const {
        return detail::records(out, bolas_answer_blocked, get());
    }
    Result<Maybe<BolasSolution>> closest() const {
        return detail::search<BolasSolution>(bolas_answer_closest, get());
    }
};

struct Aim : detail::Surroundings<Aim, BolasAimDef, bolas_aim_def_init> {
    Aim(const Shot &shot, DVec to) : shot_(shot.def()) { def_.to = to; }

    BOLAS_AIM_SETTERS

    Aim &least_speed() {
        def_.least_speed = true;
        return *this;
    }
    Aim &elevation_limits(double lowest, double highest) {
        def_.elevation_limits[0] = lowest;
        def_.elevation_limits[1] = highest;
        return *this;
    }
    Aim &speed_limits(double least, double greatest) {
        def_.speed_limits[0] = least;
        def_.speed_limits[1] = greatest;
        return *this;
    }
    Aim &target_path(TargetPath value) {
        callbacks_.target_path = std::move(value);
        def_.target_path = callbacks_.target_path ? &detail::Callbacks::call_target_path : nullptr;
        return *this;
    }

    Result<> solve_into(const Engine &engine, Answer &out) const {
        return bolas_aim_solve(engine.get(), &shot_, detail::address(def()), out.get());
    }
    // Whether the answer is finished. If not, call again with the same one.
    Result<bool> advance(const Engine &engine, Answer &out, uint32_t steps) const {
        const BolasAimDef aim = def();
        return detail::value<bool>(bolas_aim_advance, engine.get(), &shot_, &aim, out.get(), steps);
    }
    Result<Maybe<BolasSolution>> longest_range(const Engine &engine) const {
        const BolasAimDef aim = def();
        return detail::search<BolasSolution>(bolas_aim_longest_range, engine.get(), &shot_, &aim);
    }

private:
    BolasShotDef shot_;
};

} // namespace bolas

#endif
