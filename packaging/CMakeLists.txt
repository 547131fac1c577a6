# What `cmake --install` and CPack deliver. Nothing installed names its prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# ---- Libraries, headers and the CMake package

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vistalod)
install(TARGETS ${vistalod_libraries} EXPORT vistalod INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/vistalod TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/src/view/slots.glsl ${PROJECT_SOURCE_DIR}/src/clusters/clusters.glsl
              ${PROJECT_SOURCE_DIR}/src/ground/weights.glsl ${PROJECT_SOURCE_DIR}/src/ground/ground.glsl
              ${PROJECT_SOURCE_DIR}/src/ground/water.glsl ${PROJECT_SOURCE_DIR}/src/ground/impostor.glsl
        DESTINATION ${CMAKE_INSTALL_DATADIR}/vistalod)
install(EXPORT vistalod NAMESPACE vistalod:: FILE vistalod-targets.cmake DESTINATION ${package_dir})

# Sets `variable` to the pkg-config modules that a library links, if it is built.
function(vistalod_modules_of variable target)
  set(linked)
  if(TARGET ${target})
    get_target_property(linked ${target} LINK_LIBRARIES)
  endif()
  list(FILTER linked INCLUDE REGEX "^PkgConfig::")
  list(TRANSFORM linked REPLACE "^PkgConfig::" "")
  set(${variable} ${linked} PARENT_SCOPE)
endfunction()

vistalod_modules_of(store_modules vistalod_store)
vistalod_modules_of(bake_modules vistalod_bake)
set(needs_meshoptimizer ON)
if(VISTALOD_SELF_CONTAINED)
  set(needs_meshoptimizer OFF)
endif()
configure_file(vistalod-config.cmake.in vistalod-config.cmake @ONLY)
write_basic_package_version_file(vistalod-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vistalod-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/vistalod-config-version.cmake DESTINATION ${package_dir})

# ---- pkg-config

# The private libraries are flags, not modules: pkg-config would want those even for --cflags.
function(vistalod_pkg_config module library description)
  cmake_parse_arguments(pc "" REQUIRES "MODULES;PRIVATE" ${ARGN})
  foreach(each IN LISTS pc_MODULES)
    list(APPEND pc_PRIVATE ${${each}_LDFLAGS})
  endforeach()
  list(JOIN pc_PRIVATE " " private)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(vistalod.pc.in ${module}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

vistalod_pkg_config(vistalod-core vistalod_core "the core alone" PRIVATE -lm)
if(TARGET vistalod_store)
  set(private -lm)
  if(NOT VISTALOD_SELF_CONTAINED)
    list(PREPEND private -lmeshoptimizer)
  endif()
  if(TARGET pinned_libcurl)
    list(TRANSFORM VISTALOD_CURL_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE private)
  elseif(NOT WIN32)
    list(APPEND private -pthread)
  endif()
  vistalod_pkg_config(vistalod vistalod "the runtime" MODULES ${store_modules} PRIVATE ${private})
endif()
if(TARGET vistalod_bake)
  vistalod_pkg_config(vistalod-bake vistalod_bake "the baker"
    REQUIRES vistalod MODULES ${bake_modules} PRIVATE -lvistalod_offline -lvistalod_pixels -lstdc++)
endif()

# ---- Tools

if(TARGET vistalod)
  set(programs vistalod)
  foreach(sibling vistalod-bake vistalod-play)
    if(TARGET ${sibling})
      list(APPEND programs ${sibling})
    endif()
  endforeach()
  install(TARGETS ${programs})
  # Where the programs look for the report's page, and for the viewer if scripts/web has built it.
  cmake_path(SET web_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/vistalod DESTINATION ${web_dir} OPTIONAL)
  install(FILES completion.bash RENAME vistalod
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
if(TARGET vistalod-bake AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT vistalod.1 DEPENDS ${programs} man.cmake vistalod.1.in VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:vistalod> -DVERSION=${PROJECT_VERSION}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/man.cmake)
  add_custom_target(vistalod_man ALL DEPENDS vistalod.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vistalod.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
if(VISTALOD_SELF_CONTAINED)
  install(FILES ${PROJECT_BINARY_DIR}/vistalod-notices.txt TYPE DOC)
endif()
install(DIRECTORY ../docs ../examples ../bindings TYPE DOC)

# ---- The Debian package

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Vistalod authors" CACHE STRING "The Debian package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION "Vistalod streams a world of any size through a fixed memory budget and
tells any renderer what to draw. This package has its libraries, headers
and tools.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has it run ldconfig
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
