cmake_minimum_required(VERSION 3.13)
project(bolas_examples CXX)

find_package(bolas 0.1 REQUIRED)
find_package(box2d 2.4 REQUIRED)

foreach(example aim_guide crate)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE bolas::bolas box2d::box2d)
endforeach()
