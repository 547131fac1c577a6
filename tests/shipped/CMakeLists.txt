# A project of its own, which library.sh builds against an installation.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

set(CMAKE_DISABLE_FIND_PACKAGE_meshoptimizer ON) # as on a system that has none of the dependencies
find_package(vistalod 0.1 REQUIRED COMPONENTS static)
add_executable(game game.c)
target_link_libraries(game PRIVATE vistalod::vistalod_static)
