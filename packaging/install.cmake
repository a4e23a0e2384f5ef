include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nimprove)

install(TARGETS nimprove)
install(TARGETS nimprove_solver nimprove_verify nimprove_plot EXPORT nimprove-targets)
install(DIRECTORY include/nimprove TYPE INCLUDE)
install(EXPORT nimprove-targets NAMESPACE nimprove:: DESTINATION ${package_folder})
write_basic_package_version_file(nimprove-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/nimprove-config.cmake packaging/nimprove-libraries.cmake packaging/nimprove-z3.cmake
              ${PROJECT_BINARY_DIR}/nimprove-config-version.cmake DESTINATION ${package_folder})

install(DIRECTORY proofs scripts docs DESTINATION ${CMAKE_INSTALL_DATADIR}/nimprove USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DATADIR}/nimprove)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME nimprove)

# The manual page is made from the program's own help, whenever the program is.
add_custom_command(TARGET nimprove POST_BUILD BYPRODUCTS nimprove.1 VERBATIM
                   COMMAND ${PROJECT_SOURCE_DIR}/packaging/man-page $<TARGET_FILE:nimprove> nimprove.1)
install(FILES ${PROJECT_BINARY_DIR}/nimprove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The nimprove authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Proves statements about families of subtraction games, verifies them on a range,
or gives the least counterexample. Computes nim sequences and periods.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "librsvg2-bin, fontconfig, fonts-dejavu-core")
# These are for the CMake package only.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "pkgconf, libz3-dev, libfmt-dev, libhwy-dev, libsqlite3-dev, libsqlitecpp-dev, libcsv-dev, libgmp-dev, libpng-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cvc5, parallel")
include(CPack)
