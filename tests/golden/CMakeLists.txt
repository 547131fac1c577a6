# A project of its own, which scripts/golden builds once for each compiler: the core, built as
# any game would get it, and the long scenario.
cmake_minimum_required(VERSION 3.21)
project(golden LANGUAGES C)

set(VISTALOD_STORE OFF CACHE BOOL "")
add_subdirectory(../.. vistalod)

add_executable(golden main.c ../lod/long_scenario.c)
target_include_directories(golden PRIVATE ../..)
target_compile_options(golden PRIVATE -ffp-contract=off)
target_link_libraries(golden PRIVATE vistalod::core)
