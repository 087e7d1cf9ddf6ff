# Installs and packages what was built. The folders are fixed, since the parts find each other by them.

get_property(exported DIRECTORY lib/runtime PROPERTY BUILDSYSTEM_TARGETS)
foreach(target vacuity vacuity-tidy vacuity_plugin)
  if(TARGET ${target})
    list(APPEND exported ${target})
  endif()
endforeach()
install(TARGETS ${exported} EXPORT vacuityTargets RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY lib/runtime/include/ DESTINATION include)

if(TARGET vacuity_module)
  install(TARGETS vacuity_module DESTINATION lib/vacuity)
  foreach(major IN LISTS VACUITY_OTHER_LLVMS)
    install(FILES "${PROJECT_BINARY_DIR}/lib/vacuity/llvm-${major}.so" DESTINATION lib/vacuity)
  endforeach()
endif()
if(TARGET vacuity-clangd)
  install(TARGETS vacuity-clangd DESTINATION bin)
endif()
if(TARGET vacuity-tidy)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/libexec/" DESTINATION libexec)
  install(DIRECTORY share/ DESTINATION share)
endif()

install(DIRECTORY docs DESTINATION share/doc/vacuity)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/vacuity)
install(DIRECTORY test/bench DESTINATION share/doc/vacuity/test FILES_MATCHING PATTERN README.md PATTERN *.tsv PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/vacuity RENAME copyright)

include(CMakePackageConfigHelpers)
# Later releases keep the targets and functions of earlier ones.
write_basic_package_version_file(vacuityConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT vacuityTargets NAMESPACE vacuity:: DESTINATION lib/cmake/vacuity)
install(FILES cmake/vacuityConfig.cmake cmake/VacuityAddCheck.cmake
  "${PROJECT_BINARY_DIR}/vacuityConfigVersion.cmake" DESTINATION lib/cmake/vacuity)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The vacuity project")
set(CPACK_PACKAGE_DESCRIPTION
  "A set of clang-tidy checks, as a plugin, as clang-tidy and clangd with the\nchecks built in, and as a gate for CI.")
set(CPACK_PACKAGE_FILE_NAME "vacuity-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(VACUITY_BUILD_TOOLS)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps finds neither Clang's built-in headers nor Debian's libLLVM.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LLVM_VERSION_MAJOR}-dev, libllvm${LLVM_VERSION_MAJOR}")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}")
endif()
include(CPack)
