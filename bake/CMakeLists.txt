vistalod_require(gdal assimp)
find_package(meshoptimizer REQUIRED)

vistalod_sources(sources .)
add_library(vistalod_bake STATIC ${sources})
add_library(vistalod::bake ALIAS vistalod_bake)
target_compile_definitions(vistalod_bake PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(vistalod_bake
  PUBLIC vistalod::vistalod vistalod_pixels
  PRIVATE PkgConfig::assimp PkgConfig::gdal PkgConfig::libcjson PkgConfig::libxxhash PkgConfig::sqlite3 PkgConfig::stb
          meshoptimizer::meshoptimizer)

# A rebake keeps an old world's terrain and trees only if the same code made them.
file(GLOB terrain_code geo/* terrain/* instances/* ../store/pack.c ../src/tiles/mercator.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${terrain_code})
foreach(file IN LISTS terrain_code)
  file(SHA1 ${file} file_hash)
  string(SHA1 code_hash "${code_hash}${file_hash}")
endforeach()
set_property(SOURCE terrain/reuse.c PROPERTY COMPILE_DEFINITIONS TERRAIN_CODE_HASH="${code_hash}")
target_link_libraries(vistalod_bake PRIVATE PkgConfig::libzstd)
