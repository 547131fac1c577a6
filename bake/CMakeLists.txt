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
