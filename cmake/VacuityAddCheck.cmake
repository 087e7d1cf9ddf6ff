# vacuity_add_check(TARGET [ARGS argument...])
# Adds the test vacuity.TARGET, which runs `vacuity check` on the target's C and C++ sources.
# It runs in the folder that defines the target. ARGS are more arguments of `vacuity check`.
function(vacuity_add_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "ARGS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "vacuity_add_check: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  elseif(NOT TARGET ${target})
    message(FATAL_ERROR "vacuity_add_check: '${target}' is not a target")
  elseif(NOT TARGET vacuity::vacuity)
    message(FATAL_ERROR "vacuity_add_check: this vacuity was built without its programs")
  elseif(NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    message(FATAL_ERROR "vacuity_add_check: the ${CMAKE_GENERATOR} generator writes no compile_commands.json")
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "vacuity_add_check: '${target}' compiles no sources")
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)

  # A generator expression also sees the sources that are added after this call.
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
  # The relative path of a generated source counts from the build tree.
  get_target_property(listed ${target} SOURCES)
  foreach(source IN LISTS listed)
    if(source MATCHES "^[^/$][^$]*$" AND NOT EXISTS "${source_dir}/${source}")
      string(REGEX REPLACE "[][.+*?^()|]" "\\\\\\0" pattern "${source}")
      set(sources "$<FILTER:${sources},EXCLUDE,^${pattern}$>$<SEMICOLON>${binary_dir}/${source}")
    endif()
  endforeach()

  add_test(NAME vacuity.${target}
    COMMAND vacuity::vacuity check -p "${CMAKE_BINARY_DIR}"
      "$<FILTER:${sources},INCLUDE,\\.(c|C|cc|cpp|cxx|c\\+\\+)$>" ${ARG_ARGS}
    WORKING_DIRECTORY "${source_dir}" COMMAND_EXPAND_LISTS)
  set_tests_properties(vacuity.${target} PROPERTIES LABELS vacuity)
endfunction()
