// Cloth, and what a renderer gets from ropes and cloth.

#include "check.h"

static BolasWorld *world;
static BolasVec vectors[1000];
static BolasUv uvs[1000];
static uint32_t numbers[3000];
static size_t count;

static BolasClothDef curtain(void) { return cloth_grid(V(0, 0, 0), V(2, 0, 0), V(0, -1, 0), 5, 4); }

static void a_curtain_hangs_from_its_pins_and_tears(void) {
    BolasClothDef def = curtain();
    def.pin_top_edge = true;
    def.mass = 3;
    def.fabric = BOLAS_FABRIC_CANVAS;
    const BolasClothId cloth = add_cloth(world, def);
    run(world, 120);
    double load = 0;
    for (int32_t i = 0; i < 5; i++)
        load += particle_state(world, cloth_particle(world, cloth, i)).pin_force.y;
    NEAR(load, -30, 0.3);
    const BolasClothState before = cloth_state(world, cloth);
    CHECK(before.vertex_count == 20 && before.triangle_count == 24 && before.worst_strain < 0.005);
    OK(bolas_cloth_drawn_positions(world, cloth, vectors, COUNT(vectors), &count));
    NEAR(vectors[19].y, -1, 0.005);
    OK(bolas_cloth_normals(world, cloth, vectors, COUNT(vectors), &count));
    NEAR(fabs(vectors[7].z), 1, 1e-4);
    OK(bolas_cloth_uvs(world, cloth, uvs, COUNT(uvs), &count));
    CHECK(count == 20 && uvs[4].u == 1 && uvs[4].v == 0);
    BolasEdge edges[40];
    OK(bolas_cloth_edges(world, cloth, edges, sizeof *edges, COUNT(edges), &count));
    CHECK(count == 4 * 4 + 5 * 3 && particle_state(world, edges[30].to).cloth == cloth);

    bool torn;
    BolasEvent events[8];
    const BolasParticleId middle = cloth_particle(world, cloth, 7);
    OK(bolas_world_tear(world, middle, V(1, 0, 0), &torn));
    OK(bolas_world_events(world, events, sizeof *events, COUNT(events), &count));
    const BolasEvent event = events[0];
    const size_t splits = count;
    CHECK(torn && event.kind == BOLAS_EVENT_CLOTH_TORE && event.particle == middle);
    CHECK(event.cloth == cloth && particle_state(world, event.piece).cloth == cloth);
    CHECK(cloth_state(world, cloth).revision != before.revision);
    OK(bolas_cloth_sources(world, cloth, numbers, COUNT(numbers), &count));
    CHECK(count == 20 + splits && numbers[20] == 7);

    DEF(BolasSwipeDef, swipe, blade);
    blade.from = V(-1, -0.7f, -1);
    blade.to = V(3, -0.7f, -1);
    REFUSED(bolas_world_swipe(world, &blade, NULL), INVALID, "tip_from");
    blade.tip_from = V(-1, -0.7f, 1);
    blade.tip_to = V(3, -0.7f, 1);
    BolasCut cut;
    OK(bolas_world_swipe(world, &blade, NULL));
    OK(bolas_world_cuts(world, &cut, sizeof cut, 1, &count));
    CHECK(count == 1 && cut.cloth == cloth && !cut.rope);
}

static void a_mesh_of_mixed_faces_follows_its_pose(void) {
    BolasVec vertices[] = {{0, 0, 0}, {1, 0, 0}, {1, -1, 0}, {0, -1, 0}, {0.5f, -2, 0}};
    DEF(BolasClothDef, cloth, def);
    def.vertices = vertices;
    def.vertex_count = 5;
    def.indices = (uint32_t[]){0, 1, 2, 3, 3, 2, 4};
    def.index_count = 7;
    REFUSED(bolas_world_add_cloth(world, &def, NULL), INVALID, "indices");
    def.face_sizes = (uint32_t[]){4, 3, UINT32_MAX};
    for (def.face_count = 1; def.face_count <= 3; def.face_count += 2)
        REFUSED(bolas_world_add_cloth(world, &def, NULL), INVALID, "face_sizes");
    def.face_count = 2;
    def.uvs = (BolasUv[]){{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 9}};
    def.uv_count = 5;
    def.max_distances = (float[]){0, 0, 0.1f, 0.1f, 0.1f};
    def.max_distance_count = 5;
    const BolasClothId cloth = add_cloth(world, def);
    OK(bolas_cloth_indices(world, cloth, numbers, COUNT(numbers), &count));
    CHECK(count == 9 && numbers[6] + numbers[7] + numbers[8] == 3 + 2 + 4);
    OK(bolas_cloth_uvs(world, cloth, uvs, COUNT(uvs), &count));
    CHECK(uvs[4].u == 4 && uvs[4].v == 9);
    for (int step = 0; step < 30; step++) {
        for (int i = 0; i < 5; i++) vertices[i].z += 0.1f;
        OK(bolas_world_move_pose(world, cloth, vertices, 5));
        run(world, 1);
    }
    OK(bolas_cloth_positions(world, cloth, vectors, COUNT(vectors), &count));
    NEAR(vectors[0].z, 3, 1e-4);
    NEAR(vectors[4].z, 3, 0.11);
    OK(bolas_cloth_velocities(world, cloth, vectors, COUNT(vectors), &count));
    NEAR(vectors[0].z, 6, 0.01);
    REFUSED(bolas_world_move_pose(world, cloth, vertices, 4), INVALID, "positions");
}

