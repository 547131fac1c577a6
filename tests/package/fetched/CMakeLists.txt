cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(vistalod GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(vistalod)

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE vistalod::vistalod)
