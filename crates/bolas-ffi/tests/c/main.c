// With a number of threads, prints the golden hashes. Without, runs the tests.

#include "check.h"

int main(int argc, char **argv) {
    if (argc > 1) {
        print_golden_hashes((uint32_t)atoi(argv[1]));
        return 0;
    }
    test_engines_and_flight();
    test_prediction_and_aiming();
    test_geometry_and_volleys();
    test_ropes();
    test_cloth_and_drawing();
    test_characters();
    test_conventions();
    test_every_function();
    printf("the C tests pass on bolas %s\n", bolas_version());
    return 0;
}
