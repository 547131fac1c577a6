# Writes vistalod.1, with a section from each command that PROGRAM lists.
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z-]+" names "${help}")
foreach(name IN LISTS names)
  string(STRIP ${name} name)
  if(name STREQUAL play AND NOT EXISTS ${PROGRAM}-play)
    continue()
  endif()
  execute_process(COMMAND ${PROGRAM} ${name} --roff OUTPUT_VARIABLE section COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND COMMANDS "${section}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/vistalod.1.in vistalod.1 @ONLY)
file(TOUCH vistalod.1) # or an unchanged page would stay older than the programs
