# `cargo xtask test-targets` copies this beside the C tests, and builds them for another target.
cmake_minimum_required(VERSION 3.13)
project(bolas_cross_tests NONE)

# The toolchains for iOS and Android look for packages only inside their SDKs, as this does.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/sdk)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
find_package(bolas 0.1 REQUIRED)

foreach(library bolas::bolas bolas::shared)
    if(TARGET ${library} OR library STREQUAL "bolas::bolas")
        get_target_property(file ${library} IMPORTED_LOCATION)
        if(NOT EXISTS "${file}")
            message(FATAL_ERROR "${library} names ${file}, which was not installed")
        endif()
    endif()
endforeach()
if(ONLY_FIND)
    return()
endif()

enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/..)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_compile_definitions(WITHOUT_SANITIZER)

file(GLOB sources ../c/*.c)
add_library(tests OBJECT ${sources})
target_include_directories(tests PRIVATE $<TARGET_PROPERTY:bolas::bolas,INTERFACE_INCLUDE_DIRECTORIES>)

add_executable(tests_static $<TARGET_OBJECTS:tests>)
target_link_libraries(tests_static PRIVATE bolas::bolas m)

add_executable(tests_shared $<TARGET_OBJECTS:tests>)
target_link_libraries(tests_shared PRIVATE bolas::shared m)
