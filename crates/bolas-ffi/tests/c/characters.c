// A character with a tail, as a game drives it.

#include "check.h"

void test_characters(void) {
    BolasWorld *world = empty_world(3);
    const int32_t parents[] = {-1, 0};
    BolasPlacement pose[2] = {{.position = {0, 1, 0}}, {.position = {0.3f, 1, 0}}};
    DEF(BolasCharacterDef, character, skeleton);
    skeleton.parents = parents;
    skeleton.pose = pose;
    skeleton.parent_count = 2;
    BolasCharacterId fox;
    REFUSED(bolas_world_add_character(world, &skeleton, &fox), INVALID, "pose");
    skeleton.pose_count = 2;
    OK(bolas_world_add_character(world, &skeleton, &fox));

    const uint32_t root = 1;
    const float hertz = 2, no_limit = 180;
    DEF(BolasBoneChainDef, bone_chain, tail);
    tail.roots = &root;
    tail.stiffness = &hertz;
    tail.angle_limit = &no_limit;
    tail.root_count = tail.stiffness_count = tail.angle_limit_count = 1;
    tail.gravity_share = 1;
    OK(bolas_world_add_chain(world, fox, &tail, NULL));
    run(world, 240);

    // One bone of length L sags until tan(angle) = g / (omega^2 L), about z.
    const double omega = 4 * acos(-1), sag = atan(10 / (omega * omega * 0.3));
    BolasQuat rotations[2];
    size_t count;
    OK(bolas_character_rotations(world, fox, 1, rotations, COUNT(rotations), &count));
    NEAR(rotations[1].z, -sin(sag / 2), 0.002);

    pose[0].position.y = pose[1].position.y = 50;
    OK(bolas_world_teleport_character(world, fox, pose, 2, BOLAS_TELEPORT_KEEP));
    OK(bolas_world_set_character_detail(world, fox, BOLAS_DETAIL_CULLED));
    run(world, 1);
    OK(bolas_character_placements(world, fox, 0.5f, pose, COUNT(pose), &count));
    NEAR(pose[1].position.y, 50, 1e-4);
    NEAR(pose[1].rotation.z, -sin(sag / 4), 0.002);
    bolas_world_destroy(world);
}
