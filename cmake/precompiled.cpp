// CMake needs a source file in the target that compiles precompiled.hpp.
