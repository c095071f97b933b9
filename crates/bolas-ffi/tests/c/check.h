// Checks that stop the program at the first failure, and what several tests start from.

#ifndef CHECK_H
#define CHECK_H

#include <bolas.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DT (1.0 / 60)

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: not so: %s\nlast error: %s\n", __FILE__, __LINE__,     \
                            #condition, bolas_error_message()),                                    \
                    exit(1)))

#define OK(call) CHECK((call) == BOLAS_OK)

#define NEAR(value, expected, tolerance)                                                           \
    CHECK(fabs((value) - (expected)) <= (tolerance) ||                                             \
          !fprintf(stderr, "%.9g is not %.9g\n", (double)(value), (double)(expected)))

// The call fails in this way, and both the field and the message name the culprit.
#define REFUSED(call, status, field)                                                               \
    CHECK((call) == BOLAS_ERROR_##status && !strcmp(bolas_error_field(), field) &&                 \
          strstr(bolas_error_message(), "`" field "`"))

#define DEF(Type, kind, name)                                                                      \
    Type name;                                                                                     \
    OK(bolas_##kind##_def_init(&name, sizeof name))

#define V(x, y, z) ((BolasVec){x, y, z})
#define DV(x, y, z) ((BolasDVec){x, y, z})

// These have a gravity of 10, down y.
BolasEngine *named_engine(uint32_t dimension, const char *name);
BolasWorld *empty_world(uint32_t dimension);

BolasRopeDef rope_between(BolasVec from, BolasVec to, uint32_t segments);
BolasClothDef cloth_grid(BolasVec origin, BolasVec across, BolasVec down, uint32_t columns,
                         uint32_t rows);
BolasObstacleDef plane(BolasDVec point, BolasDVec normal);
BolasObstacleDef ball(BolasDVec center, double radius);
BolasObstacleDef cuboid(BolasDVec center, BolasDVec half_extents);

BolasRopeId add_rope(BolasWorld *world, BolasRopeDef def);
BolasClothId add_cloth(BolasWorld *world, BolasClothDef def);
BolasObstacleId add_obstacle(BolasObstacles *obstacles, BolasObstacleDef def);
BolasObstacles *obstacles_of(BolasWorld *world);
BolasParticleId rope_particle(const BolasWorld *world, BolasRopeId rope, int32_t index);
BolasParticleId cloth_particle(const BolasWorld *world, BolasClothId cloth, int32_t vertex);
BolasParticleState particle_state(const BolasWorld *world, BolasParticleId particle);
BolasRopeState rope_state(const BolasWorld *world, BolasRopeId rope);
BolasClothState cloth_state(const BolasWorld *world, BolasClothId cloth);
void run(BolasWorld *world, int steps);

void print_golden_hashes(uint32_t threads);
void test_engines_and_flight(void);
void test_prediction_and_aiming(void);
void test_geometry_and_volleys(void);
void test_ropes(void);
void test_cloth_and_drawing(void);
void test_characters(void);
void test_conventions(void);
void test_every_function(void);

#endif
