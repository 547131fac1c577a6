cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(vistalod 0.1 REQUIRED COMPONENTS static)

foreach(kind "" _static)
  add_executable(hello${kind} hello.c)
  target_link_libraries(hello${kind} PRIVATE vistalod::vistalod${kind})
  add_executable(baker${kind} baker.c)
  target_link_libraries(baker${kind} PRIVATE vistalod::bake${kind})
  add_executable(service${kind} service.c)
  target_link_libraries(service${kind} PRIVATE vistalod::core${kind})
endforeach()
