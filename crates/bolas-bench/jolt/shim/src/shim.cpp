// A C interface to one Jolt soft body among kinematic capsules. `lib.rs` documents it.

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#define EXPORT extern "C" __attribute__((externally_visible))

namespace shim {

using namespace JPH;
using Shared = SoftBodySharedSettings;

struct Vertex {
    Float3 position;
    float inverse_mass;
};

struct Rod {
    uint32 ends[2];
    float inverse_inertia;
    float bend_compliance;
};

struct Tether {
    uint32 ends[2];
    float length;
};

struct Triangle {
    uint32 corners[3];
};

struct Settings {
    uint32 iterations;
    float gravity;
    float damping;
    float friction;
    float radius;
    bool tethers_faces;
};

template <class T> struct Slice {
    const T *first;
    size_t count;
    const T *begin() const { return first; }
    const T *end() const { return first + count; }
};

struct Scene {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter layer_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    Array<BodyID> capsules;
    Body *body = nullptr;

    SoftBodyMotionProperties &motion() {
        return *static_cast<SoftBodyMotionProperties *>(body->GetMotionProperties());
    }
};

static bool start_jolt() {
    RegisterDefaultAllocator();
    PhysicsMaterial::sDefault = new PhysicsMaterialSimple("Default", Color::sGrey);
    return true;
}

static void add_faces(Shared &shared, Slice<Triangle> triangles, bool tethers) {
    for (const auto &[corners] : triangles) {
        shared.AddFace(Shared::Face(corners[0], corners[1], corners[2]));
    }
    auto kind = tethers ? Shared::ELRAType::GeodesicDistance : Shared::ELRAType::None;
    Shared::VertexAttributes attributes(0.0f, 0.0f, FLT_MAX, kind);
    // An angle tolerance of 0 adds no diagonals, so the edges are exactly the mesh's.
    shared.CreateConstraints(&attributes, 1, Shared::EBendType::None, 0.0f);
}

static void add_rods(Shared &shared, Slice<Rod> rods) {
    for (uint32 at = 0; at < rods.count; ++at) {
        const Rod &rod = rods.first[at];
        shared.mRodStretchShearConstraints.emplace_back(rod.ends[0], rod.ends[1]);
        if (at > 0 && rods.first[at - 1].ends[1] == rod.ends[0]) {
            shared.mRodBendTwistConstraints.emplace_back(at - 1, at, rod.bend_compliance);
        }
    }
    shared.CalculateRodProperties();
    for (uint32 at = 0; at < rods.count; ++at) {
        shared.mRodStretchShearConstraints[at].mInvMass = rods.first[at].inverse_inertia;
    }
}

EXPORT Scene *shim_new(const Settings *settings, Slice<Vertex> vertices, Slice<Triangle> triangles,
                       Slice<Rod> rods, Slice<Tether> tethers) {
    [[maybe_unused]] static bool started = start_jolt();
    Ref<Shared> shared = new Shared;
    for (const Vertex &vertex : vertices) {
        shared->mVertices.emplace_back(vertex.position, Float3(0, 0, 0), vertex.inverse_mass);
    }
    if (triangles.count > 0) add_faces(*shared, triangles, settings->tethers_faces);
    if (rods.count > 0) add_rods(*shared, rods);
    for (const Tether &tether : tethers) {
        shared->mLRAConstraints.emplace_back(tether.ends[0], tether.ends[1], tether.length);
    }
    shared->Optimize();

    Scene *scene = new Scene;
    scene->layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
    scene->system.Init(1024, 0, 64, 64, scene->layers, scene->layer_filter, scene->pair_filter);
    scene->system.SetGravity(Vec3(0.0f, -settings->gravity, 0.0f));
    SoftBodyCreationSettings body(shared, RVec3::sZero(), Quat::sIdentity(), 0);
    body.mNumIterations = settings->iterations;
    body.mLinearDamping = settings->damping;
    body.mFriction = settings->friction;
    body.mVertexRadius = settings->radius;
    // The body stays at the origin, so its vertices are in world coordinates.
    body.mUpdatePosition = false;
    body.mAllowSleeping = false;
    // `CustomUpdate` wants a body that is not added to the system.
    scene->body = scene->system.GetBodyInterface().CreateSoftBody(body);
    return scene;
}

EXPORT void shim_free(Scene *scene) { delete scene; }

EXPORT void shim_add_capsule(Scene *scene, float half_length, float radius, float friction) {
    RefConst<Shape> shape;
    if (half_length > 0.0f) {
        shape = new CapsuleShape(half_length, radius);
    } else {
        shape = new SphereShape(radius);
    }
    BodyCreationSettings body(shape, RVec3::sZero(), Quat::sIdentity(), EMotionType::Kinematic, 0);
    body.mFriction = friction;
    BodyInterface &bodies = scene->system.GetBodyInterface();
    scene->capsules.push_back(bodies.CreateAndAddBody(body, EActivation::Activate));
}

EXPORT void shim_move_capsule(Scene *scene, size_t index, const Float3 *center,
                              const Float4 *rotation, float dt) {
    BodyInterface &bodies = scene->system.GetBodyInterface();
    BodyID id = scene->capsules[index];
    Quat turned(Vec4::sLoadFloat4(rotation));
    // The first call sets the velocity, and the second does what a rigid-body step would.
    bodies.MoveKinematic(id, RVec3(*center), turned, dt);
    bodies.SetPositionAndRotation(id, RVec3(*center), turned, EActivation::DontActivate);
    scene->system.OptimizeBroadPhase();
}

EXPORT void shim_move_pin(Scene *scene, uint32 index, const Float3 *target, float dt) {
    SoftBodyVertex &vertex = scene->motion().GetVertex(index);
    vertex.mVelocity = (Vec3(*target) - vertex.mPosition) / dt;
}

EXPORT void shim_step(Scene *scene, float dt) {
    scene->motion().CustomUpdate(dt, *scene->body, scene->system);
}

EXPORT void shim_position(Scene *scene, uint32 index, Float3 *position) {
    scene->motion().GetVertex(index).mPosition.StoreFloat3(position);
}

} // namespace shim
