find_program(VACUITY_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" /usr/lib/llvm-22/bin REQUIRED)
find_program(VACUITY_FILECHECK FileCheck REQUIRED
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_INSTALL_PREFIX}/libexec/llvm")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM entries Inputs support __pycache__)
foreach(folder IN LISTS entries)
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    add_test(NAME lit.${folder}
      COMMAND "${VACUITY_LIT}" -v --show-unsupported "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
    set_tests_properties(lit.${folder} PROPERTIES LABELS lit)
  endif()
endforeach()

add_test(NAME parity COMMAND "${VACUITY_LIT}" -v --param parity "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(parity PROPERTIES COST 900)
foreach(major IN LISTS VACUITY_OTHER_LLVMS)
  add_test(NAME llvm-${major} COMMAND "${VACUITY_LIT}" -v
    --param llvm=${major} --param "prefix=${VACUITY_LLVM_${major}}" "${CMAKE_CURRENT_BINARY_DIR}")
  set_tests_properties(llvm-${major} PROPERTIES COST 500)
endforeach()
