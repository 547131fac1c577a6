vistalod_require(gdal proj assimp zlib OpenEXR)
# Debian 13's draco.pc has paths that CMake refuses.
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(DRACO_INCLUDE_DIR draco/core/draco_version.h REQUIRED)
file(STRINGS ${DRACO_INCLUDE_DIR}/draco/core/draco_version.h draco_VERSION REGEX "[0-9]+\\.[0-9]+\\.")
find_package(meshoptimizer REQUIRED)

vistalod_sources(sources .)
add_library(vistalod_bake STATIC ${sources} model/gltf/draco_mesh.cpp)
add_library(vistalod::bake ALIAS vistalod_bake)
target_include_directories(vistalod_bake SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
# GDAL describes a file by a struct stat64.
target_compile_definitions(vistalod_bake PRIVATE _POSIX_C_SOURCE=200809L _LARGEFILE64_SOURCE)
target_link_libraries(vistalod_bake
  PUBLIC vistalod_offline vistalod::vistalod vistalod_pixels
  PRIVATE PkgConfig::assimp ${DRACO_LIBRARY} PkgConfig::gdal PkgConfig::proj PkgConfig::libcjson PkgConfig::libxxhash PkgConfig::sqlite3 PkgConfig::stb
          meshoptimizer::meshoptimizer stdc++)

# A rebake keeps parts of an old world only if the same code made them.
file(GLOB_RECURSE baking_code *.[ch] *.cpp
  ${PROJECT_SOURCE_DIR}/pixels/*.[ch] ${PROJECT_SOURCE_DIR}/src/nav/grid/* ${PROJECT_SOURCE_DIR}/src/tiles/*.[ch]
  ${PROJECT_SOURCE_DIR}/src/decode/*.[ch] ${PROJECT_SOURCE_DIR}/src/texture/*.[ch])
list(APPEND baking_code ${PROJECT_SOURCE_DIR}/store/write/pack.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${baking_code})
set(code_hash "${meshoptimizer_VERSION} ${assimp_VERSION} ${draco_VERSION} ${libzstd_VERSION} ${libjpeg_VERSION}")
foreach(file IN LISTS baking_code)
  file(SHA1 ${file} file_hash)
  string(SHA1 code_hash "${code_hash}${file_hash}")
endforeach()
set_property(SOURCE reuse/previous.c PROPERTY COMPILE_DEFINITIONS CODE_HASH="${code_hash}")
target_link_libraries(vistalod_bake PRIVATE PkgConfig::libzstd PkgConfig::zlib PkgConfig::OpenEXR)
