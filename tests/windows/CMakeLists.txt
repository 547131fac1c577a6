# A project of its own, which scripts/windows builds with mingw-w64.
cmake_minimum_required(VERSION 3.21)
project(windows LANGUAGES C)

set(VISTALOD_STORE OFF CACHE BOOL "")
set(VISTALOD_SHARED ON CACHE BOOL "")
add_subdirectory(../.. vistalod)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/vistalod/bin)
get_directory_property(options DIRECTORY ../.. COMPILE_OPTIONS)
add_compile_options(${options})
include_directories(../.. ../../include)

# Debian has no Windows builds of the store's libraries. So the store is compiled against the host's
# copies of their headers, and only its platform file is linked.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../../store/*.c)
list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
add_library(store STATIC ${sources})
file(GLOB jpeg_config /usr/include/*/jconfig.h)
list(TRANSFORM jpeg_config REPLACE /jconfig.h "")
foreach(folder /usr/include /usr/include/cjson /usr/include/stb ${jpeg_config})
  target_compile_options(store PRIVATE -idirafter${folder})
endforeach()

add_executable(platform ../platform/main.c)
target_link_libraries(platform PRIVATE store vistalod::core)
add_executable(golden ../golden/main.c ../lod/long_scenario.c)
target_link_libraries(golden PRIVATE vistalod::core)
add_executable(service ../package/installed/service.c)
target_link_libraries(service PRIVATE vistalod::core_shared)
