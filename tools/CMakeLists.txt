vistalod_require(popt)

vistalod_sources(sources command)
add_library(vistalod_command STATIC ${sources})
target_compile_definitions(vistalod_command PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(vistalod_command PUBLIC vistalod_offline PkgConfig::popt PkgConfig::libcjson)

vistalod_sources(sources flight)
add_library(vistalod_flight STATIC ${sources})
target_compile_definitions(vistalod_flight PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(vistalod_flight PUBLIC vistalod_offline)

vistalod_sources(sources inspect)
add_library(vistalod_inspect STATIC ${sources})
target_link_libraries(vistalod_inspect PUBLIC vistalod_command PRIVATE PkgConfig::sqlite3 PkgConfig::libzstd)

# civetweb's own CMake package asks for its server program, which is packaged apart.
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
vistalod_sources(sources cli)
add_executable(vistalod ${sources})
target_link_libraries(vistalod PRIVATE vistalod_flight vistalod_inspect vistalod_render
  PkgConfig::libxxhash ${CIVETWEB_LIBRARY})

vistalod_sources(sources baking)
add_executable(vistalod-bake ${sources})
target_link_libraries(vistalod-bake PRIVATE vistalod_command vistalod::bake)

vistalod_sources(sources island)
add_executable(vistalod-island ${sources})
target_link_libraries(vistalod-island PRIVATE vistalod_command vistalod::bake)

vistalod_sources(sources render)
add_library(vistalod_render STATIC ${sources})
target_link_libraries(vistalod_render PUBLIC vistalod_pixels vistalod_store)

find_package(PkgConfig REQUIRED)
pkg_check_modules(player IMPORTED_TARGET GLOBAL sdl2 opengl)
if(player_FOUND)
  vistalod_sources(sources player)
  add_library(vistalod_player STATIC ${sources})
  target_link_libraries(vistalod_player PUBLIC vistalod::vistalod PkgConfig::player PRIVATE PkgConfig::stb)
  # The player embeds the shader code that hosts are given.
  foreach(glsl IN ITEMS view/slots.glsl clusters/clusters.glsl)
    cmake_path(GET glsl STEM name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${glsl})
    file(READ ${PROJECT_SOURCE_DIR}/src/${glsl} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
    file(CONFIGURE OUTPUT generated/${name}_glsl.h CONTENT "static const char ${name}_glsl[] = {${bytes}0};\n")
  endforeach()
  target_include_directories(vistalod_player PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  vistalod_sources(sources play)
  add_executable(vistalod-play ${sources} cli/picture.c cli/session.c cli/stale.c)
  target_link_libraries(vistalod-play PRIVATE vistalod_player vistalod_flight vistalod_command vistalod_pixels)
endif()
