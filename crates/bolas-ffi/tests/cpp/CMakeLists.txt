# `cargo xtask test-c` copies this beside `examples/` and the manual's snippets.
cmake_minimum_required(VERSION 3.13)
project(bolas_tests CXX)

set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

find_package(bolas 99 QUIET)
if(bolas_FOUND)
    message(FATAL_ERROR "the package claims to be a version that it is not")
endif()
find_package(bolas REQUIRED)
find_package(box2d 2.4 REQUIRED)

# The headers of an imported target count as the system's, which would hide their warnings.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

add_executable(wrapper_static wrapper.cpp)
target_link_libraries(wrapper_static PRIVATE bolas::bolas)
target_compile_options(wrapper_static PRIVATE -Wshadow -Wconversion -fsanitize=address,undefined
    -fno-sanitize-recover=all)
target_link_options(wrapper_static PRIVATE -fsanitize=address,undefined)

add_executable(wrapper_shared wrapper.cpp)
target_link_libraries(wrapper_shared PRIVATE bolas::shared)
target_compile_options(wrapper_shared PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(wrapper_shared PROPERTIES CXX_STANDARD 20)

add_executable(cocos cocos.cpp)
target_include_directories(cocos PRIVATE stand-ins ../manual)
target_link_libraries(cocos PRIVATE bolas::shared box2d::box2d)

add_subdirectory(../examples examples)
add_subdirectory(../manual manual)