static void a_rope_is_drawn_as_a_curve_bones_and_meshes(void) {
    const BolasRopeId rope = add_rope(world, rope_between(V(0, 0, 0), V(0, -2, 0), 4));
    BolasRopeFrame frames[9];
    OK(bolas_rope_smooth_points(world, rope, 4, false, vectors, COUNT(vectors), &count));
    CHECK(count == 17);
    NEAR(vectors[2].y, -0.25, 1e-5);
    OK(bolas_rope_frames(world, rope, 2, false, frames, sizeof *frames, 9, &count));
    NEAR(frames[8].distance, 2, 1e-5);
    OK(bolas_rope_bones(world, rope, false, frames, sizeof *frames, 9, &count));
    CHECK(count == 4);
    NEAR(frames[3].angle, -acos(0), 1e-5);
    NEAR(frames[3].tangent.y, -1, 1e-5);

    BolasMesh *mesh;
    OK(bolas_mesh_create(3, &mesh));
    DEF(BolasSkinDef, skin, skin);
    skin.radius = 0.25f;
    skin.caps = false;
    OK(bolas_rope_tube(world, rope, &skin, mesh));
    OK(bolas_mesh_positions(mesh, vectors, COUNT(vectors), &count));
    for (size_t i = 0; i < count; i++) NEAR(hypot(vectors[i].x, vectors[i].z), 0.25, 1e-5);
    OK(bolas_mesh_indices(mesh, numbers, COUNT(numbers), &count));
    CHECK(count == 4 * 3 * 8 * 6);
    OK(bolas_mesh_clear(mesh));
    OK(bolas_rope_ribbon(world, rope, NULL, mesh));
    OK(bolas_cloth_surface(world, add_cloth(world, curtain()), mesh));
    OK(bolas_mesh_uvs(mesh, uvs, COUNT(uvs), &count));
    CHECK(count == 13 * 2 + 20 && uvs[count - 1].u == 1);
    OK(bolas_mesh_normals(mesh, vectors, COUNT(vectors), &count));
    NEAR(fabs(vectors[count - 1].z), 1, 1e-5);
    bolas_mesh_destroy(mesh);

    OK(bolas_world_move_pin(world, rope_particle(world, rope, 0), V(0.1f, 0, 0)));
    OK(bolas_world_advance(world, 1.5 * DT, NULL, 0));
    OK(bolas_rope_drawn_positions(world, rope, false, vectors, COUNT(vectors), &count));
    CHECK(vectors[0].x < 0.05);
    OK(bolas_rope_drawn_positions(world, rope, true, vectors, COUNT(vectors), &count));
    NEAR(vectors[0].x, 0.1, 1e-6);
}

static void a_bound_mesh_follows_a_skinned_cape(void) {
    BolasClothDef def = curtain();
    def.pin_top_edge = def.hits_ropes = def.hits_cloth = true;
    def.preset = BOLAS_CLOTH_PRESET_CAPE;
    def.backstop = 0.01f;
    const BolasVec clasp = V(1, 0, 0), normal = V(0, 0, 1);
    BolasBoundMesh *mesh;
    OK(bolas_bound_mesh_create(3, &def, &clasp, 1, &normal, 1, &mesh));
    const BolasClothId cape = add_cloth(world, def);
    OK(bolas_cloth_positions(world, cape, vectors, COUNT(vectors), &count));
    for (size_t i = 0; i < count; i++) vectors[i].z += 0.1f;
    OK(bolas_world_move_pose(world, cape, vectors, count));
    OK(bolas_world_advance(world, 1.5 * DT, NULL, 0));
    OK(bolas_cloth_positions_meeting_pins(world, cape, vectors, COUNT(vectors), &count));
    NEAR(vectors[0].z, 0.1, 1e-6);
    NEAR(vectors[19].z, 0.1, 0.011);
    OK(bolas_bound_mesh_deform(mesh, world, cape, true));
    OK(bolas_bound_mesh_positions(mesh, vectors, COUNT(vectors), &count));
    NEAR(vectors[0].z, 0.1, 1e-6);
    OK(bolas_bound_mesh_normals(mesh, vectors, COUNT(vectors), &count));
    CHECK(count == 1 && vectors[0].z > 0.99);
    bolas_bound_mesh_destroy(mesh);

    OK(bolas_cloth_def_init(&def, sizeof def));
    def.radius = 0.25f;
    OK(bolas_world_set_cloth_material(world, cape, &def));
    CHECK(cloth_state(world, cape).radius == 0.25f);
}

void test_cloth_and_drawing(void) {
    void (*tests[])(void) = {
        a_curtain_hangs_from_its_pins_and_tears,
        a_mesh_of_mixed_faces_follows_its_pose,
        a_bound_mesh_follows_a_skinned_cape,
        a_rope_is_drawn_as_a_curve_bones_and_meshes,
    };
    for (size_t i = 0; i < COUNT(tests); i++) {
        world = empty_world(3);
        tests[i]();
        bolas_world_destroy(world);
    }
}
